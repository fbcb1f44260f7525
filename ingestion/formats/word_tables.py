"""Making Word's tables readable row by row. The reader finds cells by the lines around them."""

import re
from collections import defaultdict
from itertools import pairwise
from math import dist

import pymupdf

from ingestion.formats.lettering import width_of
from ingestion.formats.packages import Element
from ingestion.formats.word_rows import cut_if_tall
from ingestion.formats.word_xml import W, cell_width, child, text_of

# Every cell is given lines of this colour, by which they are found again in the PDF.
LINE_COLOUR = "8E9093"
_LINE = {f"{W}val": "single", f"{W}sz": "4", f"{W}space": "0", f"{W}color": LINE_COLOUR}
_LINE_RGB = tuple(level / 255 for level in bytes.fromhex(LINE_COLOUR))
CELL_MARGINS = 11
# Word gives sizes of print in half points.
MIN_SIZE, SMALL_SIZE, USUAL_SIZE = 8, 20, 24
# The font that is used may be this much wider than the one that is measured.
SPARE_WIDTH = 1.12
_WESTERN_WORD = re.compile(r"[!-~]{2,30}")


def prepare_table(table: Element, room: float) -> None:
    """`room` is the height that a row may have."""
    for row in table.findall(f"{W}tr"):
        # Our fonts may need more lines than fit a fixed height.
        for height in row.iterfind(f"{W}trPr/{W}trHeight"):
            height.set(f"{W}hRule", "atLeast")
        for cell in row.iterfind(f"{W}tc"):
            _fit_words(cell)
            borders = child(child(cell, "tcPr"), "tcBorders")
            sides = ("top", "left", "bottom", "right")
            borders[:] = [borders.makeelement(f"{W}{side}", _LINE) for side in sides]
        cut_if_tall(row, room)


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


def _fit_words(cell: Element) -> None:
    """Print is made smaller where a word would be cut, since half a figure is another figure."""
    words = (word for p in cell.iter(f"{W}p") for word in _WESTERN_WORD.findall(text_of(p)))
    longest = max((width_of(word, SPARE_WIDTH) for word in words), default=0)
    room = cell_width(cell) - CELL_MARGINS
    fitting = max(MIN_SIZE, int(2 * room / longest)) if longest else USUAL_SIZE
    if fitting >= USUAL_SIZE:
        return
    for run in cell.iter(f"{W}r"):
        size = child(child(run, "rPr"), "sz")
        size.set(f"{W}val", str(min(fitting, int(float(size.get(f"{W}val", SMALL_SIZE))))))
