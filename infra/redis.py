"""The optional Redis connection."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from infra.errors import UserError
from infra.settings import Settings

TIMEOUT_SECONDS = 3


@asynccontextmanager
async def open_redis(settings: Settings) -> AsyncIterator[Redis | None]:
    if settings.redis_dsn is None:
        yield None
        return
    client = Redis.from_url(
        settings.redis_dsn,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        # One retry replaces a connection that a restart closed; more would only delay answers.
        retry=Retry(NoBackoff(), 1),
    )
    async with client:
        try:
            await client.ping()
        except RedisError as error:
            raise UserError(f"Cannot use Redis (REDIS_URL, REDIS_*): {error}") from error
        yield client


async def is_up(client: Redis) -> bool:
    try:
        return bool(await client.ping())
    except RedisError:
        return False
