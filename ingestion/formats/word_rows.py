"""Cutting a Word row that is taller than a page. office2pdf would let it run off the paper."""

import textwrap
from collections.abc import Iterator
from copy import deepcopy
from itertools import zip_longest
from math import ceil

from ingestion.formats.lettering import width_of
from ingestion.formats.packages import Element, remove
from ingestion.formats.word_xml import W, cell_width, child, text_of

# In points, for the usual size of print and with room to spare.
SIZE, LINE_HEIGHT, PARAGRAPH_GAP, PICTURE_HEIGHT = 12, 20, 8, 150
MARGINS = 170
DEFAULT_PAGE_HEIGHT = 792


def room_on_page(story: Element) -> float:
    """The height that a row may have, in points."""
    heights = (size.get(f"{W}h", "") for size in story.iter(f"{W}pgSz"))
    lowest = min((int(h) / 20 for h in heights if h.isdigit()), default=DEFAULT_PAGE_HEIGHT)
    return max(lowest - MARGINS, PICTURE_HEIGHT)


def cut_if_tall(row: Element, room: float) -> None:
    """The row keeps what fits, and rows after it take the rest."""
    cells = row.findall(f"{W}tc")
    columns = [_portions(cell, room) for cell in cells]
    rests = list(zip_longest(*(portions[1:] for portions in columns), fillvalue=()))
    for rest in reversed(rests):
        following = row.makeelement(f"{W}tr")
        for cell, blocks in zip(cells, rest, strict=True):
            copy = cell.makeelement(f"{W}tc")
            copy.extend([deepcopy(child(cell, "tcPr")), *(blocks or [cell.makeelement(f"{W}p")])])
            for merge in copy.iterfind(f"{W}tcPr/{W}vMerge"):
                merge.attrib.clear()  # it goes on from the row above
            following.append(copy)
        row.addnext(following)


def _portions(cell: Element, room: float) -> list[list[Element]]:
    width = max(cell_width(cell) - SIZE, SIZE)
    for block in list(cell.iterchildren(f"{W}p", f"{W}tbl")):
        if _height(block, width) > room:
            pieces = _lines(block, width, room) if block.tag == f"{W}p" else _rows(block)
            for piece in list(pieces):
                block.addprevious(piece)
            remove(block)
    portions: list[list[Element]] = [[]]
    used = 0.0
    for block in cell.iterchildren(f"{W}p", f"{W}tbl"):
        height = _height(block, width)
        if portions[-1] and used + height > room:
            portions.append([])
            used = 0
        portions[-1].append(block)
        used += height
    return portions


def _height(block: Element, width: float) -> float:
    if block.tag == f"{W}tbl":
        return sum(max(map(_cell_height, row.iterfind(f"{W}tc")), default=0) for row in block)
    lines = sum(ceil(width_of(line, SIZE) / width) or 1 for line in text_of(block).split("\n"))
    picture = 0 if block.find(f".//{W}drawing") is None else PICTURE_HEIGHT
    return lines * LINE_HEIGHT + PARAGRAPH_GAP + picture


def _cell_height(cell: Element) -> float:
    return sum(_height(block, cell_width(cell)) for block in cell.iterchildren(f"{W}p", f"{W}tbl"))


def _lines(paragraph: Element, width: float, room: float) -> Iterator[Element]:
    """Shorter paragraphs with the same words, in plain print."""
    letters = max(1, int(width / SIZE * (room / LINE_HEIGHT - 2)))
    for line in text_of(paragraph).split("\n"):
        for text in textwrap.wrap(line, letters):
            piece = paragraph.makeelement(f"{W}p")
            child(child(piece, "r"), "t").text = text
            yield piece


def _rows(table: Element) -> Iterator[Element]:
    """A table within the cell, as a table for each of its rows."""
    settings = list(table.iterchildren(f"{W}tblPr", f"{W}tblGrid"))
    for row in table.findall(f"{W}tr"):
        piece = table.makeelement(f"{W}tbl")
        piece.extend([*map(deepcopy, settings), row])
        yield piece
