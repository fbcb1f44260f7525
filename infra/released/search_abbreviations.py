"""Short forms that askers use, resolved from the documents' own words."""

import re
from collections.abc import Iterable, Iterator

from core.library.pages import CELL_SEPARATOR, Page
from core.search.terms import STOP_WORDS, clean

_LETTERS = re.compile("[a-z]{2,}")
_IN_BRACKETS = re.compile(r"\([“\"]?([A-Z][A-Za-z&]{1,6})[”\"]?\)")
_ASKED = re.compile(r"(?<![A-Za-z&_-])[A-Z][A-Z&]{2,6}(?![A-Za-z&_-])")

MAX_WORDS = 6
CLIPPED_LENGTHS = (2, 3, 4)


def abbreviations_on(page: Page) -> set[str]:
    """Entries such as `roi=return_on_investment`."""
    text = clean(page.text)
    found = set()
    for match in _IN_BRACKETS.finditer(text):
        before = _LETTERS.findall(text[max(match.start() - 80, 0) : match.start()].lower())
        for count in range(2, MAX_WORDS + 1):
            if _key(match[1]) in _initials(before[-count:]):
                found.add((_key(match[1]), " ".join(before[-count:])))
                break
    # Headings and row labels are the names of things, which readers shorten unasked.
    for block in page.blocks:
        if block.kind != "text":
            label = re.split(r"[(\d]", clean(block.text).partition(CELL_SEPARATOR)[0])[0]
            words = _LETTERS.findall(label.lower())
            for name in (words, words[:-1]):
                if len(name) <= MAX_WORDS:
                    found |= {(key, " ".join(name)) for key in _initials(name) if len(key) > 2}
    return {f"{short}={full.replace(' ', '_')}" for short, full in found if short not in full}


def acronyms_in(question: str) -> list[str]:
    return [_key(acronym) for acronym in _ASKED.findall(question)]


def spelled_out(entries: Iterable[tuple[str, int]]) -> str | None:
    """The commonest reading among the entries for one short form, given with their counts."""
    entry, _ = max(entries, key=lambda counted: counted[1], default=("", 0))
    return entry.partition("=")[2].replace("_", " ") or None


def unclipped(short: str, words: Iterable[tuple[str, int]]) -> str | None:
    """The commonest word that `short` could be clipped from, as 한은 is from 한국은행."""
    pattern = re.compile(
        "".join(f"{syllable}.{{1,3}}" for syllable in short[:-1]) + short[-1] + ".?"
    )
    matches = [(count, word) for word, count in words if pattern.fullmatch(word)]
    return max(matches)[1] if matches else None


def _key(acronym: str) -> str:
    return acronym.lower().replace("&", "")


def _initials(words: list[str]) -> Iterator[str]:
    if words and words[0] not in STOP_WORDS and words[-1] not in STOP_WORDS:
        yield "".join(word[0] for word in words)
        yield "".join(word[0] for word in words if word not in STOP_WORDS)
