"""From the layouts of a whole document to its pages and chunks. Runs in a child process."""

import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from core.library.pages import Report
from infra.children import cpu_limit
from ingestion.chunks import chunks_of
from ingestion.reading.layout import (
    Area,
    Fragment,
    PageLayout,
    Paragraph,
    Part,
    Table,
    bounds,
    lines_of,
    usual_size,
)
from ingestion.reading.opening import Survey
from ingestion.reading.structure.blocks import PageWriter
from ingestion.reading.structure.columns import columns_of
from ingestion.reading.structure.joining import Joiner
from ingestion.reading.structure.margins import strip_emblems, strip_margins
from ingestion.reading.structure.paragraphs import paragraphs_of
from ingestion.reading.structure.sections import with_whole_titles
from ingestion.reading.tables.aligned_tables import find_tables
from ingestion.reading.tables.field_rows import find_field_rows

LAYOUT_CPU_SECONDS = 2
MAX_TITLE_CHARACTERS = 200
# What programs write as the title when the author gave none.
_NOT_A_TITLE = re.compile(
    r"untitled.*|제목 ?없음|(?:powerpoint )?(?:presentation|프레젠테이션) ?\d*"
    r"|(?:slide|슬라이드) \d+|document\d*|microsoft \w+ - .*"
    r"|.*\.[a-z]{3,4}|[\W\d_]*|(?-i:[a-z\d_-]+)",
    re.IGNORECASE,
)


Found = TypeVar("Found")


@dataclass(frozen=True)
class Assembled:
    title: str
    pages: list[bytes]
    """Each page with its chunks, pickled singly: one large pickle would stall the parent."""
    report: Report
    layout_errors: dict[int, str] = field(default_factory=dict)
    """By page, for the parent to log: a child's log would go into a command's output."""


def assemble(pickled_layouts: list[bytes], survey: Survey) -> Assembled:
    layouts: list[PageLayout] = [pickle.loads(layout) for layout in pickled_layouts]
    fragments = [fragment for layout in layouts for fragment in layout.all_fragments()]
    body_size = usual_size(fragment for layout in layouts for fragment in layout.fragments)
    joiner = Joiner(fragments)
    strip_margins(layouts, body_size)
    strip_emblems(layouts)
    writer = PageWriter(survey, joiner, body_size)
    title = "" if _NOT_A_TITLE.fullmatch(survey.title) else survey.title
    pages = []
    failures = {}
    for layout in layouts:
        _mend(layout, joiner)
        try:
            with cpu_limit(LAYOUT_CPU_SECONDS, fatal=False):
                parts = with_whole_titles(_parts(layout, joiner))
                pictures = [_picture_parts(words) for words in layout.pictures]
        except Exception as error:
            # A page that defeats the layout, such as a map full of labels, keeps its words.
            failures[layout.number] = type(error).__name__
            parts = [*(Paragraph([fragment]) for fragment in layout.fragments), *layout.tables]
            pictures = [[Paragraph([line]) for line in words] for words in layout.pictures]
        if layout.number == 1 and not title:
            title = _printed_title(parts, body_size)
        page = writer.write(layout, parts, pictures)
        pages.append(pickle.dumps((page, chunks_of(page))))
    report = Report(
        tables=writer.table_count,
        ocr_pages=tuple(layout.number for layout in layouts if layout.ocr),
        unreadable_pages=tuple(s.number for s in layouts if s.failed or s.needs_ocr),
        partly_read_pages=tuple(s.number for s in layouts if s.awaits_ocr and not s.needs_ocr),
        unordered_pages=tuple(failures),
        pages_with_omissions=tuple(layout.number for layout in layouts if layout.has_omissions),
    )
    return Assembled(title[:MAX_TITLE_CHARACTERS], pages, report, failures)


def _mend(layout: PageLayout, joiner: Joiner) -> None:
    joiner.identifiers.mend_addresses(layout.all_fragments())
    for fragment in layout.fragments:
        if fragment.bold:
            fragment.text = joiner.mend(fragment.text)


def _parts(layout: PageLayout, joiner: Joiner) -> Iterator[Part]:
    """The page's paragraphs and tables, in reading order."""
    upright = [fragment for fragment in layout.fragments if not fragment.sideways]
    for column in columns_of([*upright, *layout.tables]):
        width = Area(*bounds([area for line in column for area in line])).width
        items = _between_tables(
            (area for line in column for area in line), lambda run: find_tables(lines_of(run))
        )
        items = _between_tables(items, lambda run: find_field_rows(run, joiner))
        yield from _between_tables(items, partial(paragraphs_of, column_width=width))
    yield from (Paragraph([fragment]) for fragment in layout.fragments if fragment.sideways)


def _picture_parts(words: list[Fragment]) -> list[Part]:
    parts: list[Part] = []
    for column in columns_of(words):
        lines = lines_of(area for line in column for area in line if isinstance(area, Fragment))
        width = Area(*bounds([area for line in lines for area in line])).width
        parts += _between_tables(find_tables(lines), partial(paragraphs_of, column_width=width))
    return parts


def _between_tables(
    items: Iterable[Area], step: Callable[[list[Fragment]], Iterable[Found]]
) -> Iterator[Found | Table]:
    """Keep the tables found so far, and put each run of text between them through `step`."""
    run: list[Fragment] = []
    for item in items:
        if isinstance(item, Fragment):
            run.append(item)
        elif isinstance(item, Table):
            yield from step(run)
            yield item
            run = []
    yield from step(run)


def _printed_title(parts: list[Part], body_size: float) -> str:
    """The largest print on the first page, if any stands out."""
    paragraphs = [
        part
        for part in parts
        if isinstance(part, Paragraph) and sum(map(str.isalpha, part.text)) > 1
    ]
    largest = max((paragraph.lines[0].size for paragraph in paragraphs), default=0)
    if largest < 1.15 * body_size:
        return ""
    return " ".join([p.text for p in paragraphs if p.lines[0].size > 0.9 * largest][:3])
