"""Shadows, outlines and imitation bold print the same glyph several times. It counts once."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ingestion.reading.page.glyphs import Glyph, RawLine, overlaps, styled_glyphs, without

# The furthest that a shadow falls, in font sizes.
SHADOW = 0.22
# More lines than this are a map, and too many to compare each with each.
MAX_LINES = 4000
_DOUBLE = re.compile(r"(\S)\1")


def without_overprints(lines: list[RawLine]) -> list[RawLine]:
    if len(lines) > MAX_LINES:
        return lines
    cores = [_core(line) for line in lines]
    crowded = overlaps(cores, cores).sum(axis=1) > 1
    suspects = [line for line, met in zip(lines, crowded, strict=True) if met or _stutters(line)]
    return without(lines, _copies(suspects))


def _core(line: RawLine) -> tuple[float, float, float, float]:
    """Lines that are set close reach into each other's boxes, but not this far."""
    left, top, right, bottom = line["bbox"]
    margin = 0.25 * min(right - left, bottom - top)
    return left + margin, top + margin, right - margin, bottom - margin


def _stutters(line: RawLine) -> bool:
    """Whether it prints a glyph again before going on to the next."""
    for span in line["spans"]:
        for double in _DOUBLE.finditer(span["text"]):
            one, other = span["chars"][double.start() : double.end()]
            if _distance(one, other) < 0.5 * _breadth(other):
                return True
    return False


def _copies(lines: list[RawLine]) -> Iterator[Glyph]:
    printed: dict[tuple[str, int], list[tuple[Glyph, RawLine]]] = defaultdict(list)
    for line in lines:
        is_copy = False
        for glyph, span in styled_glyphs(line):
            # A space, or the rest of a ligature, goes the way of the glyph before it.
            if glyph["c"].strip() and _breadth(glyph):
                same = printed[glyph["c"], round(span["size"])]
                is_copy = any(
                    _distance(glyph, other) < _reach(glyph, other, span["size"], home is line)
                    for other, home in reversed(same)
                )
                if not is_copy:
                    same.append((glyph, line))
            if is_copy:
                yield glyph


def _reach(glyph: Glyph, other: Glyph, size: float, in_one_line: bool) -> float:
    """The two letters of "ll" are as close as a shadow, but they stand level."""
    level = in_one_line or abs(glyph["origin"][1] - other["origin"][1]) < 0.01 * size
    return min(SHADOW * size, 0.5 * _breadth(glyph)) if level else SHADOW * size


def _distance(one: Glyph, other: Glyph) -> float:
    (x, y), (other_x, other_y) = one["origin"], other["origin"]
    return float(max(abs(x - other_x), abs(y - other_y)))


def _breadth(glyph: Glyph) -> float:
    left, top, right, bottom = glyph["bbox"]
    return float(min(right - left, bottom - top))
