"""Taking turns at work that needs much memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from infra.errors import BusyError


class BoundedQueue:
    """Load whatever is large only once inside `turn`, so that those who wait hold nothing."""

    def __init__(self, work: str, at_once: int, max_waiting: int) -> None:
        self._work = work
        self._slots = asyncio.Semaphore(at_once)
        self._room = at_once + max_waiting

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._room:
            raise BusyError(f"Too many {self._work} are waiting; try again shortly")
        self._room -= 1
        try:
            async with self._slots:
                yield
        finally:
            self._room += 1
