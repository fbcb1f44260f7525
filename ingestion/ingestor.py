"""Adding and removing documents: what every command, route and chat goes through."""

import asyncio
import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from core.library.library import Library
from core.library.shelf import DEFAULT_COLLECTION, Edition, collection_name
from core.search.search import Search
from infra.database.postgres import Database
from infra.errors import UserError
from infra.jobs import JobQueue, new_job
from ingestion.publishing import Publisher, Status
from ingestion.reading.reader import PdfReader
from ingestion.refusals import RefusedError

VECTORS_JOB = "vectors"

_FILE_NAME = re.compile(r"(?!\.+\Z)[^/\\\x00-\x1f\x7f\ud800-\udfff]{1,255}")


@dataclass(frozen=True)
class Ingested:
    file: str
    status: Status | Literal["refused"]
    edition: Edition | None = None
    error: UserError | None = None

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
        }


class Ingestor:
    def __init__(
        self,
        database: Database,
        library: Library,
        reader: PdfReader,
        search: Search,
        jobs: JobQueue,
        wants_vectors: bool,
    ) -> None:
        self._database = database
        self._library = library
        self._reader = reader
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
        name = unicodedata.normalize("NFC", file).strip()
        try:
            collection = collection_name(collection)
            if not _FILE_NAME.fullmatch(name):
                raise RefusedError("bad_name")
            if replaces:
                (await self._library.shelf([collection])).find(replaces)  # before the long part
            sha256 = await _digest(content)
            reading = None
            if not await self._publisher.has_file(sha256):
                reading = await self._reader.read(content, password=password, progress=progress)
            status, edition = await self._publisher.publish(
                name, sha256, reading, collection=collection, replaces=replaces, actor=actor
            )
        except UserError as error:
            return Ingested(name, "refused", error=error)
        if reading:
            await self.request_vectors()
        await self._search.prepare([edition])
        return Ingested(name, status, edition)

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

    async def remove(self, edition: Edition, actor: str) -> None:
        await self._publisher.remove(edition, actor)
        await self._search.prune()

    async def request_vectors(self) -> None:
        if self._wants_vectors:
            async with self._database.transaction() as connection:
                job = new_job(VECTORS_JOB, queue=VECTORS_JOB, lock=VECTORS_JOB)
                await self._jobs.defer(connection, job)


async def _digest(content: bytes) -> str:
    return (await asyncio.to_thread(hashlib.sha256, content)).hexdigest()
