"""What counts as a change, how it is shown, and what comes first."""

import pytest

from core.changes import pairing
from core.changes.excerpts import GLANCE
from tests.changes.editions import compare, marked, marked_pairs, pages_of, rule_book

BEFORE = "Mooring\nVessels moor where the harbour master directs."
AFTER = "Waste goes ashore in closed bags."


@pytest.mark.parametrize(
    ("old", "new", "went", "came"),
    [
        ("A berth is held for 1 year.", "A berth is held for 5 years.", "1 year", "5 years"),
        (
            "A berth is held for one year.",
            "A berth is held for two years.",
            "one year",
            "two years",
        ),
        ("A berth is held for 30 days.", "A berth is held for 30 months.", "days", "months"),
        ("정박은 최대 3일까지 허용된다.", "정박은 최대 9일까지 허용된다.", "3일까지", "9일까지"),
        ("부두는 매월 점검한다.", "부두는 매주 점검한다.", "매월", "매주"),
        ("Pilots must not board at night.", "Pilots must board at night.", "not", ""),
        ("Dogs are not allowed on deck.", "Dogs are allowed on deck.", "not", ""),
        ("Pilots may board at night.", "Pilots shall board at night.", "may", "shall"),
        ("야간에는 승선할 수 없다.", "야간에는 승선할 수 있다.", "없다", "있다"),
        ("일지를 보관하지 않는다.", "일지를 보관한다.", "보관하지 않는다", "보관한다"),
        ("The keeper must seal the hold.", "The pilot must seal the hold.", "keeper", "pilot"),
        ("The fee is 1.5% of the freight.", "The fee is 15% of the freight.", "1.5%", "15%"),
        ("Stays of 1-5 days are free.", "Stays of 15 days are free.", "1-5", "15"),
        ("Fish is kept at 4 degrees.", "Fish is kept at -4 degrees.", "", "-"),
        ("Each tug is paid $40 a day.", "Each tug is paid €40 a day.", "$", "€"),
        ("The draught is < 9 m.", "The draught is > 9 m.", "<", ">"),
        ("2.5 GB is kept for each ship.", "3.5 GB is kept for each ship.", "2.5", "3.5"),
        ("Returns must come by 1 March.", "Returns must come by 1 April.", "March", "April"),
        ("Ferry | 1 | 25", "Ferry | 12 | 5", "1 | 25", "12 | 5"),
        ("Ferry dues | 120 | 30", "Ferry dues | 30 | 120", None, None),
        ("Result for ferries | 70", "Result for ferries | (70)", "", "("),
        ("40 | Ferry dues are late", "41 | Ferry dues are late", "40", "41"),
        ("선박 검사 | ○ | ×", "선박 검사 | ○ | ○", "×", "○"),
        ("Seal the hold | O |  | note", "Seal the hold |  | O | note", None, None),
        ("泊位最多保留3天。", "泊位最多保留9天。", "3", "9"),
    ],
)
def test_a_changed_figure_or_duty_is_marked_and_important(old, new, went, came):
    [change] = compare(f"{BEFORE}\n{old}\n{AFTER}", f"{BEFORE}\n{new}\n{AFTER}")
    assert (change.old.text, change.new.text, change.important) == (old, new, True)
    if went is not None:
        assert marked_pairs([change]) == [(went, came)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Cargo is weighed on the quay.", "Cargo is weighed on the pier."),
        ("Cargo must be weigned on the quay.", "Cargo must be weighed on the quay."),
        ("Tides are listed on page 12.", "Tides are listed on page 14."),
        ("화물은 항만법 제3조에 따라 계량한다.", "화물은 항만법 제4조에 따라 계량한다."),
    ],
)
def test_other_wording_is_reported_but_not_important(old, new):
    [change] = compare(old, new)
    assert not change.important


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Cargo is weighed on the quay.", ["Cargo is weigh-", "ed on the\nquay."]),
        ("화물은 부두에서 계량한다. 끝.", ["화물은 부두 에서계량한", "다. 끝."]),
        ("• It’s “free” – for ＡＢ, 1,000 t.", '- It\'s "free" - for AB 1000 t'),
        ("# 2.1 Mooring\n# 2.2 Waste", "# 3.4 Mooring\n# 3.5 Waste"),
        ("# 1 Mooring\n# 2 Waste", "# 2 Mooring\n# 3 Waste"),
        ("1.1 Ships moor here.\n1.2 Bags are shut.", "4.1 Ships moor here.\n4.2 Bags are shut."),
        ("(a) Ships moor here.\n(b) Bags are shut.", "3. Ships moor here.\n4. Bags are shut."),
        ("가. 정박\n나. 하역\n다. 출항", "① 정박\n② 하역\n③ 출항"),
        ("Do this.\n1. Moor the ship.\n2. Shut bags.", "Do this. 2. Moor the ship. 3. Shut bags."),
        ("제3조(정박) 배를 댄다.\n제3조를 따른다.", "제4조(정박) 배를 댄다.\n제4조를 따른다."),
        ("# 2.1 Mooring\nObey section 2.1 here.", "# 3.1 Mooring\nObey section 3.1 here."),
        ("Table 2. Dues\n1 | Ferry\n2 | Tug", "Table 3. Dues\n2 | Ferry\n3 | Tug"),
        ("Ship | Due\nFerry | 9\nTug | 7", ["Ship | Due\nFerry | 9", "Ship | Due\nTug | 7"]),
        (
            "Ship | Due\nFerry | 9\nTug | 7\n* in euros",
            ["Ship | Due\nFerry | 9\n* in euros", "Ship | Due\nTug | 7"],
        ),
        ("Ship | Due\nFerry | 9\nTug | 7", "Ship | Due\nTug | 7\nFerry | 9"),
        ("Ferry |  | 9 tons\n |  | ", "Ferry | 9 tons"),
        ("Ferry | 9 | 7 | tons", "Ferry 9 7 tons"),
        (
            "1.1 Mooring | 3\n1.2 Waste | 5\n# 1.1 Mooring\n# 1.2 Waste",
            "1.1 Mooring | 4\n1.2 Waste | 8\n# 1.1 Mooring\n# 1.2 Waste",
        ),
        ([], []),
    ],
)
def test_layout_and_numbering_are_not_changes(old, new):
    assert compare(old, new) == compare(new, old) == []


def test_a_reference_to_another_section_is_a_change():
    headings = "# 2.1 Mooring\n# 2.2 Waste\n"
    changes = compare(f"{headings}Obey section 2.1 here.", f"{headings}Obey section 2.2 here.")
    assert marked_pairs(changes) == [("2.1", "2.2")]


def test_an_inserted_section_is_the_only_change_when_it_renumbers_the_rest():
    old = "# 1. Mooring\nShips moor here.\n# 2. Waste\nBags are shut."
    new = "# 1. Mooring\nShips moor here.\n# 2. Fuel\nTanks are full.\n# 3. Waste\nBags are shut."
    [change] = compare(old, new)
    assert (change.section, change.old) == ("2. Fuel", None)
    assert change.new.text == "2. Fuel / Tanks are full."


def test_values_that_trade_rows_are_two_changes():
    changes = compare("Ferry dues | 120\nTug dues | 30", "Ferry dues | 30\nTug dues | 120")
    assert marked_pairs(changes) == [("120", "30"), ("30", "120")]


def test_a_changed_cell_is_found_in_a_table_sorted_afresh():
    rows = [f"{ship} dues | {due} | daily" for due, ship in enumerate(["Ferry", "Tug", "Barge"], 7)]
    changed = [row.replace("7", "70") for row in reversed(rows)]
    assert marked_pairs(compare("\n".join(rows), "\n".join(changed))) == [("7", "70")]


def test_removing_one_of_two_copies_is_a_change():
    [change] = compare([AFTER, BEFORE, AFTER], [AFTER, BEFORE])
    assert (change.old.page, change.old.text, change.new) == (3, AFTER, None)


def test_a_change_has_its_section_both_pages_and_its_place_on_each():
    old = ["# Dues\nFerries pay.", "Tugs pay too. A berth is held for", "30 days at most."]
    new = ["# Dues\nFerries pay. Tugs pay too. A berth is held for 45 days at most."]
    [change] = compare(old, new)
    assert change.section == "Dues"
    for wording, texts, page, word in ((change.old, old, 3, "30"), (change.new, new, 1, "45")):
        assert (wording.page, wording.label) == (page, f"A-{page}")
        assert [pages_of(texts)[page - 1].text[a:b] for a, b in wording.spans] == [word]


def test_a_long_sentence_is_cut_around_its_change():
    sentence = f"Ships that {'sail and ' * 90}moor pay {{}} euros, {'then and ' * 90}later."
    [change] = compare(sentence.format(30), sentence.format(45))
    assert marked_pairs([change]) == [("30", "45")]
    assert len(change.new.text) < GLANCE
    assert change.new.text[0] == change.new.text[-1] == "…"


def test_a_long_insertion_shows_its_rule_and_highlights_all_of_it():
    history = "The quay was built of stone by the townspeople. " * 30
    added = f"{history}Ships must leave within 3 days. {history}".strip()
    [change] = compare(BEFORE, [BEFORE, added])
    assert "Ships must leave within 3 days." in marked(change.new)
    assert len(change.new.text) < GLANCE + 20
    assert change.new.spans == ((0, len(added)),)


def test_altered_rules_come_first_and_repeats_do_not_crowd_out_others():
    lines = [
        ("Cargo is weighed on the quay.", "Cargo is weighed on the pier."),
        ("Gulls nest here.", "Gulls nest here. Logs must be kept for 2 years."),
        ("Ferries stay up to 3 days.", "Ferries stay up to 9 days."),
        ("A tug may be hired for 3 days.", "A tug may be hired for 9 days."),
        ("Pilots must not board at night.", "Pilots must board at night."),
    ]
    changes = compare(*zip(*lines, strict=True))
    assert [change.new.page for change in changes] == [3, 5, 2, 4, 1]
    assert [change.important for change in changes] == [True, True, True, True, False]


def test_minor_changes_to_one_page_share_an_entry():
    page = f"Cargo is weighed on the {{0}}.\n{AFTER}\nGulls nest under the {{0}}."
    [change] = compare(page.format("quay"), page.format("pier"))
    assert change.new.text == "Cargo is weighed on the pier. … Gulls nest under the pier."


def test_every_page_of_a_wholly_different_document_is_reported():
    changes = compare(rule_book("en", 200), rule_book("ko", 150))
    assert {change.old.page for change in changes if change.old} == set(range(1, 201))
    assert {change.new.page for change in changes if change.new} == set(range(1, 151))


def test_past_the_budget_passages_are_reported_whole_rather_than_dropped(monkeypatch):
    monkeypatch.setattr(pairing, "BUDGET", 60)
    page = f"Tugs pay {{0}} euros.\n{AFTER}\nA berth on the north quay is held for {{0}} days."
    assert set(marked_pairs(compare(page.format(3), page.format(9)))) == {
        ("3", "9"),
        ("A berth on the north quay is held for 3 days.", None),
        (None, "A berth on the north quay is held for 9 days."),
    }
