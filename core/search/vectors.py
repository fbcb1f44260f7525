"""Search by meaning, with a hosted embedding model, the local one, or both."""

import asyncio
import importlib
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import structlog

from infra.database.postgres import Database
from infra.errors import UserError
from infra.models.local_models import LocalEmbedder
from infra.settings import Settings

if TYPE_CHECKING:
    from core.search.vector_table import VectorTable

log = structlog.get_logger()

BATCH_SIZE = 64
# A search waits this long for a hosted vector. After a failure, searches do not ask for a while.
QUERY_SECONDS = 3
REST_SECONDS = 20
# Keywords serve English well, and embedding it takes about a tenth of a second a page.
MAX_LOCAL_ENGLISH_PAGES = 1000


class Embedder(Protocol):
    async def embed_batch(self, texts: Sequence[str]) -> list[list[float]]: ...

    async def embed_queries(self, texts: Sequence[str]) -> list[list[float]]: ...


@dataclass(frozen=True)
class Neighbour:
    """A chunk whose vector is near a phrasing's."""

    file_id: int
    page: int
    start: int
    end: int
    similarity: float


@dataclass(frozen=True)
class Neighbours:
    weight: float
    is_whole: bool
    """False if a file that should have been searched was not."""
    files: Collection[int] = ()
    """The ids of the files that were."""
    chunks: Sequence[Neighbour] = ()
    nominations: int = 0


class Vectors:
    """A file is searched once all its chunks have a vector."""

    weight: float
    """How much nearness counts beside the keyword score."""
    nominations = 0
    """How many of its nearest pages are read whatever their score."""

    def __init__(self, database: Database, model: str) -> None:
        self._database = database
        self._model = model
        self._table: VectorTable | None = None
        self._filled: set[int] = set()
        self._filling = asyncio.Lock()

    async def nearest(self, texts: Sequence[str], file_ids: set[int], count: int) -> Neighbours:
        wanted = await self._wanted(file_ids)
        if not wanted or not self.is_usable:
            return Neighbours(self.weight, is_whole=not wanted)
        table = await self.table()
        self._filled |= await table.filled(wanted - self._filled)
        files = wanted & self._filled
        vectors = await self._embed_queries(texts) if files else []
        if vectors and await table.make_room(len(vectors[0])):
            self._filled.clear()
        if not vectors or not self._filled:
            return Neighbours(self.weight, is_whole=False)
        chunks = [chunk for v in vectors for chunk in await table.nearest(v, files, count)]
        return Neighbours(self.weight, files == wanted, files, chunks, self.nominations)

    async def fill(self) -> None:
        """Embed every chunk that lacks a vector, short files first. Each batch is kept."""
        async with self._filling:
            table = await self.table()
            while file_id := await self._next_unfilled(table):
                embedder, lacking = await self._embedder(), await table.lacking(file_id)
                log.info("Embedding a document", model=self._model, chunks=len(lacking))
                for start in range(0, len(lacking), BATCH_SIZE):
                    hashes, texts = zip(*lacking[start : start + BATCH_SIZE], strict=True)
                    await table.add(hashes, await embedder.embed_batch(texts))

    async def table(self) -> "VectorTable":
        if self._table is None:
            module = await asyncio.to_thread(importlib.import_module, "core.search.vector_table")
            self._table = self._table or module.VectorTable(self._database, self._model)
        return self._table

    async def close(self) -> None:
        if self._table:
            await self._table.close()

    async def _next_unfilled(self, table: "VectorTable") -> int | None:
        rows = await self._database.rows("SELECT id FROM newest_readings ORDER BY page_count, id")
        wanted = await self._wanted({row["id"] for row in rows})
        self._filled |= await table.filled(wanted - self._filled)
        unfilled = wanted - self._filled
        return next((row["id"] for row in rows if row["id"] in unfilled), None)

    async def _wanted(self, file_ids: set[int]) -> set[int]:
        """Those of the files that are to have vectors."""
        return file_ids

    async def _embed_queries(self, texts: Sequence[str]) -> list[list[float]]:
        return await (await self._embedder()).embed_queries(texts)

    @property
    def is_usable(self) -> bool:
        raise NotImplementedError

    async def _embedder(self) -> Embedder:
        raise NotImplementedError


class HostedVectors(Vectors):
    # Any model may be behind the address, and a weak one must do no harm. So it hardly votes, but
    # the reranker reads its nearest pages as well.
    weight = 0.01
    nominations = 3

    def __init__(self, database: Database, settings: Settings, model: str) -> None:
        super().__init__(database, model)
        self._settings = settings
        self._client: Embedder | None = None
        self._resting_until = 0.0

    @property
    def is_usable(self) -> bool:
        return time.monotonic() >= self._resting_until

    async def _embedder(self) -> Embedder:
        def connect() -> Embedder:
            from infra.models.embeddings import HostedEmbedder

            return HostedEmbedder(self._settings, self._model)

        self._client = self._client or await asyncio.to_thread(connect)
        return self._client

    async def _embed_queries(self, texts: Sequence[str]) -> list[list[float]]:
        embedder = await self._embedder()
        try:
            async with asyncio.timeout(QUERY_SECONDS):
                return await embedder.embed_queries(texts)
        except (UserError, TimeoutError) as error:
            log.warning("Searching without hosted vectors", reason=str(error) or "too slow")
            self._resting_until = time.monotonic() + REST_SECONDS
            return []


class LocalVectors(Vectors):
    weight = 0.3

    def __init__(self, database: Database, model: LocalEmbedder) -> None:
        super().__init__(database, f"local:{model.name}")
        self._local = model
        self._known: set[int] = set()
        self._skipped: set[int] = set()

    @property
    def is_usable(self) -> bool:
        return self._local.is_ready

    async def _embedder(self) -> Embedder:
        return self._local

    async def _wanted(self, file_ids: set[int]) -> set[int]:
        if not file_ids <= self._known:
            # In English, nearly every character is one byte.
            rows = await self._database.rows(
                """SELECT id, page_count, (
                       SELECT sum(octet_length(text)) < 1.1 * sum(length(text))
                       FROM (SELECT text FROM chunks WHERE reading_id = r.id LIMIT 100) sample
                   ) AS is_english FROM newest_readings r"""
            )
            english = {row["id"]: row["page_count"] for row in rows if row["is_english"]}
            self._known = {row["id"] for row in rows}
            is_too_much = sum(english.values()) > MAX_LOCAL_ENGLISH_PAGES
            self._skipped = set(english) if is_too_much else set()
        return file_ids - self._skipped


async def prune_vectors(database: Database) -> None:
    """Every model's vectors of texts that no file has any more."""
    query = """SELECT tablename FROM pg_tables
               WHERE schemaname = current_schema AND tablename ~ '^vectors_[0-9a-f]{16}$'"""
    for row in await database.rows(query):
        await database.execute(
            f"""DELETE FROM {row["tablename"]} v
                WHERE NOT EXISTS (SELECT FROM chunks WHERE text_hash = v.text_hash)"""
        )
