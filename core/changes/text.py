"""An edition's wording without its layout: no spaces, line breaks, bullets or numbering."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.changes.change import Span
from core.changes.numbering import numberings
from core.pages import Page

Numbers = NDArray[np.int64]

_BASIC_PLANE = 0x10000
_MEANINGFUL_SIGNS = "%‰$€£¥₩<>≤≥≠=+±"
# Marks that are layout in most places, and meaning in these.
_MEANINGFUL_HERE = re.compile(
    r"\.(?<=\d\.)(?=\d)"  # decimal point
    r"|[-−](?<![\w)][-−])(?=[$€£₩]?\d)"  # minus
    r"|\((?<=[|$] \(|.\$\()(?=[\d,.]+\))"  # an accountant's minus
    r"|[○●◯◎△×✕✓✔√](?<=\| .)(?= \||$)",  # a tick in a table
    re.MULTILINE,
)
# Without this, the cells "1 | 25" and "12 | 5" would read the same.
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)(?!,\d{3}(?!\d)|\.\d)[^\w\n]+(?=\d)")
_SENTENCE_END = re.compile(r"(?:[.!?](?<=[a-z가-힣)%”\d]{2}.)[”\"’)]? +(?=[^\sa-z\d|])|[。！？])")
_WORD = re.compile(
    r"\d+(?:[.,]\d+)*|[\u3040-\u30ff\u4e00-\u9fff]|[^\W\d_\u3040-\u30ff\u4e00-\u9fff]+|."
)


@dataclass(frozen=True)
class Sheet:
    """What comparing needs of a page: a `Page` is too slow to send to a child by the thousand."""

    number: int
    label: str | None
    text: str
    kinds: tuple[str, ...]
    """For each line of `text`, as are the next two."""
    sections: tuple[tuple[str, ...], ...]
    table_headers: tuple[str, ...]

    @classmethod
    def of(cls, page: Page) -> Self:
        return cls(
            page.number,
            page.label,
            page.text,
            tuple(block.kind for block in page.blocks),
            tuple(block.section for block in page.blocks),
            tuple(block.table_header for block in page.blocks),
        )


@dataclass(frozen=True)
class Word:
    bare: str
    start: int
    """In the printed text, as is `end`."""
    end: int
    piece: Span
    """The stretch of bare text that it was taken from."""


class Text:
    """`printed` is every page's text in one string, and `bare` what is left without layout.

    `bare` is divided into numbered units: sentences, headings and table rows. Another edition
    may divide the same wording differently.
    """

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._sheets = sheets
        self._sheet_starts = [0, *accumulate(len(sheet.text) + 1 for sheet in sheets)]
        self.printed = "".join(f"{sheet.text}\n" for sheet in sheets)
        lines = self.printed.split("\n")[:-1]
        self._line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._kinds = [kind for sheet in sheets for kind in sheet.kinds]
        self._sections = [section for sheet in sheets for section in sheet.sections]
        self.numberings = [
            (self._line_starts[line], self._line_starts[line] + length)
            for line, length in numberings(lines, self._kinds)
        ]

        codes = _bare_codes(self.printed)
        for start, end in (*self.numberings, *self._repeated_headers()):
            codes[start:end] = 0
        self._offsets = np.flatnonzero(codes).astype(np.int32)
        self.codes = codes[self._offsets]
        self.bare = self.codes.tobytes().decode("utf-32-le")

        starts = sorted([*self._line_starts, *self._sentence_starts()])
        positions = np.searchsorted(self._offsets, starts)
        # Of several starts with no wording between them, the last is the unit's own.
        own = np.append(positions[1:] != positions[:-1], True)
        self.bounds: list[int] = positions[own].tolist()
        """Unit n is `bare[bounds[n] : bounds[n + 1]]`."""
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

    def words(self, piece: Span) -> list[Word]:
        offsets, bare = self._offsets[slice(*piece)].tolist(), self.bare[slice(*piece)]
        words, position = [], 0
        for match in _WORD.finditer(self.printed, offsets[0], offsets[-1] + 1):
            stop = bisect_left(offsets, match.end(), position)
            if stop > position:
                words.append(Word(bare[position:stop], match.start(), match.end(), piece))
                position = stop
        return words

    def sheet_at(self, offset: int) -> tuple[Sheet, int]:
        """The page that has `printed[offset]`, and where its text begins."""
        index = bisect_right(self._sheet_starts, offset) - 1
        return self._sheets[index], self._sheet_starts[index]

    def kind_at(self, offset: int) -> str:
        return self._kinds[bisect_right(self._line_starts, offset) - 1]

    def section_at(self, offset: int) -> tuple[str, ...]:
        return self._sections[bisect_right(self._line_starts, offset) - 1]

    def _sentence_starts(self) -> Iterator[int]:
        ends = (match.end() for match in _SENTENCE_END.finditer(self.printed))
        return (end for end in ends if self.kind_at(end) != "row" or self._is_long_line(end))

    def _is_long_line(self, offset: int) -> bool:
        line = bisect_right(self._line_starts, offset) - 1
        return self._line_starts[line + 1] - self._line_starts[line] > 300

    def _repeated_headers(self) -> Iterable[Span]:
        """Where a table's header is printed again because the table crossed a page break."""
        header = ""
        for sheet, start in zip(self._sheets, self._sheet_starts, strict=False):
            if header and sheet.text.startswith(f"{header}\n"):
                yield start, start + len(header)
            header = sheet.table_headers[-1]


def _bare_codes(printed: str) -> NDArray[np.uint32]:
    """A plain character for each of `printed`, or 0 where it is layout."""
    codes = np.frombuffer(printed.encode("utf-32-le", "replace"), np.uint32)
    plain = np.where(codes < _BASIC_PLANE, _plain_codes()[codes % _BASIC_PLANE], codes)
    for match in _BETWEEN_NUMBERS.finditer(printed):
        plain[match.start()] = ord("|")
    for match in _MEANINGFUL_HERE.finditer(printed):
        plain[match.start()] = ord(match[0].replace("−", "-"))
    return plain


@cache
def _plain_codes() -> NDArray[np.uint32]:
    def plain(code: int) -> int:
        if 0xFF01 <= code <= 0xFF5E:  # full-width forms
            code -= 0xFEE0
        character = chr(code)
        is_mark = character in "ㆍㅇ" or 0x2460 <= code <= 0x24FF or 0x2776 <= code <= 0x2793
        return code * (character in _MEANINGFUL_SIGNS or (character.isalnum() and not is_mark))

    return np.array([plain(code) for code in range(_BASIC_PLANE)], np.uint32)
