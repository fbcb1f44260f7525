"""One embedding model's vectors in Postgres. Slow to import, so imported on first use.

Vectors are keyed by their text's hash; a view joins them to the chunks that have that text.
A table holds vectors of one length. When a server sends another length under the same model name,
those vectors get a table of their own, so that one odd reply never costs the stored ones.
"""

import hashlib
from collections.abc import Collection, Sequence
from uuid import UUID

import numpy as np
from langchain_core.embeddings import Embeddings
from langchain_postgres import PGEngine, PGVectorStore
from langchain_postgres.v2.indexes import HNSWQueryOptions
from numpy.typing import NDArray
from pgvector.utils import HalfVector
from psycopg import AsyncConnection
from sqlalchemy.ext.asyncio import create_async_engine

from core.search.neighbours import Neighbour
from core.search.openings import opening_of
from infra.database.postgres import CONNECT_SECONDS, Database, lock

# pgvector indexes no wider vectors; wider ones are scanned.
MAX_INDEXED_DIMENSIONS = 4000
MIN_SAMPLED_LENGTH = 100


class _FilledResults(HNSWQueryOptions):
    def to_parameter(self) -> list[str]:
        # Otherwise a filter on documents leaves only some of the rows asked for.
        return [*super().to_parameter(), "hnsw.iterative_scan = strict_order"]


class _AlreadyEmbedded(Embeddings):
    """The store wants an embedder, but is only ever asked by vector."""

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        raise NotImplementedError

    def embed_query(self, text: str) -> list[float]:
        raise NotImplementedError


class VectorTable:
    def __init__(self, database: Database, model: str) -> None:
        self._database = database
        self._model = model
        self._engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=lambda: AsyncConnection.connect(
                database.dsn, connect_timeout=CONNECT_SECONDS
            ),
            pool_pre_ping=True,
        )
        self._stores: dict[str, PGVectorStore] = {}

    async def name(self, dimensions: int | None = None) -> str:
        """The table for vectors of this length. Without one, the model's first table."""
        first = _table_name(self._model)
        if dimensions is None or await self._dimensions_of(first) in (None, dimensions):
            return first
        return _table_name(f"{self._model} {dimensions}")

    async def filled(
        self, file_ids: set[int], dimensions: int | None = None, *, openings: bool = False
    ) -> set[int]:
        """Those of the readings that have a vector for every chunk, or for every page's first."""
        if not file_ids:
            return set()
        query = f"""SELECT id FROM readings r WHERE id = ANY(%s) AND NOT EXISTS (
                        SELECT FROM chunks c
                        WHERE reading_id = r.id AND {await self._lacks(dimensions, openings)})"""
        return {row["id"] for row in await self._database.rows(query, [list(file_ids)])}

    async def lacking(
        self, file_id: int, dimensions: int | None = None, *, openings: bool = False
    ) -> list[tuple[UUID, str]]:
        """The texts of a reading that have no vector yet, each once and after its hash."""
        query = f"""SELECT DISTINCT ON (text_hash) text_hash, context, text FROM chunks c
                    WHERE reading_id = %s AND {await self._lacks(dimensions, openings)}
                    ORDER BY text_hash"""
        rows = await self._database.rows(query, [file_id])
        if openings:
            return [(row["text_hash"], opening_of(row["context"], row["text"])) for row in rows]
        return [(row["text_hash"], f"{row['context']}\n{row['text']}".strip()) for row in rows]

    async def add(self, hashes: Sequence[UUID], vectors: Sequence[Sequence[float]]) -> None:
        """But for those whose document was removed while they were being made."""
        await self.make_room(len(vectors[0]))
        await self._database.execute(
            f"""INSERT INTO {await self.name(len(vectors[0]))}
                SELECT * FROM unnest(%s::uuid[], %s::text[]::halfvec[]) AS made (hash, embedding)
                WHERE EXISTS (SELECT FROM chunks WHERE text_hash = hash FOR KEY SHARE)
                ON CONFLICT DO NOTHING""",
            [list(hashes), [HalfVector(_unit(vector)).to_text() for vector in vectors]],
        )

    async def nearest(
        self, vector: Sequence[float], file_ids: Collection[int], count: int
    ) -> list[Neighbour]:
        store = await self._store(await self.name(len(vector)))
        found = await store.asimilarity_search_with_score_by_vector(
            _unit(vector), count, filter={"file_id": {"$in": list(file_ids)}}
        )
        return [
            Neighbour(
                **chunk.metadata,
                end=chunk.metadata["start"] + len(chunk.page_content),
                similarity=1 - distance,
            )
            for chunk, distance in found
        ]

    async def sample(
        self, file_ids: Collection[int], count: int, dimensions: int | None
    ) -> tuple[list[str], NDArray[np.float32]]:
        """Texts of some length from all over these readings, and their vectors."""
        name = await self.name(dimensions)
        if await self._dimensions_of(name) is None:
            return [], np.empty(0, np.float32)
        rows = await self._database.rows(
            f"""SELECT DISTINCT ON (text_hash) text, embedding::real[]
                FROM chunks JOIN {name} USING (text_hash)
                WHERE reading_id = ANY(%s) AND length(text) > %s ORDER BY text_hash LIMIT %s""",
            [list(file_ids), MIN_SAMPLED_LENGTH, count],
        )
        return [row["text"] for row in rows], np.array([r["embedding"] for r in rows], np.float32)

    async def close(self) -> None:
        await self._engine.dispose()

    async def make_room(self, dimensions: int) -> bool:
        """True if there was no table for vectors of this length."""
        if await self._dimensions_of(await self.name(dimensions)) == dimensions:
            return False
        async with self._database.transaction() as connection:
            await lock(connection, _table_name(self._model))
            name = await self.name(dimensions)
            if await self._dimensions_of(name):  # another process has just made it
                return True
            await connection.execute(
                f"""CREATE TABLE {name} (
                        text_hash uuid PRIMARY KEY, embedding halfvec({dimensions}) NOT NULL);
                    CREATE VIEW chunk_{name} AS
                        SELECT id, reading_id AS file_id, page, start, text, embedding
                        FROM chunks JOIN {name} USING (text_hash)"""
            )
            if dimensions <= MAX_INDEXED_DIMENSIONS:
                await connection.execute(
                    f"CREATE INDEX ON {name} USING hnsw (embedding halfvec_cosine_ops)"
                )
        return True

    async def _store(self, name: str) -> PGVectorStore:
        if name not in self._stores:
            schema = await self._database.rows("SELECT current_schema")
            self._stores[name] = await PGVectorStore.create(
                PGEngine.from_engine(self._engine),
                _AlreadyEmbedded(),
                f"chunk_{name}",
                schema_name=schema[0]["current_schema"],
                id_column="id",
                content_column="text",
                metadata_columns=["file_id", "page", "start"],
                index_query_options=_FilledResults(ef_search=100),
            )
        return self._stores[name]

    async def _dimensions_of(self, name: str) -> int | None:
        """None if there is no such table."""
        query = """SELECT atttypmod FROM pg_attribute
                   WHERE attrelid = to_regclass(%s) AND attname = 'embedding'"""
        row = await self._database.row(query, [name])
        return int(row["atttypmod"]) if row else None

    async def _lacks(self, dimensions: int | None, openings: bool) -> str:
        """SQL for "chunk `c` is to have a vector, and has none"."""
        name = await self.name(dimensions)
        is_wanted = "c.start = 0" if openings else "true"
        if await self._dimensions_of(name) is None:
            return is_wanted
        return f"{is_wanted} AND NOT EXISTS (SELECT FROM {name} WHERE text_hash = c.text_hash)"


def _table_name(model: str) -> str:
    return f"vectors_{hashlib.sha256(model.encode()).hexdigest()[:16]}"


def _unit(vector: Sequence[float]) -> list[float]:
    """Scaled to length one, which half precision can always hold."""
    array = np.asarray(vector, dtype=np.float64)
    return list((array / (np.linalg.norm(array) or 1)).tolist())
