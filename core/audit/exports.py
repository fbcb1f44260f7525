"""The long job that writes an export."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter

from core.audit.approval_records import ApprovalRecords
from core.audit.export_layout import STYLE, CitedPage, Entry, Layout, cited_pages
from core.audit.export_selection import Selection, select_turns
from core.audit.outdated import OutdatedAnswers
from core.library.library import Library
from core.library.page_images import ImageLimits, PageImages
from core.library.pages import PDF
from core.library.shelf import Edition, Shelf
from core.records import admin_log
from core.records.messages import OutgoingFile, PageReference
from core.records.past_answers import in_library
from core.records.turns import Turn, Turns
from core.text.wording import Language, Phrases, Wording
from infra.children import ChildFailedError, ChildProcesses
from infra.database.links import NO_LINKS, Links
from infra.database.postgres import Database
from infra.database.stored_files import ResultFiles
from infra.errors import UserError
from infra.long_jobs import Json, LongJob, LongJobs, ReportProgress
from infra.typesetting import Section, typeset

EXPORT = "export"
MAX_PAGES = 1500
TYPESETTING_SECONDS = 900
# About 170 dots to the inch on A4, at which a footnote can still be read.
PAGE_LIMITS = ImageLimits(max_side=1700)

_SELECTION = TypeAdapter(Selection)


@dataclass
class _Pictures:
    folder: Path
    shelf: Shelf
    first_shown: dict[PageReference, int] = field(default_factory=dict)
    """The question after which each page stands. With the same highlights it is not repeated."""


class Exports:
    def __init__(
        self,
        *,
        database: Database,
        library: Library,
        turns: Turns,
        approvals: ApprovalRecords,
        outdated: OutdatedAnswers,
        jobs: LongJobs,
        files: ResultFiles,
        children: ChildProcesses,
        wording: Wording,
    ) -> None:
        self._database = database
        self._library = library
        self._turns = turns
        self._approvals = approvals
        self._outdated = outdated
        self._jobs = jobs
        self._files = files
        self._children = children
        # Its own, so that no answer's picture waits behind an export's.
        self._images = PageImages(library, children)
        self._wording = wording
        jobs.register(EXPORT, self._write)

    async def start(
        self,
        selection: Selection,
        owner: str,
        language: Language | None = None,
        *,
        key: str | None = None,
        here: bool = False,
        links: Links = NO_LINKS,
    ) -> LongJob:
        """Raises UserError at once if there is nothing to export, or too much.

        The job's result has the file's `token` and `name`, and counts of `questions`, of cited
        `pages`, and of questions `left_out`. By default it is in the language of most answers.
        """
        turns, _ = await select_turns(self._turns, selection)
        if len(_pages_of(turns)) > MAX_PAGES:
            raise UserError(f"An export holds up to {MAX_PAGES:,} pages: choose a shorter period")
        languages = Counter(turn.language for turn in turns)
        if key and (started := await self._jobs.by_key(key)):
            return started
        thread = selection.thread and turns[0].message.origin.shown_thread
        subject = f"{thread or selection.channel or 'all channels'} (questions: {len(turns)})"
        async with self._database.transaction() as connection:
            await admin_log.record(connection, owner, "exported", subject)
        return await self._jobs.submit(
            EXPORT,
            owner=owner,
            subject=f"record-{datetime.now().astimezone():%Y%m%d-%H%M%S}.pdf",
            arguments={
                "selection": _SELECTION.dump_python(selection, mode="json"),
                "language": language or languages.most_common(1)[0][0],
            },
            key=key,
            here=here,
            links=_with_askers(links, turns),
        )

    async def take(self, job: LongJob) -> bytes:
        """A finished job's PDF, of which no copy is then kept. Raises UserError if it has none."""
        file = await self._files.open(job.result["token"]) if job.result else None
        if file is None:
            raise UserError(f"The export was not written: {job.error or 'it was cancelled'}")
        await self._database.execute("DELETE FROM result_files WHERE token = %s", [file.token])
        return file.content

    async def _write(self, job: LongJob, progress: ReportProgress) -> Json:
        selection = _SELECTION.validate_python(job.arguments["selection"])
        say = self._wording.of(job.arguments["language"])
        turns, left_out = await select_turns(self._turns, selection)
        layout, thread = Layout(say, selection.zone), turns[0].message.origin.shown_thread
        cover = layout.cover(selection, thread, len(turns), left_out, datetime.now(UTC))
        # A document that has moved to a collection which the export may not hold counts as removed.
        own_files = {name for turn in turns for name in turn.drawn_on - in_library(turn.drawn_on)}
        shelf = await self._library.shelf([*selection.collections, *own_files])
        entries = await self._entries(turns, shelf)
        with TemporaryDirectory(prefix="mydata-export-") as folder:
            pictures, file = _Pictures(Path(folder), shelf), Path(folder, "record.pdf")
            sections: list[Section] = []
            for number, entry in enumerate(entries, 1):
                lead = cover if number == 1 else ""
                sections += await self._sections(say, layout, number, entry, lead, pictures)
                progress(number, len(entries))
            await self._typeset(sections, say("export_title"), file)
            content = await asyncio.to_thread(file.read_bytes)
        drawn = (page.edition_id for page in _pages_of(turns) if shelf.by_id(page.edition_id))
        changed = (q.current.id for e in entries if e.outdated for q in e.outdated.quotations)
        quoted = (q.source.edition_id for turn in turns if turn.reply for q in turn.reply.quoted)
        links = _with_askers(job.links, turns).drawing_on(
            [*drawn, *changed, *filter(shelf.by_id, quoted)]
        )
        record = OutgoingFile(job.subject, content, PDF)
        saved = await self._files.save(record, job.owner, links, job=job.id)
        counts = {"questions": len(entries), "pages": len(pictures.first_shown)}
        return {**asdict(saved), **counts, "left_out": left_out}

    async def _entries(self, turns: Sequence[Turn], shelf: Shelf) -> list[Entry]:
        ids = [turn.id for turn in turns]
        approvals = {a.turn_id: a for a in await self._approvals.where("turn_id = ANY(%s)", [ids])}
        withdrawn = await self._approvals.withdrawn_among(ids)
        withdrawn |= {number for number, approval in approvals.items() if approval.withdrawn}
        outdated = {}
        with suppress(UserError):  # editions that cannot be compared are still said to be earlier
            outdated = {
                answer.turn.id: answer for answer in await self._outdated.among(turns, shelf)
            }
        return [
            Entry(
                turn,
                approvals.get(turn.id),
                turn.id in withdrawn,
                outdated.get(turn.id),
                [shelf.by_id(page.edition_id) for page in _pages_of([turn])],
            )
            for turn in turns
        ]

    async def _sections(
        self,
        say: Phrases,
        layout: Layout,
        number: int,
        entry: Entry,
        lead: str,
        pictures: _Pictures,
    ) -> list[Section]:
        """The question and its answer, and then a sheet for each page that can be shown."""
        assert entry.turn.reply
        sheets = []
        html = lead + layout.entry(number, entry)
        for page in cited_pages(entry.turn.reply):
            edition = pictures.shelf.by_id(page.source.edition_id)
            if edition is None:
                html += layout.caption(number, page, None)
            elif first := pictures.first_shown.get(page.source):
                html += layout.caption(number, page, edition, say("export_shown", number=first))
            elif png := await self._draw(page, edition):
                pictures.first_shown[page.source] = number
                path = pictures.folder / f"{len(pictures.first_shown)}.png"
                await asyncio.to_thread(path.write_bytes, png)
                sheets.append(Section(layout.caption(number, page, edition), path))
            else:
                html += layout.caption(number, page, edition, say("export_not_drawn"))
        bookmark = f"{number}. {' '.join(entry.turn.message.text.split())[:80]}"
        return [Section(html, bookmark=bookmark), *sheets]

    async def _draw(self, page: CitedPage, edition: Edition) -> bytes | None:
        source = page.source
        try:
            cited = await self._library.as_cited(edition, source.reading_id)
            return await self._images.png(cited, source.page, source.spans, PAGE_LIMITS)
        except UserError:  # one bad page must not cost the whole record
            return None

    async def _typeset(self, sections: Sequence[Section], title: str, file: Path) -> None:
        try:
            await self._children.run(
                typeset, sections, STYLE, title, file, seconds=TYPESETTING_SECONDS, background=True
            )
        except ChildFailedError as error:
            raise UserError("The export is too large to write: choose a shorter period") from error


def _with_askers(links: Links, turns: Sequence[Turn]) -> Links:
    return replace(links, people=tuple({*links.people, *(t.message.origin.sender for t in turns)}))


def _pages_of(turns: Sequence[Turn]) -> set[PageReference]:
    replies = (turn.reply for turn in turns if turn.reply)
    return {page.source for reply in replies for page in cited_pages(reply)}
