"""One pass over a source: add what is new, follow what moved, and remove what has gone."""

import asyncio
import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import psycopg
import structlog

from core.library.library import Library
from core.library.shelf import Edition
from infra.database.postgres import storable
from infra.database.stored_files import Upload
from infra.errors import UserError
from infra.long_jobs import Json, ReportProgress
from infra.settings import Settings
from ingestion.ingestor import Ingested, Ingestor, WithdrawnError
from ingestion.refusals import RefusedError
from ingestion.sources.source import Source, StillWritingError
from ingestion.sources.state import SeenFile, SourceState

log = structlog.get_logger()


@dataclass
class SyncPass:
    settings: Settings
    library: Library
    ingestor: Ingestor
    state: SourceState
    source: Source
    source_id: int
    collection: str
    actor: str
    counts: Counter[str] = field(default_factory=Counter)
    events: list[Json] = field(default_factory=list)
    """What became of each file that was not as before."""
    has_unfetched: bool = False
    """A file could not be fetched just now. It may be one that seems to have gone, moved."""

    async def run(self, progress: ReportProgress) -> None:
        listing, known = await asyncio.gather(
            self.source.listing(), self.state.fingerprints(self.source_id)
        )
        if known and not listing.files:
            raise UserError(
                f"{self.source.name} has no files now, and had {len(known)}. Nothing was removed, "
                "since a drive that is not mounted looks the same"
            )
        for folder in listing.closed_folders:
            self._note(folder, "refused", "it cannot be opened, so what is in it stays as it was")
        changed = sorted(path for path, mark in listing.files.items() if known.get(path) != mark)
        closed = tuple(f"{folder}/" for folder in listing.closed_folders)
        absent = [p for p in known.keys() - listing.files if not f"{p}/".startswith(closed)]
        self.counts["unchanged"] += len(listing.files) - len(changed)
        if not (changed or absent):
            return
        seen = await self.state.files(self.source_id, storable([*changed, *absent]))
        gone = {path: seen[path] for path in sorted(absent)}
        for done, path in enumerate(changed):
            progress(done, len(changed))
            await self._take(seen.get(path, SeenFile(path)), listing.files[path], gone)
        for file in () if self.has_unfetched else gone.values():
            await self._remove(file.path, file.document_ids)
            await self.state.forget(self.source_id, file.path)

    async def _take(self, before: SeenFile, fingerprint: str, gone: dict[str, SeenFile]) -> None:
        """Whatever goes wrong with one file, the pass goes on."""
        path = before.path
        try:
            if storable(path) != path:
                self._note(path, "refused", "its name is not in UTF-8: rename it")
                return
            content = await self.source.fetch(path, fingerprint, self.settings.max_pdf_bytes)
            if len(content) > self.settings.max_pdf_bytes:
                raise RefusedError("too_large", self.settings.max_pdf_mb)
            sha256 = (await asyncio.to_thread(hashlib.sha256, content)).hexdigest()
            now = replace(before, fingerprint=fingerprint, sha256=sha256, refusal=None)
            twin = next((file for file in gone.values() if file.sha256 == sha256), None)
            if sha256 == before.sha256 and not before.refusal:
                self.counts["unchanged"] += 1
            elif twin and not (before.document_ids or twin.refusal) and await self._move(twin, now):
                del gone[twin.path]
                return
            else:
                now = await self._add(now, content)
        except StillWritingError:
            self._note(path, "postponed", "it is still being written")
            self.has_unfetched = True
            return
        except psycopg.OperationalError:
            raise
        except Exception as error:
            if not isinstance(error, UserError):
                log.exception("A synced file failed")
                error = UserError("something went wrong; the server's log has the place")
            self._note(path, "refused", str(error))
            now = _refused(replace(before, fingerprint=fingerprint), [error], str(error))
            # Only when it is new, so that a file which can never be read holds up nothing for long.
            self.has_unfetched |= before == SeenFile(path) and not now.fingerprint
        await self.state.remember(self.source_id, now)

    async def _add(self, file: SeenFile, content: bytes) -> SeenFile:
        if other := await self.state.other_owner(self.source_id, self.collection, file.path):
            raise UserError(f"{other} has a file of this name: give one of them another collection")
        earlier = await self.library.current_editions(file.document_ids)
        removed_by_admin = set(file.document_ids) - {edition.document_id for edition in earlier}
        # An admin may have moved a document to where fewer people see it.
        moved = {edition.document: edition.collection for edition in earlier}
        is_in_one_place = len(set(moved.values())) == 1
        folder, _, name = file.path.rpartition("/")
        result = await self.ingestor.add_upload(
            name,
            Upload(content),
            actor=self.actor,
            collection=earlier[0].collection if is_in_one_place else self.collection,
            folder=folder,
            keep_copies=True,
            skip_withdrawn=bool(removed_by_admin and earlier),
            moved=moved,
        )
        files = [each for each in result.files if not isinstance(each.error, WithdrawnError)]
        for each in files:
            self._note(each.file, each.status, str(each.error) if each.error else None)
        kept = {each.edition.document_id for each in files if each.edition}
        if files != result.files:
            kept |= removed_by_admin  # so that the archive's next change skips them too
        if refused := [each for each in files if each.error]:
            # The edition before stays current, rather than leaving nothing to answer from.
            file = replace(file, document_ids=sorted({*kept, *file.document_ids}))
            errors = [each.error for each in refused if each.error]
            return _refused(file, errors, "; ".join(_reason(file, each) for each in refused))
        await self._remove(file.path, set(file.document_ids) - kept)  # gone from an archive
        return replace(file, document_ids=sorted(kept))

    async def _move(self, old: SeenFile, new: SeenFile) -> bool:
        """False where the documents' names cannot follow, so that it is added afresh."""
        renamed = [
            (edition, _moved_name(edition, old.path, new.path))
            for edition in await self.library.current_editions(old.document_ids)
        ]
        try:
            for edition, name in renamed:
                await self.ingestor.rename(edition, name, self.actor)
        except UserError:
            return False
        await self.state.remember(self.source_id, replace(new, document_ids=old.document_ids))
        await self.state.forget(self.source_id, old.path)
        self._note(new.path, "moved", f"it was {old.path}")
        return True

    async def _remove(self, path: str, document_ids: Iterable[int]) -> None:
        """Except those that another file keeps, as when an archive is unpacked where it was."""
        unkept = set(document_ids) - await self.state.kept_by_others(self.source_id, path)
        for edition in await self.library.current_editions(list(unkept)):
            await self.ingestor.remove(edition, self.actor)
            self._note(edition.document, "removed")

    def _note(self, file: str, status: str, reason: str | None = None) -> None:
        self.counts[status] += 1
        if status != "unchanged":
            self.events.append({"file": file, "status": status, "reason": reason})


def _refused(file: SeenFile, errors: list[UserError], reason: str) -> SeenFile:
    """A fault of the file's own stands until it changes. Any other is tried again next time."""
    is_lasting = all(isinstance(error, RefusedError) for error in errors)
    return replace(file, refusal=reason, fingerprint=file.fingerprint if is_lasting else "")


def _reason(file: SeenFile, result: Ingested) -> str:
    is_member = result.file != unicodedata.normalize("NFC", file.path)
    return f"{result.file}: {result.error}" if is_member else str(result.error)


def _moved_name(edition: Edition, old_path: str, new_path: str) -> str:
    """An archive's documents are named after it, without its ending."""
    old, new = (unicodedata.normalize("NFC", path) for path in (old_path, new_path))
    old_folder, new_folder = (path.rpartition(".")[0] + "/" for path in (old, new))
    is_member = edition.document.startswith(old_folder)
    return new_folder + edition.document.removeprefix(old_folder) if is_member else new
