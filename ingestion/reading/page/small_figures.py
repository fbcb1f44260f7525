"""A font's own raised and lowered figures, which the text layer gives as ordinary ones.

They have the size and the baseline of their line, so only their ink tells. They are also narrow,
and so few glyphs need to be drawn.
"""

import re

import numpy as np
import pymupdf

from ingestion.reading.characters import TO_LOWERED, TO_RAISED
from ingestion.reading.page.glyphs import Glyph, RawLine, RawSpan, spans_of
from ingestion.reading.page.painting import Painting
from ingestion.reading.page.visibility import SIMILAR_SHADE

# In font sizes. Only a condensed font has ordinary figures as narrow as this.
NARROW = 0.42
# In font sizes above the baseline: the ends of what is drawn, and three bands within it.
TOP, BOTTOM = 0.65, -0.12
HEAD, FOOT, BELOW = (0.42, TOP), (0.0, 0.15), (BOTTOM, -0.04)
PIXELS = 40
_FIGURE = re.compile(r"[(+−-]?[0-9]*([0-9])\)?")

Forms = dict[int, int]


def mark_small_figures(lines: list[RawLine], painting: Painting) -> None:
    # Only these can be remembered: a raised figure is as wide as a lowered one.
    ordinary: set[tuple[str, str, float]] = set()

    def forms_of(glyph: Glyph, span: RawSpan) -> Forms:
        width = (glyph["bbox"][2] - glyph["bbox"][0]) / (span["size"] or 1)
        if not 0.1 < width < NARROW:
            return {}
        key = span["font"], glyph["c"], round(width, 2)
        forms = {} if key in ordinary else _forms_by_ink(glyph, span["size"], painting)
        if not forms:
            ordinary.add(key)
        return forms

    for span in spans_of(line for line in lines if line["dir"] == (1, 0)):
        for figure in _FIGURE.finditer(span["text"]):
            if forms := forms_of(span["chars"][figure.start(1)], span):
                for glyph in span["chars"][figure.start() : figure.end()]:
                    if forms_of(glyph, span) is forms:
                        glyph["c"] = glyph["c"].translate(forms)


def _forms_by_ink(glyph: Glyph, size: float, painting: Painting) -> Forms:
    left, _, right, _ = glyph["bbox"]
    baseline, inset = glyph["origin"][1], 0.15 * (right - left)
    top, bottom = baseline - TOP * size, baseline - BOTTOM * size
    area = pymupdf.Rect(left + inset, top, right - inset, bottom)
    shown, ground = (
        np.asarray(painting.draw(area, PIXELS / size, text=text), np.int16)
        for text in (True, False)
    )
    inked = abs(shown - ground).max(axis=(1, 2)) > SIMILAR_SHADE
    heights = TOP - (inked.nonzero()[0] + 0.5) / PIXELS
    head, foot, below = (
        ((low < heights) & (heights < high)).any() for low, high in (HEAD, FOOT, BELOW)
    )
    if head and not foot:
        return TO_RAISED
    return TO_LOWERED if below and foot and not head else {}
