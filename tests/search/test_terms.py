"""Looking for a question's terms in a text."""

import random

import pytest

from core.search.terms import Wanted, terms_of

PIECES = [
    "토큰",
    "토큰은",
    "접근토큰의",
    "유효",
    "기간을",
    "제3조의2",
    "항",
    "다",
    "API",
    "api를",
    "org_code",
    "주문-001",
    "rate",
    "of",
    "tax",
    "Taxes",
    "rate-of-tax,",
    "c++",
    "1,000",
    "3.5",
    "信用评级",
    "评",
    "①",
    "ﬁle",
    "x²",
    "\u200b",
    "|",
    ".",
    ",",
    "(",
    ")",
    "-",
]


@pytest.mark.parametrize("seed", range(4))
def test_the_short_way_finds_the_same_terms_as_listing_them_all(seed):
    chance = random.Random(seed)

    def text(length):
        return "".join(
            p + chance.choice(["", " ", " ", "\n"]) for p in chance.choices(PIECES, k=length)
        )

    for _ in range(500):
        terms = terms_of(text(5))
        wanted = set(chance.sample(terms, chance.randint(0, len(terms))))
        passage = text(12)
        assert Wanted(wanted).found_in(passage) == wanted.intersection(terms_of(passage)), passage
