"""Where the agent keeps each thread's messages: Postgres, or Redis when it is configured."""

import asyncio
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from redis.asyncio import Redis
from redis.exceptions import ResponseError

from infra.database.postgres import Database
from infra.errors import UserError
from infra.settings import Settings

Checkpoints = BaseCheckpointSaver[Any]


async def open_checkpoints(
    settings: Settings, database: Database, redis: Redis | None
) -> Checkpoints:
    if redis is not None and settings.checkpoints_in_redis:
        return await _in_redis(redis, settings.retention_days)
    return await _in_postgres(database)


async def _in_postgres(database: Database) -> Checkpoints:
    async with await database.connect() as connection:
        # The saver builds indexes CONCURRENTLY, which would deadlock with a replica that blocks
        # on this lock, so the others poll for it.
        query = "SELECT WHERE pg_try_advisory_lock(hashtextextended('checkpoints', 0))"
        while not (await connection.execute(query)).rowcount:
            await asyncio.sleep(0.1)
        await AsyncPostgresSaver(connection).setup()
    return AsyncPostgresSaver(database.pool)


async def _in_redis(redis: Redis, retention_days: int) -> Checkpoints:
    from langgraph.checkpoint.redis.ashallow import AsyncShallowRedisSaver

    await check_redis_modules(redis)
    expiry = {"default_ttl": retention_days * 24 * 60, "refresh_on_read": True}
    saver = AsyncShallowRedisSaver(redis_client=redis, ttl=expiry)
    await saver.asetup()
    return saver


async def check_redis_modules(redis: Redis) -> None:
    # Hosted servers often forbid MODULE LIST, so ask for the commands themselves.
    for command in (("JSON.GET", "mydata-bot:probe"), ("FT._LIST",)):
        try:
            await redis.execute_command(*command)
        except ResponseError:
            raise UserError(
                "This Redis lacks the JSON and Search modules that checkpoints need: "
                "use Redis 8, or set CHECKPOINTS=postgres"
            ) from None
