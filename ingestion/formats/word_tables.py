"""Making Word's tables readable row by row. The reader finds cells by the lines around them."""

from collections import defaultdict
from itertools import pairwise
from math import ceil, dist

import pymupdf

from ingestion.formats.packages import Element, remove

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Every cell is given lines of this colour, by which they are found again in the PDF.
LINE_COLOUR = "8E9093"
_LINE = {f"{W}val": "single", f"{W}sz": "4", f"{W}space": "0", f"{W}color": LINE_COLOUR}
_LINE_RGB = tuple(level / 255 for level in bytes.fromhex(LINE_COLOUR))
# A row that may not be split loses whatever does not fit one page, so taller ones may be.
MAX_UNSPLIT_LINES = 20
# In Word's twentieths of a point: a page's text, and one byte of UTF-8 at the usual size.
TEXT_WIDTH, BYTE_WIDTH = 9000, 110


def prepare_table(table: Element) -> None:
    for row in table.iterfind(f"{W}tr"):
        cells = row.findall(f"{W}tc")
        unsplit = _child(_child(row, "trPr"), "cantSplit")
        unsplit.attrib.clear()
        if any(_lines(cell, len(cells)) > MAX_UNSPLIT_LINES for cell in cells):
            remove(unsplit)
        for cell in cells:
            borders = _child(_child(cell, "tcPr"), "tcBorders")
            sides = ("top", "left", "bottom", "right")
            borders[:] = [borders.makeelement(f"{W}{side}", _LINE) for side in sides]


def complete_walls(pdf: bytes) -> bytes:
    """office2pdf draws only the two ends of a tall cell's sides."""
    with pymupdf.open(stream=pdf) as document:
        for page in document:
            if gaps := _gaps(page):
                shape = page.new_shape()
                for gap in gaps:
                    shape.draw_rect(gap)
                shape.finish(color=None, fill=_LINE_RGB)
                shape.commit()
        return bytes(document.tobytes(no_new_id=True))


def _gaps(page: pymupdf.Page) -> list[tuple[float, float, float, float]]:
    floors, walls = [], defaultdict(list)
    for drawing in page.get_cdrawings():
        if dist(drawing.get("fill") or (0, 0, 0), _LINE_RGB) < 0.005:
            left, top, right, bottom = drawing["rect"]
            if right - left > bottom - top:
                floors.append((left, top, right))
            else:
                walls[round(left, 1), round(right, 1)].append((top, bottom))
    return [
        (left, end, right, start)
        for (left, right), pieces in walls.items()
        for (_, end), (start, _) in pairwise(sorted(pieces))
        # A side that ends on a floor is whole, and the next piece is another table's.
        if start > end
        and not any(abs(y - end) < 1 and x0 - 1 < left < x1 + 1 for x0, y, x1 in floors)
    ]


def _lines(cell: Element, cells_in_row: int) -> int:
    """About how many lines the cell's content takes."""
    if cell.find(f".//{W}drawing") is not None:
        return MAX_UNSPLIT_LINES + 1
    declared = cell.find(f"{W}tcPr/{W}tcW[@{W}type='dxa']")
    width = float(declared.get(f"{W}w", 0)) if declared is not None else 0
    room = max(1, (width or TEXT_WIDTH / cells_in_row) / BYTE_WIDTH)
    sizes = (len("".join(paragraph.itertext()).encode()) for paragraph in cell.iter(f"{W}p"))
    return sum(ceil(size / room) or 1 for size in sizes) + len(cell.findall(f".//{W}br"))


def _child(parent: Element, name: str) -> Element:
    """The child of this name, added first if there is none."""
    child = parent.find(f"{W}{name}")
    if child is None:
        child = parent.makeelement(f"{W}{name}")
        parent.insert(0, child)
    return child
