"""The tree that is found in a document's pages."""

import random
from itertools import pairwise

import pytest

from core.library.provisions import store
from core.library.provisions.store import tree_of
from core.library.provisions.tree import texts_of
from tests.provisions.rules import ACT, RULEBOOK
from tests.readings import page_of, publish


def read(*texts):
    pages = {n: page_of(n, text) for n, text in enumerate(texts, 1)}
    return tree_of(list(pages.values())), pages


def labels(*texts):
    return [provision.label for provision in read(*texts)[0].provisions]


def test_a_korean_act_has_articles_paragraphs_items_and_addenda():
    assert labels(*ACT) == [
        "제1장",
        *("제1조", "제2조", "제2조 제1호", "제2조 제2호", "제2조 제2호 가목", "제2조 제2호 나목"),
        *("제3조", "제3조 제1항", "제3조 제1항 제1호", "제3조 제1항 제1호의2", "제3조 제1항 제2호"),
        *("제3조 제2항", "제3조 제3항", "제3조 제4항"),
        *("제3조의2", "제4조", "제5조", "부칙", "부칙 제1조"),
    ]


def test_a_provision_knows_its_title_lead_in_and_pages():
    tree, pages = read(*ACT)
    item = tree.labelled("제3조제1항제2호")
    assert tree.article(item).title == "사고의 신고"
    assert "다음 각 호의 사항을" in " ".join(texts_of(tree.lead_in(item), pages))
    assert [span.page for span in tree.whole(tree.parent(item))] == [1, 2]
    assert [p.label for p in tree.provisions if p.is_deleted] == ["제3조 제3항"]
    assert [p.label for p in tree.provisions if p.is_history] == ["부칙", "부칙 제1조"]


def test_the_words_that_close_a_list_are_not_its_last_item():
    tree, pages = read(*RULEBOOK)

    def at(words):
        start = pages[1].text.index(words)
        return tree.at(1, start, start + len(words)).label

    assert at("its cause") == "2.1.1(1)(b)(i)"
    assert at("within three days") == "2.1.1(1)"
    assert at("its cause; and\n(ii) its") == "2.1.1(1)(b)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Article 1\nScope\n1. It applies.\n2. It covers:\n(a) ships;\nArticle 2\nEnd",
            ["Article 1", "Article 1(1)", "Article 1(2)", "Article 1(2)(a)", "Article 2"],
        ),
        (
            "1. Terms\n(a) One; (b) Two.\n2. Fees\n3. Notice\nSchedule 1\nPrices",
            ["§1", "§1(a)", "§1(b)", "§2", "§3", "Schedule 1"],
        ),
        (
            "제1조(목적) ① 정한다. ② 따른다. 1. 하나 1. 둘\n제1조(목적)에 따른다.",
            ["제1조", "제1조 제1항", "제1조 제2항", "제1조 제2항 제1호", "제1조 제2항 제1호의2"],
        ),
        (
            "제1조(뜻)\n1. 값\n가. 다음의 것\n1) 하나\n2) 둘\n나. 셋\n2. 넷",
            [
                "제1조",
                "제1조 제1호",
                "제1조 제1호 가목",
                *(f"제1조 제1호 가목 {n})" for n in (1, 2)),
                "제1조 제1호 나목",
                "제1조 제2호",
            ],
        ),
        ("Sales rose.\n2.5 million were sold.\n3.1 | 4.2\n(1) Unaudited.\n1. Mix\n2. Bake", []),
    ],
)
def test_other_ways_of_numbering(text, expected):
    assert labels(text) == expected


def test_the_ninth_letter_is_told_from_the_first_numeral():
    letters = "1.1 One\n1.2 Two\n1.3 It lists:\n" + "\n".join(f"({c}) x;" for c in "abcdefgh")
    assert labels(f"{letters}\n(i) x;\n(j) x.")[-2:] == ["1.3(i)", "1.3(j)"]
    assert labels(f"{letters}\n(i) x;\n(ii) x.")[-2:] == ["1.3(h)(i)", "1.3(h)(ii)"]


def test_whatever_the_order_of_lines_no_words_are_in_two_provisions():
    second_list = (
        '(a) one;\n(b) two.\nAlso:\n(a) three:\n"Tug" means a boat.\n"Pier" means a place.'
    )
    lines = "\n".join([*ACT, *RULEBOOK, *[second_list] * 3]).splitlines()
    shuffling = random.Random(7)
    for _ in range(200):
        kept = sorted(lines, key=lambda line: lines.index(line) + shuffling.gauss(0, 2))
        tree, pages = read("\n".join(line for line in kept if shuffling.random() < 0.6))
        spans = sorted(span for provision in tree.provisions for span in provision.own)
        assert all(a.end <= b.start for a, b in pairwise(spans))
        assert all(texts_of(spans, pages))
        assert all(p.parent is None or p.parent < p.number for p in tree.provisions)


def test_definitions_in_a_second_list_belong_to_the_provision_above():
    second_list = '(1) Words:\n"Tug" means a boat.\n"Pier" means a place.'
    tree, pages = read(
        f"1.1 Scope\n(1) It applies.\n(2) It binds.\n{second_list}\n1.2 Fees\n1.3 Fines"
    )
    assert [provision.label for provision in tree.provisions] == [
        "1.1",
        "1.1(1)",
        "1.1(2)",
        "1.2",
        "1.3",
    ]
    assert "a place" in " ".join(texts_of(tree.provisions[0].own, pages))


async def test_numbering_that_cannot_be_followed_costs_only_its_labels(
    library, publisher, monkeypatch
):
    monkeypatch.setattr(store, "find_provisions", lambda pages: 1 / 0)
    edition = await publish(publisher, "act.pdf", ACT)
    await library.trees.catalogue([edition])
    assert (await library.trees.of(edition)).provisions == ()


async def test_a_tree_is_made_once_and_goes_with_its_document(database, library, publisher):
    edition = await publish(publisher, "act.pdf", ACT)
    assert await library.trees.of(edition) == read(*ACT)[0]
    await database.execute("DELETE FROM pages")
    assert await type(library)(database).trees.of(edition) == read(*ACT)[0]
    await database.execute("DELETE FROM readings")
    assert not await database.rows("SELECT FROM provision_trees")
