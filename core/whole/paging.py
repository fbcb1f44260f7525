"""Handing over a long result in numbered parts, so that nothing is ever cut silently."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from core.answers.answer import Passage
from infra.errors import NotFoundError

# What a model is given in one call, be it ours or an MCP client's.
MODEL_CHARACTERS = 24_000
PASSAGE_CHARACTERS = 8000
# About what a passage's id, document name and headings add to its text.
PASSAGE_OVERHEAD = 200

Item = TypeVar("Item")


@dataclass(frozen=True)
class Part(Generic[Item]):
    items: Sequence[Item]
    number: int
    parts: int
    skipped: int
    """How many items the parts before it hold."""
    total: int
    """How many items all the parts hold."""

    @property
    def is_last(self) -> bool:
        return self.number == self.parts


def part_of(
    items: Sequence[Item], number: int, size: Callable[[Item], int], limit: int = MODEL_CHARACTERS
) -> Part[Item]:
    """Each part holds as many items as fit into `limit`, and at least one."""
    starts, used = [0], 0
    for index, needed in enumerate(map(size, items)):
        if used and used + needed > limit:
            starts.append(index)
            used = 0
        used += needed
    if not 1 <= number <= len(starts):
        raise NotFoundError(f"There are parts 1 to {len(starts)}, not {number}")
    start, stop = [*starts, len(items)][number - 1 : number + 1]
    return Part(items[start:stop], number, len(starts), start, len(items))


def any_part_missing(read: Iterable[Part[Any]]) -> bool:
    """The parts of one result are known by their number of parts and of items."""
    numbers = defaultdict(set)
    for part in read:
        numbers[part.parts, part.total].add(part.number)
    return any(len(seen) < parts for (parts, _), seen in numbers.items())


def part_of_passages(passages: Iterable[Passage], number: int, least: int = 0) -> Part[Passage]:
    """A part for a model. No passage counts as shorter than `least`."""
    pieces = [piece for passage in passages for piece in _pieces(passage)]
    return part_of(pieces, number, lambda p: max(p.end - p.start + PASSAGE_OVERHEAD, least))


def _pieces(passage: Passage) -> Iterator[Passage]:
    start = passage.start
    while passage.end - start > PASSAGE_CHARACTERS:
        limit = start + PASSAGE_CHARACTERS
        stop = passage.page.text.rfind("\n", start, limit) + 1 or limit
        yield replace(passage, start=start, end=stop)
        start = stop
    yield replace(passage, start=start)
