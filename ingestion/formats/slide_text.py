"""A slide's paragraphs and table rows, in its own words, and where the PDF prints them.

By their places alone, text boxes that stand side by side look like the columns of one table.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, groupby

import pymupdf

from core.library.pages import CELL_SEPARATOR, Block, Box, Line
from ingestion.formats.packages import Element
from ingestion.formats.sheets import Row, tables_of
from ingestion.reading.characters import clean
from ingestion.reading.page.glyphs import RawLine, glyphs_of, lines_in, paleness_of
from ingestion.reading.page.painting import Painting
from ingestion.reading.page.visibility import PALE, visible_lines

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_TITLES = ("title", "ctrTitle")
_TRUE = ("1", "true")
_RUNNING = ("sldNum", "dt", "ftr")


def text_of(element: Element) -> str:
    """A paragraph's words, or those of all the paragraphs in a cell."""
    pieces = element.iter(f"{A}p", f"{A}t", f"{A}br")
    return clean("".join(piece.text or "" if piece.tag == f"{A}t" else " " for piece in pieces))


def blocks_of(slide: Element, page: pymupdf.Page) -> list[Block]:
    """The title comes first. What the PDF does not show is left out."""
    printed = _Letters(page)
    titles: list[Block] = []
    blocks: list[Block] = []
    for shape in slide.iter(f"{P}sp", f"{A}tbl"):
        placeholder = shape.find(f"{P}nvSpPr/{P}nvPr/{P}ph")
        role = None if placeholder is None else placeholder.get("type")
        if shape.tag == f"{A}tbl":
            blocks += _rows(shape, printed)
        elif role in _TITLES:
            text, lines = printed.claim(text_of(shape))
            if lines:
                titles.append(Block("heading", text, lines))
        elif role not in _RUNNING:
            shown = map(printed.claim, map(text_of, shape.iter(f"{A}p")))
            blocks += [Block("text", text, lines) for text, lines in shown if lines]
    section = tuple(title.text for title in titles[:1])
    return titles + [replace(block, section=section) for block in blocks]


def _rows(table: Element, printed: "_Letters") -> Iterator[Block]:
    rows: list[Row] = []
    boxes: dict[int, Box] = {}
    everywhere: list[Line] = []
    for number, element in enumerate(table.iterfind(f"{A}tr")):
        row = Row(number, {})
        lines: list[Line] = []
        for column, cell in enumerate(element.iterfind(f"{A}tc")):
            text = "" if cell.get("hMerge") in _TRUE else text_of(cell)
            if cell.get("vMerge") in _TRUE:
                text = rows[-1].cells.get(column, "") if rows else ""
            elif int(cell.get("rowSpan", 1)) > 1:
                # It is drawn with the last of its rows, and so out of turn.
                text, found = printed.find(text)
                everywhere += found
            else:
                text, found = printed.claim(text)
                lines += found
            if text:
                row.cells[column] = text
            if (span := int(cell.get("gridSpan", 1))) > 1:
                row.spans[column] = column + span - 1
        if lines:
            rows.append(row)
            boxes[number] = _around([line.box for line in lines])
            everywhere += lines
    for part in tables_of(rows):
        left, _, right, _ = _around([line.box for line in everywhere])
        columns, header = part.columns, part.header()
        for row in part.head + part.body:
            text = CELL_SEPARATOR.join(row.cells.get(column, "") for column in columns)
            _, top, _, bottom = boxes[row.number]
            line = Line(0, len(text), (left, top, right, bottom))
            yield Block("row", text, (line,), table_header=header)


class _Letters:
    """A page's letters in the order in which they were drawn, which is that of the shapes."""

    def __init__(self, page: pymupdf.Page) -> None:
        width, height = page.rect.width, page.rect.height
        painting = Painting(page)
        stored = lines_in(painting.recording)
        seen = _seen_glyphs(stored, painting)
        self._letters = ""
        self._places: list[tuple[int, Box]] = []
        self._seen: list[bool] = []
        for number, line in enumerate(stored):
            for character in glyphs_of(line):
                left, top, right, bottom = character["bbox"]
                box = (left / width, top / height, right / width, bottom / height)
                letters = _compared(character["c"])
                self._letters += letters
                self._places += [(number, box)] * len(letters)
                self._seen += [id(character) in seen] * len(letters)
        self._reached = 0

    def claim(self, text: str) -> tuple[str, tuple[Line, ...]]:
        """What shows of `text` where it is next printed. Later searches begin after it."""
        return self.find(text, move_on=True)

    def find(self, text: str, *, move_on: bool = False) -> tuple[str, tuple[Line, ...]]:
        wanted = "".join(map(_compared, text))
        start = self._letters.find(wanted, self._reached)
        if not wanted or start < 0:
            return text, ()
        end = start + len(wanted)
        if move_on:
            self._reached = end
        seen = self._seen[start:end]
        if not all(seen):
            hidden = {at for at, shows in zip(_offsets(text), seen, strict=True) if not shows}
            text = clean("".join(letter for at, letter in enumerate(text) if at not in hidden))
        placed = zip(_offsets(text), compress(self._places[start:end], seen), strict=False)
        lines = [list(line) for _, line in groupby(placed, lambda letter: letter[1][0])]
        return text, tuple(
            Line(line[0][0], line[-1][0] + 1, _around([box for _, (_, box) in line]))
            for line in lines
        )


def _seen_glyphs(lines: list[RawLine], painting: Painting) -> set[int]:
    seen = {id(glyph) for line in visible_lines(lines, painting) for glyph in glyphs_of(line)}
    # In our fonts, white words may run off the shape that they fit in the original.
    for line in lines:
        pale = (span for span in line["spans"] if paleness_of(span) > PALE)
        letters = [id(glyph) for span in pale for glyph in span["chars"] if glyph["c"].strip()]
        if not seen.isdisjoint(letters):
            seen.update(letters)
    return seen


def _offsets(text: str) -> list[int]:
    return [offset for offset, letter in enumerate(text) for _ in _compared(letter)]


def _compared(character: str) -> str:
    return clean(character).casefold()


def _around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return max(0, min(lefts)), max(0, min(tops)), min(1, max(rights)), min(1, max(bottoms))
