"""Reading a PDF. All parsing is done in child processes, a few pages to a call."""

import asyncio
import pickle
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

import structlog

from core.library.pages import Chunk, Page, Reading
from infra.children import ChildProcesses, shared_file
from infra.errors import UserError
from infra.settings import OFF, Settings
from ingestion.reading.layout import PageLayout
from ingestion.reading.ocr import find_tesseract
from ingestion.reading.opening import Survey, check_signature, decrypt, survey
from ingestion.reading.page.extraction import Extracted, read_pages
from ingestion.reading.recognition.scans import read_scan
from ingestion.reading.recognition.tesseract import Tesseract
from ingestion.reading.structure.assembly import assemble
from ingestion.refusals import RefusedError

log = structlog.get_logger()

# Raise this whenever the same file would be read better: `serve` then reads the library again.
READER_VERSION = 3

PAGES_PER_CALL = 16
# OCR of one picture takes about as long as reading this many pages. A file that has fewer pictures
# than that would spend more on being read a second time than on its pictures.
PAGES_A_PICTURE = 30
# Backstops by the clock. Each page also has its own, much shorter, limit of processor time.
OPENING_SECONDS = 60
CALL_SECONDS = 600

Progress = Callable[[int, int], None]
Item = TypeVar("Item")


class PdfReader:
    def __init__(self, settings: Settings, children: ChildProcesses) -> None:
        self._settings = settings
        self._children = children

    async def read(
        self,
        content: bytes,
        *,
        password: str | None = None,
        progress: Progress | None = None,
        pictures: bool = True,
    ) -> Reading:
        """Raises RefusedError. `progress` is told the pages done and the total.

        Without `pictures`, OCR reads only the pages that have no usable text. The others that it
        could add to are listed in the report as pending, unless they are very few.
        """
        if password:
            content = await self.unlock(content, password)
        self._check(content)
        async with shared_file(content) as path:
            found = await self._survey(path)
            if found.encrypted:
                raise RefusedError("password")
            if found.page_count > self._settings.max_pdf_pages:
                raise RefusedError("too_many_pages", self._settings.max_pdf_pages)
            job = _PageJob(self._children, path, found.page_count, progress, pictures)
            await job.extract()
            if job.has_few_pictures and await self._has_tesseract():
                job.hasten_pictures()
            warning = await job.read_scans(self._settings)
        with _failure_means_damage():
            assembled = await self._children.run(
                assemble, job.layouts, found, seconds=CALL_SECONDS, background=True
            )
        for number, error in assembled.layout_errors.items():
            log.warning("A page could not be laid out", page=number, error=error)
        if len(assembled.report.unreadable_pages) == found.page_count and not job.scans:
            raise RefusedError("damaged")
        pages, chunks = await asyncio.to_thread(_unpickle, assembled.pages)
        report = replace(assembled.report, warning=warning)
        if not pictures and self._settings.ocr_languages != (OFF,):
            unfinished = set(report.partly_read_pages).difference(job.postponed)
            report = replace(
                report,
                pending_pages=tuple(sorted(job.postponed)),
                partly_read_pages=tuple(sorted(unfinished)),
            )
        return Reading(content, assembled.title, pages, chunks, report, READER_VERSION)

    async def unlock(self, content: bytes, password: str) -> bytes:
        """The file without its password: the same bytes each time, and unchanged if it has none."""
        self._check(content)
        async with shared_file(content) as path:
            if not (await self._survey(path)).encrypted:
                return content
            with _failure_means_damage():
                return await self._children.run(decrypt, path, password, seconds=OPENING_SECONDS)

    def _check(self, content: bytes) -> None:
        if len(content) > self._settings.max_pdf_bytes:
            raise RefusedError("too_large", self._settings.max_pdf_mb)
        check_signature(content)

    async def _has_tesseract(self) -> bool:
        """Already: nobody should wait for it to be installed, only for a picture's sake."""
        with suppress(UserError):
            return await find_tesseract(self._settings, install=False) is not None
        return False

    async def _survey(self, path: str) -> Survey:
        with _failure_means_damage():
            return await self._children.run(survey, path, seconds=OPENING_SECONDS)


class _PageJob:
    """The pages of one file on their way through the children."""

    def __init__(
        self,
        children: ChildProcesses,
        path: str,
        page_count: int,
        progress: Progress | None,
        pictures: bool,
    ) -> None:
        self.layouts = [b""] * page_count
        self.scans: list[int] = []
        self.postponed: list[int] = []
        self._pictures = pictures
        self._children = children
        self._path = path
        self._progress = progress
        self._done = 0

    async def extract(self) -> None:
        numbers = range(1, len(self.layouts) + 1)
        starts = range(0, len(numbers), PAGES_PER_CALL)
        await self._each(self._extract, (numbers[i : i + PAGES_PER_CALL] for i in starts))

    @property
    def has_few_pictures(self) -> bool:
        return 0 < len(self.postponed) <= len(self.layouts) / PAGES_A_PICTURE

    def hasten_pictures(self) -> None:
        self.scans, self.postponed = self.scans + self.postponed, []

    async def read_scans(self, settings: Settings) -> str | None:
        """Returns why the scanned pages could not be read, if that is so."""
        if not self.scans:
            return None
        try:
            program = await find_tesseract(settings, install=True)
            reason = "OCR_LANGUAGES switches it off"
        except UserError as error:
            program, reason = None, str(error)
        if program is None:
            self._advance(len(self.scans))
            return f"Scanned pages and pictures need Tesseract: {reason}"
        tesseract = Tesseract(program, settings.ocr_languages)
        await self._each(lambda number: self._read_scan(number, tesseract), self.scans)
        return None

    async def _extract(self, numbers: Sequence[int]) -> None:
        try:
            results = await self._children.run(
                read_pages, self._path, numbers, seconds=CALL_SECONDS, background=True
            )
        except Exception as error:
            if len(numbers) > 1:
                # One at a time, so that only the page at fault is lost.
                for number in numbers:
                    await self._extract([number])
                return
            log.warning("A page could not be read", page=numbers[0], error=type(error).__name__)
            results = [Extracted(False, False, pickle.dumps(PageLayout(numbers[0], failed=True)))]
        for number, page in zip(numbers, results, strict=True):
            self.layouts[number - 1] = page.pickled
            if page.needs_ocr or (page.awaits_ocr and self._pictures):
                self.scans.append(number)
            elif page.awaits_ocr:
                self.postponed.append(number)
        self._advance(len(set(numbers).difference(self.scans)))

    async def _read_scan(self, number: int, tesseract: Tesseract) -> None:
        layout = self.layouts[number - 1]
        try:
            self.layouts[number - 1] = await self._children.run(
                read_scan, self._path, layout, tesseract, seconds=CALL_SECONDS, background=True
            )
        except Exception as error:
            log.warning("A scan could not be read", page=number, error=type(error).__name__)
        self._advance(1)

    async def _each(self, work: Callable[[Item], Awaitable[None]], items: Iterable[Item]) -> None:
        """No more calls wait than there are children, so a short file can pass a long one."""
        remaining = iter(items)

        async def take_turns() -> None:
            for item in remaining:
                await work(item)

        async with asyncio.TaskGroup() as group:
            for _ in range(self._children.workers):
                group.create_task(take_turns())

    def _advance(self, pages: int) -> None:
        # A hastened page is counted once for its text and once for its picture.
        self._done = min(self._done + pages, len(self.layouts))
        if self._progress:
            self._progress(self._done, len(self.layouts))


@contextmanager
def _failure_means_damage() -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:  # MuPDF's errors share no base class
        log.warning("A PDF could not be read", error=type(error).__name__)
        raise RefusedError("damaged") from error


def _unpickle(pickled: list[bytes]) -> tuple[tuple[Page, ...], tuple[Chunk, ...]]:
    pairs = [pickle.loads(pair) for pair in pickled]
    return tuple(page for page, _ in pairs), tuple(c for _, chunks in pairs for c in chunks)
