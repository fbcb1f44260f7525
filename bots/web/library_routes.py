"""Searching and reading the library."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal, get_args

from aiohttp import web
from pydantic import Field

from bots.app.searching import search_results
from bots.shapes import ChangesJson, DocumentsJson, ResultsJson, Shape
from bots.web.calls import (
    Call,
    InCollection,
    Localised,
    Number,
    OneEdition,
    Question,
    Scope,
    SessionId,
    editions_in,
)
from bots.web.responses import download_response
from core.access.rights import Role
from core.answers.answer import Mode, Passage
from core.library.pages import Box
from core.library.places import place_of
from core.library.shelf import Edition
from core.records import admin_log
from core.records.messages import MAX_QUESTION_CHARACTERS
from infra.errors import NotFoundError
from ingestion.formats.files import SUFFIXES

MAX_RESULTS = 50
# A client that stops reading must not keep its place in the queue.
DOWNLOAD_SECONDS = 300
_SPAN = r"[0-9]{1,9}-[0-9]{1,9}"


class SearchQuery(Scope):
    q: Question
    top: Annotated[int, Field(ge=1, le=MAX_RESULTS)] | None = None
    """By default, RETRIEVER_TOP_N."""


class EditionQuery(OneEdition):
    edition_id: int | None = None
    """Set in an answer's image addresses. It outranks `edition`, and is never reused."""
    session_id: SessionId | None = None
    """Names that conversation's own files, instead of a collection."""


class PageQuery(EditionQuery):
    """What `shapes.image_url` writes."""

    page: Annotated[int, Field(json_schema_extra={"minimum": 1})]
    reading: Number | None = None
    """Set in an answer's image addresses, as the reading that `highlight` points into."""
    highlight: Annotated[str, Field(pattern=rf"^{_SPAN}(,{_SPAN})*$")] | None = None
    """Stretches of the page's text, counted in code points, such as `0-40,95-120`."""

    @property
    def spans(self) -> list[tuple[int, int]]:
        pairs = [span.split("-") for span in self.highlight.split(",")] if self.highlight else []
        return [(int(start), int(end)) for start, end in pairs]


class PageTextQuery(PageQuery, Localised):
    pass


class AccessJson(Shape):
    admin: bool
    roles: list[Role]
    """Those that they have in any collection."""
    personal: bool
    """The token is one person's, whose conversations the server lists."""
    granted: list[str]
    """What a question that names no collection is answered from."""
    collections: list[str]
    mode: Mode
    max_pdf_mb: int
    max_attachment_mb: int
    name: str | None
    """What the audit log calls them."""
    max_question_characters: int
    suffixes: list[str]
    """The formats that are read."""
    revision: str
    """Changes whenever the library does."""


class PageJson(Shape):
    document: str
    collection: str | None
    edition: int
    place: str
    """The page as the users of its format would name it."""
    current: bool
    page: int
    pages: int
    label: str | None
    """The number printed on the page."""
    text: str
    """Without running headers, and a table row to a line."""
    ocr: bool
    role: Literal["content", "contents", "history"]
    highlights: list[Box]
    """Where `highlight` is printed, as left, top, right and bottom from 0 to 1."""


async def access(call: Call) -> AccessJson:
    """What this token may do, and the settings that a client needs."""
    bot = call.bot
    return AccessJson(
        admin=call.admin,
        roles=[role for role in get_args(Role) if call.rights.has(role)],
        personal=bool(call.rights.person),
        granted=list(call.rights.collections),
        collections=list((await call.audience()).collections),
        mode="model" if bot.answerer.has_model else "quote",
        max_pdf_mb=bot.settings.max_pdf_mb,
        max_attachment_mb=bot.attachments.max_mb,
        name=call.name or None,
        max_question_characters=MAX_QUESTION_CHARACTERS,
        suffixes=sorted(SUFFIXES),
        revision=await admin_log.revision(bot.database),
    )


async def search(call: Call, query: SearchQuery) -> ResultsJson:
    """The best passages, one for each page, after any provision that is named by its number."""
    shelf = await call.shelf(query)
    editions = editions_in(shelf, query)
    with call.bot.metrics.seconds.labels("search").time():
        return await search_results(call.bot, query.q, shelf, editions, query.top)


async def list_documents(call: Call, query: InCollection) -> DocumentsJson:
    """The documents of a collection."""
    return DocumentsJson.of(await call.shelf(query))


async def page_image(call: Call, query: PageQuery) -> web.Response:
    """A page as a picture, with any highlights drawn on it."""
    png = await call.bot.images.png(await _as_cited(call, query), query.page, query.spans)
    return web.Response(body=png, content_type="image/png")


async def page_text(call: Call, query: PageTextQuery) -> PageJson:
    """What was read from a page."""
    edition = await _as_cited(call, query)
    page = await call.bot.library.page(edition, query.page)
    start, end = (min(offset, len(page.text)) for offset in next(iter(query.spans), (0, 0)))
    return PageJson(
        document=edition.document,
        collection=None if edition.is_attachment else edition.collection,
        edition=edition.number,
        place=place_of(query.say, Passage(edition, page, start, end)),
        current=edition.is_current,
        page=page.number,
        pages=edition.page_count,
        label=page.label,
        text=page.text,
        ocr=page.ocr,
        role=page.role,
        highlights=sorted({box for span in query.spans for box in page.boxes(*span)}),
    )


async def original(call: Call, query: EditionQuery) -> web.Response:
    """The file, byte for byte as it was added."""
    edition = await _edition(call, query)
    async with call.queues.downloads.turn():
        content = await call.bot.library.original(edition)
        response = download_response(edition.document, content, edition.media_type)
        # Sent from here, so that only the files whose turn it is are in memory.
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(DOWNLOAD_SECONDS):
                await response.prepare(call.request)
                await response.write_eof()
        response.body = None
    return response


async def changes(call: Call, query: OneEdition) -> ChangesJson:
    """What changed since the edition before. A first edition gives 404."""
    shelf = await call.shelf(query)
    new = shelf.to_compare(query.document, query.edition)
    old = shelf.before(new)
    return ChangesJson.between(old, new, await call.bot.comparer.changes(old, new))


async def _edition(call: Call, query: EditionQuery) -> Edition:
    if query.session_id:
        shelf = await call.bot.audiences.own_files(await call.origin(query.session_id))
    else:
        shelf = await call.shelf(query)
    if query.edition_id is None:
        return shelf.find(query.document, query.edition)
    # By its id alone, since the name in an old citation may have changed.
    if (edition := shelf.by_id(query.edition_id)) is None:
        raise NotFoundError(f"That edition of {query.document} has been moved or removed")
    return edition


async def _as_cited(call: Call, query: PageQuery) -> Edition:
    edition = await _edition(call, query)
    if query.edition_id is not None and (query.reading or query.highlight):
        return await call.bot.library.as_cited(edition, query.reading)
    return edition
