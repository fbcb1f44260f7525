"""Search by meaning, with a hosted embedding model, the local one, or both."""

import asyncio
import importlib
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import TYPE_CHECKING, Protocol

import structlog

from core.library.shelf import ATTACHMENT_MARK
from core.search.embedder_trial import EmbedderTrial
from core.search.neighbours import Neighbours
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
# Keywords serve English well, and embedding a whole page takes ten times as long as reading it. So
# beyond this many pages, the longer English documents are embedded by the opening of each page.
MAX_LOCAL_ENGLISH_PAGES = 1000
# Openings are paid for from the same budget, at so many for one whole page.
OPENINGS_A_PAGE = 10
# How much of what a page is about its opening tells.
OPENING_SHARE = 0.5
# Files that follow each other more closely than this are one batch.
LULL_SECONDS = 1


class Embedder(Protocol):
    async def embed_batch(self, texts: Sequence[str]) -> list[list[float]]: ...

    async def embed_queries(self, texts: Sequence[str]) -> list[list[float]]: ...


class Vectors:
    """A reading is searched once it has all the vectors that it is to have."""

    weight: float
    """How far the model is trusted."""
    nominations = 0
    """How many of its nearest pages the reranker reads, whatever their score."""

    def __init__(self, database: Database, model: str) -> None:
        self._database = database
        self._model = model
        self._table: VectorTable | None = None
        self._dimensions: int | None = None  # of the model's latest reply
        self._openings_only: set[int] = set()
        self._filled: set[int] = set()
        self._filling = asyncio.Lock()

    async def nearest(self, texts: Sequence[str], file_ids: set[int], count: int) -> Neighbours:
        """`file_ids` are the ids of readings."""
        wanted = await self._wanted(file_ids)
        if not wanted or not self.is_usable:
            return Neighbours(self.weight, is_whole=not wanted)
        table = await self.table()
        # The reply before may have been an odd one, so the first table is worth a question too.
        has_any = await self._filled_of(wanted) or await table.filled(wanted)
        vectors = await self._embed_queries(texts) if has_any else []
        if vectors:
            self._note_length(vectors[0])
        if not vectors or not (filled := await self._filled_of(wanted)):
            return Neighbours(self.weight, is_whole=False)
        chunks = [chunk for v in vectors for chunk in await table.nearest(v, filled, count)]
        seen = {each: OPENING_SHARE if each in self._openings_only else 1 for each in filled}
        return Neighbours(await self._trust(), filled == wanted, seen, chunks, self.nominations)

    async def fill(self) -> None:
        """Embed every chunk that lacks a vector, short readings first. Each batch is kept."""
        async with self._filling:
            while reading_id := await self._next_unfilled():
                await self._fill_one(reading_id)

    async def table(self) -> "VectorTable":
        if self._table is None:
            module = await asyncio.to_thread(importlib.import_module, "core.search.vector_table")
            self._table = self._table or module.VectorTable(self._database, self._model)
        return self._table

    async def close(self) -> None:
        if self._table:
            await self._table.close()

    @property
    def is_usable(self) -> bool:
        raise NotImplementedError

    async def _fill_one(self, reading_id: int) -> None:
        table, embedder = await self.table(), await self._embedder()
        openings = reading_id in self._openings_only
        lacking = await table.lacking(reading_id, self._dimensions, openings=openings)
        log.info("Embedding a document", model=self._model, chunks=len(lacking))
        for start in range(0, len(lacking), BATCH_SIZE):
            hashes, texts = zip(*lacking[start : start + BATCH_SIZE], strict=True)
            vectors = await embedder.embed_batch(texts)
            await table.add(hashes, vectors)
            if self._note_length(vectors[0]):
                return  # another table may lack other texts

    def _note_length(self, vector: Sequence[float]) -> bool:
        """True if it differs from that of the reply before."""
        differs = len(vector) != self._dimensions
        if differs:
            self._dimensions, self._filled = len(vector), set()
        return differs

    async def _filled_of(self, wanted: set[int]) -> set[int]:
        # If the length changes meanwhile, what is learnt here goes with the old set.
        table, filled, dimensions = await self.table(), self._filled, self._dimensions
        unknown = wanted - filled
        filled |= await table.filled(unknown - self._openings_only, dimensions)
        filled |= await table.filled(unknown & self._openings_only, dimensions, openings=True)
        return wanted & filled

    async def _all_wanted(self) -> list[int]:
        """Shortest first."""
        rows = await self._database.rows("SELECT id FROM newest_readings ORDER BY page_count, id")
        wanted = await self._wanted({row["id"] for row in rows})
        return [row["id"] for row in rows if row["id"] in wanted]

    async def _next_unfilled(self) -> int | None:
        wanted = await self._all_wanted()
        filled = await self._filled_of(set(wanted))
        return next((reading_id for reading_id in wanted if reading_id not in filled), None)

    async def _embed_queries(self, texts: Sequence[str]) -> list[list[float]]:
        return await (await self._embedder()).embed_queries(texts)

    async def _trust(self) -> float:
        return self.weight

    async def _wanted(self, reading_ids: set[int]) -> set[int]:
        """Those of the readings that are to have vectors."""
        raise NotImplementedError

    async def _embedder(self) -> Embedder:
        raise NotImplementedError


class HostedVectors(Vectors):
    weight = 0.0  # until its trial has been looked up
    nominations = 3

    def __init__(self, database: Database, settings: Settings, model: str) -> None:
        super().__init__(database, model)
        self._settings = settings
        self._client: Embedder | None = None
        self._resting_until = 0.0

    @property
    def is_usable(self) -> bool:
        return time.monotonic() >= self._resting_until

    async def fill(self) -> None:
        await super().fill()
        trial, embedder = await self._trial(), await self._embedder()
        await trial.run_if_due(await self._all_wanted(), embedder.embed_batch)

    async def _trust(self) -> float:
        return await (await self._trial()).trust()

    async def _trial(self) -> EmbedderTrial:
        return EmbedderTrial(self._database, await self.table(), self._dimensions)

    async def _wanted(self, reading_ids: set[int]) -> set[int]:
        """A file that is only attached to a conversation is never sent, nor missed."""
        rows = await self._database.rows(
            """SELECT DISTINCT r.id FROM newest_readings r
               JOIN editions USING (file_id) JOIN documents d ON d.id = document_id
               WHERE r.id = ANY(%s) AND NOT starts_with(collection, %s)""",
            [list(reading_ids), ATTACHMENT_MARK],
        )
        return {row["id"] for row in rows}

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
    weight = 1.0

    def __init__(self, database: Database, model: LocalEmbedder) -> None:
        super().__init__(database, f"local:{model.name}")
        self._local = model
        self._is_english: dict[int, bool] = {}
        self._files_being_read = 0
        self._resumes_at = 0.0

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._files_being_read += 1
        try:
            yield
        finally:
            self._files_being_read -= 1
            self._resumes_at = time.monotonic() + LULL_SECONDS

    async def _next_unfilled(self) -> int | None:
        while self._files_being_read or time.monotonic() < self._resumes_at:
            await asyncio.sleep(LULL_SECONDS / 4)
        return await super()._next_unfilled()

    @property
    def is_usable(self) -> bool:
        return self._local.is_ready

    async def _embedder(self) -> Embedder:
        return self._local

    async def _wanted(self, reading_ids: set[int]) -> set[int]:
        if not reading_ids <= self._is_english.keys():
            await self._share_out()
        return reading_ids

    async def _share_out(self) -> None:
        """Decide which English readings are embedded whole, and which by their openings."""
        # In English, nearly every character is one byte.
        rows = await self._database.rows(
            """SELECT id, page_count, CASE WHEN id <> ALL(%s::bigint[]) THEN (
                   SELECT sum(octet_length(text)) < 1.1 * sum(length(text))
                   FROM (SELECT text FROM chunks WHERE reading_id = r.id LIMIT 100) sample
               ) END AS is_english FROM newest_readings r ORDER BY page_count, id""",
            [list(self._is_english)],
        )
        self._is_english = {row["id"]: bool(row["is_english"]) for row in rows} | self._is_english
        english = {row["id"]: row["page_count"] for row in rows if self._is_english[row["id"]]}
        excess = sum(english.values()) - MAX_LOCAL_ENGLISH_PAGES
        whole_pages = MAX_LOCAL_ENGLISH_PAGES - excess / OPENINGS_A_PAGE
        so_far = zip(english, accumulate(english.values()), strict=True)
        self._openings_only = {reading_id for reading_id, pages in so_far if pages > whole_pages}


async def prune_vectors(database: Database) -> None:
    """Every model's vectors of texts that are in no reading that questions are answered from."""
    query = """SELECT tablename FROM pg_tables
               WHERE schemaname = current_schema AND tablename ~ '^vectors_[0-9a-f]{16}$'"""
    for row in await database.rows(query):
        await database.execute(
            f"""DELETE FROM {row["tablename"]} v WHERE NOT EXISTS (
                    SELECT FROM chunks JOIN newest_readings r ON r.id = reading_id
                    WHERE text_hash = v.text_hash)"""
        )
