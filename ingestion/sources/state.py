"""What each source held when it was last passed over, and how that pass went."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from infra.database.postgres import Database, storable, storable_json
from infra.errors import NotFoundError
from ingestion.sources.source import Source

LISTED_REFUSALS = 200


@dataclass(frozen=True)
class SeenFile:
    path: str
    fingerprint: str = ""
    sha256: str = ""
    document_ids: Sequence[int] = ()
    refusal: str | None = None


@dataclass(frozen=True)
class SourceStatus:
    source: str
    collection: str
    passed_at: datetime | None
    counts: dict[str, int]
    """How many files the last pass added, replaced, moved, removed, refused and so on."""
    error: str | None
    """Why the last pass failed as a whole."""
    refusals: list[dict[str, str]]
    """The `file` and `reason` of each file that is not in the library as it stands."""


class SourceState:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def id_of(self, source: Source, collection: str) -> int:
        [row] = await self._database.rows(
            """INSERT INTO sources (key, name, collection) VALUES (%s, %s, %s)
               ON CONFLICT (key, collection) DO UPDATE SET name = excluded.name RETURNING id""",
            [_key(source), storable(source.name), collection],
        )
        return int(row["id"])

    async def fingerprints(self, source_id: int) -> dict[str, str]:
        # As one value, which for ten thousand files is many times quicker than as rows.
        [row] = await self._database.rows(
            """SELECT json_object_agg(path, fingerprint) AS found
               FROM source_files WHERE source_id = %s""",
            [source_id],
        )
        return dict(row["found"] or {})

    async def files(self, source_id: int, paths: Sequence[str]) -> dict[str, SeenFile]:
        rows = await self._database.rows(
            """SELECT path, fingerprint, sha256, document_ids, refusal FROM source_files
               WHERE source_id = %s AND path = ANY(%s)""",
            [source_id, list(paths)],
        )
        return {row["path"]: SeenFile(**row) for row in rows}

    async def other_owner(self, source_id: int, collection: str, name: str) -> str | None:
        """The other source, if there is one, that keeps the collection's document of this name."""
        row = await self._database.row(
            """SELECT s.name FROM sources s JOIN source_files f ON f.source_id = s.id
               WHERE s.id <> %s AND s.collection = %s AND f.path = %s
                 AND EXISTS (SELECT FROM documents WHERE id = ANY(f.document_ids))""",
            [source_id, collection, name],
        )
        return row["name"] if row else None

    async def kept_by_others(self, source_id: int, path: str) -> set[int]:
        """The ids of this file's documents that some other file has too."""
        rows = await self._database.rows(
            """SELECT unnest(other.document_ids) AS id FROM source_files own
               JOIN source_files other ON other.document_ids && own.document_ids
               WHERE (own.source_id, own.path) = (%s, %s)
                 AND (other.source_id, other.path) <> (own.source_id, own.path)""",
            [source_id, path],
        )
        return {row["id"] for row in rows}

    async def drop(self, source: Source, collection: str) -> list[int]:
        """Delete the source's record, and return the ids of the documents that it kept."""
        row = await self._database.row(
            """DELETE FROM sources WHERE key = %s AND collection = %s RETURNING ARRAY(
                   SELECT unnest(document_ids) FROM source_files WHERE source_id = id) AS ids""",
            [_key(source), collection],
        )
        if row is None:
            raise NotFoundError(f"{source.name} has not been synced into {collection}")
        return list(row["ids"])

    async def remember(self, source_id: int, file: SeenFile) -> None:
        await self._database.execute(
            """INSERT INTO source_files VALUES (%s, %s, %s, %s, %s, %s)
               ON CONFLICT (source_id, path) DO UPDATE
               SET fingerprint = excluded.fingerprint, sha256 = excluded.sha256,
                   document_ids = excluded.document_ids, refusal = excluded.refusal""",
            [source_id, *storable(list(vars(file).values()))],
        )

    async def forget(self, source_id: int, path: str) -> None:
        query = "DELETE FROM source_files WHERE source_id = %s AND path = %s"
        await self._database.execute(query, [source_id, path])

    async def finish_pass(self, source_id: int, counts: dict[str, int], error: str | None) -> None:
        await self._database.execute(
            "UPDATE sources SET passed_at = now(), counts = %s, error = %s WHERE id = %s",
            [storable_json(counts), storable(error), source_id],
        )

    async def statuses(self, collections: Sequence[str] | None = None) -> list[SourceStatus]:
        rows = await self._database.rows(
            """SELECT name AS source, collection, passed_at, counts, error, ARRAY(
                   SELECT jsonb_build_object('file', path, 'reason', refusal) FROM source_files
                   WHERE source_id = id AND refusal IS NOT NULL ORDER BY path LIMIT %s) AS refusals
               FROM sources WHERE coalesce(collection = ANY(%s::text[]), true) ORDER BY id""",
            [LISTED_REFUSALS, collections and list(collections)],
        )
        return [SourceStatus(**row) for row in rows]


def _key(source: Source) -> str:
    return hashlib.sha256(source.address.encode(errors="replace")).hexdigest()
