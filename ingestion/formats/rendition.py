"""What a format's module is given, and what it gives back."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from core.library.pages import Block, Box, Page, Reading
from infra.programs import Program
from ingestion.chunks import chunks_of
from ingestion.reading.characters import squeezed

MAX_NEW_SHARE = 0.4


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
    """A page's blocks as the original has them, which need not be guessed from where they lie."""

    blocks: tuple[Block, ...] = ()
    sheet: str | None = None
    is_whole_page: bool = True
    """If not, what else the reader found is kept, such as a chart's labels or a picture's words."""


@dataclass(frozen=True)
class Rendition:
    pdf: bytes
    printed: dict[int, Printed] = field(default_factory=dict)
    """By page number."""
    warning: str | None = None

    def correct(self, reading: Reading) -> Reading:
        """The reader's work on this PDF, with the blocks that are known exactly put in."""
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
        found = () if printed.is_whole_page else page.blocks
        own = [block for block in printed.blocks if not block.aside]
        asides = [block for block in printed.blocks if block.aside]
        section = own[-1].section if own else ()
        others = [replace(b, section=section) for b in found if not _repeats(b, printed.blocks)]
        blocks = (*own, *others, *asides)
        return Page(page.number, blocks, ocr=page.ocr and bool(others), sheet=printed.sheet)


def _repeats(block: Block, known: tuple[Block, ...]) -> bool:
    """Whether it is, but for a list's numbers, made of the known blocks that lie where it does."""
    beneath = [
        other.text
        for other in known
        if any(_overlap(line.box, theirs.box) for line in block.lines for theirs in other.lines)
    ]
    # A row says a merged cell again, so words are compared and not counted.
    words = [word for word in map(squeezed, block.text.split()) if word]
    letters = squeezed("".join(beneath))
    new = sum(len(word) for word in words if word not in letters)
    return not words or (bool(beneath) and new <= MAX_NEW_SHARE * sum(map(len, words)))


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
