"""The one way in for a file: an upload, a conversation's own file, or one from a source.

A file is unpacked, read, placed, and then published in one transaction with all that came with it.
What differs between the three is in their `Rules`.
"""

import asyncio
import hashlib
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from pathlib import Path, PurePosixPath

import structlog

from core.library.library import Library
from core.library.pages import Reading
from core.library.provisions.names import Card
from core.library.provisions.store import derive
from core.library.provisions.tree import Tree
from core.library.publishing import Publisher
from core.library.shelf import Edition
from core.search.search import Search
from infra.database.links import NO_LINKS, Links
from infra.database.postgres import Connection
from infra.database.stored_files import Upload
from infra.disk import DiskFullError, is_full
from infra.errors import UserError
from infra.jobs import JobQueue, new_job
from ingestion.formats.files import FileReader
from ingestion.outcomes import Ingested, of_archive
from ingestion.reading.reader import Progress
from ingestion.refusals import RefusedError

log = structlog.get_logger()

VECTORS_JOB = "vectors"
_FILE_NAME = re.compile(r"(?!\.+\Z)[^/\\\x00-\x1f\x7f\ud800-\udfff]{1,255}")


@dataclass(frozen=True)
class Arrival:
    name: str
    upload: Upload
    sha256: str
    reading: Reading | None = None
    """None until it has been read, and for a file that the library has read before."""
    numbering: tuple[Tree, Card] | None = None
    """Found before it is published, or the next question would have to wait for it."""

    def was_read_as(self, edition: Edition) -> bool:
        """The library may have had another reading of the same file."""
        theirs = edition.sha256, edition.reader_version, edition.report
        return bool(
            self.reading and theirs == (self.sha256, self.reading.version, self.reading.report)
        )


@dataclass(frozen=True)
class Destination:
    collection: str
    name: str
    replaces: str | None = None
    keep_copies: bool = False
    links: Links = NO_LINKS
    in_force: date | None = None


class Rules(ABC):
    """Whatever raises a UserError for a file refuses that file, and the others go on."""

    is_private = False
    """The file is read whole, even if the library has it: a quick reply would tell that it has."""

    def check_archive(self) -> None:  # noqa: B027
        """Before an archive is taken for the files in it."""

    @abstractmethod
    async def admit(self, file: Arrival) -> Edition | None:
        """Before the long part. Returns the file's edition if there is nothing to be done."""

    @abstractmethod
    async def place(self, file: Arrival) -> Destination:
        """Once the file has been read."""

    @abstractmethod
    async def clear(self, connection: Connection, file: Arrival, to: Destination) -> None:
        """Just before it is published, when nobody else can change the library."""

    @abstractmethod
    async def settle(self, connection: Connection, result: Ingested) -> None:
        """Record the result in the same transaction. If this fails, nothing is published."""


@dataclass(frozen=True)
class Intake:
    library: Library
    publisher: Publisher
    reader: FileReader
    search: Search
    jobs: JobQueue
    wants_vectors: bool
    data_dir: Path

    async def take(
        self,
        name: str,
        upload: Upload,
        rules: Rules,
        actor: str,
        *,
        folder: str = "",
        progress: Progress | None = None,
    ) -> Ingested:
        """Returns once the file is searchable, or with why it was refused."""
        with self.search.giving_way():
            ready = [
                await self._prepare(file, rules, progress) if isinstance(file, Arrival) else file
                async for file in self._unpack(folder, name, upload, rules)
            ]
            result = await self._publish_all(_joined(folder, name), ready, rules, actor)
            editions = [each.edition for each in result.files if each.edition]
            new = [each.edition for each in result.files if each.edition and each.status == "added"]
            files = [each[0] for each in ready if not isinstance(each, Ingested)]
            await self.index(editions, new, files)
        return result

    async def _publish_all(
        self,
        name: str,
        ready: Sequence[tuple[Arrival, Destination] | Ingested],
        rules: Rules,
        actor: str,
    ) -> Ingested:
        async with self.publisher.changing() as connection:
            results = [
                each
                if isinstance(each, Ingested)
                else await self._publish(connection, *each, rules, actor)
                for each in ready
            ]
            is_one_file = [each.file for each in results] == [name]
            result = results[0] if is_one_file else of_archive(name, results)
            await rules.settle(connection, result)
            changed = [r.edition for r in results if r.edition and r.status != "unchanged"]
            if changed and not rules.is_private:
                await self._request_vectors(connection)
        return result

    async def index(
        self,
        editions: Sequence[Edition],
        new: Sequence[Edition] = (),
        files: Sequence[Arrival] = (),
    ) -> None:
        """They are in the library whatever happens here, and the next search would index them."""
        try:
            for edition, file in product(editions, files):
                if file.numbering and file.was_read_as(edition):
                    await self.library.trees.keep(edition, *file.numbering)
            if editions:
                await self.search.prepare(editions, new)
                await self.library.trees.catalogue(editions)
        except Exception:
            log.exception("A published file could not be indexed yet")

    async def request_vectors(self) -> None:
        async with self.publisher.changing() as connection:
            await self._request_vectors(connection)

    async def _request_vectors(self, connection: Connection) -> None:
        if self.wants_vectors:
            job = new_job(VECTORS_JOB, queue=VECTORS_JOB, lock=VECTORS_JOB)
            await self.jobs.defer(connection, job)

    async def _unpack(
        self, folder: str, file: str, upload: Upload, rules: Rules
    ) -> AsyncIterator[Arrival | Ingested]:
        name = _joined(folder, file)
        try:
            for part in (tidy(file), *name.split("/")):
                if not _FILE_NAME.fullmatch(part):
                    raise RefusedError("bad_name")
            if is_full(self.data_dir, len(upload.content)):
                raise DiskFullError
            members = await self.reader.members(name, upload.unlocked or upload.content)
            if members is not None:
                rules.check_archive()
        except UserError as error:
            yield Ingested(name, "refused", error=error)
            return
        if members is None:
            yield Arrival(name, upload, await self._identity(upload))
        for member in members or ():
            path = PurePosixPath(name).with_suffix("") / member.path
            if member.error:
                yield Ingested(str(path), "refused", error=member.error)
                continue
            inner = self._unpack(str(path.parent), path.name, Upload(member.content), rules)
            async for each in inner:
                yield each

    async def _identity(self, upload: Upload) -> str:
        """The hash of the bytes as they were given, wherever they were given."""
        # Older libraries have locked files from chat under the hash of the opened copy.
        if upload.unlocked and await self.library.has_file(opened := await digest(upload.unlocked)):
            return opened
        return await digest(upload.content)

    async def _prepare(
        self, file: Arrival, rules: Rules, progress: Progress | None
    ) -> tuple[Arrival, Destination] | Ingested:
        try:
            if edition := await rules.admit(file):
                return Ingested(file.name, "unchanged", edition)
            if rules.is_private or not await self.library.has_file(file.sha256):
                content = file.upload.unlocked or file.upload.content
                reading = await self.reader.read(
                    file.name, content, progress=progress, pictures=rules.is_private
                )
                file = replace(file, reading=reading, numbering=await derive(reading.pages))
            return file, await rules.place(file)
        except UserError as error:
            return Ingested(file.name, "refused", error=error)

    async def _publish(
        self, connection: Connection, file: Arrival, to: Destination, rules: Rules, actor: str
    ) -> Ingested:
        try:
            async with connection.transaction():
                await rules.clear(connection, file, to)
                status, edition = await self.publisher.publish(
                    sha256=file.sha256,
                    reading=file.reading,
                    original=file.upload.content,
                    actor=actor,
                    within=connection,
                    **vars(to),
                )
        except UserError as error:
            return Ingested(file.name, "refused", error=error)
        return Ingested(file.name, status, edition)


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip()


async def digest(content: bytes) -> str:
    return (await asyncio.to_thread(hashlib.sha256, content)).hexdigest()


def _joined(folder: str, file: str) -> str:
    return f"{tidy(folder)}/{tidy(file)}" if folder else tidy(file)
