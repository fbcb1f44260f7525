"""Cutting a page into stretches short enough to judge and to quote."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby

from core.library.pages import Page

WINDOW_LENGTH = 300

Span = tuple[int, int]

# Where a block that is too long is cut, by preference: sentences, bullets and cells, words.
_BOUNDARIES = tuple(
    map(re.compile, (r"(?<=\D[.!?]) +|(?<=。)", r" +(?=[•∙·※*-] )|(?<= \|) ", r"(?<=[,;]) ", " +"))
)


def pieces_of(page: Page) -> list[Span]:
    """The page's blocks, and the sentences of its long ones. None is longer than a window."""
    return list(_pieces(page.text))


# One question asks for each of its pages many times, as it chooses what to quote.
@lru_cache(maxsize=64)
def _pieces(text: str) -> tuple[Span, ...]:
    return tuple(piece for block in re.finditer(".+", text) for piece in _cut(text, *block.span()))


def runs_on(page: Page, pieces: list[Span], starts: Collection[int] = ()) -> Iterator[range]:
    """The page's windows as runs of its pieces, among them one from each offset in `starts`.

    A comment or a speaker's note never shares a window with the document's own words.
    """
    asides = [page.blocks[bisect_right(page.offsets, start) - 1].aside for start, _ in pieces]
    for _, group in groupby(range(len(pieces)), key=asides.__getitem__):
        numbers = list(group)
        own = [pieces[number] for number in numbers]
        for run in runs_of(own):
            yield range(numbers[run.start], numbers[run[-1]] + 1)
        for first, (start, end) in enumerate(own):
            if any(start <= offset < end for offset in starts):
                yield range(numbers[first], numbers[first] + len(next(runs_of(own[first:]))))


def runs_of(pieces: list[Span]) -> Iterator[range]:
    """Each longest run of neighbouring pieces that fits in a window."""
    stop = 0
    for first, (start, _) in enumerate(pieces):
        reached = stop
        while stop < len(pieces) and pieces[stop][1] - start <= WINDOW_LENGTH:
            stop += 1
        if stop > reached:
            yield range(first, stop)


def _cut(text: str, start: int, end: int, level: int = 0) -> Iterator[Span]:
    if end - start <= WINDOW_LENGTH:
        if text[start:end].strip():
            yield start, end
    elif level == len(_BOUNDARIES):
        yield from ((at, min(at + WINDOW_LENGTH, end)) for at in range(start, end, WINDOW_LENGTH))
    else:
        for boundary in _BOUNDARIES[level].finditer(text, start, end):
            yield from _cut(text, start, boundary.start(), level + 1)
            start = boundary.end()
        yield from _cut(text, start, end, level + 1)
