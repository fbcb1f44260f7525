"""Rate limits, shared between replicas through Redis when there is one."""

import asyncio
import random
import time
from dataclasses import dataclass

from limits import RateLimitItemPerSecond
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import MovingWindowRateLimiter
from redis.asyncio import Redis
from redis.exceptions import RedisError


@dataclass(frozen=True)
class Rate:
    count: int
    seconds: int


class RateLimits:
    def __init__(self, redis: Redis | None = None) -> None:
        self._local = MovingWindowRateLimiter(MemoryStorage())
        self._shared = self._local
        if redis is not None:
            storage = RedisStorage(
                "async+redis://",
                implementation="redispy",
                key_prefix="mydata-bot:limits",
                connection_pool=redis.connection_pool,  # type: ignore[arg-type]
            )
            self._shared = MovingWindowRateLimiter(storage)

    async def take(self, key: str, rate: Rate) -> float:
        """Use one of `key`'s calls and return 0, or return the seconds until one is free."""
        try:
            return await _take(self._shared, key, rate)
        except RedisError:
            # While Redis is away each replica keeps to the limit by itself.
            return await _take(self._local, key, rate)

    async def wait(self, key: str, rate: Rate) -> None:
        """Use one of `key`'s calls, as soon as one is free."""
        while delay := await self.take(key, rate):
            await asyncio.sleep(delay + random.uniform(0, 0.05))


async def _take(limiter: MovingWindowRateLimiter, key: str, rate: Rate) -> float:
    limit = RateLimitItemPerSecond(rate.count, rate.seconds)
    if await limiter.hit(limit, key):
        return 0
    window = await limiter.get_window_stats(limit, key)
    return max(window.reset_time - time.time(), 0.01)
