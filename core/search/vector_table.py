"""One embedding model's vectors in Postgres. Slow to import, so imported on first use.

Vectors are keyed by their text's hash; a view joins them to the chunks that have that text.
"""

import hashlib
from collections.abc import Collection, Sequence
from uuid import UUID

import numpy as np
from langchain_core.embeddings import Embeddings
from langchain_postgres import PGEngine, PGVectorStore
from langchain_postgres.v2.indexes import HNSWQueryOptions
from pgvector.utils import HalfVector
from psycopg import AsyncConnection
from sqlalchemy.ext.asyncio import create_async_engine

from core.search.vectors import Neighbour
from infra.database.postgres import CONNECT_SECONDS, Database, lock

# pgvector indexes no wider vectors; wider ones are scanned.
MAX_INDEXED_DIMENSIONS = 4000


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
        self._name = f"vectors_{hashlib.sha256(model.encode()).hexdigest()[:16]}"
        self._view = f"chunk_{self._name}"
        self._engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=lambda: AsyncConnection.connect(
                database.dsn, connect_timeout=CONNECT_SECONDS
            ),
            pool_pre_ping=True,
        )
        self._store: PGVectorStore | None = None

    async def _dimensions(self) -> int | None:
        """None until the first vector is stored."""
        query = """SELECT atttypmod FROM pg_attribute
                   WHERE attrelid = to_regclass(%s) AND attname = 'embedding'"""
        row = await self._database.row(query, [self._name])
        return int(row["atttypmod"]) if row else None

    async def filled(self, file_ids: set[int]) -> set[int]:
        """Those of the files whose every chunk has a vector."""
        if not file_ids:
            return set()
        query = f"""SELECT id FROM readings f WHERE id = ANY(%s) AND NOT EXISTS (
                    SELECT FROM chunks c WHERE reading_id = f.id AND {await self._has_none()})"""
        return {row["id"] for row in await self._database.rows(query, [list(file_ids)])}

    async def lacking(self, file_id: int) -> list[tuple[UUID, str]]:
        """The texts of a file that have no vector yet, each once and after its hash."""
        query = f"""SELECT DISTINCT ON (text_hash) text_hash, context, text FROM chunks c
                    WHERE reading_id = %s AND {await self._has_none()} ORDER BY text_hash"""
        rows = await self._database.rows(query, [file_id])
        return [(row["text_hash"], f"{row['context']}\n{row['text']}".strip()) for row in rows]

    async def add(self, hashes: Sequence[UUID], vectors: Sequence[Sequence[float]]) -> None:
        await self.make_room(len(vectors[0]))
        await self._database.execute(
            f"""INSERT INTO {self._name} SELECT * FROM unnest(%s::uuid[], %s::text[]::halfvec[])
                ON CONFLICT DO NOTHING""",
            [list(hashes), [HalfVector(_unit(vector)).to_text() for vector in vectors]],
        )

    async def nearest(
        self, vector: Sequence[float], file_ids: Collection[int], count: int
    ) -> list[Neighbour]:
        if self._store is None:
            schema = await self._database.rows("SELECT current_schema")
            self._store = await PGVectorStore.create(
                PGEngine.from_engine(self._engine),
                _AlreadyEmbedded(),
                self._view,
                schema_name=schema[0]["current_schema"],
                id_column="id",
                content_column="text",
                metadata_columns=["file_id", "page", "start"],
                index_query_options=_FilledResults(ef_search=100),
            )
        found = await self._store.asimilarity_search_with_score_by_vector(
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

    async def close(self) -> None:
        await self._engine.dispose()

    async def make_room(self, dimensions: int) -> bool:
        """True if the table is new, as it also is when another model has taken the same name."""
        if await self._dimensions() == dimensions:
            return False
        async with self._database.transaction() as connection:
            await lock(connection, self._name)
            if await self._dimensions() == dimensions:
                return True
            await connection.execute(
                f"""DROP TABLE IF EXISTS {self._name} CASCADE;
                    CREATE TABLE {self._name} (
                        text_hash uuid PRIMARY KEY, embedding halfvec({dimensions}) NOT NULL);
                    CREATE VIEW {self._view} AS
                        SELECT id, reading_id AS file_id, page, start, text, embedding
                        FROM chunks JOIN {self._name} USING (text_hash)"""
            )
            if dimensions <= MAX_INDEXED_DIMENSIONS:
                await connection.execute(
                    f"CREATE INDEX ON {self._name} USING hnsw (embedding halfvec_cosine_ops)"
                )
        return True

    async def _has_none(self) -> str:
        """SQL for "chunk `c` has no vector"."""
        if await self._dimensions() is None:
            return "true"
        return f"NOT EXISTS (SELECT FROM {self._name} WHERE text_hash = c.text_hash)"


def _unit(vector: Sequence[float]) -> list[float]:
    """Scaled to length one, which half precision can always hold."""
    array = np.asarray(vector, dtype=np.float64)
    return list((array / (np.linalg.norm(array) or 1)).tolist())
