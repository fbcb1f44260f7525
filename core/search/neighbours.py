"""What a search by meaning returns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Neighbour:
    """A chunk whose vector is near a phrasing's."""

    file_id: int
    """The id of the chunk's reading. Stored views call it this."""
    page: int
    start: int
    end: int
    similarity: float


@dataclass(frozen=True)
class Neighbours:
    weight: float
    """How far the embedder is trusted. The local one has 1."""
    is_whole: bool
    """False if a reading that should have been searched was not."""
    files: Collection[int] = ()
    """The ids of the readings that were."""
    chunks: Sequence[Neighbour] = ()
    nominations: int = 0
    """How many of its nearest pages the reranker reads, whatever their score."""
