"""Seeded editions, each laid out in a way of its own."""

import random
import re

import pytest

from tests.changes.editions import compare, laid_out, marked, marked_pairs, pages_of, rule_book


@pytest.fixture(params=["en", "ko"])
def books(request):
    return [(rule_book(request.param, 40, seed), random.Random(seed)) for seed in range(15)]


def test_the_same_paragraphs_in_any_order_and_layout_give_no_changes(books):
    for book, chance in books:
        shuffled = chance.sample(book, len(book))
        assert compare(laid_out(book, chance), laid_out(book, chance)) == []
        assert compare(laid_out(book, chance), laid_out(shuffled, chance)) == []


def test_a_figure_changed_in_a_moved_paragraph_is_the_only_change(books):
    for book, chance in books:
        revised = list(book)
        paragraph = revised.pop(chance.randrange(len(book)))
        figure = re.search(r"\d+", paragraph)[0]
        revised.insert(chance.randrange(len(book)), paragraph.replace(figure, "7777"))
        [(went, came)] = marked_pairs(compare(laid_out(book, chance), laid_out(revised, chance)))
        assert (went.rstrip("일"), came.rstrip("일")) == (figure, "7777")


def test_a_removed_paragraph_is_all_that_is_reported(books):
    for book, chance in books:
        revised = list(book)
        removed = revised.pop(chance.randrange(len(book)))
        changes = compare(laid_out(book, chance), laid_out(revised, chance))
        assert all(change.new is None for change in changes)
        reported = " ".join(marked(change.old) for change in changes)
        assert sorted(re.findall(r"\d+", reported)) == re.findall(r"\d+", removed)


def test_any_changed_word_is_reported_with_offsets_that_fit():
    scraps = [
        "quay",
        "부두",
        "12",
        "1.5",
        "(3)",
        "다.",
        "-",
        "|",
        "%",
        "…",
        "😀",
        "𠮷",
        ".",
        "\n",
        "# ",
    ]
    for seed in range(300):
        chance = random.Random(seed)
        old = [" ".join(chance.choices(scraps, k=chance.randint(0, 150))) for _ in range(2)]
        new = [" ".join(w for w in page.split(" ") if chance.random() < 0.95) for page in old]
        changes = compare(old, [new[0], f"{new[1]} lighthouse"])
        reported = []
        for side, texts in (("old", old), ("new", [new[0], f"{new[1]} lighthouse"])):
            pages = pages_of(texts)
            for wording in filter(None, (getattr(change, side) for change in changes)):
                page = pages[wording.page - 1].text
                edges = [edge for mark in wording.marks for edge in mark]
                assert edges == sorted(edges) and max(edges, default=0) <= len(wording.text)
                assert all(0 <= start <= end <= len(page) for start, end in wording.spans)
                reported += (page[start:end] for start, end in wording.spans)
        assert "lighthouse" in " ".join(reported)
