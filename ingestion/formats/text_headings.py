"""Headings in plain text, which has no type to show them: only their numbers do."""

import re
from collections import defaultdict
from dataclasses import replace

from ingestion.formats.model import Item, Paragraph

MAX_TITLE_CHARACTERS = 120
# A heading that is missed leaves its text under the one before. So numbers of one depth are
# headings only where nearly all of them have a title, and most have something under them.
MIN_TITLED, MIN_FOLLOWED = 0.9, 0.6

_NUMBERED = re.compile(r"(\d{1,2}[A-Z]?(?:\.\d{1,2}[A-Z]?)+|\d{1,2}[A-Z]?(?=\.))\.? (\D.*)")
_SENTENCE = re.compile(r"(?:[.,;:?!。]|\b(?:and|or)|[다요음함됨임])\W*$")


def with_headings(items: list[Item]) -> list[Item]:
    titles: dict[int, dict[int, str]] = defaultdict(dict)
    for place, item in enumerate(items):
        if isinstance(item, Paragraph) and (numbered := _NUMBERED.match(item.text)):
            titles[numbered[1].count(".") + 1][place] = numbered[2]
    levels: dict[int, int] = {}
    for depth, alike in titles.items():
        titled = [place for place, title in alike.items() if _is_a_title(title)]
        followed = [place for place in titled if place + 1 not in alike and place + 1 < len(items)]
        are_titles = len(titled) >= max(MIN_TITLED * len(alike), 2)
        if are_titles and len(followed) > MIN_FOLLOWED * len(titled):
            levels |= {p: depth for p in alike if len(alike[p]) <= MAX_TITLE_CHARACTERS}
    return [
        replace(item, level=levels[place])
        if isinstance(item, Paragraph) and place in levels
        else item
        for place, item in enumerate(items)
    ]


def _is_a_title(text: str) -> bool:
    return (
        len(text) <= MAX_TITLE_CHARACTERS and not text[0].islower() and not _SENTENCE.search(text)
    )
