"""Which words differ between two passages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from os.path import commonprefix

from rapidfuzz.distance import Indel

from core.changes.text import Word


@dataclass(frozen=True)
class Swap:
    """Words that gave way to others, as positions in the passage. Either side may be empty."""

    old: slice
    new: slice


def bare(words: Sequence[Word]) -> str:
    return "".join(word.bare for word in words)


def shared_runs(old: Sequence[Word], new: Sequence[Word]) -> list[tuple[int, int, int]]:
    """Where each run of equal words starts on either side, and its length. The last is empty."""
    opcodes = Indel.opcodes([word.bare for word in old], [word.bare for word in new])
    return [(run.a, run.b, run.size) for run in opcodes.as_matching_blocks()]


def swaps(old: Sequence[Word], new: Sequence[Word]) -> Iterator[Swap]:
    if bare(old) == bare(new):
        return
    i = j = 0
    for a, b, length in shared_runs(old, new):
        # A line break can split a word or join two, so letters have the last say.
        old_head, new_head = _respaced([w.bare for w in old[i:a]], [w.bare for w in new[j:b]])
        i, j = i + old_head, j + new_head
        old_tail, new_tail = _respaced(_backwards(old[i:a]), _backwards(new[j:b]))
        if (i, j) != (a - old_tail, b - new_tail):
            yield Swap(slice(i, a - old_tail), slice(j, b - new_tail))
        i, j = a + length, b + length


def _backwards(words: Sequence[Word]) -> list[str]:
    return [word.bare[::-1] for word in reversed(words)]


def _respaced(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many of the first words on either side spell the same."""
    shared = len(commonprefix(["".join(old), "".join(new)]))
    old_ends, new_ends = (list(accumulate(map(len, side), initial=0)) for side in (old, new))
    end = max(end for end in set(old_ends) & set(new_ends) if end <= shared)
    return old_ends.index(end), new_ends.index(end)
