"""Keeping the keyword index in step with Postgres, off the event loop."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import structlog

from core.library.library import PAGE_JSON
from core.library.pages import Page
from core.library.shelf import Edition
from core.search.index import KeywordIndex
from infra.database.postgres import Database

log = structlog.get_logger()

# After a write has failed, as on a full disk, searches make do with what is indexed.
REST_SECONDS = 10


class Indexer:
    def __init__(self, folder: Path, database: Database) -> None:
        self._folder = folder
        self._database = database
        self._index: KeywordIndex | None = None
        self._writing = asyncio.Lock()
        self._is_closed = False
        self._resting_until = 0.0
        self._arriving: set[int] = set()

    async def index(self) -> KeywordIndex:
        if self._index is None:
            opened = await asyncio.to_thread(KeywordIndex, self._folder)
            self._index = self._index or opened
        return self._index

    async def include(self, editions: Sequence[Edition]) -> dict[int, Edition]:
        """Index whichever are not yet. Returns those still in the library, by index key."""
        index = await self.index()
        by_reading = {edition.reading_id: edition for edition in reversed(editions)}
        rows = await self._database.rows(
            "SELECT id, index_key FROM readings WHERE id = ANY(%s) ORDER BY id", [list(by_reading)]
        )
        by_key = {row["index_key"]: by_reading[row["id"]] for row in rows}
        await asyncio.to_thread(index.refresh)
        for key, edition in by_key.items():
            if key not in index.files and time.monotonic() >= self._resting_until:
                try:
                    await self._add(index, key, edition)
                except InterruptedError:
                    raise
                except (OSError, ValueError) as error:  # the second is Tantivy's for the first
                    log.error("The keyword index cannot be written", cause=type(error).__name__)
                    self._resting_until = time.monotonic() + REST_SECONDS
        return by_key

    @contextmanager
    def arriving(self, editions: Sequence[Edition]) -> Iterator[None]:
        new = {edition.id for edition in editions}
        self._arriving |= new
        try:
            yield
        finally:
            self._arriving -= new

    def arrived(self, editions: Sequence[Edition]) -> list[Edition]:
        """A question does not wait for a document that nobody has yet been told is there."""
        return [edition for edition in editions if edition.id not in self._arriving]

    async def prune(self) -> None:
        index = await self.index()
        async with self._writing:
            await asyncio.to_thread(index.refresh)
            indexed = index.files  # before the query, or a reading added just now would be dropped
            rows = await self._database.rows("SELECT index_key FROM newest_readings")
            await asyncio.to_thread(index.remove, indexed - {row["index_key"] for row in rows})

    def close(self) -> None:
        self._is_closed = True

    async def _add(self, index: KeywordIndex, key: int, edition: Edition) -> None:
        async with self._writing:
            if key not in index.files:
                query = "SELECT content FROM pages WHERE reading_id = %s ORDER BY number"
                rows = await self._database.rows(query, [edition.reading_id])
                await asyncio.to_thread(index.add, key, self._parse([r["content"] for r in rows]))
                # Another process may have removed it meanwhile, and pruned before it was in.
                query = "SELECT FROM readings WHERE id = %s"
                if not await self._database.rows(query, [edition.reading_id]):
                    await asyncio.to_thread(index.remove, {key})

    def _parse(self, contents: list[str]) -> Iterator[Page]:
        for content in contents:
            if self._is_closed:  # a thread cannot be cancelled, and would hold up the exit
                raise InterruptedError
            yield PAGE_JSON.validate_json(content)
