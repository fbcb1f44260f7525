"""Where two texts differ, in whole sentences and rows, less what has merely moved."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.changes.alignment import Match, align
from core.changes.change import Span
from core.changes.text import Text

OPENING = 12
"""Characters by which a moved passage is looked up."""
NEAREST = 8
"""Of passages that open alike, how many on either side are tried."""


@dataclass
class Region:
    """What stands at one place in each edition, as pieces of bare text: a unit or part of one."""

    old: list[Span]
    new: list[Span]


def differing_regions(old: Text, new: Text) -> list[Region]:
    regions = []
    a = b = 0
    for same in [*_whole_units(old, new), Match(len(old.bare), len(new.bare), 0)]:
        regions.append(Region([(a, same.old)], [(b, same.new)]))
        a, b = same.old + same.length, same.new + same.length
    # Sentences first. Only then lines: they may be items without a full stop, or mere fragments.
    for old_bounds, new_bounds in ((old.bounds, new.bounds), (old.line_bounds, new.line_bounds)):
        regions = [Region(_cut(r.old, old_bounds), _cut(r.new, new_bounds)) for r in regions]
        _drop_moved(old, new, regions)
    return [
        Region(_cut(_joined(region.old), old.bounds), _cut(_joined(region.new), new.bounds))
        for region in regions
        if region.old or region.new
    ]


def _whole_units(old: Text, new: Text) -> Iterator[Match]:
    """Each shared stretch, cut back so that a unit with a change in it is left out whole."""
    for a, b, length in align(old, new):
        in_old = {bound - a for bound in _within(old.bounds, a, a + length)}
        in_new = {bound - b for bound in _within(new.bounds, b, b + length)}
        # At its very ends, one edition may carry on with the sentence where the other stops.
        if cuts := (in_old | in_new) - {0, length} | (in_old & in_new):
            yield Match(a + min(cuts), b + min(cuts), max(cuts) - min(cuts))


def _within(bounds: list[int], start: int, end: int) -> list[int]:
    return bounds[bisect_left(bounds, start) : bisect_right(bounds, end)]


def _cut(spans: list[Span], bounds: list[int]) -> list[Span]:
    return [piece for span in spans for piece in pairwise(sorted({*span, *_within(bounds, *span)}))]


def _joined(pieces: list[Span]) -> list[Span]:
    spans: list[Span] = []
    for start, end in pieces:
        spans.append((spans.pop()[0] if spans and spans[-1][1] == start else start, end))
    return spans


def _drop_moved(old: Text, new: Text, regions: list[Region]) -> None:
    """Each passage cancels one other, so removing one of two copies is still a change."""
    old_left = {start: end for region in regions for start, end in region.old}
    new_left = {start: end for region in regions for start, end in region.new}
    starts = defaultdict(list)
    for start, end in new_left.items():
        for key in _keys(new.bare[start:end]):
            starts[key].append(start)

    near = 0
    for region in regions:
        near = region.new[0][0] if region.new else near
        for a, end in region.old:
            if a not in old_left or not old.has_letters((a, end)):
                continue
            candidates = [b for key in _keys(old.bare[a:end]) for b in _nearest(starts[key], near)]
            for b in sorted(candidates, key=lambda b: abs(b - near)):
                if length := _shared_pieces(old, new, old_left, new_left, a, b):
                    _take(old_left, a, length)
                    for start, stop in _take(new_left, b, length):
                        for key in _keys(new.bare[start:stop]):
                            del starts[key][bisect_left(starts[key], start)]
                    break

    for region in regions:
        region.old = [piece for piece in region.old if piece[0] in old_left]
        region.new = [piece for piece in region.new if piece[0] in new_left]


def _keys(piece: str) -> set[str]:
    """The whole piece, and its opening in case the other edition ends it elsewhere."""
    return {piece, piece[:OPENING]}


def _nearest(starts: list[int], near: int) -> list[int]:
    middle = bisect_left(starts, near)
    return starts[max(middle - NEAREST, 0) : middle + NEAREST]


def _shared_pieces(
    old: Text, new: Text, old_left: dict[int, int], new_left: dict[int, int], a: int, b: int
) -> int:
    """The length after which both, reading the same from `a` and `b`, end a piece; or 0."""
    i, j = old_left[a], new_left[b]
    while old.bare.startswith(new.bare[b : b + min(i - a, j - b)], a):
        if i - a == j - b:
            return i - a
        if i - a < j - b and i in old_left:
            i = old_left[i]
        elif j - b < i - a and j in new_left:
            j = new_left[j]
        else:
            break
    return 0


def _take(left: dict[int, int], start: int, length: int) -> list[Span]:
    taken, end = [], start + length
    while start < end:
        taken.append((start, left.pop(start)))
        start = taken[-1][1]
    return taken
