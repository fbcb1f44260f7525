"""Adding and removing documents: what every command, route and chat goes through."""

import asyncio
import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any, Literal

from core.library.library import Library
from core.library.pages import Reading
from core.library.shelf import DEFAULT_COLLECTION, Edition, collection_name
from core.search.search import Search
from infra.database.postgres import Database
from infra.database.stored_files import Upload
from infra.errors import UserError
from infra.jobs import JobQueue, new_job
from ingestion.formats.files import FileReader
from ingestion.publishing import Publisher, Status
from ingestion.reading.reader import PdfReader, Progress
from ingestion.refusals import RefusedError

VECTORS_JOB = "vectors"

_FILE_NAME = re.compile(r"(?!\.+\Z)[^/\\\x00-\x1f\x7f\ud800-\udfff]{1,255}")


@dataclass(frozen=True)
class Ingested:
    file: str
    status: Status | Literal["refused"]
    edition: Edition | None = None
    error: UserError | None = None
    members: tuple["Ingested", ...] = ()
    """For an archive or a portfolio: what became of each file in it."""

    @property
    def files(self) -> list["Ingested"]:
        """One result for each file that was tried as a document."""
        return [file for member in self.members for file in member.files] or [self]

    def to_json(self) -> dict[str, Any]:
        edition = self.edition
        return {
            "file": self.file,
            "status": self.status,
            "document": edition and edition.document,
            "pages": edition and edition.page_count,
            "reason": self.error and str(self.error),
            "collection": edition and edition.collection,
            "edition": edition and edition.number,
            "report": edition and asdict(edition.report),
        } | ({"members": [file.to_json() for file in self.files]} if self.members else {})


class WithdrawnError(UserError):
    def __str__(self) -> str:
        return "an admin has removed or replaced it"


@dataclass(frozen=True)
class _Target:
    """Where a file is to be published, and on whose word."""

    name: str
    collection: str
    replaces: str | None
    actor: str
    keep_copies: bool


class Ingestor:
    def __init__(
        self,
        database: Database,
        library: Library,
        reader: FileReader | PdfReader,
        search: Search,
        jobs: JobQueue,
        wants_vectors: bool,
    ) -> None:
        self._database = database
        self._library = library
        self._reader = reader if isinstance(reader, FileReader) else _for_all_formats(reader)
        self._search = search
        self._jobs = jobs
        self._wants_vectors = wants_vectors
        self._publisher = Publisher(database)

    async def add(
        self,
        file: str,
        content: bytes,
        *,
        actor: str,
        collection: str = DEFAULT_COLLECTION,
        replaces: str | None = None,
        password: str | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Ingested:
        """Returns once the file is searchable, or with why it was refused."""
        try:
            upload = await self.unlock(content, password)
        except UserError as error:
            return Ingested(_tidy(file), "refused", error=error)
        return await self.add_upload(
            file, upload, actor=actor, collection=collection, replaces=replaces, progress=progress
        )

    async def unlock(self, content: bytes, password: str | None) -> Upload:
        unlocked = await self._reader.unlock(content, password) if password else content
        return Upload(content, None if unlocked == content else unlocked)

    async def add_upload(
        self,
        file: str,
        upload: Upload,
        *,
        actor: str,
        collection: str = DEFAULT_COLLECTION,
        replaces: str | None = None,
        folder: str = "",
        keep_copies: bool = False,
        skip_withdrawn: bool = False,
        moved: Mapping[str, str] | None = None,
        progress: Progress | None = None,
    ) -> Ingested:
        """Like `add`. The document's name begins with `folder`, if there is one.

        With `keep_copies`, the same bytes under another name are a document of their own.
        Two arguments uphold what admins did to an archive's files when it is added again:
        `skip_withdrawn` leaves out those they removed, and `moved` has each name's collection.
        """
        file = _tidy(file)
        name = f"{_tidy(folder)}/{file}" if folder else file
        try:
            collection = collection_name((moved or {}).get(name, collection))
            for part in (file, *name.split("/")):
                check_name(part)
            if replaces:
                (await self._library.shelf([collection])).find(replaces)  # before the long part
            members = await self._reader.members(name, upload.unlocked or upload.content)
            if members is None:
                if skip_withdrawn and await self.was_withdrawn(upload.content, collection):
                    raise WithdrawnError
                target = _Target(name, collection, replaces, actor, keep_copies)
                return await self._publish(target, upload, progress)
            if replaces:
                raise UserError("an archive holds several files, so it cannot replace a document")
        except UserError as error:
            return Ingested(name, "refused", error=error)
        add = partial(
            self.add_upload,
            actor=actor,
            collection=collection,
            keep_copies=keep_copies,
            skip_withdrawn=skip_withdrawn,
            moved=moved,
            progress=progress,
        )
        results = []
        for member in members:
            path = PurePosixPath(name).with_suffix("") / member.path
            if member.error:
                results.append(Ingested(str(path), "refused", error=member.error))
            else:
                results.append(
                    await add(path.name, Upload(member.content), folder=str(path.parent))
                )
        return _summary(name, results)

    async def reread(
        self, edition: Edition, progress: Progress | None = None, *, only_if_whole: bool = False
    ) -> None:
        """Give the edition's file a new reading, from today's reader and settings."""
        read = partial(self._reader.read, progress=progress)
        try:
            reading = await read(edition.document, await self._library.original(edition))
        except RefusedError as refusal:
            if refusal.cause != "password":
                raise
            # The password was never stored, but the PDF that was read with it is.
            reading = await read("unlocked.pdf", await self._library.pdf(edition))
        if only_if_whole and reading.report.warning and not edition.report.warning:
            raise UserError(f"The earlier reading stays. {reading.report.warning}")
        await self._publisher.add_reading(edition.file_id, reading)
        await self.request_vectors()
        shelf = await self._library.shelf([edition.collection])
        await self._search.prepare([e for e in shelf.current if e.file_id == edition.file_id])

    async def was_withdrawn(self, content: bytes, collection: str) -> bool:
        """Whether an admin has removed or replaced this file."""
        sha256 = await _digest(content)
        current = {edition.sha256 for edition in (await self._library.shelf([collection])).current}
        return sha256 not in current and await self._publisher.was_published(collection, sha256)

    async def join(self, newer: Edition, older: Edition, actor: str) -> Edition:
        """Make a document that was added by itself the next edition of another."""
        _, edition = await self._publisher.publish(
            newer.document,
            newer.sha256,
            None,
            collection=newer.collection,
            replaces=older.document,
            actor=actor,
        )
        return edition

    async def roll_back(self, edition: Edition, actor: str) -> None:
        await self._publisher.roll_back(edition, actor)

    async def rename(self, edition: Edition, name: str, actor: str) -> None:
        await self._publisher.rename(edition, name, actor)

    async def remove(self, edition: Edition, actor: str) -> None:
        await self._publisher.remove(edition, actor)
        await self._search.prune()

    async def request_vectors(self) -> None:
        if self._wants_vectors:
            async with self._database.transaction() as connection:
                job = new_job(VECTORS_JOB, queue=VECTORS_JOB, lock=VECTORS_JOB)
                await self._jobs.defer(connection, job)

    async def _publish(
        self, target: _Target, upload: Upload, progress: Progress | None
    ) -> Ingested:
        name = target.name
        sha256 = await self._identity(upload)
        reading: Reading | None = None
        if not await self._publisher.has_file(sha256):
            content = upload.unlocked or upload.content
            reading = await self._reader.read(name, content, progress=progress, pictures=False)
        status, edition = await self._publisher.publish(
            sha256=sha256,
            reading=reading,
            original=upload.content,
            **vars(target),
        )
        if reading:
            await self.request_vectors()
        await self._search.prepare([edition])
        return Ingested(name, status, edition)

    async def _identity(self, upload: Upload) -> str:
        """The hash of the bytes as they were given, wherever they were given."""
        # The first release stored a locked file from chat under the hash of its opened copy.
        if upload.unlocked and await self._publisher.has_file(
            old := await _digest(upload.unlocked)
        ):
            return old
        return await _digest(upload.content)


def _summary(archive: str, members: list[Ingested]) -> Ingested:
    """An archive goes by the first of its files that changed the library, or else by its first."""
    if not members:
        return Ingested(archive, "refused", error=RefusedError("empty"))
    first = min(
        members, key=lambda m: ("added", "replaced", "unchanged", "refused").index(m.status)
    )
    return replace(first, file=archive, members=tuple(members))


def check_name(name: str) -> None:
    if not _FILE_NAME.fullmatch(name):
        raise RefusedError("bad_name")


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip()


async def _digest(content: bytes) -> str:
    return (await asyncio.to_thread(hashlib.sha256, content)).hexdigest()


def _for_all_formats(reader: PdfReader) -> FileReader:
    """For a caller that builds its own ingestor around a reader of PDFs."""
    return FileReader(reader._settings, reader._children, reader)
