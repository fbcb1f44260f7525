"""Leaving out text that nobody can see: covered, of its background's colour, or tiny.

Drawing a page costs as much as reading it. So the order and the colours of the paint say which
glyphs might be hidden, and only those are looked for, by drawing them with and without the text.
"""

from collections.abc import Iterator
from math import hypot

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from core.library.pages import Box
from ingestion.reading.glyphs import (
    Glyph,
    RawLine,
    RawSpan,
    box_around,
    centre_of,
    colour_of,
    holds,
    overlaps,
    paleness_of,
    spans_of,
    without,
)
from ingestion.reading.painting import Painting

# In points on an A4 page; the smallest print on packets and contracts is about 4.
SMALLEST_PRINT = 2.5
A4_DIAGONAL = 1030
# Shades (of 255) that differ by less than this look the same.
SAME_SHADE = 14
# Text that is paler than this, or this close to the colour under it, is looked for.
PALE, SIMILAR_SHADE = 0.85, 40
# A shape this thin is a rule, and one that reaches no further into a text does not cover it.
THIN = 2.0
ZOOM = 2.0
MAX_PIXELS = 3_000_000

Pixels = NDArray[np.uint8]


def visible_lines(lines: list[RawLine], painting: Painting) -> list[RawLine]:
    """A scan's own text layer is kept where the scan has ink, and marked as "unseen"."""
    lines = without(lines, _tiny(spans_of(lines), painting.frame))
    spans = spans_of(lines)
    covers = _covers(painting)
    suspects = [
        span
        for span, covered, blends in zip(
            spans,
            overlaps([span["bbox"] for span in spans], covers, THIN).any(axis=1),
            _may_blend(spans, painting),
            strict=True,
        )
        if (covered or blends) and any(glyph["c"].strip() for glyph in span["chars"])
    ]
    if not suspects:
        return lines
    view = _View(painting, box_around(span["bbox"] for span in suspects))
    scans = [tuple(box) for box in _scans_over_text(painting)]
    hidden = list(_typed_over(suspects, covers))
    for span in suspects:
        if _is_transparent(span) or any(holds(box, centre_of(span["bbox"])) for box in scans):
            if _is_transparent(span) or not view.has_text(span["bbox"]):
                span["unseen"] = True
                hidden += [] if view.shows_a_picture_of(span) else span["chars"]
        else:
            hidden += view.missing(span)
    return without(lines, hidden)


def _tiny(spans: list[RawSpan], page: pymupdf.Rect) -> Iterator[Glyph]:
    smallest = SMALLEST_PRINT * min(1, hypot(page.width, page.height) / A4_DIAGONAL)
    for span in spans:
        left, top, right, bottom = span["bbox"]
        # Some fonts state a false size, so the room that the glyphs take must be small too.
        is_small = span["size"] < smallest and min(right - left, bottom - top) < 1.5 * smallest
        length = max(right - left, bottom - top)
        is_squeezed = len(span["chars"]) > 20 and length < 0.25 * smallest * len(span["chars"])
        if is_small or is_squeezed:
            yield from span["chars"]


def _is_transparent(span: RawSpan) -> bool:
    painted = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
    return not (span["char_flags"] & painted and span["alpha"])


def _is_thick(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) > THIN


def _covers(painting: Painting) -> list[Box]:
    """The places where a shape or a picture is painted over earlier text."""
    texts = [(n, step.box) for n, step in enumerate(painting.steps) if step.kind.endswith("-text")]
    # A marker pen is a stroke, but so is every frame: only broad strokes can cover.
    broad = {d["seqno"] for d in painting.drawings if (d.get("width") or 0) > 2 * THIN}
    patches = [
        (n, step.box)
        for n, step in enumerate(painting.steps)
        if (n in broad or (step.kind.startswith("fill") and step.kind != "fill-text"))
        and _is_thick(step.box)
    ]
    covers = []
    met = overlaps([box for _, box in texts], [box for _, box in patches], THIN)
    for text, patch in zip(*met.nonzero(), strict=True):
        (text_step, one), (patch_step, other) = texts[text], patches[patch]
        if text_step < patch_step:
            left, top = max(one[0], other[0]), max(one[1], other[1])
            covers.append((left, top, min(one[2], other[2]), min(one[3], other[3])))
    return list(dict.fromkeys(covers))


def _scans_over_text(painting: Painting) -> list[pymupdf.Rect]:
    """Some scanners paint the text that they recognised, and then the scan on top of it all."""
    steps = painting.steps
    last_text = max(n for n, step in enumerate(steps) if step.kind.endswith("-text"))
    first_picture = next((n for n, step in enumerate(steps) if step.is_picture), len(steps))
    later = [pymupdf.Rect(step.box) for step in steps[first_picture:] if step.is_picture]
    texts_before = sum(step.kind.endswith("-text") for step in steps[:first_picture])
    if first_picture < last_text and texts_before < 5:
        return []
    return [box for box in later if abs(box & painting.frame) > 0.7 * abs(painting.frame)]


def _may_blend(spans: list[RawSpan], painting: Painting) -> NDArray[np.bool_]:
    """Which spans may be of the same colour as what is under them."""
    boxes = [span["bbox"] for span in spans]
    fills = [d for d in painting.drawings if d.get("fill") and _is_thick(d["rect"])]
    fill_colours = 255 * np.array([fill["fill"] for fill in fills], np.float32).reshape(-1, 3)
    colours = np.array([colour_of(span) for span in spans], np.float32).reshape(-1, 3)
    span_numbers, fill_numbers = overlaps(boxes, [fill["rect"] for fill in fills], THIN).nonzero()
    alike = abs(colours[span_numbers] - fill_colours[fill_numbers]).max(axis=1) < SIMILAR_SHADE
    pictures = [s.box for s in painting.steps if s.is_picture or s.kind == "fill-shade"]
    may_blend = np.asarray(overlaps(boxes, pictures, THIN).any(axis=1))
    may_blend[span_numbers[alike]] = True
    may_blend[[n for n, span in enumerate(spans) if paleness_of(span) > PALE]] = True
    return may_blend


def _typed_over(spans: list[RawSpan], covers: list[Box]) -> Iterator[Glyph]:
    """Covered glyphs with later ones in their place, whose ink would pass for their own."""
    met = overlaps(covers, [span["bbox"] for span in spans])
    for cover, row in zip(covers, met, strict=True):
        glyphs = [
            glyph
            for number in row.nonzero()[0]
            for glyph in spans[number]["chars"]
            if glyph["c"].strip() and not _is_transparent(spans[number])
        ]
        under = [n for n, glyph in enumerate(glyphs) if holds(cover, centre_of(glyph["bbox"]))]
        cores = [_core(glyph) for glyph in glyphs]
        for number, others in zip(under, overlaps([cores[n] for n in under], cores), strict=True):
            # Its next neighbour may be kerned into it, or be its accent.
            if others[number + 2 :].any():
                yield glyphs[number]


def _core(glyph: Glyph) -> Box:
    """The part of a glyph's box into which its neighbours do not reach."""
    left, top, right, bottom = glyph["bbox"]
    across, down = 0.15 * (right - left), 0.28 * (bottom - top)
    return left + across, top + down, right - across, bottom - down


class _View:
    """A part of the page, drawn with and without its text."""

    def __init__(self, painting: Painting, box: Box) -> None:
        self._area = area = pymupdf.Rect(box) & painting.frame
        self._zoom = min(ZOOM, (MAX_PIXELS / (abs(area) or 1)) ** 0.5)
        self._background = np.asarray(painting.draw(area, self._zoom, text=False))
        shown = np.asarray(painting.draw(area, self._zoom))
        self._ink = np.maximum(shown, self._background) - np.minimum(shown, self._background)

    def has_text(self, box: Box) -> bool:
        return bool(self._within(self._ink, box).max(initial=0) >= SAME_SHADE)

    def shows_a_picture_of(self, span: RawSpan) -> bool:
        """Whether there are marks where a span stands, which are not those of other text."""
        marks = self._within(self._background, span["bbox"])[:, :, 1]
        contrast = int(marks.max(initial=0)) - int(marks.min(initial=255))
        printed = self._within(self._ink, _core(span)) >= SAME_SHADE
        return bool(contrast > SIMILAR_SHADE and printed.sum() <= 0.05 * printed.size)

    def missing(self, span: RawSpan) -> list[Glyph]:
        """A space, or a glyph that takes no room, goes the way of the glyph before it."""
        missing, seen = [], True
        for glyph in span["chars"]:
            left, top, right, bottom = glyph["bbox"]
            if glyph["c"].strip() and min(right - left, bottom - top) * self._zoom > 1:
                box = _core(glyph) if glyph["c"].isalnum() else glyph["bbox"]
                seen = self.has_text(box) and not self._blends(span, glyph["bbox"])
            if not seen:
                missing.append(glyph)
        return missing

    def _blends(self, span: RawSpan, box: Box) -> bool:
        """Ink proves nothing where white words lie across black ones."""
        if span["char_flags"] & mupdf.FZ_STEXT_STROKED:
            return False
        under = self._within(self._background, box)
        colour = np.array(colour_of(span), np.int16)
        # One pixel settles it for nearly every glyph.
        return all(
            abs(pixels - colour).max(initial=0) < SAME_SHADE for pixels in (under[:1, :1], under)
        )

    def _within(self, pixels: Pixels, box: Box) -> Pixels:
        x, y, zoom = self._area.x0, self._area.y0, self._zoom
        rows = slice(max(0, int((box[1] - y) * zoom)), max(0, int((box[3] - y) * zoom) + 1))
        columns = slice(max(0, int((box[0] - x) * zoom)), max(0, int((box[2] - x) * zoom) + 1))
        return pixels[rows, columns]
