"""What was read from a PDF: the vocabulary shared by ingestion, search and citations."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

# Left, top, right and bottom, as fractions (0 to 1) of the page as a viewer shows it.
Box = tuple[float, float, float, float]

CELL_SEPARATOR = " | "
PDF = "application/pdf"
# The last line of an aside's context, so that nobody takes it for the document's own words.
ASIDE_LABELS = {"comment": "[Comment]", "speaker_notes": "[Speaker notes]"}


@dataclass(frozen=True)
class Line:
    """Where `block.text[start:end]` is printed."""

    start: int
    end: int
    box: Box


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph or a table row: one line of the page's text."""

    kind: Literal["heading", "text", "row"]
    text: str
    """Holds no line break. A row's cells, empty ones too, are joined by CELL_SEPARATOR."""
    lines: tuple[Line, ...] = ()
    section: tuple[str, ...] = ()
    """The headings above this block, outermost first, which may be on earlier pages."""
    table_title: str = ""
    table_header: str = ""
    """For a row: its table's header row, also where the table began on an earlier page."""
    aside: Literal["comment", "speaker_notes"] | None = None
    """Set where the words are someone's remark, and not the document's own."""
    sheet_row: int | None = None
    """For a spreadsheet's row: its number in the sheet."""
    in_picture: bool = False
    """It was read by OCR from a picture on a page that has text of its own."""
    footnotes: tuple[str, ...] = ()
    """The notes on this page that its raised marks point to."""
    runs_on: bool = False
    """A page break cuts this paragraph or row. Its rest is on the next page, and `carries_on`."""
    carries_on: bool = False
    table_number: int = 0
    """For a row of a PDF: which table of the document it is in, on whatever page. Otherwise 0."""

    @property
    def context(self) -> str:
        """What a reader must know to understand this block out of place."""
        parts = (" > ".join(self.section), self.table_title, self.table_header, *self.footnotes)
        label = ASIDE_LABELS[self.aside] if self.aside else ""
        return "\n".join(part for part in (*parts, label) if part)


@dataclass(frozen=True)
class Page:
    number: int
    """Counted from 1, as a viewer counts."""
    blocks: tuple[Block, ...] = ()
    label: str | None = None
    """The number printed on the page."""
    role: Literal["content", "contents", "history"] = "content"
    """Tables of contents and revision histories mention a rule without being the rule."""
    ocr: bool = False
    sheet: str | None = None
    """For a spreadsheet: the name of the sheet that this page is part of."""

    @cached_property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """Where each block begins in `text`."""
        return (0, *accumulate(len(block.text) + 1 for block in self.blocks[:-1]))

    def blocks_in(self, start: int, end: int) -> Iterator[tuple[int, Block]]:
        """Each block that overlaps `text[start:end]`, with its offset in `text`."""
        for number in range(max(bisect_right(self.offsets, start) - 1, 0), len(self.blocks)):
            offset, block = self.offsets[number], self.blocks[number]
            if offset >= end:
                break
            if start < offset + len(block.text):
                yield offset, block

    def is_by_ocr(self, start: int, end: int) -> bool:
        """Whether `text[start:end]` may hold the slips that OCR makes."""
        return self.ocr or any(block.in_picture for _, block in self.blocks_in(start, end))

    def runs_on(self, start: int, end: int) -> bool:
        """Whether `text[start:end]` reaches a place where a page break cuts a paragraph or row."""
        return any(
            block.runs_on and (block.kind == "row" or offset + len(block.text) <= end)
            for offset, block in self.blocks_in(start, end)
        )

    def carries_on(self, start: int, end: int) -> bool:
        """Whether `text[start:end]` takes up a paragraph or row where the page before left it."""
        return any(
            block.carries_on and (block.kind == "row" or start <= offset)
            for offset, block in self.blocks_in(start, end)
        )

    def boxes(self, start: int, end: int) -> list[Box]:
        """Where `text[start:end]` is printed: its lines, or the whole of a table row."""
        return [
            line.box
            for offset, block in self.blocks_in(start, end)
            for line in block.lines
            if block.kind == "row" or (offset + line.start < end and start < offset + line.end)
        ]


@dataclass(frozen=True)
class Chunk:
    """A stretch of one page's text, of a size that models read well."""

    page: int
    start: int
    """Where `text` begins in the page's text."""
    text: str
    context: str
    """The headings and table header that apply to it."""


@dataclass(frozen=True)
class Report:
    """How reading a PDF went, for the admin."""

    tables: int = 0
    ocr_pages: tuple[int, ...] = ()
    unreadable_pages: tuple[int, ...] = ()
    warning: str | None = None
    """Why pages were not read, where an admin can mend it."""
    pending_pages: tuple[int, ...] = ()
    """Pages with pictures whose words a second reading will add."""
    partly_read_pages: tuple[int, ...] = ()
    """Pages that have text, and also a picture or a broken font that could not be read."""
    unordered_pages: tuple[int, ...] = ()
    """Pages whose words were kept, but not put into paragraphs and tables."""
    pages_with_omissions: tuple[int, ...] = ()
    """Pages from which struck or hidden words were left out."""


@dataclass(frozen=True)
class Reading:
    """What one version of the reader made of one file."""

    content: bytes
    """The PDF that was read: the file itself, decrypted, or its rendition."""
    title: str
    pages: tuple[Page, ...]
    chunks: tuple[Chunk, ...]
    report: Report
    version: int = 1
    """The reader's. A file that an older reader read is read again."""
    media_type: str = PDF
    """The original file's."""
