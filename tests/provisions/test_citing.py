"""What a text is taken to cite."""

import random

import pytest

from core.library.provisions.citing import mentions_in
from core.library.provisions.store import tree_of
from tests.provisions.rules import ACT, DECREE, RULEBOOK
from tests.readings import page_of


def cited(text, *standing_in):
    return [f"{m.document} {m.labels[0]}".strip() for m in mentions_in(text, standing_in)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("제1항에 따라", ["제9조 제1항"]),
        ("제3호의2 또는 제4호가목", ["제9조 제2항 제3호의2", "제9조 제2항 제4호 가목"]),
        ("법 제3조의2제1항ㆍ제2항", ["법 제3조의2 제1항", "법 제3조의2 제2항"]),
        ("제4조부터 제6조까지", ["제4조", "제5조", "제6조"]),
        ("「민법」 제4조와 이 법 제5조", ["민법 제4조", "제5조"]),
        ("「민법」에 따른 법인은 같은 법 제4조", ["민법 제4조"]),
        ("제4조(제7조에서 준용한다)를 어기고 같은 조 제2항", ["제4조", "제7조", "제4조 제2항"]),
        ("회사는 승강기법 제4조를 따른다", ["승강기법 제4조"]),
        ("예산은 3조 원이고 항목은 5개다", []),
    ],
)
def test_korean(text, expected):
    assert cited(text, "제9조 제2항") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("under Rule 8.1.1(2)(b) or (c)", ["8.1.1(2)(b)", "8.1.1(2)(c)"]),
        ("Rules 3.1.1 to 3.1.3", ["3.1.1", "3.1.2", "3.1.3"]),
        (
            "sections 4(1) and 5 of the Ships Act 1990.",
            ["Ships Act 1990 §4(1)", "Ships Act 1990 §5"],
        ),
        ("paragraph 7 of Schedule 1 of SHIP", ["SHIP Schedule 1 §7"]),
        ("subsection (2) of section 5", ["§5(2)"]),
        ("see LIFT Rule 2.1 and Article 5(2) of this Regulation", ["LIFT 2.1", "Article 5(2)"]),
        ("paragraphs 5-2(9) and 5-3(1), and sections 7-9", ["5.2(9)", "5.3(1)", "§7", "§8", "§9"]),
        ("Article 6 GDPR and the Ships Act 1990, s. 4", ["GDPR Article 6", "Ships Act 1990 §4"]),
        ("the Ships Act 1990 and section 2 of that Act", ["Ships Act 1990 §2"]),
        ("the rule I follow, and Smith's. 4 others", []),
        ("Rule 2.1, 30 days or 2.5 million", ["2.1"]),
    ],
)
def test_english(text, expected):
    assert cited(text) == expected


def test_guidance_that_has_named_its_rulebook_need_not_name_it_again():
    page = page_of(1, "1. Scope\nSee LIFT 2.1.1.\n2. Ships\nRule 2.2.1 and paragraph 1.\n3. End")
    found = [(each.document, each.label) for each in tree_of([page]).references]
    assert found == [("LIFT", "2.1.1"), ("LIFT", "2.2.1"), ("", "§1")]


def references(text):
    return [f"{r.document} {r.label}".strip() for r in tree_of([page_of(1, text)]).references]


def test_a_section_of_an_act_that_was_named_earlier_is_not_the_guides_own():
    guide = "1. Scope\nSee section 2 of the Ships Act 1990.\n2. Duty\n{}\n3. End"
    assert references(guide.format("Section 2 binds."))[1:] == ["Ships Act 1990 §2"]
    assert references(guide.format("See paragraph 1 and section 3."))[1:] == [
        "§1",
        "Ships Act 1990 §3",
    ]
    assert references(guide.format("See section 2 above."))[1:] == ["§2"]
    two_acts = "See section 9 of the Docks Act 1991.\nSections 3, 40 and 41 bind."
    assert "§3" not in references(guide.format(two_acts))


def test_an_acts_bare_sections_stay_its_own():
    act = "1. Scope\nSee section 2 of the Ships Act 1990.\n2. Duty\n3. End\nSections 1 to 3 bind."
    assert references(act) == ["Ships Act 1990 §2", "§1", "§2", "§3"]


def test_each_definition_has_a_list_of_its_own():
    assert references(
        "1.1 Terms\n“Ship” means:\n(a) a boat;\n(b) a raft.\nTonnage is measured by:\n(1) volume.\n"
        "“Crew” means:\n(a) a sailor;\n(b) the cook of a person in paragraph (a).\n1.2 A\n1.3 B"
    ) == ["1.1 “Crew”(a)"]


def test_any_words_are_read_without_a_fault_and_cited_where_they_stand():
    words, choosing = " ".join(ACT + DECREE + RULEBOOK).split(), random.Random(3)
    words += [
        "같은 조",
        "같은 항",
        "이 호",
        "(",
        ")",
        "부터",
        "가목",
        "별표 1",
        "paragraph",
        "of",
        "to",
    ]
    for _ in range(300):
        lines = (" ".join(choosing.choices(words, k=12)) for _ in range(4))
        page = page_of(1, "\n".join([choosing.choice([DECREE[0], RULEBOOK[0]]), *lines]))
        assert all(page.text[r.at.start : r.at.end].strip() for r in tree_of([page]).references)
