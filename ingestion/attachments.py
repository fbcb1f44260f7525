"""Files that belong to one conversation alone.

Each is read like any other, and becomes an edition in a collection that is named after its
thread. Nobody can type that name, so only the thread's own shelf ever holds it.
"""

import hashlib
import unicodedata
from pathlib import PurePosixPath

from core.library.library import Library
from core.library.shelf import ATTACHMENT_MARK, Edition
from core.search.search import Search
from infra.children import ChildProcesses
from infra.database.postgres import Database, storable
from infra.database.stored_files import WaitingUploads
from infra.errors import UserError
from infra.long_jobs import Json, LongJob, LongJobs, ReportProgress
from infra.settings import Settings
from ingestion.formats.files import FileReader
from ingestion.ingestor import Ingested, check_name
from ingestion.jobs import as_result
from ingestion.publishing import Publisher
from ingestion.reading.reader import PdfReader
from ingestion.refusals import RefusedError

ATTACH = "attach"
MAX_FILES = 10
MAX_MB = 20
MAX_PAGES = 200
READ_AT_ONCE = 2


def collection_of(thread: str) -> str:
    return ATTACHMENT_MARK + hashlib.sha256(storable(thread).encode()).hexdigest()


class Attachments:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        library: Library,
        search: Search,
        children: ChildProcesses,
        jobs: LongJobs,
    ) -> None:
        limits = {
            "max_pdf_mb": min(MAX_MB, settings.max_pdf_mb),
            "max_pdf_pages": min(MAX_PAGES, settings.max_pdf_pages),
        }
        settings = settings.model_copy(update=limits)
        self.max_mb = settings.max_pdf_mb
        self._reader = FileReader(settings, children, PdfReader(settings, children))
        self._database = database
        self._library = library
        self._search = search
        self._jobs = jobs
        self._publisher = Publisher(database)
        self._uploads = WaitingUploads(database)
        jobs.register(ATTACH, self._attach, READ_AT_ONCE)

    async def add(
        self, thread: str, name: str, upload: int, *, owner: str, key: str | None = None
    ) -> LongJob:
        """`IngestJobs.outcome` tells what the finished job came to."""
        collection = collection_of(thread)
        return await self._jobs.submit(
            ATTACH,
            owner=owner,
            subject=name,
            arguments={"collection": collection},
            upload=upload,
            key=key,
            lock=collection,
        )

    async def of(self, thread: str) -> tuple[Edition, ...]:
        return (await self._library.shelf([collection_of(thread)])).editions

    async def forget(self, thread: str) -> None:
        await self._forget(collection_of(thread))

    async def expire(self, days: int) -> None:
        """Forget the files of conversations that have been idle this long."""
        rows = await self._database.rows(
            """SELECT collection FROM documents d JOIN editions ON document_id = d.id
               WHERE starts_with(collection, %(mark)s) GROUP BY collection
               HAVING max(added_at) < now() - make_interval(days => %(days)s)
               EXCEPT SELECT %(mark)s || encode(sha256(convert_to(thread, 'UTF8')), 'hex')
               FROM turns WHERE received_at >= now() - make_interval(days => %(days)s)""",
            {"mark": ATTACHMENT_MARK, "days": days},
        )
        for row in rows:
            await self._forget(row["collection"])

    async def _forget(self, collection: str) -> None:
        query = "DELETE FROM long_jobs WHERE kind = %s AND arguments->>'collection' = %s"
        await self._database.execute(query, [ATTACH, collection])
        if editions := (await self._library.shelf([collection])).current:
            for edition in editions:
                await self._publisher.remove(edition, ATTACH)
            await self._search.prune()

    async def _attach(self, job: LongJob, progress: ReportProgress) -> Json:
        name = unicodedata.normalize("NFC", job.subject).strip()
        try:
            return as_result(await self._publish(job, name, progress))
        except UserError as error:
            return as_result(Ingested(name, "refused", error=as_attachment_refusal(error)))

    async def _publish(self, job: LongJob, name: str, progress: ReportProgress) -> Ingested:
        assert job.upload is not None
        check_name(name)
        upload, collection = await self._uploads.get(job.upload), job.arguments["collection"]
        content, sha256 = (
            upload.unlocked or upload.content,
            hashlib.sha256(upload.content).hexdigest(),
        )
        shelf = await self._library.shelf([collection])
        if same := next((e for e in shelf.current if e.sha256 == sha256), None):
            return Ingested(name, "unchanged", same)
        # Every screenshot is called image.png. Any other file of a known name is a correction.
        earlier = shelf.named(name)
        corrected = earlier if earlier and not earlier.media_type.startswith("image/") else None
        if len(shelf.editions) >= MAX_FILES and not corrected:
            raise RefusedError("too_many_attachments", MAX_FILES)
        if await self._reader.members(name, content) is not None:
            raise RefusedError("attached_archive")
        # Read even if the library has the same bytes, or the speed of the reply would tell so.
        reading = await self._reader.read(name, content, progress=progress)
        if corrected:
            await self._publisher.remove(corrected, ATTACH)
        path = PurePosixPath(name)
        names = (
            f"{path.stem} ({n}){path.suffix}" if n > 1 else name for n in range(1, MAX_FILES + 1)
        )
        status, edition = await self._publisher.publish(
            name if corrected else next(each for each in names if not shelf.named(each)),
            sha256,
            reading,
            collection=collection,
            actor=ATTACH,
            original=upload.content,
        )
        await self._search.prepare([edition])
        return Ingested(name, status, edition)


def as_attachment_refusal(error: UserError) -> UserError:
    """The library's refusals name settings, which do not lift an attachment's limits."""
    match error:
        case RefusedError(cause="too_large"):
            return RefusedError("attachment_too_large", error.limit)
        case RefusedError(cause="too_many_pages"):
            return RefusedError("attachment_too_long", error.limit)
    return error
