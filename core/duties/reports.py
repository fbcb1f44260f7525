"""The register of duties, the side-by-side table and a change's impact, each as a long job."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import PurePosixPath
from typing import Literal, TypeVar, TypeVarTuple

from pydantic import TypeAdapter

from core.answers.answer import Passage
from core.changes.comparison import SECONDS, Comparer
from core.changes.table import Row, Version, rows_of
from core.duties import layout
from core.duties.citations import citations_of
from core.duties.errors import (
    DocumentGoneError,
    ReportCancelledError,
    TooLargeError,
    UnknownPartyError,
)
from core.duties.impact import GRAVEST_FIRST, Amendment, alters_a_duty
from core.duties.register import binds, duties_of
from core.library.library import Library
from core.library.pages import Page
from core.library.places import place_on_page
from core.library.provisions.paragraphs import paragraphs_of
from core.library.provisions.tree import Tree
from core.library.shelf import Edition, Shelf
from core.review.errors import NotReviewedError
from core.text.wording import Language, Phrases, Wording
from core.text.words import is_korean
from infra.children import ChildFailedError, ChildProcesses
from infra.database.links import NO_LINKS, Links
from infra.database.stored_files import FileReference, OutgoingFile, ResultFiles
from infra.errors import NotFoundError, UserError
from infra.long_jobs import Json, LongJob, LongJobs, ReportProgress
from infra.printed_tables import DOCX, Printout, as_excel, as_word
from infra.spreadsheets import XLSX

REPORT = "report"
REPORTS_AT_ONCE = 2
PARTIES_SUGGESTED = 5

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Kind = Literal["duties", "table", "impact"]
Suffix = Literal[".xlsx", ".docx"]
_WRITERS = {".xlsx": (as_excel, XLSX), ".docx": (as_word, DOCX)}


@dataclass(frozen=True)
class Request:
    kind: Kind
    party: str = ""
    suffixes: Sequence[Suffix] = (".xlsx",)
    language: Language | None = None
    """Of our own words in the file. By default it is the document's."""


@dataclass(frozen=True)
class Report:
    files: Sequence[FileReference]
    counts: dict[str, int]
    """Of duties by kind, of rows by status, or of passages by how they are touched."""
    figures: dict[str, int]
    """`total`, a party's `unstated` duties, and an impact's `changed_duties` and `documents`."""


@dataclass(frozen=True)
class _Arguments:
    request: Request
    collections: Sequence[str]
    edition: int


@dataclass(frozen=True)
class _Made:
    printout: Printout
    editions: Sequence[Edition]
    """All that it quotes or names."""
    counts: Counter[str]
    figures: dict[str, int] = field(default_factory=dict)


_ARGUMENTS, _REPORT = TypeAdapter(_Arguments), TypeAdapter(Report)


@dataclass
class Reports:
    library: Library
    comparer: Comparer
    children: ChildProcesses
    jobs: LongJobs
    files: ResultFiles
    wording: Wording

    def __post_init__(self) -> None:
        self.jobs.register(REPORT, self._run, REPORTS_AT_ONCE)

    async def start(
        self,
        request: Request,
        shelf: Shelf,
        edition: Edition,
        *,
        actor: str,
        links: Links = NO_LINKS,
        key: str | None = None,
        here: bool = False,
    ) -> LongJob:
        """It draws on `shelf` and on nothing else."""
        if request.kind != "duties":
            shelf.before(edition)  # raises at once where there is nothing to compare with
        collections = sorted({each.collection for each in shelf.editions})
        return await self.jobs.submit(
            REPORT,
            owner=actor,
            subject=edition.document,
            arguments=_ARGUMENTS.dump_python(
                _Arguments(request, collections, edition.id), mode="json"
            ),
            key=key,
            here=here,
            links=links.drawing_on([edition.id]),
        )

    async def finish(
        self, job: LongJob, progress: ReportProgress | None = None, *, here: bool = False
    ) -> Report:
        try:
            job = await (self.jobs.run_here if here else self.jobs.wait)(job.id, progress)
        except NotFoundError as error:  # its document or its conversation has been forgotten
            raise ReportCancelledError from error
        if job.result is None:
            raise NotReviewedError(job.error, None) if job.error else ReportCancelledError
        if refused := job.result.get("refused"):
            raise NotReviewedError(refused["message"], refused["phrase"])
        return _REPORT.validate_python(job.result)

    async def passages_touched(self, shelf: Shelf, edition: Edition) -> int:
        """What `impact` would list, for whoever has just added the edition."""
        if not _others(shelf, edition) or all(
            e.number >= edition.number for e in shelf.history(edition)
        ):
            return 0
        made = await self._impact(Request("impact"), shelf, edition, lambda done, total: None)
        return made.counts.total()

    async def _run(self, job: LongJob, progress: ReportProgress) -> Json:
        arguments = _ARGUMENTS.validate_python(job.arguments)
        makers: dict[Kind, Callable[..., Awaitable[_Made]]] = {
            "duties": self._duties,
            "table": self._table,
            "impact": self._impact,
        }
        try:
            shelf = await self.library.shelf(arguments.collections)
            if (edition := shelf.by_id(arguments.edition)) is None:
                raise DocumentGoneError
            made = await makers[arguments.request.kind](arguments.request, shelf, edition, progress)
            files = await self._save(job, arguments, made)
        except UserError as error:
            return {"refused": {"message": str(error), "phrase": error.phrase}}
        figures = {"total": made.counts.total(), **made.figures}
        return asdict(Report(files, dict(made.counts), figures))

    async def _save(self, job: LongJob, arguments: _Arguments, made: _Made) -> list[FileReference]:
        ids, saved = [edition.id for edition in made.editions], []
        for suffix in arguments.request.suffixes:
            write, media_type = _WRITERS[suffix]
            content = await self._in_child(write, made.printout)
            name = f"{PurePosixPath(job.subject).stem}-{made.printout.title}{suffix}"
            file = OutgoingFile(name, content, media_type)
            links = job.links.drawing_on(ids)
            saved.append(await self.files.save(file, job.owner, links, job=job.id))
        # A document that went before the files were stored could not take them with it.
        if not all(map((await self.library.shelf(arguments.collections)).by_id, ids)):
            for reference in saved:
                await self.files.discard(reference.token)
            raise DocumentGoneError
        return saved

    async def _duties(
        self, request: Request, shelf: Shelf, edition: Edition, progress: ReportProgress
    ) -> _Made:
        pages, party = await self.library.pages(edition), request.party
        duties = await asyncio.to_thread(duties_of, pages, await self.library.trees.of(edition))
        listed = [duty for duty in duties if not party or binds(duty, party)]
        if party and not any(binds(duty, party, by_name=True) for duty in listed):
            named = Counter(duty.terms.who for duty in duties if duty.terms.who)
            raise UnknownPartyError(party, [who for who, _ in named.most_common(PARTIES_SUGGESTED)])
        unstated = [duty for duty in duties if party and not duty.terms.who]
        say = self._say(request, pages)
        return _Made(
            layout.register(say, edition, pages, listed, party, unstated),
            [edition],
            Counter(duty.terms.kind for duty in listed),
            {"unstated": len(unstated)} if party else {},
        )

    async def _table(
        self, request: Request, shelf: Shelf, new: Edition, progress: ReportProgress
    ) -> _Made:
        old = shelf.before(new)
        *_, rows, say = await self._compare(request, old, new)
        counts: Counter[str] = Counter(row.status for row in rows if row.status != "unchanged")
        return _Made(layout.side_by_side(say, old, new, rows), [old, new], counts)

    async def _impact(
        self, request: Request, shelf: Shelf, new: Edition, progress: ReportProgress
    ) -> _Made:
        old, others = shelf.before(new), _others(shelf, new)
        was, now, rows, say = await self._compare(request, old, new)
        amendment = await asyncio.to_thread(Amendment, was, now, rows)
        catalogue = await self.library.trees.catalogue([*shelf.history(new), *others])

        def touched_in(other: Edition, pages: list[Page], tree: Tree) -> list[layout.Touched]:
            cited = list(citations_of(new, other, pages, tree, catalogue))
            current = [p for p in paragraphs_of(pages, tree) if not p.is_history]
            by_number = {page.number: page for page in pages}
            return [
                layout.Touched(other, place_on_page(say, passage), touch)
                for touch in amendment.touches(current, cited)
                for passage in [Passage(other, by_number[touch.span.page], *touch.span[1:])]
            ]

        touched = []
        for done, other in enumerate(others):  # one at a time, so a large library fits in memory
            progress(done, len(others))
            pages, tree = await self.library.pages(other), await self.library.trees.of(other)
            touched += await asyncio.to_thread(touched_in, other, pages, tree)
        duties = await asyncio.to_thread(
            lambda: [number for number, row in enumerate(rows) if alters_a_duty(row)]
        )
        # A passage that several changes touch is counted once, for the gravest reason.
        gravest_last = sorted(touched, key=lambda each: -GRAVEST_FIRST.index(each.touch.how))
        passages = {(each.edition.id, each.touch.span): each.touch.how for each in gravest_last}
        return _Made(
            layout.impact(say, old, new, rows, duties, touched, others),
            [old, new, *others],
            Counter(reversed(passages.values())),
            {"changed_duties": len(duties), "documents": len(others)},
        )

    async def _compare(
        self, request: Request, old: Edition, new: Edition
    ) -> tuple[Version, Version, list[Row], Phrases]:
        versions = []
        for edition in await self.comparer.read_alike(old, new):
            pages, tree = await self.library.pages(edition), await self.library.trees.of(edition)
            versions.append(await asyncio.to_thread(Version, pages, tree))
        was, now = versions
        return was, now, await self._in_child(rows_of, was, now), self._say(request, pages)

    async def _in_child(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        try:
            return await self.children.run(function, *arguments, seconds=SECONDS)
        except ChildFailedError as error:
            raise TooLargeError from error

    def _say(self, request: Request, pages: Sequence[Page]) -> Phrases:
        sample = " ".join(page.text for page in pages[:: len(pages) // 10 + 1])
        return self.wording.of(request.language or ("ko" if is_korean(sample) else "en"))


def _others(shelf: Shelf, edition: Edition) -> list[Edition]:
    return [each for each in shelf.current if each.document_id != edition.document_id]
