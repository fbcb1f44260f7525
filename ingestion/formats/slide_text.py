"""A slide's paragraphs and table rows, in its own words, and where the PDF prints them.

By their places alone, text boxes that stand side by side look like the columns of one table.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import pymupdf

from core.library.pages import CELL_SEPARATOR, Block, Box, Line
from ingestion.formats.packages import Element
from ingestion.formats.sheets import Row, tables_of
from ingestion.reading.characters import clean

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
    """The title comes first. What the PDF does not print is left out."""
    printed = _Letters(page)
    titles: list[Block] = []
    blocks: list[Block] = []
    for shape in slide.iter(f"{P}sp", f"{A}tbl"):
        placeholder = shape.find(f"{P}nvSpPr/{P}nvPr/{P}ph")
        role = None if placeholder is None else placeholder.get("type")
        if shape.tag == f"{A}tbl":
            blocks += _rows(shape, printed)
        elif role in _TITLES:
            if lines := printed.claim(text := text_of(shape)):
                titles.append(Block("heading", text, lines))
        elif role not in _RUNNING:
            texts = map(text_of, shape.iter(f"{A}p"))
            blocks += [
                Block("text", text, lines) for text in texts if (lines := printed.claim(text))
            ]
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
                everywhere += printed.find(text)
            else:
                lines += printed.claim(text)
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
        blocks = page.get_text("rawdict", flags=pymupdf.TEXT_MEDIABOX_CLIP)["blocks"]
        self._letters = ""
        self._places: list[tuple[int, Box]] = []
        for number, line in enumerate(line for block in blocks for line in block["lines"]):
            for character in (character for span in line["spans"] for character in span["chars"]):
                left, top, right, bottom = character["bbox"]
                box = (left / width, top / height, right / width, bottom / height)
                letters = _compared(character["c"])
                self._letters += letters
                self._places += [(number, box)] * len(letters)
        self._reached = 0

    def claim(self, text: str) -> tuple[Line, ...]:
        """The lines in which `text` is next printed, if it is. Later searches begin after it."""
        return self.find(text, move_on=True)

    def find(self, text: str, *, move_on: bool = False) -> tuple[Line, ...]:
        offsets = [offset for offset, letter in enumerate(text) for _ in _compared(letter)]
        wanted = "".join(map(_compared, text))
        start = self._letters.find(wanted, self._reached)
        if not wanted or start < 0:
            return ()
        end = start + len(wanted)
        if move_on:
            self._reached = end
        placed = zip(offsets, self._places[start:end], strict=True)
        lines = [list(line) for _, line in groupby(placed, lambda letter: letter[1][0])]
        return tuple(
            Line(line[0][0], line[-1][0] + 1, _around([box for _, (_, box) in line]))
            for line in lines
        )


def _compared(character: str) -> str:
    return clean(character).casefold()


def _around(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return max(0, min(lefts)), max(0, min(tops)), min(1, max(rights)), min(1, max(bottoms))
