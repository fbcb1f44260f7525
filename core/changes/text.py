"""An edition's wording without its layout: no spaces, line breaks, bullets or numbering."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.changes.change import Span
from core.changes.numbering import listed_pages, numberings
from core.pages import Page

GAP = "|"
"""In bare text: an empty cell, or the space that keeps "1 | 25" from reading as "12 | 5"."""
LONG_ROW = 300
"""Characters. A longer row is divided into sentences, as a paragraph is."""
HEADER_ROWS = 3
TITLE_LETTERS = 12

_BASIC_PLANE = 0x10000
_SIGNS = "%‰$€£¥₩≤≥≠=+±"
# Marks that are layout in most places, and meaning in these. Each looks back only once it has
# matched, which is several times faster.
_SIGNS_IN_PLACE = re.compile(
    r"\.(?<=\d\.)(?=\d)"  # decimal point
    r"|[-−–](?<![\w)].)(?=[$€£¥₩]?\d)"  # minus
    r"|\((?=[\d,.]+\))"  # an accountant's minus
    r"|[<>](?==? ?[$€£¥₩]?\d)"
    r"|[○●◯◎△×✕✓✔√](?<=\| .)(?= \||$)",  # a tick in a table
    re.MULTILINE,
)
_NUMBERS_APART = re.compile(r"\d(?!,\d{3}(?!\d)|\.\d)[^\w\n%](?=[^\w\n]*\d)")
_EMPTY_CELL = re.compile(r"\|(?:(?=  \|| ?$)|(?<=^ \|))", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?](?<=[\w)%”]{2}.)[”\"’)]? +(?=[^\sa-z\d|])|[。！？]")
_UNSPACED = r"\u3040-\u30ff\u4e00-\u9fff"  # scripts in which each character counts as a word
_WORD = re.compile(rf"\d+(?:[.,]\d+)*[%가-힣]*|[^\W\d_{_UNSPACED}]+|.")


@dataclass(frozen=True)
class Sheet:
    """What comparing needs of a page: a `Page` is too slow to send to a child by the thousand."""

    number: int
    label: str | None
    text: str
    kinds: tuple[str, ...]
    """One for each line of `text`, as with `sections`."""
    sections: tuple[tuple[str, ...], ...]


def sheets_of(pages: Iterable[Page]) -> list[Sheet]:
    """Contents and revision histories differ in every edition, and are not what changed."""
    return [
        Sheet(
            page.number,
            page.label,
            page.text,
            tuple(block.kind for block in page.blocks),
            tuple(block.section for block in page.blocks),
        )
        for page in pages
        if page.role == "content" and page.blocks
    ]


class Word(NamedTuple):
    bare: str
    start: int
    """In the printed text, as is `end`."""
    end: int
    piece: Span
    """The stretch of bare text that it was taken from."""


class Text:
    """`printed` is every page's text in one string, and `bare` what is left without layout.

    `bare` is divided at `bounds` into units: sentences, headings and table rows. Another edition
    may divide the same wording differently. A piece is a span of `bare` within one unit.
    """

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._sheets = sheets
        self._sheet_starts = [0, *accumulate(len(sheet.text) + 1 for sheet in sheets)]
        self.printed = "".join(f"{sheet.text}\n" for sheet in sheets)
        self._lines = self.printed.split("\n")[:-1]
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._kinds = [kind for sheet in sheets for kind in sheet.kinds]
        self._sections = [section for sheet in sheets for section in sheet.sections]
        self._numberings = dict(numberings(self._lines, self._kinds))

        codes = _bare_codes(self.printed)
        for line, start, end in self._layout():
            codes[self._line_starts[line] + start : self._line_starts[line] + end] = 0
        self._offsets = np.flatnonzero(codes)
        self.codes = codes[self._offsets]
        self.bare = self.codes.tobytes().decode("utf-32-le")

        starts = sorted([*self._line_starts, *self._sentence_starts()])
        positions = np.searchsorted(self._offsets, starts)
        # Of several starts with no wording between them, the last is the unit's own.
        own = np.append(positions[1:] != positions[:-1], True)
        self.bounds: list[int] = positions[own].tolist()
        self._printed_bounds: list[int] = np.array(starts)[own].tolist()

    def printed_span(self, piece: Span) -> Span:
        """Where a piece is printed; with its numbering and punctuation if it is a whole unit."""
        start, end = int(self._offsets[piece[0]]), int(self._offsets[piece[1] - 1]) + 1
        unit = bisect_right(self.bounds, piece[0]) - 1
        if piece[0] == self.bounds[unit]:
            start = self._printed_bounds[unit]
        if piece[1] == self.bounds[unit + 1]:
            end = min(self._printed_bounds[unit + 1], self.printed.index("\n", end))
        return start, start + len(self.printed[start:end].rstrip())

    def words(self, pieces: Iterable[Span]) -> list[Word]:
        words = []
        for piece in pieces:
            offsets, bare = self._offsets[slice(*piece)].tolist(), self.bare[slice(*piece)]
            position = 0
            for match in _WORD.finditer(self.printed, offsets[0], offsets[-1] + 1):
                stop = bisect_left(offsets, match.end(), position)
                if stop > position:
                    words.append(Word(bare[position:stop], *match.span(), piece))
                    position = stop
        return words

    def left_out_before(self, offset: int) -> str:
        """The numbering, if any, between `printed[offset]` and the wording on either side."""
        position = int(np.searchsorted(self._offsets, offset))
        start = self._offsets[position - 1] + 1 if position else 0
        end = self._offsets[position] if position < len(self.bare) else None
        return "".join(filter(str.isalnum, self.printed[start:end]))

    @cached_property
    def titles(self) -> dict[str, set[str]]:
        """For each number such as "3.2", the opening words of the parts that bear it."""
        titles = defaultdict(set)
        for line, length in self._numberings.items():
            if number := re.search(r"\d+(?:\.\d+)*", self._lines[line][:length]):
                position = int(np.searchsorted(self._offsets, self._line_starts[line]))
                titles[number[0]].add(self.bare[position : position + TITLE_LETTERS])
        return dict(titles)

    @cached_property
    def table_headers(self) -> set[str]:
        kinds = pairwise(["", *self._kinds])
        firsts = (before != "row" and kind == "row" for before, kind in kinds)
        return set(compress(self._lines, firsts))

    def sheet_at(self, offset: int) -> tuple[Sheet, int]:
        """The page that has `printed[offset]`, and where its text begins."""
        index = bisect_right(self._sheet_starts, offset) - 1
        return self._sheets[index], self._sheet_starts[index]

    def line_at(self, offset: int) -> str:
        return self._lines[self._line_number(offset)]

    def kind_at(self, offset: int) -> str:
        return self._kinds[self._line_number(offset)]

    def section_at(self, offset: int) -> tuple[str, ...]:
        """The headings above, and the one that is printed here if there is one."""
        line = self._line_number(offset)
        is_heading = self._kinds[line] == "heading"
        return self._sections[line] + (self._lines[line],) * is_heading

    def _line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) - 1

    def _sentence_starts(self) -> Iterator[int]:
        for match in _SENTENCE_END.finditer(self.printed):
            line = self._line_number(match.start())
            if self._kinds[line] == "text" or len(self._lines[line]) > LONG_ROW:
                yield match.end()

    def _layout(self) -> Iterator[tuple[int, int, int]]:
        """Words and figures that are not wording: a line, and the span within it."""
        lines = self._lines
        yield from ((n, 0, length) for n, length in self._numberings.items())
        yield from ((n, start, len(lines[n])) for n, start in listed_pages(lines, self._kinds))
        # A table's header is printed again wherever the table crosses a page break.
        first = repeated = 0
        for n, kind in enumerate(self._kinds):
            if kind != "row":
                first, repeated = n + 1, 0
            elif n > first + repeated and lines[n] == lines[first + repeated]:
                repeated = (repeated + 1) % HEADER_ROWS
                yield n, 0, len(lines[n])
            else:
                repeated = 0


def _bare_codes(printed: str) -> NDArray[np.uint32]:
    """A plain character for each of `printed`, or 0 where it is layout."""
    codes = np.frombuffer(printed.encode("utf-32-le", "replace"), np.uint32)
    is_basic = codes < _BASIC_PLANE
    plain = _plain_codes()[codes * is_basic]
    plain[~is_basic] = [code * chr(code).isalnum() for code in codes[~is_basic].tolist()]
    for pattern in (_NUMBERS_APART, _EMPTY_CELL):
        gaps = np.array([match.end() - 1 for match in pattern.finditer(printed)], int)
        plain[gaps[plain[gaps] == 0]] = ord(GAP)
    for match in _SIGNS_IN_PLACE.finditer(printed):
        plain[match.start()] = ord("-" if match[0] in "−–" else match[0])
    return plain


@cache
def _plain_codes() -> NDArray[np.uint32]:
    def plain(code: int) -> int:
        # Full-width forms only: NFKC on everything would turn 10² into 102.
        character = chr(code)
        if 0xFF01 <= code <= 0xFF5E or character in "￦￥￡":
            character = unicodedata.normalize("NFKC", character)
        is_bullet = character in "ㆍㅇㅁ" or "①" <= character <= "⓿" or "❶" <= character <= "➓"
        return ord(character) * (character in _SIGNS or (character.isalnum() and not is_bullet))

    return np.array([plain(code) for code in range(_BASIC_PLANE)], np.uint32)
