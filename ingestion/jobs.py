"""The long jobs that take a file to its edition, and that read a file again."""

from dataclasses import replace

from core.library.library import Library
from core.library.shelf import ATTACHMENT_MARK, DEFAULT_COLLECTION, Edition
from infra.database.postgres import Database
from infra.database.stored_files import Upload, WaitingUploads
from infra.errors import NotFoundError, UserError
from infra.long_jobs import Json, LongJob, LongJobs, ReportProgress
from ingestion.ingestor import Ingested, Ingestor
from ingestion.reading.reader import READER_VERSION
from ingestion.refusals import RefusedError

INGEST = "ingest"
REREAD = "reread"
INGESTS_AT_ONCE = 2
# The owner of the jobs that nobody asked for.
SERVICE = "mydata-bot"


class IngestJobs:
    def __init__(
        self, database: Database, jobs: LongJobs, library: Library, ingestor: Ingestor
    ) -> None:
        self._database = database
        self._jobs = jobs
        self._uploads = WaitingUploads(database)
        self._library = library
        self._ingestor = ingestor
        jobs.register(INGEST, self._ingest, INGESTS_AT_ONCE)
        jobs.register(REREAD, self._reread)

    async def store(self, content: bytes, password: str | None = None) -> int:
        """Put a file where a job can find it. Raises RefusedError for a wrong password."""
        return await self._uploads.store(await self._ingestor.unlock(content, password))

    async def add(
        self,
        name: str,
        upload: int,
        *,
        actor: str,
        collection: str = DEFAULT_COLLECTION,
        replaces: str | None = None,
        skip_withdrawn: bool = False,
        key: str | None = None,
        here: bool = False,
    ) -> LongJob:
        options = {"replaces": replaces, "skip_withdrawn": skip_withdrawn}
        return await self._jobs.submit(
            INGEST,
            owner=actor,
            subject=name,
            arguments={"collection": collection, **options},
            upload=upload,
            key=key,
            lock=f"{collection}/{replaces or name}",  # a document's editions keep their order
            here=here,
        )

    async def outcome(self, job: LongJob) -> Ingested:
        """What a finished job of `add` came to."""
        if job.result is None:
            return Ingested(
                job.subject, "refused", error=UserError(job.error or "it was cancelled")
            )
        return await self._from_result(job.result)

    async def reread(
        self, edition: Edition, actor: str = SERVICE, *, here: bool = False
    ) -> LongJob:
        """The service reads again once for each reading, however many replicas ask."""
        return await self._jobs.submit(
            REREAD,
            owner=actor,
            subject=edition.document,
            arguments={"collection": edition.collection, "edition_id": edition.id},
            key=f"{REREAD}:{edition.reading_id}" if actor == SERVICE else None,
            here=here,
        )

    async def catch_up(self) -> None:
        """Have every file read again that an older reader read, or whose pictures are unread."""
        for edition in await self._due_for_reading():
            await self.reread(edition)

    async def _due_for_reading(self) -> list[Edition]:
        """An edition of each such file that has no job yet, the current and the short first."""
        rows = await self._database.rows(
            """SELECT r.id, collection FROM newest_readings r JOIN editions USING (file_id)
               JOIN documents d ON d.id = document_id
               WHERE (version < %s OR report->'pending_pages' <> '[]')
                 AND NOT starts_with(collection, %s)
                 AND NOT EXISTS (SELECT FROM long_jobs WHERE key = %s || ':' || r.id)""",
            [READER_VERSION, ATTACHMENT_MARK, REREAD],
        )
        if not (due := {row["id"] for row in rows}):
            return []
        shelf = await self._library.shelf(list({row["collection"] for row in rows}))
        editions = {e.reading_id: e for e in shelf.editions if e.reading_id in due}
        return sorted(editions.values(), key=lambda e: (not e.is_current, e.page_count))

    async def _ingest(self, job: LongJob, progress: ReportProgress) -> Json:
        assert job.upload is not None
        upload: Upload = await self._uploads.get(job.upload)
        result = await self._ingestor.add_upload(
            job.subject, upload, actor=job.owner, progress=progress, **job.arguments
        )
        return as_result(result)

    async def _reread(self, job: LongJob, progress: ReportProgress) -> Json:
        shelf = await self._library.shelf([job.arguments["collection"]])
        if (edition := shelf.by_id(job.arguments["edition_id"])) is None:
            raise NotFoundError(f"{job.subject} has been removed")
        unasked = job.owner == SERVICE
        await self._ingestor.reread(edition, progress, only_if_whole=unasked)
        return {}

    async def _from_result(self, stored: Json) -> Ingested:
        result = Ingested(stored["file"], stored["status"])
        if stored["refusal"]:
            return replace(result, error=RefusedError(*stored["refusal"]))
        members = tuple([await self._from_result(member) for member in stored["members"]])
        if stored["reason"]:
            kind = NotFoundError if stored["not_found"] else UserError
            return replace(result, error=kind(stored["reason"]), members=members)
        edition = (await self._library.shelf([stored["collection"]])).by_id(stored["edition_id"])
        if edition is None:
            return Ingested(result.file, "refused", error=UserError("it has since been removed"))
        return replace(result, edition=edition, members=members)


def as_result(result: Ingested) -> Json:
    refusal = result.error if isinstance(result.error, RefusedError) else None
    return {
        **result.to_json(),
        "edition_id": result.edition and result.edition.id,
        "cause": refusal and refusal.cause,
        "refusal": refusal and refusal.args,
        "not_found": isinstance(result.error, NotFoundError),
        "members": [as_result(member) for member in result.members],
    }
