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
        if (a, b) != (same.old, same.new):
            regions.append(Region(_pieces(old, a, same.old), _pieces(new, b, same.new)))
        a, b = same.old + same.length, same.new + same.length
    _drop_moved(old, new, regions)
    return [region for region in regions if region.old or region.new]


def _whole_units(old: Text, new: Text) -> Iterator[Match]:
    """Each shared stretch, cut back so that a unit with a change in it is left out whole."""
    for match in align(old, new):
        in_old = _bounds_within(old, match.old, match.length)
        in_new = _bounds_within(new, match.new, match.length)
        # At its very ends, one edition may carry on with the sentence where the other stops.
        if cuts := (in_old | in_new) - {0, match.length} | (in_old & in_new):
            yield Match(match.old + min(cuts), match.new + min(cuts), max(cuts) - min(cuts))


def _bounds_within(text: Text, start: int, length: int) -> set[int]:
    bounds = text.bounds
    within = bounds[bisect_left(bounds, start) : bisect_right(bounds, start + length)]
    return {bound - start for bound in within}


def _pieces(text: Text, start: int, end: int) -> list[Span]:
    cuts = {0, end - start} | _bounds_within(text, start, end - start)
    return list(pairwise(start + cut for cut in sorted(cuts)))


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
            # A figure on its own that turns up elsewhere is more likely two figures changed.
            if a not in old_left or not any(map(str.isalpha, old.bare[a:end])):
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
