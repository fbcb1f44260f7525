"""Leaving out words that are printed across a page and are no part of what it says."""

from collections import Counter
from statistics import median

import pymupdf

from ingestion.reading.layout import Fragment, usual_size
from ingestion.reading.page.glyphs import (
    RawLine,
    centre_of,
    characters_of,
    glyphs_of,
    overlaps,
    paleness_of,
    turn_of,
)

# Paler than this is faint. Plain white is not: it is ordinary print on a dark ground.
FAINT, WHITE = 0.55, 0.97
# A colour that is paler than this is too weak for a title.
TINT = 0.8
# Times the size of the page's own text.
LARGE, HUGE = 1.8, 3.5
MIN_TILES = 3
STAMP = 1.3


def without_watermarks(lines: list[RawLine], page: pymupdf.Rect) -> list[RawLine]:
    unusual = [line for line in lines if _is_faint(line) or turn_of(line) is None]
    if not unusual:
        return lines
    unusual_ids = set(map(id, unusual))
    body = [line for line in lines if id(line) not in unusual_ids and _text(line)]
    body_size = median([_size(line) for line in body] or [10])
    copies = Counter((_text(line), _style(line)) for line in unusual)
    styles = set()
    for line in unusual:
        tiled = copies[_text(line), _style(line)] >= MIN_TILES
        large = _size(line) >= LARGE * body_size
        if len(_text(line)) < 2:
            is_watermark = False
        elif turn_of(line) is None:
            # The labels of a chart slant too, but they are small, dark and clear of other text.
            by_look = _is_faint(line) and (large or tiled)
            is_watermark = by_look or ((large or tiled or _is_faint(line)) and _crosses(line, body))
        else:
            central = abs(pymupdf.Point(centre_of(line["bbox"])) - page.br / 2) < 0.1 * page.width
            is_sign = central and _size(line) >= HUGE * body_size and _is_dull(line)
            on_paper = bool(body) and median(map(_paleness, body)) < FAINT
            is_watermark = on_paper and (is_sign or ((large or tiled) and _crosses(line, body)))
        if is_watermark:
            styles.add(_style(line))
    # Copies that the page's edge cuts short, or that cross nothing, are known by their style.
    return [line for line in lines if id(line) not in unusual_ids or _style(line) not in styles]


def set_stamps_aside(fragments: list[Fragment]) -> None:
    """A stamp is read, but not as a part of the line that it lies on."""
    smallest = STAMP * usual_size(fragments)
    for stamp in fragments:
        if stamp.size > smallest and sum(map(str.isalpha, stamp.text)) > 1:
            stamp.sideways |= any(_lies_on(stamp, line) for line in fragments)


def _lies_on(stamp: Fragment, line: Fragment) -> bool:
    return (
        stamp.top + 0.1 * stamp.size < line.middle < stamp.bottom - 0.1 * stamp.size
        and stamp.size > STAMP * line.size
        and min(stamp.right, line.right) - max(stamp.left, line.left) > 1.5 * stamp.size
        and not line.sideways
    )


def _text(line: RawLine) -> str:
    return characters_of(line).strip()


def _size(line: RawLine) -> float:
    return float(line["spans"][0]["size"])


def _paleness(line: RawLine) -> float:
    return paleness_of(line["spans"][0])


def _style(line: RawLine) -> tuple[object, ...]:
    return round(_size(line)), _paleness(line), round(line["dir"][0], 1), round(line["dir"][1], 1)


def _is_faint(line: RawLine) -> bool:
    return FAINT < _paleness(line) < WHITE or 0 < line["spans"][0]["alpha"] < 255 * (1 - FAINT)


def _is_dull(line: RawLine) -> bool:
    span = line["spans"][0]
    return bool(span["color"] % 0x010101 == 0 or span["alpha"] < 255 or _paleness(line) > TINT)


def _crosses(line: RawLine, body: list[RawLine]) -> bool:
    """Whether the middles of its letters lie on other words than its own shadow."""
    reach = 0.15 * _size(line)
    middles = (centre_of(glyph["bbox"]) for glyph in glyphs_of(line) if glyph["c"].strip())
    spots = [(x - reach, y - reach, x + reach, y + reach) for x, y in middles]
    others = [
        other["bbox"]
        for other in body
        if abs(_size(other) - _size(line)) > 0.1 or _text(other) != _text(line)
    ]
    return bool(overlaps(spots, others).any(axis=1).sum() >= 2)
