"""Which differing sentences are versions of each other, and which were added or removed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from rapidfuzz import fuzz, process

from core.changes.change import Span
from core.changes.regions import Region
from core.changes.text import Text
from core.changes.words import shared_runs

BUDGET = 3_000_000
"""Characters that are compared word by word, smallest regions first. The others are reported as
removed and added."""
LONGEST_REGION = 30_000
"""Characters. Beyond this the editions have lost touch, and order tells nothing."""
LINKING_SHARE = 0.5
"""Of the shorter of two pieces, how much must be in the other."""
LEAST_LIKENESS = 0.35
"""For pieces that share words in order."""
REWRITTEN_LIKENESS = 0.55
"""For other pieces in one region."""
TWIN_LIKENESS = 0.7
"""Pieces in different places need more in common to be taken for one that moved."""
TWIN_COMPARISONS = 2_000_000
"""When all against all would take more, each piece is compared with those nearest to it."""


@dataclass
class Passage:
    """One side is empty if it was added or removed."""

    old: list[Span]
    new: list[Span]
    region: int
    likeness: float = 0


def passages(old: Text, new: Text, regions: list[Region]) -> list[Passage]:
    """In the order of the new edition."""
    affordable = _within_budget(regions)
    in_place = {n: list(_pair_in_place(old, new, regions[n], n)) for n in sorted(affordable)}
    twins = _twins(old, new, [passage for found in in_place.values() for passage in found])
    old_taken, new_taken = {twin.old[0] for twin in twins}, {twin.new[0] for twin in twins}
    everything = twins
    for n, region in enumerate(regions):
        rest = Region(
            [piece for piece in region.old if piece not in old_taken],
            [piece for piece in region.new if piece not in new_taken],
        )
        if n not in affordable:
            everything += _unpaired(region.old, region.new, n)
        else:
            everything += in_place[n] if rest == region else _pair_in_place(old, new, rest, n)
    return sorted(everything, key=lambda passage: (passage.region, passage.new, passage.old))


def _within_budget(regions: list[Region]) -> set[int]:
    sizes = sorted((_length(region.old + region.new), n) for n, region in enumerate(regions))
    totals = accumulate(size for size, _ in sizes)
    return {n for (_, n), total in zip(sizes, totals, strict=True) if total <= BUDGET}


def _unpaired(old: Iterable[Span], new: Iterable[Span], region: int) -> Iterator[Passage]:
    yield from (Passage([piece], [], region) for piece in old)
    yield from (Passage([], [piece], region) for piece in new)


def _pair_in_place(old: Text, new: Text, region: Region, number: int) -> Iterator[Passage]:
    old_left, new_left = set(region.old), set(region.new)
    for olds, news in _linked(old, new, region):
        likeness = fuzz.ratio(_bare(old, olds), _bare(new, news)) / 100
        if likeness >= LEAST_LIKENESS or (olds, news) == (region.old, region.new):
            yield Passage(olds, news, number, likeness)
            old_left.difference_update(olds)
            new_left.difference_update(news)
    if len(old_left) == len(new_left) == len(region.old) == len(region.new) == 1:
        yield Passage(region.old, region.new, number)
    else:
        yield from _unpaired(sorted(old_left), sorted(new_left), number)


def _linked(old: Text, new: Text, region: Region) -> list[tuple[list[Span], list[Span]]]:
    """Groups of pieces that share words: a sentence may have been split, or two joined."""
    if not all(0 < _length(side) <= LONGEST_REGION for side in (region.old, region.new)):
        return []
    old_words, new_words = old.words(region.old), new.words(region.new)
    shared: Counter[tuple[Span, Span]] = Counter()
    for a, b, length in shared_runs(old_words, new_words):
        for one, other in zip(old_words[a : a + length], new_words[b : b + length], strict=True):
            shared[one.piece, other.piece] += len(one.bare)

    groups: list[tuple[list[Span], list[Span]]] = []
    for (a_piece, b_piece), count in shared.items():
        if count < LINKING_SHARE * min(_length([a_piece]), _length([b_piece])):
            continue
        if groups and groups[-1][0][-1] == a_piece:
            groups[-1][1].append(b_piece)
        elif groups and groups[-1][1][-1] == b_piece:
            groups[-1][0].append(a_piece)
        else:
            groups.append(([a_piece], [b_piece]))
    return groups


def _twins(old: Text, new: Text, in_place: list[Passage]) -> list[Passage]:
    """Pieces that are more like one elsewhere than like what stands in their place."""
    olds = [
        (piece, passage) for passage in in_place for piece in passage.old if old.has_letters(piece)
    ]
    news = [(piece, passage) for passage in in_place for piece in passage.new]
    texts = [_bare(new, [piece]) for piece, _ in news]
    regions = [passage.region for _, passage in news]
    reach = TWIN_COMPARISONS // max(2 * len(olds), 1)
    candidates = []
    for n, (piece, passage) in enumerate(olds):
        middle = bisect_left(regions, passage.region)
        middle = max(middle, min(n, bisect_left(regions, passage.region + 1)))
        first = max(middle - reach, 0)
        for _, score, index in process.extract(
            _bare(old, [piece]),
            texts[first : middle + reach],
            scorer=fuzz.ratio,
            score_cutoff=100 * max(REWRITTEN_LIKENESS, passage.likeness),
        ):
            twin, its_passage = news[first + index]
            least = 0 if its_passage.region == passage.region else TWIN_LIKENESS
            least = max(least, passage.likeness, its_passage.likeness)
            if its_passage is not passage and score / 100 > least:
                candidates.append(Passage([piece], [twin], its_passage.region, score / 100))

    twins, old_taken, new_taken = [], set(), set()
    for candidate in sorted(candidates, key=lambda candidate: -candidate.likeness):
        if candidate.old[0] not in old_taken and candidate.new[0] not in new_taken:
            twins.append(candidate)
            old_taken.add(candidate.old[0])
            new_taken.add(candidate.new[0])
    return twins


def _bare(text: Text, pieces: list[Span]) -> str:
    return "".join(text.bare[start:end] for start, end in pieces)


def _length(pieces: list[Span]) -> int:
    return sum(end - start for start, end in pieces)
