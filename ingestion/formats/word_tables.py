"""Making Word's tables readable row by row. The reader finds cells by the lines around them."""

import re
from collections import defaultdict
from itertools import pairwise
from math import ceil, dist

import pymupdf

from ingestion.formats.lettering import width_of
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
CELL_MARGINS = 220
MIN_SIZE, SMALL_SIZE, USUAL_SIZE = 8, 20, 24
# The font that is used may be this much wider than the one that is measured.
SPARE_WIDTH = 1.12
_WESTERN_WORD = re.compile(r"[!-~]{2,30}")


def prepare_table(table: Element) -> None:
    for row in table.iterfind(f"{W}tr"):
        cells = row.findall(f"{W}tc")
        unsplit = child(child(row, "trPr"), "cantSplit")
        unsplit.attrib.clear()
        if any(_lines(cell, len(cells)) > MAX_UNSPLIT_LINES for cell in cells):
            remove(unsplit)
        # Our fonts may need more lines than fit a fixed height.
        for height in row.iterfind(f"{W}trPr/{W}trHeight"):
            height.set(f"{W}hRule", "atLeast")
        for cell in cells:
            _fit_words(cell, _width(cell, len(cells)))
            borders = child(child(cell, "tcPr"), "tcBorders")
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


def _width(cell: Element, cells_in_row: int) -> float:
    declared = cell.find(f"{W}tcPr/{W}tcW[@{W}type='dxa']")
    digits = "" if declared is None else declared.get(f"{W}w", "")
    return (digits.isdigit() and int(digits)) or TEXT_WIDTH / cells_in_row


def _fit_words(cell: Element, width: float) -> None:
    """Print is made smaller where a word would be cut, since half a figure is another figure."""
    words = (word for p in cell.iter(f"{W}p") for word in _WESTERN_WORD.findall(_text(p)))
    longest = max((width_of(word, SPARE_WIDTH) for word in words), default=0)
    # Sizes are in half points.
    fitting = max(MIN_SIZE, int((width - CELL_MARGINS) / 10 / longest)) if longest else USUAL_SIZE
    if fitting >= USUAL_SIZE:
        return
    for run in cell.iter(f"{W}r"):
        size = child(child(run, "rPr"), "sz")
        size.set(f"{W}val", str(min(fitting, int(float(size.get(f"{W}val", SMALL_SIZE))))))


def _text(paragraph: Element) -> str:
    return "".join(piece.text or "" for piece in paragraph.iter(f"{W}t"))


def _lines(cell: Element, cells_in_row: int) -> int:
    """About how many lines the cell's content takes."""
    if cell.find(f".//{W}drawing") is not None:
        return MAX_UNSPLIT_LINES + 1
    room = max(1, _width(cell, cells_in_row) / BYTE_WIDTH)
    sizes = (len(_text(paragraph).encode()) for paragraph in cell.iter(f"{W}p"))
    return sum(ceil(size / room) or 1 for size in sizes) + len(cell.findall(f".//{W}br"))


def child(parent: Element, name: str) -> Element:
    """The child of this name, added first if there is none."""
    child = parent.find(f"{W}{name}")
    if child is None:
        child = parent.makeelement(f"{W}{name}")
        parent.insert(0, child)
    return child
