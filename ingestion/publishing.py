"""Every change to the library, each in one transaction: whole or not at all."""

import asyncio
from dataclasses import asdict
from typing import Literal

from psycopg.types.json import Jsonb

from core.library import audit
from core.library.library import PAGE_JSON, SHELF_QUERY, shelf_of
from core.library.pages import Reading
from core.library.shelf import Edition, Shelf
from infra.database.postgres import Connection, Database, lock, one
from infra.errors import NotFoundError

Status = Literal["added", "unchanged", "replaced"]


class Publisher:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has_file(self, sha256: str) -> bool:
        query = "SELECT FROM files WHERE sha256 = %s"
        return await self._database.row(query, [sha256]) is not None

    async def was_published(self, collection: str, sha256: str) -> bool:
        query = "SELECT FROM published_files WHERE collection = %s AND sha256 = %s"
        return await self._database.row(query, [collection, sha256]) is not None

    async def publish(
        self,
        name: str,
        sha256: str,
        reading: Reading | None,
        *,
        collection: str,
        replaces: str | None = None,
        actor: str,
        original: bytes | None = None,
    ) -> tuple[Status, Edition]:
        """Make this file the current edition. `reading` may be None if `has_file`.

        `original` is the file as it was given, where that is not the PDF which was read.
        """
        async with self._database.transaction() as connection:
            shelf = await _locked_shelf(connection, collection)
            namesake = shelf.named(name)
            previous = shelf.find(replaces) if replaces else namesake
            same_bytes = next((e for e in shelf.current if e.sha256 == sha256), None)
            if same_bytes and (previous is None or previous == same_bytes):
                return "unchanged", same_bytes
            if (
                namesake
                and namesake.document != name
                and not replaces
                and _had(shelf, namesake, sha256)
            ):
                return "unchanged", namesake  # a superseded file, added again with its folder
            if previous and namesake and namesake != previous:
                # The new file is on the shelf already as a document of its own: join the two.
                await _append_history(connection, shelf, namesake, previous)
            if not (namesake and namesake.sha256 == sha256):
                file_id = await _store_file(connection, sha256, reading, original)
                await _add_edition(connection, collection, previous, name, file_id)
            await connection.execute(
                "INSERT INTO published_files VALUES (%s, %s) ON CONFLICT DO NOTHING",
                [collection, sha256],
            )
            status: Status = "replaced" if previous else "added"
            await audit.record(connection, actor, status, f"{collection}/{name}")
            return status, (await _locked_shelf(connection, collection)).find(name)

    async def add_reading(self, file_id: int, reading: Reading) -> None:
        """From now on every edition of the file is answered from this reading."""
        async with self._database.transaction() as connection:
            await lock(connection, "library")
            await _store_reading(connection, file_id, reading)

    async def roll_back(self, edition: Edition, actor: str) -> None:
        """Make an existing edition the current one."""
        async with self._database.transaction() as connection:
            await _locked_shelf(connection, edition.collection)
            await _set_current(connection, edition.document_id, edition.number)
            subject = f"{edition.collection}/{edition.document}, edition {edition.number}"
            await audit.record(connection, actor, "rolled back", subject)

    async def remove(self, edition: Edition, actor: str) -> None:
        """Delete every edition of the document, and each file that no other document has."""
        async with self._database.transaction() as connection:
            await _locked_shelf(connection, edition.collection)
            await connection.execute("DELETE FROM documents WHERE id = %s", [edition.document_id])
            await connection.execute(
                "DELETE FROM files WHERE id NOT IN (SELECT file_id FROM editions)"
            )
            subject = f"{edition.collection}/{edition.document}"
            await audit.record(connection, actor, "removed", subject)


def _had(shelf: Shelf, edition: Edition, sha256: str) -> bool:
    return any(other.sha256 == sha256 for other in shelf.history(edition))


async def _locked_shelf(connection: Connection, collection: str) -> Shelf:
    # One lock for all collections, because they share files.
    await lock(connection, "library")
    rows = await (await connection.execute(SHELF_QUERY, [[collection]])).fetchall()
    return shelf_of([collection], rows)


async def _store_file(
    connection: Connection, sha256: str, reading: Reading | None, original: bytes | None
) -> int:
    found = await connection.execute("SELECT id FROM files WHERE sha256 = %s", [sha256])
    if row := await found.fetchone():
        return int(row["id"])
    if reading is None:
        raise NotFoundError("The same file was being removed at that moment: add it again")
    file = await one(
        connection,
        "INSERT INTO files (sha256, content, media_type) VALUES (%s, %b, %s) RETURNING id",
        [sha256, original or reading.content, reading.media_type],
    )
    await _store_reading(connection, file["id"], reading)
    return int(file["id"])


async def _store_reading(connection: Connection, file_id: int, reading: Reading) -> None:
    report = Jsonb(asdict(reading.report))
    inserted = await connection.execute(
        """INSERT INTO readings (file_id, version, rendition, title, page_count, report)
           SELECT id, %s, nullif(%b, content), %s, %s, %s FROM files WHERE id = %s RETURNING id""",
        [reading.version, reading.content, reading.title, len(reading.pages), report, file_id],
    )
    if (row := await inserted.fetchone()) is None:
        raise NotFoundError("The document was removed while it was being read")
    cursor = connection.cursor()
    async with cursor.copy("COPY pages (reading_id, number, label, content) FROM STDIN") as copy:
        for page in reading.pages:
            content = PAGE_JSON.dump_json(page, exclude_defaults=True).decode()
            await copy.write_row((row["id"], page.number, page.label, content))
            await asyncio.sleep(0)  # a long document must not hold up acknowledgements
    columns = "reading_id, page, start, text, context"
    async with cursor.copy(f"COPY chunks ({columns}) FROM STDIN") as copy:
        for chunk in reading.chunks:
            await copy.write_row((row["id"], chunk.page, chunk.start, chunk.text, chunk.context))


async def _add_edition(
    connection: Connection, collection: str, previous: Edition | None, name: str, file_id: int
) -> None:
    if previous:
        document_id = previous.document_id
    else:
        query = "INSERT INTO documents (collection, current_edition) VALUES (%s, 1) RETURNING id"
        document_id = (await one(connection, query, [collection]))["id"]
    edition = await one(
        connection,
        """INSERT INTO editions (document_id, number, name, file_id)
           SELECT %(document)s, coalesce(max(number), 0) + 1, %(name)s, %(file)s
           FROM editions WHERE document_id = %(document)s RETURNING number""",
        {"document": document_id, "name": name, "file": file_id},
    )
    await _set_current(connection, document_id, edition["number"])


async def _append_history(
    connection: Connection, shelf: Shelf, newer: Edition, older: Edition
) -> None:
    """Editions keep their ids, so citations of either document still open."""
    shift = shelf.history(older)[-1].number
    await connection.execute(
        "UPDATE editions SET document_id = %s, number = number + %s WHERE document_id = %s",
        [older.document_id, shift, newer.document_id],
    )
    await connection.execute("DELETE FROM documents WHERE id = %s", [newer.document_id])
    await _set_current(connection, older.document_id, newer.number + shift)


async def _set_current(connection: Connection, document_id: int, number: int) -> None:
    query = "UPDATE documents SET current_edition = %s WHERE id = %s"
    await connection.execute(query, [number, document_id])
