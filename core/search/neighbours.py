"""What a search by meaning returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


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
    seen: Mapping[int, float] = field(default_factory=dict)
    """The readings that were searched, and how much of each page their vectors stand for."""
    chunks: Sequence[Neighbour] = ()
    nominations: int = 0
    """How many of its nearest pages the reranker reads, whatever their score."""
