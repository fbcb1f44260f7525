"""Doing in one go what many callers ask for at about the same time."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# A burst comes in waves: it is over once nothing has arrived for this long.
LULL_SECONDS = 0.05


class Batches(Generic[Item, Result]):
    """A lone item goes at once; those that arrive meanwhile go together next, in order."""

    def __init__(self, work: Callable[[list[Item]], Awaitable[list[Result]]]) -> None:
        self._work = work
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None
        self._busy_until = 0.0

    async def submit(self, item: Item) -> Result:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain())
        return await asyncio.shield(result)

    async def idle(self, seconds: float) -> None:
        """Wait, for at most `seconds`, until a burst is over."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while time.monotonic() < self._busy_until:
                    await asyncio.sleep(LULL_SECONDS / 2)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            self._busy_until = math.inf
            try:
                results = await self._work([item for item, _ in batch])
            except Exception as error:
                for _, future in batch:
                    future.set_exception(error)
            else:
                for (_, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
            self._busy_until = time.monotonic() + (LULL_SECONDS if len(batch) > 2 else 0)
