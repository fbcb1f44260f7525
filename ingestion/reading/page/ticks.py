"""Ticks and crosses that are drawn and not typed: as lines, as filled shapes or as icons.

There are many ways to draw one, so each small shape is drawn and judged by how it looks.
"""

from collections.abc import Iterator

import numpy as np
import pymupdf
from numpy.typing import NDArray

from core.library.pages import Box
from ingestion.reading.layout import Fragment
from ingestion.reading.page.glyphs import box_around, overlaps
from ingestion.reading.page.painting import Drawing, Painting
from ingestion.reading.tables.rulings import Grid

# In points.
SMALLEST, LARGEST = 3.5, 40
# More small shapes than this are a chart, a map, or letters that were turned into outlines.
MAX_SHAPES = 800
# A tick or a cross is simple: it has at most this many shapes, each of this many lines and curves.
MAX_PARTS, MAX_SEGMENTS = 4, 40
PIXELS = 40
CONTRAST = 50

Ink = NDArray[np.bool_]


def drawn_ticks(
    painting: Painting, upright: pymupdf.Matrix, fragments: list[Fragment], grids: list[Grid]
) -> Iterator[Fragment]:
    """Only those in a table or level with some words: elsewhere they are ornaments."""
    turn = round(np.degrees(np.arctan2(-upright.b, upright.a)))
    for box in _lone_shapes(painting):
        place = pymupdf.Rect(box) * upright
        x, y = (place.tl + place.br) / 2
        level = [f for f in fragments if abs(f.middle - y) < 0.5 * f.height and not f.sideways]
        in_table = any(g.xs[0] < x < g.xs[-1] and g.ys[0] < y < g.ys[-1] for g in grids)
        near = level or [f for f in fragments if abs(f.middle - y) < 1.5 * f.height]
        on_text = any(f.left < x < f.right for f in level)
        fits_text = any(place.height < 2 * f.size for f in near)
        if on_text or not (fits_text or in_table):
            continue
        area = pymupdf.Rect(box) + (-1.5, -1.5, 1.5, 1.5)  # noqa: RUF005 (it widens the box)
        picture = painting.draw(area, PIXELS / max(area.width, area.height), text=False)
        if mark := _mark_in(np.asarray(picture.rotate(turn, expand=True), np.int16)):
            size = near[0].size if near else place.height
            yield Fragment(place.x0, y - size / 2, place.x1, y + size / 2, mark, size)


def _lone_shapes(painting: Painting) -> Iterator[Box]:
    """Small shapes with a slant or a curve, and small pictures. Those that touch are one."""
    small = [drawing for drawing in painting.drawings if _is_small(drawing["rect"])]
    boxes = [box for box in painting.pictures if _is_small(box)]
    boxes += [_painted(drawing) for drawing in small if _slants(drawing)]
    if not 0 < len(boxes) <= MAX_SHAPES:
        return
    frames = [_painted(d) for d in small if "s" in d["type"] and _is_tick_box(d)][:MAX_SHAPES]
    shapes = boxes + frames
    # Letters in outline stand close together, and so become one shape that is too wide.
    touching = overlaps(boxes, shapes, -1.5)
    groups = (row.nonzero()[0] for row in touching if row.sum() <= MAX_PARTS)
    for box in dict.fromkeys(box_around(shapes[n] for n in group) for group in groups):
        width, height = box[2] - box[0], box[3] - box[1]
        if _is_small(box) and min(width, height) > max(SMALLEST, 0.55 * max(width, height)):
            yield box


def _is_small(box: Box) -> bool:
    return max(box[2] - box[0], box[3] - box[1]) <= LARGEST


def _slants(drawing: Drawing) -> bool:
    kinds = [item[0] for item in drawing["items"]]
    if len(kinds) > MAX_SEGMENTS:
        return False
    if "f" in drawing["type"] and (kinds in (["c"] * 4, ["c"] * 8) or kinds == ["l"] * 3):
        return False  # a disc, a ring or a triangle: most bullets
    return any(
        kind in ("c", "qu")
        or (kind == "l" and min(abs(a - b) for a, b in zip(*ends, strict=True)) > 0.5)
        for kind, *ends in drawing["items"]
    )


def _is_tick_box(drawing: Drawing) -> bool:
    left, top, right, bottom = drawing["rect"]
    is_square = abs((right - left) - (bottom - top)) < 1 and SMALLEST < right - left < LARGEST / 2
    return bool(is_square and drawing["items"][0][0] == "re")


def _painted(drawing: Drawing) -> Box:
    left, top, right, bottom = drawing["rect"]
    half = (drawing.get("width") or 0) / 2
    return left - half, top - half, right + half, bottom + half


def _mark_in(pixels: NDArray[np.int16]) -> str | None:
    edge = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ink = _unlike(pixels, edge)
    if mark := _shape_of(ink):
        return mark
    if not ink.any():
        return None
    # It may stand in a disc or a box: look again within that.
    rows, columns = ink.nonzero()
    top, bottom, left, right = rows.min(), rows.max() + 1, columns.min(), columns.max() + 1
    badge = pixels[top:bottom, left:right]
    down, across = np.meshgrid(*(np.linspace(-1, 1, n) for n in badge.shape[:2]), indexing="ij")
    is_box = ink[top:bottom, left:right][(abs(down) > 0.9) | (abs(across) > 0.9)].mean() > 0.75
    inside = (np.maximum(abs(down), abs(across)) if is_box else np.hypot(down, across)) < 0.74
    if not inside.any():
        return None
    mark = _shape_of(_unlike(badge, badge[inside]) & inside)
    # A cross in an empty box chooses it, and so does not mean "no".
    is_empty_box = is_box and ink[top:bottom, left:right][inside].mean() < 0.5
    return "☒" if mark == "✗" and is_empty_box else mark


def _unlike(pixels: NDArray[np.int16], ground: NDArray[np.int16]) -> Ink:
    return np.asarray(abs(pixels - np.median(ground, axis=0)).max(axis=2) > CONTRAST)


def _shape_of(ink: Ink) -> str | None:
    rows, columns = ink.nonzero()
    if len(rows) < PIXELS / 2 or min(np.ptp(rows), np.ptp(columns)) < PIXELS / 5:
        return None
    x, y = (columns - columns.min()) / np.ptp(columns), (rows - rows.min()) / np.ptp(rows)
    points = x + 1j * y
    # A disc or a star lies on any strokes, so little of the box may be filled.
    filled = len(rows) / ((np.ptp(rows) + 1) * (np.ptp(columns) + 1))
    notches = [0.5, 0.5j, 1 + 0.5j, 0.5 + 1j]
    is_notched = all(abs(points - notch).min() > 0.1 for notch in notches)
    if is_notched and _lies_on(
        points, [(0.05 + 0.05j, 0.95 + 0.95j), (0.95 + 0.05j, 0.05 + 0.95j)]
    ):
        return "✗"
    foot = x[y > 0.9].mean() + 0.9j
    start = 0.05 + 1j * y[x < 0.1].mean()
    is_lopsided = 0.12 < foot.real < 0.48 and 0.3 < start.imag < 0.8 and filled < 0.5
    return "✓" if is_lopsided and _lies_on(points, [(start, foot), (foot, 0.95 + 0.07j)]) else None


def _lies_on(points: NDArray[np.complex128], strokes: list[tuple[complex, complex]]) -> bool:
    """Whether the ink follows these strokes all the way, and is nowhere else."""
    path = np.concatenate([np.linspace(start, end, 12) for start, end in strokes])
    distances = abs(points[:, None] - path)
    return bool((distances.min(axis=1) < 0.2).mean() > 0.97 and distances.min(axis=0).max() < 0.12)
