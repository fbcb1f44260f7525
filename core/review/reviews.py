"""Reviewing a file, as a long job that every front end starts and waits for."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import PurePosixPath

from pydantic import TypeAdapter

from core.answers.answer import Usage
from core.answers.answerer import Answerer
from core.answers.spending import counting
from core.audit.approvals import Approvals
from core.audit.timeliness import Timeliness
from core.library.library import Library
from core.library.pages import PDF
from core.library.shelf import Edition
from core.records.usage import COMMAND_LINE, Account, Ledger
from core.review.errors import (
    NoDocumentsError,
    NotReviewedError,
    ReviewCancelledError,
    UnclearColumnError,
)
from core.review.findings import Answering, Finder, Finding, Scope
from core.review.gaps import policy_of, take_duties, with_warnings
from core.review.holding import Holding, Policy
from core.review.intake import Intake, Kind, take_in
from core.review.patience import Patience
from core.review.progress import StoredFindings, hand_over
from core.review.returning import Returns
from core.review.sheets import Reader
from core.review.verdicts.judge import Judge
from core.review.verdicts.points import Point
from core.review.workbook import Summary, additions, summary_of
from core.search.search import Search
from core.text.wording import Language, Phrases, Wording, language_of
from infra.database.links import NO_LINKS, Links
from infra.database.postgres import Database
from infra.database.stored_files import (
    FileReference,
    OutgoingFile,
    ResultFiles,
    Upload,
    WaitingUploads,
)
from infra.errors import NotFoundError, UserError
from infra.long_jobs import Json, LongJob, LongJobs, ReportProgress
from infra.spreadsheets import XLSX

REVIEW = "review"
REVIEWS_AT_ONCE = 2


@dataclass(frozen=True)
class Request:
    collections: Sequence[str]
    """All that the review may draw on."""
    kind: Kind | None = None
    column: str | None = None
    language: Language | None = None
    """Of our own cells. By default it is the file's."""
    account: Account = COMMAND_LINE
    """Where its tokens are counted."""
    attachment: int | None = None
    """The id of the edition that the file is a copy of."""
    against: int | None = None
    """The id of the edition whose duties the file is to meet."""
    party: str | None = None
    """Whose duties those are."""

    def links(self, links: Links) -> Links:
        return links.drawing_on(filter(None, [self.attachment, self.against]))


@dataclass(frozen=True)
class Reviewed:
    file: FileReference
    summary: Summary


_REQUEST, _SUMMARY = TypeAdapter(Request), TypeAdapter(Summary)


@dataclass
class Reviews:
    database: Database
    library: Library
    reader: Reader
    search: Search
    answerer: Answerer
    judge: Judge
    approvals: Approvals
    timeliness: Timeliness
    ledger: Ledger
    jobs: LongJobs
    files: ResultFiles
    wording: Wording

    def __post_init__(self) -> None:
        self._uploads = WaitingUploads(self.database)
        self.returns = Returns(self.reader, self.approvals, self.wording)
        self.jobs.register(REVIEW, self._run, REVIEWS_AT_ONCE)

    async def upload_of(self, attachment: Edition, links: Links) -> int:
        """A copy of a file that was attached earlier, to start a review with."""
        # A PDF's pages come from the copy that was opened with its password, if it had one.
        content = self.library.pdf if attachment.media_type == PDF else self.library.original
        upload = Upload(await content(attachment))
        return await self._uploads.store(upload, links.drawing_on([attachment.id]))

    async def take_upload(self, upload: int) -> bytes:
        """Its content, for work that is no job. It is then deleted."""
        file = await self._uploads.get(upload)
        await self._uploads.discard([upload])
        return file.unlocked or file.content

    async def start(
        self,
        name: str,
        upload: int,
        request: Request,
        *,
        actor: str,
        links: Links = NO_LINKS,
        key: str | None = None,
        here: bool = False,
    ) -> LongJob:
        """An earlier review with the same `key` hands its finished rows to this one."""
        stopped = await self.jobs.by_key(key) if key else None
        if key and stopped and stopped.is_finished:
            await self.jobs.free_key(key)
        job = await self.jobs.submit(
            REVIEW,
            owner=actor,
            subject=name,
            arguments=_REQUEST.dump_python(request, mode="json"),
            upload=upload,
            key=key,
            here=here,
            links=request.links(links),
        )
        if job.upload != upload:
            await self._uploads.discard([upload])
        elif stopped and stopped.id != job.id:
            await hand_over(self.database, stopped.id, job.id)
        return job

    async def finish(
        self, job: LongJob, progress: ReportProgress | None = None, *, here: bool = False
    ) -> Reviewed:
        """Raises NotReviewedError, or UnclearColumnError where someone must name the column."""
        try:
            job = await (self.jobs.run_here if here else self.jobs.wait)(job.id, progress)
        except NotFoundError as error:  # its file or its conversation has been forgotten
            raise ReviewCancelledError from error
        if (result := job.result) is None:
            raise NotReviewedError(job.error, None) if job.error else ReviewCancelledError
        if refused := result.get("refused"):
            raise NotReviewedError(refused["message"], refused["phrase"])
        if unclear := result.get("unclear"):
            raise UnclearColumnError(unclear["sheet"], unclear["candidates"], result["upload"])
        file = FileReference(result["token"], result["name"])
        return Reviewed(file, _SUMMARY.validate_python(result))

    async def _run(self, job: LongJob, progress: ReportProgress) -> Json:
        assert job.upload is not None
        request = _REQUEST.validate_python(job.arguments)
        try:
            upload = await self._uploads.get(job.upload)
            return await self._review(job, request, upload.unlocked or upload.content, progress)
        except UnclearColumnError as error:
            # The job's own copy goes when it ends, and the answer will need the file again.
            waiting = await self._uploads.store(upload, request.links(job.links))
            unclear = {"sheet": error.sheet, "candidates": error.candidates}
            return {"unclear": unclear, "upload": waiting}
        except UserError as error:
            return {"refused": {"message": str(error), "phrase": error.phrase}}

    async def _review(
        self, job: LongJob, request: Request, content: bytes, progress: ReportProgress
    ) -> Json:
        load_shelf = partial(self.library.shelf, request.collections)
        intake, policy, say = await self._take_in(job.subject, content, request)
        points = dict.fromkeys([*intake.points, *intake.practices])  # Each is dealt with once.
        stored = StoredFindings(self.database, job.id, request.links(job.links), points)
        answering = Answering(self.answerer, self.approvals, self.judge.mask)
        holding = Holding(self.judge, self.search, self.library, policy)
        patience, done = Patience(), 0

        async def find(finder: Finder, batch: Sequence[Point]) -> None:
            nonlocal done
            found = await patience.wait_for(partial(self._find, finder, request, batch, say))
            for point, finding in zip(batch, found, strict=True):
                await stored.add(point, finding)
            asked = sum(point.role != "practice" for point in batch)
            await self.ledger.record(request.account, request.collections, Usage(), questions=asked)
            progress(done := done + len(batch), len(points))

        # A document may go at any moment, and takes with it the findings that draw on it.
        while True:
            shelf = await load_shelf()
            if policy and not shelf.by_id(policy.against.id):
                raise NoDocumentsError
            findings = await stored.standing(shelf)
            progress(done := len(findings), len(points))
            if missing := [point for point in points if point not in findings]:
                await self.search.load_models()
                await _in_batches([p for p in missing if p.role == "question"], answering, find)
                await _in_batches([p for p in missing if p.role != "question"], holding, find)
                continue
            saved = await self._save(job, request, intake, findings, say)
            if await stored.standing(await load_shelf()) == findings:
                return {**asdict(saved), **asdict(summary_of(intake, findings))}
            await self.files.discard(saved.token)

    async def _take_in(
        self, name: str, content: bytes, request: Request
    ) -> tuple[Intake, Policy | None, Phrases]:
        def wording_for(text: str) -> Phrases:
            return self.wording.of(request.language or language_of(text) or "en")

        shelf = await self.library.shelf(request.collections)
        against = shelf.by_id(request.against) if request.against else None
        if not shelf.current or (request.against and not against):
            raise NoDocumentsError
        if against:
            policy = await policy_of(self.reader, name, content, against)
            say = wording_for(" ".join(page.text for page in policy.pages[:3]))
            intake = await take_duties(self.reader, self.library, policy, request.party, say)
            intake = await with_warnings(intake, against, shelf, self.library, self.timeliness, say)
            return intake, policy, say
        say = wording_for("")
        intake = await take_in(self.reader, name, content, request.kind, request.column, say)
        return intake, None, wording_for(" ".join(intake.texts[:20]))

    async def _find(
        self, finder: Finder, request: Request, batch: Sequence[Point], say: Phrases
    ) -> list[Finding]:
        load_shelf = partial(self.library.shelf, request.collections)
        is_over_budget = await self.ledger.is_over_budget()
        scope = Scope(await load_shelf(), load_shelf, say, is_over_budget, self.timeliness)
        with counting() as spent:
            findings = await finder.find(batch, scope)
        await self.ledger.record(request.account, request.collections, spent.usage, questions=0)
        return findings

    async def _save(
        self,
        job: LongJob,
        request: Request,
        intake: Intake,
        findings: dict[Point, Finding],
        say: Phrases,
    ) -> FileReference:
        content = await self.reader.with_additions(
            intake.workbook, additions(intake, findings, say)
        )
        name = f"{PurePosixPath(job.subject).stem}-{say('review_suffix')}.xlsx"
        quoted = (edition for finding in findings.values() for edition in finding.editions)
        links = request.links(job.links).drawing_on(quoted)
        return await self.files.save(
            OutgoingFile(name, content, XLSX), job.owner, links, job=job.id
        )


async def _in_batches(
    points: Sequence[Point],
    finder: Finder,
    work: Callable[[Finder, Sequence[Point]], Awaitable[None]],
) -> None:
    if not points:
        return
    await finder.load_models()
    size = finder.rows_a_batch
    remaining = (points[start : start + size] for start in range(0, len(points), size))

    async def take_turns() -> None:
        for batch in remaining:
            await work(finder, batch)

    workers = [asyncio.create_task(take_turns()) for _ in range(finder.batches_at_once)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
