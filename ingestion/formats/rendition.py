"""What a format's module is given, and what it gives back."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from core.library.pages import Block, Page, Reading
from infra.programs import Program
from ingestion.chunks import chunks_of


class NotFetchedError(Exception):
    """A conversion needs a program. The parent process fetches it and asks again."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.program = program


@dataclass(frozen=True)
class Conversion:
    """What one conversion may use."""

    scratch: Path
    """An empty folder. The parent process removes it, even if the child is killed."""
    max_pages: int
    programs: dict[Program, Path] = field(default_factory=dict)

    def folder_of(self, program: Program) -> Path:
        if program not in self.programs:
            raise NotFetchedError(program)
        return self.programs[program]


@dataclass(frozen=True)
class Printed:
    """Blocks that we printed ourselves, whose words and cells need not be guessed from the page."""

    blocks: tuple[Block, ...] = ()
    top: float = 0
    """They fill the page from this fraction of its height down."""
    sheet: str | None = None


@dataclass(frozen=True)
class Rendition:
    pdf: bytes
    printed: dict[int, Printed] = field(default_factory=dict)
    """By page number."""
    warning: str | None = None

    def correct(self, reading: Reading) -> Reading:
        """The reader's work on this PDF, with what we printed ourselves put in exactly."""
        warnings = filter(None, (reading.report.warning, self.warning))
        report = replace(reading.report, warning=". ".join(warnings) or None)
        if not self.printed:
            return replace(reading, report=report)
        pages = tuple(map(self._corrected, reading.pages))
        chunks = tuple(chunk for page in pages for chunk in chunks_of(page))
        return replace(reading, pages=pages, chunks=chunks, report=report)

    def _corrected(self, page: Page) -> Page:
        if (printed := self.printed.get(page.number)) is None:
            return page
        above = [b for b in page.blocks if any(line.box[1] < printed.top for line in b.lines)]
        if not above:
            return Page(page.number, printed.blocks, sheet=printed.sheet)
        return replace(page, blocks=(*above, *printed.blocks))
