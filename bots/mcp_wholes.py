"""The MCP server's tools for whole things: outlines, sections, tables, occurrences and changes."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field

from bots.mcp_server import (
    DocumentName,
    EditionNumber,
    Excerpt,
    Query,
    Source,
    place_fields,
    source_fields,
    told_to_client,
)
from core.answers.answer import Passage
from core.changes.change import Wording
from core.changes.comparison import Comparer
from core.library.library import Library
from core.library.page_requests import find_range
from core.library.shelf import Edition, Shelf
from core.whole.changes import changes_about
from core.whole.occurrences import unread_pages
from core.whole.paging import part_of, part_of_passages
from core.whole.sections import the_one
from core.whole.wholes import Wholes

PartNumber = Annotated[int, Field(ge=1, description="A long result comes in parts, from 1.")]
Item = TypeVar("Item", bound=BaseModel)


class Paged(BaseModel, Generic[Item]):
    items: list[Item]
    total: int = Field(description="How many items all the parts have.")
    part: int
    parts: int = Field(description="If above `part`, there is more: ask for the next part.")


class Heading(BaseModel):
    title: str
    level: int
    first_page: int
    last_page: int


class TableRow(BaseModel):
    table: int = Field(description="Rows of one table have the same number.")
    title: str
    header: list[str]
    cells: list[str]
    pages: list[int]
    may_go_on: bool = Field(description="The page after the table's last may hold more of it.")
    may_begin_earlier: bool = Field(description="So may the page before its first.")


class Occurrence(Source):
    headings: list[str]
    role: str = Field(description="A `contents` or `history` page is not the rule itself.")
    pages: list[int]
    count: int


class Occurrences(Paged[Occurrence]):
    count: int = Field(description="How often the term occurs, in all the parts.")
    unread_pages: int = Field(description="Unless it is 0, the list may be partial.")


class Side(BaseModel):
    edition: int
    page: int
    text: str


class Difference(BaseModel):
    section: str
    old: Side | None
    new: Side | None
    important: bool = Field(description="It changes figures or duties.")


class WholeTools:
    def __init__(
        self, library: Library, wholes: Wholes, comparer: Comparer, collection: str
    ) -> None:
        self._library = library
        self._wholes = wholes
        self._comparer = comparer
        self._collection = collection

    def all(self) -> list[Callable[..., Any]]:
        reading = (self.read_outline, self.read_section, self.read_tables, self.read_page_range)
        return [*reading, self.find_occurrences, self.read_changes]

    async def read_outline(
        self, document: DocumentName, edition: EditionNumber = None, part: PartNumber = 1
    ) -> Paged[Heading]:
        """List a document's headings, with the pages of each section."""
        with told_to_client():
            source = (await self._shelf()).find(document, edition)
            headings = [
                Heading(
                    title=section.title,
                    level=len(section.headings),
                    first_page=section.first_page,
                    last_page=section.last_page,
                )
                for section in await self._wholes.outline([source])
            ]
            return Paged(**_paged(headings, part))

    async def read_section(
        self,
        section: Query,
        document: DocumentName | None = None,
        page: int | None = None,
        edition: EditionNumber = None,
        part: PartNumber = 1,
    ) -> Paged[Excerpt]:
        """Read a whole section, by its number, code or title. `page` tells namesakes apart."""
        with told_to_client():
            editions = (await self._shelf()).select(document, edition)
            found = the_one(section, await self._wholes.sections(editions, section, page))
            return _excerpts(await self._wholes.read(found), part)

    async def read_tables(
        self,
        document: DocumentName,
        name: str = "",
        page: int | None = None,
        edition: EditionNumber = None,
        part: PartNumber = 1,
    ) -> Paged[TableRow]:
        """Read tables joined across pages: those on `page`, or of the section or caption `name`."""
        with told_to_client():
            source = (await self._shelf()).find(document, edition)
            rows = [
                TableRow(
                    table=number,
                    title=table.title,
                    header=list(table.header),
                    cells=list(row.cells),
                    pages=row.pages,
                    may_go_on=table.may_go_on,
                    may_begin_earlier=table.may_begin_earlier,
                )
                for number, table in enumerate(await self._wholes.tables(source, name, page), 1)
                for row in table.rows
            ]
            return Paged(**_paged(rows, part))

    async def read_page_range(
        self,
        document: DocumentName,
        first: int,
        last: int,
        printed: bool = False,
        edition: EditionNumber = None,
        part: PartNumber = 1,
    ) -> Paged[Excerpt]:
        """Read the pages from `first` to `last`. Set `printed` for the numbers printed on them."""
        with told_to_client():
            source = (await self._shelf()).find(document, edition)
            numbers = await find_range(self._library, source, first, last, printed=printed)
            return _excerpts(await self._wholes.read_pages(source, numbers), part)

    async def find_occurrences(
        self,
        term: Query,
        document: DocumentName | None = None,
        edition: EditionNumber = None,
        part: PartNumber = 1,
    ) -> Occurrences:
        """List every section in which a word, phrase or identifier occurs, with a count."""
        with told_to_client():
            editions = (await self._shelf()).select(document, edition)
            places = [
                Occurrence(
                    **source_fields(place.edition),
                    headings=list(place.headings),
                    role=place.role,
                    pages=list(place.pages),
                    count=place.count,
                )
                for place in await self._wholes.occurrences(editions, term)
            ]
            count, unread = sum(place.count for place in places), unread_pages(editions)
            return Occurrences(**_paged(places, part), count=count, unread_pages=unread)

    async def read_changes(
        self,
        document: DocumentName,
        about: str = "",
        edition: EditionNumber = None,
        since: int | None = None,
        part: PartNumber = 1,
    ) -> Paged[Difference]:
        """List what changed since the edition before, or `since`. `about` narrows it by words."""
        with told_to_client():
            shelf = await self._shelf()
            new = shelf.find(document, edition)
            old = shelf.find(document, since) if since else shelf.before(new)
            differences = [
                Difference(
                    section=change.section,
                    old=_side(old, change.old),
                    new=_side(new, change.new),
                    important=change.important,
                )
                for change in await changes_about(self._comparer, old, new, [about])
            ]
            return Paged(**_paged(differences, part))

    async def _shelf(self) -> Shelf:
        return await self._library.shelf([self._collection])


def _paged(items: list[Item], number: int) -> dict[str, Any]:
    part = part_of(items, number, lambda item: len(item.model_dump_json()))
    return {"items": part.items, "total": part.total, "part": number, "parts": part.parts}


def _excerpts(passages: list[Passage], number: int) -> Paged[Excerpt]:
    part = part_of_passages(passages, number)
    items = [Excerpt(**place_fields(p.edition, p.page), text=p.text) for p in part.items]
    return Paged(items=items, total=part.total, part=number, parts=part.parts)


def _side(edition: Edition, wording: Wording | None) -> Side | None:
    return Side(edition=edition.number, page=wording.page, text=wording.text) if wording else None
