"""From the sheets of a whole document to its pages and chunks. Runs in a child process."""

import pickle
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from core.pages import Report
from ingestion.chunks import chunks_of
from ingestion.reading.aligned_tables import cells_of, find_tables
from ingestion.reading.blocks import PageWriter
from ingestion.reading.columns import columns_of
from ingestion.reading.joining import Joiner
from ingestion.reading.layout import (
    Area,
    Fragment,
    Paragraph,
    Part,
    Sheet,
    Table,
    bounds,
    usual_size,
)
from ingestion.reading.margins import strip_margins
from ingestion.reading.opening import Survey
from ingestion.reading.paragraphs import paragraphs_of
from ingestion.reading.records import find_records

MAX_TITLE_CHARACTERS = 200
# What programs write as the title when the author gave none.
_NOT_A_TITLE = re.compile(
    r"untitled.*|제목 ?없음|(?:powerpoint )?(?:presentation|프레젠테이션) ?\d*|(?:slide|슬라이드) \d+"
    r"|document\d*|microsoft \w+ - .*|.*\.[a-z]{3,4}|[\W\d_]*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Assembled:
    title: str
    pages: list[bytes]
    """Each page with its chunks, pickled singly: one large pickle would stall the parent."""
    report: Report


def assemble(pickled_sheets: list[bytes], survey: Survey) -> Assembled:
    sheets: list[Sheet] = [pickle.loads(sheet) for sheet in pickled_sheets]
    fragments = [fragment for sheet in sheets for fragment in sheet.all_fragments()]
    body_size = usual_size(fragment for sheet in sheets for fragment in sheet.fragments)
    joiner = Joiner(fragments)
    strip_margins(sheets, body_size)
    writer = PageWriter(survey, joiner, body_size)
    title = "" if _NOT_A_TITLE.fullmatch(survey.title) else survey.title
    pages = []
    for sheet in sheets:
        parts = list(_parts(sheet, joiner))
        if sheet.number == 1 and not title:
            title = _printed_title(parts, body_size)
        page = writer.write(sheet, parts)
        pages.append(pickle.dumps((page, chunks_of(page))))
    report = Report(
        tables=writer.table_count,
        ocr_pages=tuple(sheet.number for sheet in sheets if sheet.ocr),
        unreadable_pages=tuple(s.number for s in sheets if s.failed or s.needs_ocr),
    )
    return Assembled(title[:MAX_TITLE_CHARACTERS], pages, report)


def _parts(sheet: Sheet, joiner: Joiner) -> Iterator[Part]:
    """The page's paragraphs and tables, in reading order."""
    upright = [fragment for fragment in sheet.fragments if not fragment.sideways]
    for column in columns_of([*upright, *sheet.tables]):
        width = Area(*bounds([area for line in column for area in line])).width
        for ruled, lines in groupby(column, lambda line: isinstance(line[0], Table)):
            if ruled:
                yield from (area for line in lines for area in line if isinstance(area, Table))
                continue
            cells = [cells_of([a for a in line if isinstance(a, Fragment)]) for line in lines]
            found = find_records(list(find_tables(cells)), joiner)
            for is_table, group in groupby(found, lambda item: isinstance(item, Table)):
                items = list(group)
                if is_table:
                    yield from (item for item in items if isinstance(item, Table))
                else:
                    yield from paragraphs_of([i for i in items if isinstance(i, Fragment)], width)
    yield from (Paragraph([fragment]) for fragment in sheet.fragments if fragment.sideways)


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
