"""Counting what an answer costs, wherever it is spent and even if the attempt then fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from core.answers.answer import Usage


@dataclass
class Tally:
    usage: Usage = field(default_factory=Usage)


_tally: ContextVar[Tally | None] = ContextVar("tally", default=None)


@contextmanager
def counting() -> Iterator[Tally]:
    """Adds up what this task, and any task that it starts, spends within the block."""
    token = _tally.set(tally := Tally())
    try:
        yield tally
    finally:
        _tally.reset(token)


def spend(usage: Usage) -> None:
    if tally := _tally.get():
        tally.usage += usage
