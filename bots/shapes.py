"""The JSON that the HTTP API, the command line and the Python API all give.

The docstrings of these models and their fields are published in `/openapi.yaml`.
"""

import re
import secrets
from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote, urlencode

from pydantic import BaseModel, ConfigDict, PlainSerializer, WithJsonSchema

from core.access.people import WEB, Origin
from core.answers.answer import Claim, Mode, Relation
from core.changes.change import Change
from core.library.pages import Report
from core.library.shelf import ATTACHMENT_MARK, Edition, Shelf
from core.records.messages import Citation, Outcome, PageReference, Reply
from core.search.search import Results, Stage
from infra.database.stored_files import FileReference
from infra.errors import UserError
from infra.long_jobs import LongJob
from ingestion.outcomes import force_fields

Json = dict[str, Any]
Moment = Annotated[
    datetime,
    PlainSerializer(lambda moment: moment.isoformat(timespec="seconds")),
    WithJsonSchema({"type": "string", "format": "date-time"}),
]

_SESSION_ID = re.compile(r"[^\x00-\x1f\ud800-\udfff]{1,200}")


def session_origin(session_id: str | None, *, admin: bool = False) -> Origin:
    """An API or command-line session, new if None. The prefix keeps it from any chat's thread."""
    session_id = secrets.token_urlsafe(16) if session_id is None else session_id
    if not _SESSION_ID.fullmatch(session_id):
        raise UserError("session_id must have 1 to 200 characters, and no control character")
    return Origin(WEB, f"{WEB}:{session_id}", WEB, sender=session_id, admin=admin, direct=True)


def image_url(page: PageReference, session_id: str = "") -> str:
    """A conversation's own file is reached by its session, and never by a collection's name."""
    scope = {"session_id": session_id} if _is_attached(page) else {"collection": page.collection}
    # The id keeps the link on its own page even if editions are renumbered by a later merge.
    query = {**scope, "edition": page.edition, "edition_id": page.edition_id}
    if page.reading_id:
        query["reading"] = page.reading_id
    if page.spans:
        query["highlight"] = ",".join(f"{start}-{end}" for start, end in page.spans)
    return f"/api/agent/document/{quote(page.document, safe='')}/{page.page}?{urlencode(query)}"


def _is_attached(page: PageReference) -> bool:
    return page.collection.startswith(ATTACHMENT_MARK)


def file_url(session_id: str, file: FileReference) -> str:
    return f"/api/agent/files/{file.token}?{urlencode({'session_id': session_id})}"


class Shape(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        defer_build=True,  # a command needs only one or two of them
        use_attribute_docstrings=True,
    )

    def to_json(self) -> Json:
        return self.model_dump(mode="json")


class EditionJson(Shape):
    document: str
    collection: str
    edition: int

    @classmethod
    def of(cls, edition: Edition, **fields: Any) -> Self:
        """`fields` are those that a subclass adds."""
        name, collection = edition.document, edition.collection
        return cls(document=name, collection=collection, edition=edition.number, **fields)


class ForceJson(Shape):
    in_force: date | None
    """The edition's day of force. Without one, it applies from when it was added."""
    in_force_source: Literal["document", "admin"] | None
    in_force_unclear: str | None
    """The document's own words, where they name no one day. An admin should give it."""


class DatedEditionJson(EditionJson, ForceJson):
    @classmethod
    def of(cls, edition: Edition, **fields: Any) -> Self:
        return super().of(edition, **force_fields(edition), **fields)


class RemovedJson(EditionJson):
    status: Literal["removed"] = "removed"
    files: list[str]
    """The names of all the editions that were deleted."""


class CitationJson(Shape):
    document: str
    page: int
    label: str | None
    """The number printed on the page."""
    place: str | None
    """Such as a slide, or a sheet and row."""
    quote: str
    """The page's own words, as plain text."""
    context: str
    """The headings and table header above them."""
    provision: str | None
    """Such as 제33조의2 제1항 or 3.2.1(a), in a document that has numbers."""
    collection: str | None
    attachment: bool
    """It is the session's own file, and has no collection."""
    edition: int
    image: str
    """The path of the page, with this quotation highlighted."""

    @classmethod
    def of(cls, session_id: str, citation: Citation, **fields: Any) -> Self:
        source = citation.source
        return cls(
            document=source.document,
            page=source.page,
            label=source.label,
            place=source.place,
            quote=citation.quote,
            context=citation.context,
            provision=citation.provision,
            collection=None if _is_attached(source) else source.collection,
            attachment=_is_attached(source),
            edition=source.edition,
            image=image_url(source, session_id),
            **fields,
        )


class RelatedJson(CitationJson):
    relation: Relation
    """What it is to a cited provision. A detail is what a decree fills in."""


class FileJson(Shape):
    name: str
    url: str


class ChoiceJson(Shape):
    kind: str
    """Such as helpful, unhelpful, ask_person or run_plugin."""
    label: str
    value: str


class PageColumnJson(Shape):
    """A column of a table in `body` whose numbers are pages. Tables and columns count from 0."""

    table: int
    column: int
    image: str
    """The path of one page of their edition. Those of the others differ in the page alone."""


class AnswerJson(Shape):
    session_id: str
    type: Literal["answer"] = "answer"
    answer: str
    """Markdown, without links or images. Angle brackets are text."""
    body: str
    """The same without its list of quotations."""
    outcome: Outcome
    mode: Mode
    """Whether a chat model wrote the answer."""
    grounded: bool
    """True only if every claim is supported."""
    citations: list[CitationJson]
    """In the order of the marks [1], [2] in the text."""
    related: list[RelatedJson]
    """The passages that the cited provisions depend on."""
    claims: list[Claim]
    files: list[FileJson]
    """Files that the bot made. Their paths need the token too."""
    images: list[str]
    """Paths of page images, which need the token too."""
    page_columns: list[PageColumnJson]
    choices: list[ChoiceJson]
    mentions: list[str]
    """The experts to turn to."""
    as_of: date | None
    """The day that it is about, if one was asked for."""

    @classmethod
    def of(cls, session_id: str, reply: Reply, **fields: Any) -> Self:
        return cls(
            session_id=session_id,
            answer=reply.text,
            body=reply.text if reply.body is None else reply.body,
            outcome=reply.outcome,
            mode=reply.mode,
            as_of=reply.as_of,
            grounded=reply.grounded,
            citations=[CitationJson.of(session_id, citation) for citation in reply.citations],
            related=[RelatedJson.of(session_id, c, relation=c.relation) for c in reply.related],
            claims=list(reply.claims),
            files=[FileJson(name=f.name, url=file_url(session_id, f)) for f in reply.files],
            images=[image_url(picture, session_id) for picture in reply.pictures],
            page_columns=[
                PageColumnJson(table=c.table, column=c.column, image=image_url(c.page, session_id))
                for c in reply.page_columns
            ],
            choices=[ChoiceJson(kind=c.kind, label=c.label, value=c.value) for c in reply.choices],
            mentions=[person.name or person.id for person in reply.mentions],
            **fields,
        )


class ResultJson(EditionJson):
    page: int
    label: str | None
    """The number printed on the page."""
    text: str
    context: str
    """The headings and table header above the passage."""
    provision: str | None
    """Such as 제33조의2 제1항 or 3.2.1(a), in a document that has numbers."""
    warnings: list[str]
    """That it is not in force yet, or that a coming edition changes it."""
    score: float


class ResultsJson(Shape):
    results: list[ResultJson]
    """Best first."""
    searched_without: list[Stage]
    """Stages that are configured but were not available."""

    @classmethod
    def of(cls, results: Results, warnings: Sequence[list[str]]) -> Self:
        listed = [
            ResultJson.of(
                hit.passage.edition,
                page=hit.passage.page.number,
                label=hit.passage.page.label,
                text=hit.passage.text,
                context=hit.passage.context,
                provision=hit.passage.provision or None,
                warnings=its_warnings,
                score=round(float(hit.score), 4),
            )
            for hit, its_warnings in zip(results.hits, warnings, strict=True)
        ]
        return cls(results=listed, searched_without=list(results.missing))


class ListedEditionJson(ForceJson):
    edition: int
    document: str
    pages: int
    displaced: int | None
    """The edition that undoing this one goes back to."""
    coming: bool
    """It is in line, and its day of force has not come."""
    leaves_with: list[int]
    """The editions that separating this one takes out, itself among them."""

    @classmethod
    def of(cls, shelf: Shelf, edition: Edition) -> Self:
        displaced = shelf.displaced_by(edition)
        return cls(
            edition=edition.number,
            document=edition.document,
            pages=edition.page_count,
            displaced=displaced.number if displaced else None,
            coming=edition.is_coming and edition in shelf.line(edition),
            **force_fields(edition),
            leaves_with=[each.number for each in shelf.leaving_with(edition)],
        )


class DocumentJson(DatedEditionJson):
    title: str
    media_type: str
    pages: int
    added_at: Moment
    report: Report
    editions: list[ListedEditionJson]


class DocumentsJson(Shape):
    documents: list[DocumentJson]
    """Each under its current edition's name."""

    @classmethod
    def of(cls, shelf: Shelf) -> Self:
        listed = [
            DocumentJson.of(
                edition,
                title=edition.title,
                media_type=edition.media_type,
                pages=edition.page_count,
                added_at=edition.added_at,
                report=edition.report,
                editions=[ListedEditionJson.of(shelf, e) for e in shelf.history(edition)],
            )
            for edition in shelf.current
        ]
        return cls(documents=listed)


class ChangesJson(EditionJson):
    against: int
    changes: list[Change]
    """Changes to figures and duties come first."""
    coming_on: str | None
    """The day on which they take force, if that has not come."""

    @classmethod
    def between(cls, old: Edition, new: Edition, changes: Sequence[Change]) -> Self:
        coming_on = new.force_as_shown if new.is_coming else None
        return cls.of(new, against=old.number, changes=changes, coming_on=coming_on)


class JobJson(Shape):
    id: int
    kind: str
    owner: str
    subject: str
    state: Literal["waiting", "running", "done", "failed", "cancelled"]
    done: int
    total: int
    result: Json | None
    """For an added file, the fields of Ingested and `cause`."""
    error: str | None
    collection: str | None
    created_at: Moment

    @classmethod
    def of(cls, job: LongJob) -> Self:
        fields = {name: getattr(job, name) for name in cls.model_fields if name != "collection"}
        return cls(**fields, collection=job.arguments.get("collection"))
