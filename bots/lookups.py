"""Asking a platform about a person or a channel while it waits for an acknowledgement."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Generic, TypeVar

from cachetools import TTLCache

Answer = TypeVar("Answer")


class Lookups(Generic[Answer]):
    """A burst of messages makes one look-up. An answer is kept for a while; a failure is not."""

    def __init__(self, kept_seconds: float) -> None:
        self._lookups: TTLCache[str, asyncio.Task[Answer | None]] = TTLCache(10_000, kept_seconds)

    async def get(
        self, key: str, ask: Callable[[], Coroutine[None, None, Answer | None]], seconds: float
    ) -> Answer | None:
        """None if `ask` gives None or takes over `seconds`. A late answer serves the next call."""
        lookup = self._lookups.get(key)
        if lookup is None or (lookup.done() and (lookup.exception() or lookup.result() is None)):
            lookup = self._lookups[key] = asyncio.create_task(ask())
        if not lookup.done():
            await asyncio.wait([lookup], timeout=seconds)
        return lookup.result() if lookup.done() else None
