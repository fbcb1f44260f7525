"""Waking tasks in any process, through Postgres's LISTEN and NOTIFY.

A notification says only that rows may have changed, and it can be lost. Watchers read the rows
themselves, and look again now and then unprompted.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import structlog
from psycopg import sql

from infra.database.postgres import Database

log = structlog.get_logger()

RECONNECT_SECONDS = 1


class Notifications:
    def __init__(self, database: Database, channel: str) -> None:
        self._database = database
        self._channel = channel
        self._watchers: dict[asyncio.Event, str] = {}

    async def announce(self, topic: str) -> None:
        await self._database.execute("SELECT pg_notify(%s, %s)", [self._channel, topic])

    @contextmanager
    def watch(self, topic: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever `topic` is announced. The watcher clears it."""
        event = asyncio.Event()
        self._watchers[event] = topic
        try:
            yield event
        finally:
            del self._watchers[event]

    async def listen(self) -> None:
        """Wake watchers until cancelled, connecting again after an outage."""
        listen = sql.SQL("LISTEN {}").format(sql.Identifier(self._channel))
        while True:
            try:
                async with await self._database.connect() as connection:
                    await connection.execute(listen)
                    self._wake(None)  # for whatever was announced while nobody listened
                    async for notification in connection.notifies():
                        self._wake(notification.payload)
            except psycopg.Error as error:
                log.debug("Not listening to Postgres", cause=type(error).__name__)
                # This connection notices a restart first. Spare requests the pool's dead ones.
                await self._database.pool.check()
                await asyncio.sleep(RECONNECT_SECONDS)

    def _wake(self, topic: str | None) -> None:
        for event, watched in self._watchers.items():
            if topic in (None, watched):
                event.set()
