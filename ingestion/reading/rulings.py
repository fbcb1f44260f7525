"""The grids that a page's ruling lines form.

PyMuPDF's own table finder takes a third of a second a page; this takes about a millisecond.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import pymupdf

# Lines this close, in points, are meant to meet.
SNAP = 3.0
# More lines than this are a chart or a plan.
MAX_RULES = 1500


class Rule(NamedTuple):
    at: float
    start: float
    end: float


@dataclass
class Grid:
    across: list[Rule]
    down: list[Rule]

    def __post_init__(self) -> None:
        self.xs = _edges(self.down, self.across)
        self.ys = _edges(self.across, self.down)

    def walls_at(self, y: float) -> list[float]:
        return [rule.at for rule in self.down if rule.start <= y <= rule.end]

    def floors_at(self, x: float) -> list[float]:
        return [rule.at for rule in self.across if rule.start <= x <= rule.end]


def find_grids(drawings: list[dict[str, Any]], upright: pymupdf.Matrix) -> list[Grid]:
    """Smallest first, so that a table inside a frame gets its own text."""
    a, b, c, d, e, f = upright
    across, down, shaded = [], [], []
    for x0, y0, x1, y1 in _strokes(drawings):
        left, right = sorted((a * x0 + c * y0 + e, a * x1 + c * y1 + e))
        top, bottom = sorted((b * x0 + d * y0 + f, b * x1 + d * y1 + f))
        if bottom - top <= min(SNAP, right - left):
            across.append(Rule((top + bottom) / 2, left, right))
        elif right - left <= SNAP:
            down.append(Rule((left + right) / 2, top, bottom))
        else:
            shaded += [Rule(top, left, right), Rule(bottom, left, right)]
    # A shaded header often has no line under it, but its walls end where its colour does.
    ends = {
        (round(y), rule.at) for rule in down if rule.end - rule.start > 2 * SNAP for y in rule[1:]
    }
    walls = defaultdict(list)
    for y, x in ends:
        for near in (y - 1, y, y + 1):
            walls[near].append(x)
    across += [
        e for e in shaded if any(e.start + SNAP < x < e.end - SNAP for x in walls[round(e.at)])
    ]
    across, down = _joined(across), _joined(down)
    if len(across) + len(down) > MAX_RULES:
        return []
    grids = [grid for grid in _connected(across, down) if len(grid.xs) > 2 and len(grid.ys) > 1]
    return sorted(grids, key=lambda grid: (grid.xs[-1] - grid.xs[0]) * (grid.ys[-1] - grid.ys[0]))


def _strokes(drawings: list[dict[str, Any]]) -> Iterator[tuple[float, float, float, float]]:
    """Stroked lines, the sides of stroked boxes, and filled shapes (lines, if they are thin)."""
    for drawing in drawings:
        stroked = "s" in drawing["type"]
        if not stroked and any(item[0] != "re" for item in drawing["items"]):
            yield drawing["rect"]
        for kind, *points in drawing["items"]:
            if kind == "l" and stroked and _is_straight(*points[0], *points[1]):
                yield (*points[0], *points[1])
            elif kind == "re" and not stroked:
                yield points[0]
            elif kind in ("re", "qu") and stroked:
                x0, y0, x1, y1 = points[0] if kind == "re" else (*points[0][0], *points[0][3])
                yield from ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1))


def _joined(rules: list[Rule]) -> list[Rule]:
    """Dashes, double lines and the sides of neighbouring cells as single long lines."""
    snapped: list[Rule] = []
    for rule in sorted(rules):
        near = snapped and rule.at - snapped[-1].at <= SNAP
        snapped.append(Rule(snapped[-1].at, rule.start, rule.end) if near else rule)
    joined = []
    for _, in_line in groupby(sorted(snapped), lambda rule: rule.at):
        at, start, end = next(in_line)
        for rule in in_line:  # noqa: B031 (it goes on from the second)
            if rule.start > end + SNAP:
                joined.append(Rule(at, start, end))
                start = rule.start
            end = max(end, rule.end)
        joined.append(Rule(at, start, end))
    return [rule for rule in joined if rule.end - rule.start > 2 * SNAP]


def _connected(across: list[Rule], down: list[Rule]) -> Iterator[Grid]:
    heights = [rule.at for rule in across]
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for wall in down:
        reached = across[
            bisect_left(heights, wall.start - SNAP) : bisect_right(heights, wall.end + SNAP)
        ]
        floors = {rule for rule in reached if rule.start - SNAP <= wall.at <= rule.end + SNAP}
        if not floors:
            continue
        walls = [wall]
        for group in [group for group in groups if not floors.isdisjoint(group[0])]:
            groups.remove(group)
            floors |= group[0]
            walls += group[1]
        groups.append((floors, walls))
    return (Grid(sorted(floors), sorted(walls)) for floors, walls in groups)


def _edges(rules: Iterable[Rule], crossing: list[Rule]) -> list[float]:
    """Where the lines lie. Many tables have no outer border: the crossing lines' ends are it."""
    edges = sorted({rule.at for rule in rules})
    first, last = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return [first] * (first < edges[0] - 2 * SNAP) + edges + [last] * (last > edges[-1] + 2 * SNAP)


def _is_straight(x0: float, y0: float, x1: float, y1: float) -> bool:
    return min(abs(x1 - x0), abs(y1 - y0)) <= SNAP
