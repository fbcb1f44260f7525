"""Passes over sources as long jobs, on request and on a timetable."""

import re
import time
from pathlib import Path

import structlog

from core.library.library import Library
from core.library.shelf import DEFAULT_COLLECTION, collection_name
from infra.database.postgres import Database
from infra.errors import UserError
from infra.long_jobs import Json, LongJob, LongJobs, ReportProgress
from infra.settings import Settings
from ingestion.ingestor import Ingestor
from ingestion.sources.folder import Folder
from ingestion.sources.rclone import Remote
from ingestion.sources.source import Source
from ingestion.sources.state import SourceState
from ingestion.sources.sync_pass import SyncPass

log = structlog.get_logger()

SYNC = "sync"
PASSES_AT_ONCE = 2
_WITH_COLLECTION = re.compile(r"(.+?)\s*=\s*([\w-]+)")


class Syncing:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        library: Library,
        ingestor: Ingestor,
        jobs: LongJobs,
    ) -> None:
        self.state = SourceState(database)
        self._settings = settings
        self._database = database
        self._library = library
        self._ingestor = ingestor
        self._jobs = jobs
        self._timetable = [_source_and_collection(entry) for entry in settings.sync_sources]
        jobs.register(SYNC, self._pass, PASSES_AT_ONCE)

    async def start(
        self,
        address: str,
        collection: str,
        actor: str,
        *,
        key: str | None = None,
        here: bool = False,
    ) -> LongJob:
        source, collection = self._open(address), await self._library.spelling_of(collection)
        arguments = {"address": source.address, "collection": collection}
        return await self._jobs.submit(
            SYNC, owner=actor, subject=source.name, arguments=arguments, key=key, here=here
        )

    async def forget(self, address: str, collection: str, actor: str, *, remove: bool) -> int:
        """Stop following a source. Returns how many documents it kept, which `remove` deletes."""
        source, collection = self._open(address), await self._library.spelling_of(collection)
        editions = await self._library.current_editions(await self.state.drop(source, collection))
        for edition in editions if remove else ():
            await self._ingestor.remove(edition, actor)
        return len(editions)

    async def start_due_passes(self) -> None:
        """Every replica calls this. A pass's key names its period, so only one starts it."""
        if not self._timetable:
            return
        period = int(time.time() / (self._settings.sync_minutes * 60))
        recent = await self._jobs.latest(2 * len(self._timetable), owner=SYNC)
        busy = [(job.subject, job.arguments["collection"]) for job in recent if not job.is_finished]
        for address, collection in self._timetable:
            source, collection = self._open(address), await self._library.spelling_of(collection)
            if (source.name, collection) not in busy:
                key = f"{SYNC}:{await self.state.id_of(source, collection)}:{period}"
                await self.start(address, collection, SYNC, key=key)

    def _open(self, address: str) -> Source:
        is_remote = ":" in address.partition("/")[0] and not Path(address).exists()
        return Remote(self._settings, address) if is_remote else Folder(address)

    async def _pass(self, job: LongJob, progress: ReportProgress) -> Json:
        source, collection = self._open(job.arguments["address"]), job.arguments["collection"]
        source_id = await self.state.id_of(source, collection)
        services = (self._settings, self._library, self._ingestor, self.state)
        sync = SyncPass(*services, source, source_id, collection, job.owner)
        # The command may be run while `serve` is at the same source.
        async with self._database.exclusive(f"{SYNC}:{source_id}"):
            try:
                await sync.run(progress)
            except UserError as error:
                log.error("A source could not be synced", source=source.name, reason=str(error))
                await self.state.finish_pass(source_id, sync.counts, str(error))
                raise
            await self.state.finish_pass(source_id, sync.counts, None)
        # Someone who changes a source's collection, to hide its files, may think that they moved.
        statuses = await self.state.statuses()
        if also_in := sorted(
            {s.collection for s in statuses if s.source == source.name} - {collection}
        ):
            log.warning("A source is in other collections too", source=source.name, others=also_in)
        return {"counts": sync.counts, "files": sync.events, "also_in": also_in}


def _source_and_collection(entry: str) -> tuple[str, str]:
    match = _WITH_COLLECTION.fullmatch(entry)
    return (match[1], collection_name(match[2])) if match else (entry, DEFAULT_COLLECTION)
