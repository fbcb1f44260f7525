"""The stretches that two texts share, in order, in time close to linear."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.changes.text import Codes, Text

GRAM = 16
"""Characters in a row that rarely agree by chance."""
ANCHORS = 2000
"""Longer stretches are sampled down to about this many anchors, within the next limit."""
SPARSEST = 32


class Match(NamedTuple):
    old: int
    new: int
    length: int


def gram_hashes(codes: Codes) -> Codes:
    """A hash of the GRAM characters that start at each position."""
    hashes, width = codes, 1
    while width < GRAM:
        hashes = hashes[:-width] * np.uint32(0x9E3779B1) + hashes[width:]
        hashes ^= hashes >> np.uint32(15)
        width *= 2
    return hashes


def align(old: Text, new: Text) -> list[Match]:
    """Patience diff on characters: pin the texts together at anchors, then do so between those."""
    old_hashes, new_hashes = gram_hashes(old.codes), gram_hashes(new.codes)
    matches = []
    gaps = [(0, len(old.bare), 0, len(new.bare))]
    while gaps:
        a, a_end, b, b_end = gaps.pop()
        head = _common_length(old.codes[a:a_end], new.codes[b:b_end])
        matches.append(Match(a, b, head))
        a, b = a + head, b + head
        tail = _common_length(old.codes[a:a_end][::-1], new.codes[b:b_end][::-1])
        a_end, b_end = a_end - tail, b_end - tail
        matches.append(Match(a_end, b_end, tail))
        if min(a_end - a, b_end - b) < GRAM:
            continue
        anchors = _anchors(old_hashes[a : a_end - GRAM + 1], new_hashes[b : b_end - GRAM + 1])
        points = [(a + i, b + j) for i, j in anchors]
        # Equal hashes do not prove equal text, and each anchor must shorten what is left.
        points = [(i, j) for i, j in points if old.bare.startswith(new.bare[j : j + GRAM], i)]
        if not points:
            continue
        run = a, b
        for point in [*points, (a_end, b_end)]:
            if old.bare[a : point[0]] != new.bare[b : point[1]]:
                matches.append(Match(*run, a - run[0]))
                gaps.append((a, point[0], b, point[1]))
                run = point
            a, b = point
    return _joined(matches)


def _common_length(old: Codes, new: Codes) -> int:
    """How many characters agree from the start, without reading far past them."""
    length, start, step = min(len(old), len(new)), 0, 256
    while start < length:
        end = min(start + step, length)
        differs = old[start:end] != new[start:end]
        if differs.any():
            return start + int(differs.argmax())
        start, step = end, step * 4
    return length


def _anchors(old: Codes, new: Codes) -> list[tuple[int, int]]:
    """Positions of grams that occur equally often in both, first with first and so on."""
    stride = min(min(len(old), len(new)) // ANCHORS + 1, SPARSEST)
    (old_at, old_keys), (new_at, new_keys) = _sample(old, stride), _sample(new, stride)
    _, i, j = np.intersect1d(old_keys, new_keys, return_indices=True)
    order = np.argsort(old_at[i])
    return _longest_rising(old_at[i][order].tolist(), new_at[j][order].tolist())


def _sample(hashes: Codes, stride: int) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Positions, and keys made of the gram, how often it occurs and which occurrence this is."""
    positions = np.flatnonzero(hashes % stride == 0)
    positions = positions[np.argsort(hashes[positions], kind="stable")]
    grams = hashes[positions]
    first, last = np.searchsorted(grams, grams), np.searchsorted(grams, grams, "right")
    count, occurrence = last - first, np.arange(len(grams)) - first
    return positions, (grams.astype(np.int64) << 32) + (count << 16) + occurrence


def _longest_rising(old: list[int], new: list[int]) -> list[tuple[int, int]]:
    """The most pairs that are in the same order on both sides; `old` is sorted."""
    lowest: list[int] = []
    ends = [-1]
    previous = []
    for index, value in enumerate(new):
        length = bisect_left(lowest, value)
        previous.append(ends[length])
        lowest[length : length + 1] = [value]
        ends[length + 1 : length + 2] = [index]
    chain, index = [], ends[-1]
    while index >= 0:
        chain.append((old[index], new[index]))
        index = previous[index]
    return chain[::-1]


def _joined(matches: list[Match]) -> list[Match]:
    joined: list[Match] = []
    for match in sorted(match for match in matches if match.length):
        if joined and match.old - joined[-1].old == match.new - joined[-1].new == joined[-1].length:
            joined[-1] = joined[-1]._replace(length=joined[-1].length + match.length)
        else:
            joined.append(match)
    return joined
