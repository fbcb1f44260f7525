"""Leaving out text that nobody can see: covered, of its background's colour, or tiny.

Drawing a page costs as much as reading it. So the order and the colours of the paint say which
glyphs might be hidden, and only those are looked for, by drawing them with and without the text.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from math import hypot

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

from core.library.pages import Box
from ingestion.reading.page.glyphs import (
    Glyph,
    RawLine,
    RawSpan,
    area_of,
    box_around,
    centre_of,
    colour_of,
    holds,
    overlaps,
    paleness_of,
    spans_of,
    without,
)
from ingestion.reading.page.painting import THIN, Drawing, Painting, Step
from ingestion.reading.page.pictures import is_letterhead

# In points on an A4 page; the smallest print on packets and contracts is about 4.
SMALLEST_PRINT = 2.5
A4_DIAGONAL = 1030
# Shades (of 255) that differ by less than this look the same.
SAME_SHADE = 14
# Text that is paler than this, or this close to the colour under it, is looked for.
PALE, SIMILAR_SHADE = 0.85, 40
MAX_BOX_SIDES = 10
SCAN_SHARE = 0.7
# A line through print meets two or more for each letter, and one through a frame a few in all.
EDGES_A_LETTER = 0.4
BAND_GAP = 50
ZOOM = 1.5
MAX_PIXELS = 3_000_000

Pixels = NDArray[np.uint8]


def visible_lines(lines: list[RawLine], painting: Painting) -> list[RawLine]:
    """A scan's own text layer is kept where the scan has ink, and marked as "unseen"."""
    lines = without(lines, _tiny(spans_of(lines), painting.frame))
    spans = [span for span in spans_of(lines) if span["text"].strip()]
    covering = dict(_covers(spans, painting))
    covers = list(covering)
    under_cover = _touch(spans, covers + painting.faded)
    covered = list(compress(spans, under_cover))
    covered_ids = set(map(id, covered))
    suspects = list(compress(spans, under_cover | _may_blend(spans, painting)))
    hidden = list(_typed_over(covered, covers))
    # Some scanners paint the text that they recognised, and then the scan on top of it.
    scans = {
        box
        for kind, box in covering.values()
        if kind == "picture" and area_of(box) > SCAN_SHARE * abs(painting.frame)
    }
    for band in _in_bands(suspects):
        view = _View(painting, box_around(span["bbox"] for span in band))
        for span in band:
            under_scan = any(holds(box, centre_of(span["bbox"])) for box in scans)
            if _is_transparent(span) or (under_scan and not view.has_text(span["bbox"])):
                span["unseen"] = True
                hidden += [] if view.shows_a_picture_of(span) else span["chars"]
            elif id(span) in covered_ids or not view.stands_out(span):
                hidden += view.missing(span)
    return without(lines, hidden)


def _tiny(spans: list[RawSpan], page: pymupdf.Rect) -> Iterator[Glyph]:
    smallest = SMALLEST_PRINT * min(1, hypot(page.width, page.height) / A4_DIAGONAL)
    for span in spans:
        if span["size"] >= 2 * smallest:
            continue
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


def _touch(spans: list[RawSpan], boxes: list[Box]) -> NDArray[np.bool_]:
    return np.asarray(overlaps([span["bbox"] for span in spans], boxes, THIN).any(axis=1))


def _covers(spans: list[RawSpan], painting: Painting) -> Iterator[tuple[Box, Step]]:
    """Each place where a shape or a picture is painted over earlier text, and what is painted."""
    late = [patch for patch in painting.patches if patch["seqno"] >= painting.backdrop_end]
    boxes = [patch["rect"] for patch in late] + _pictures_and_gradients(painting)
    for band in _in_bands(list(compress(spans, _touch(spans, boxes)))):
        area = pymupdf.Rect(box_around(span["bbox"] for span in band))
        steps = list(enumerate(painting.steps_in(area)))
        texts = [(number, step.box) for number, step in steps if step.kind == "text"]
        patches = [(number, step) for number, step in steps if step.kind not in ("text", "faded")]
        met = overlaps([box for _, box in texts], [step.box for _, step in patches], THIN)
        for text, patch in zip(*met.nonzero(), strict=True):
            (text_number, box), (patch_number, step) = texts[text], patches[patch]
            if text_number < patch_number:
                left, top = max(box[0], step.box[0]), max(box[1], step.box[1])
                yield (left, top, min(box[2], step.box[2]), min(box[3], step.box[3])), step


def _pictures_and_gradients(painting: Painting) -> list[Box]:
    """A letterhead is behind the running header of every page, and would be drawn for each."""
    boxes = painting.pictures + painting.gradients
    return [box for box in boxes if not is_letterhead(box, painting.frame.height)]


def _may_blend(spans: list[RawSpan], painting: Painting) -> NDArray[np.bool_]:
    """Which spans may be of the same colour as what is under them."""
    boxes = [span["bbox"] for span in spans]
    doubts = _touch(spans, _pictures_and_gradients(painting))
    met = overlaps(boxes, [patch["rect"] for patch in painting.patches], THIN)
    beneath: dict[int, list[Drawing]] = defaultdict(list)
    for number, patch in zip(*(numbers.tolist() for numbers in met.nonzero()), strict=True):
        beneath[number].append(painting.patches[patch])
    for number, span in enumerate(spans):
        if _is_transparent(span) or span["alpha"] < 255 * (1 - PALE):
            doubts[number] = True
        elif number in beneath:
            doubts[number] |= not _contrasts(span, beneath[number])
        elif span["color"] and paleness_of(span) > PALE:
            doubts[number] = True
    return doubts


def _contrasts(span: RawSpan, patches: list[Drawing]) -> bool:
    """Whether the span surely differs from its background, of which these are all or part."""
    left, top, right, bottom = _core(span)
    for patch in reversed(patches):
        shades = zip(patch.get("fill") or (), colour_of(span), strict=False)
        if all(abs(255 * under - own) < SIMILAR_SHADE for under, own in shades):
            return False
        if holds(patch["rect"], (left, top)) and holds(patch["rect"], (right, bottom)):
            return paleness_of(span) < PALE or _is_plain_fill(patch)
    return paleness_of(span) < PALE


def _is_plain_fill(drawing: Drawing) -> bool:
    """An opaque box, with square or round corners and no hole."""
    kinds = [item[0] for item in drawing["items"][: MAX_BOX_SIDES + 1]]
    is_box = kinds == ["re"] or (len(kinds) <= MAX_BOX_SIDES and "c" in kinds and "l" in kinds)
    return is_box and drawing.get("fill_opacity") == 1


def _in_bands(spans: list[RawSpan]) -> list[list[RawSpan]]:
    """Spans that are far apart are drawn apart, so that what lies between them is not drawn."""
    bands: list[list[RawSpan]] = []
    for span in sorted(spans, key=lambda span: span["bbox"][1]):
        if not bands or span["bbox"][1] - bands[-1][-1]["bbox"][3] > BAND_GAP:
            bands.append([])
        bands[-1].append(span)
    return bands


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
        self._painting = painting

    @cached_property
    def _ink(self) -> Pixels:
        shown = np.asarray(self._painting.draw(self._area, self._zoom))
        return np.asarray(np.maximum(shown, self._background) - np.minimum(shown, self._background))

    def stands_out(self, span: RawSpan) -> bool:
        """Whether nothing behind it has its colour, which settles it if nothing is in front."""
        under = self._within(self._background, _core(span))[::2, ::2]
        contrast = abs(under - np.array(colour_of(span), np.int16)).max(axis=2)
        return bool(int(contrast.min(initial=255)) * span["alpha"] > 255 * SIMILAR_SHADE)

    def has_text(self, box: Box) -> bool:
        return bool(self._within(self._ink, box).max(initial=0) >= SAME_SHADE)

    def shows_a_picture_of(self, span: RawSpan) -> bool:
        """Whether there are marks like print where a span stands, and not those of other text."""
        marks = self._within(self._background, span["bbox"])[:, :, 1]
        lightest, darkest = int(marks.max(initial=0)), int(marks.min(initial=255))
        if lightest - darkest <= SIMILAR_SHADE:
            return False
        is_dark = marks < (lightest + darkest) // 2
        edges = max(np.diff(is_dark, axis=axis).sum(axis=axis).max() for axis in (0, 1))
        printed = self._within(self._ink, _core(span)) >= SAME_SHADE
        is_print = edges >= EDGES_A_LETTER * len(span["text"].replace(" ", ""))
        return bool(is_print and printed.sum() <= 0.05 * printed.size)

    def missing(self, span: RawSpan) -> list[Glyph]:
        """A space, or a glyph that takes no room, goes the way of the glyph before it."""
        missing, seen = [], True
        # Ink proves nothing where white words lie across black ones.
        may_blend = not (span["char_flags"] & mupdf.FZ_STEXT_STROKED or self.stands_out(span))
        for glyph in span["chars"]:
            left, top, right, bottom = glyph["bbox"]
            if glyph["c"].strip() and min(right - left, bottom - top) * self._zoom > 1:
                box = _core(glyph) if glyph["c"].isalnum() else glyph["bbox"]
                seen = self.has_text(box) and not (may_blend and self._blends(span, glyph["bbox"]))
            if not seen:
                missing.append(glyph)
        return missing

    def _blends(self, span: RawSpan, box: Box) -> bool:
        under = self._within(self._background, box)
        return bool(abs(under - np.array(colour_of(span), np.int16)).max(initial=0) < SAME_SHADE)

    def _within(self, pixels: Pixels, box: Box) -> Pixels:
        x, y, zoom = self._area.x0, self._area.y0, self._zoom
        rows = slice(max(0, int((box[1] - y) * zoom)), max(0, int((box[3] - y) * zoom) + 1))
        columns = slice(max(0, int((box[0] - x) * zoom)), max(0, int((box[2] - x) * zoom) + 1))
        return pixels[rows, columns]
