"""Reading the library. `ingestion.publishing` is what changes it."""

from collections.abc import Iterable, Sequence

from pydantic import TypeAdapter

from core.pages import Chunk, Page
from core.shelf import DEFAULT_COLLECTION, Edition, Shelf
from infra.errors import NotFoundError
from infra.postgres import Database

PAGE_JSON = TypeAdapter(Page)
_EDITIONS = TypeAdapter(tuple[Edition, ...])

SHELF_QUERY = """
    SELECT e.id, e.document_id, d.collection, e.name AS document, e.number,
           e.number = d.current_edition AS is_current, e.file_id, e.added_at,
           f.sha256, f.title, f.page_count, f.report
    FROM editions e JOIN documents d ON d.id = e.document_id JOIN files f ON f.id = e.file_id
    WHERE d.collection = ANY(%s) ORDER BY d.collection, e.name, e.number
"""


def shelf_of(collections: Sequence[str], rows: object) -> Shelf:
    return Shelf(tuple(collections), _EDITIONS.validate_python(rows))


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def shelf(self, collections: Sequence[str] = (DEFAULT_COLLECTION,)) -> Shelf:
        return shelf_of(collections, await self._database.rows(SHELF_QUERY, [list(collections)]))

    async def collections(self) -> list[str]:
        rows = await self._database.rows("SELECT DISTINCT collection FROM documents ORDER BY 1")
        return [row["collection"] for row in rows]

    async def page(self, edition: Edition, number: int) -> Page:
        edition.check_page(number)
        pages = await self.pages_at([(edition, number)])
        if not pages:
            raise NotFoundError(f"{edition.document} has been removed")
        return pages[edition.file_id, number]

    async def pages_at(self, places: Iterable[tuple[Edition, int]]) -> dict[tuple[int, int], Page]:
        """Several pages in one query, by file id and page number. Missing ones are left out."""
        keys = [(edition.file_id, number) for edition, number in places]
        rows = await self._database.rows(
            """SELECT file_id, number, content FROM pages
               WHERE (file_id, number) IN (SELECT * FROM unnest(%s::bigint[], %s::integer[]))""",
            [[file_id for file_id, _ in keys], [number for _, number in keys]],
        )
        return {
            (row["file_id"], row["number"]): PAGE_JSON.validate_json(row["content"]) for row in rows
        }

    async def pages(self, edition: Edition) -> list[Page]:
        rows = await self._database.rows(
            "SELECT content FROM pages WHERE file_id = %s ORDER BY number", [edition.file_id]
        )
        return [PAGE_JSON.validate_json(row["content"]) for row in rows]

    async def pages_labelled(self, edition: Edition, label: str) -> list[int]:
        """The numbers of the pages on which `label` is printed as the page number."""
        rows = await self._database.rows(
            """SELECT number FROM pages WHERE file_id = %s AND lower(label) = lower(%s)
               ORDER BY number""",
            [edition.file_id, label],
        )
        return [row["number"] for row in rows]

    async def chunks(self, edition: Edition) -> list[Chunk]:
        rows = await self._database.rows(
            "SELECT page, start, text, context FROM chunks WHERE file_id = %s ORDER BY id",
            [edition.file_id],
        )
        return [Chunk(**row) for row in rows]

    async def pdf(self, edition: Edition) -> bytes:
        async with self._database.pool.connection() as connection:
            query = "SELECT content FROM files WHERE id = %s"
            row = await (await connection.execute(query, [edition.file_id], binary=True)).fetchone()
        if row is None:
            raise NotFoundError(f"{edition.document} has been removed")
        return bytes(row["content"])
