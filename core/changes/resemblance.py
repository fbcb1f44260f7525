"""How much wording two documents share."""

from collections.abc import Sequence

import numpy as np

from core.changes.alignment import gram_hashes
from core.changes.text import Codes, Sheet, Text

Fingerprint = Codes


def fingerprint(sheets: Sequence[Sheet]) -> Fingerprint:
    """A sorted quarter of the text's phrases: the same quarter, whatever the layout."""
    hashes = gram_hashes(Text(sheets).codes)
    return np.unique(hashes[hashes % 4 == 0])


def shares_found(whole: Fingerprint, samples: Sequence[Sequence[Sheet]]) -> list[float]:
    """For each sample, how much of it is in the fingerprinted document, from 0 to 1."""
    prints = map(fingerprint, samples)
    return [_count_shared(whole, sample) / max(len(sample), 1) for sample in prints]


def resemblance(one: Fingerprint, sheets: Sequence[Sheet]) -> float:
    """The share of both documents' wording that the other has too, from 0 to 1."""
    other = fingerprint(sheets)
    return 2 * _count_shared(one, other) / max(len(one) + len(other), 1)


def _count_shared(one: Fingerprint, other: Fingerprint) -> int:
    return int((np.searchsorted(one, other, "right") - np.searchsorted(one, other)).sum())
