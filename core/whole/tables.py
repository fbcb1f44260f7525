"""Joining the rows of a table across its pages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from core.answers.answer import Passage
from core.library.pages import CELL_SEPARATOR, Block

# Footnotes under a table, and "(continued)" over it, may stand between its two halves.
MAX_LINES_BETWEEN = 3
_CONTINUED = re.compile(r"\bcontinued\b|\bcont['’]?d\b|\(cont\.?\)|계속|续", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    sources: tuple[Passage, ...]
    """Where it is printed: in more than one place if a page break cuts it."""

    @property
    def pages(self) -> list[int]:
        return sorted({source.page.number for source in self.sources})


@dataclass
class Table:
    first: Passage
    """Its first line, which may be its header."""
    title: str
    header: tuple[str, ...]
    """Empty if it has none."""
    width: int
    rows: list[Row] = field(default_factory=list)

    @property
    def pages(self) -> range:
        last = self.rows[-1].sources[-1] if self.rows else self.first
        return range(self.first.page.number, last.page.number + 1)

    @property
    def passages(self) -> list[Passage]:
        """Its stretch of each page."""
        on_page: dict[int, Passage] = {}
        for line in (self.first, *(source for row in self.rows for source in row.sources)):
            on_page[line.page.number] = replace(on_page.get(line.page.number, line), end=line.end)
        return list(on_page.values())


_Line = tuple[Passage, Block]


def tables_in(passages: Iterable[Passage]) -> list[Table]:
    return [part for part in with_tables_joined(passages) if isinstance(part, Table) and part.rows]


def with_tables_joined(passages: Iterable[Passage]) -> list[Passage | Table]:
    """The headings, paragraphs and tables of passages that follow each other. No word is lost."""
    parts: list[Passage | Table] = []
    table: Table | None = None
    latest: Block | None = None
    between: list[_Line] = []
    for line, block in _lines(passages):
        if block.aside or block.in_picture:
            # The reader puts these at the end of their page, wherever they are printed.
            if block.kind != "row":
                parts.append(line)
                continue
        elif block.kind == "text" and table and table.rows and block.table_header and not between:
            _finish_row(table, line)
            continue
        if block.kind != "row":
            between.append((line, block))
            continue
        if not (table and latest and _goes_on(table, latest, between, line, block)):
            parts += [passage for passage, _ in between]
            is_headed = block.table_header and not _is_mostly_blank(block.table_header)
            header = _cells(block.table_header) if is_headed else ()
            table = Table(line, block.table_title, header, len(_cells(block.text)))
            parts.append(table)
        elif table.width == 1:
            # Lines that the reader could give to no row. They keep their place among the rows.
            table.rows += [Row((other.text,), (passage,)) for passage, other in between]
        else:
            parts += [passage for passage, _ in between]
        if _cells(block.text) != table.header:
            table.rows.append(Row(_fitted(block.text, table.width), (line,)))
        latest, between = block, []
    return [*parts, *(passage for passage, _ in between)]


def _goes_on(table: Table, latest: Block, between: list[_Line], line: Passage, row: Block) -> bool:
    """Whether `row` belongs to the table whose last row so far is `latest`."""
    distance = line.page.number - table.pages[-1]
    is_alike = (row.table_title, row.table_header) == (latest.table_title, latest.table_header)
    is_header = row.text == row.table_header and not _is_mostly_blank(row.text)
    if distance > 1 or row.in_picture != latest.in_picture:
        return False
    if is_alike and row.table_header and not is_header:
        return True  # The reader has carried the header over.
    width = len(_cells(row.text))
    if distance == 0:
        is_next = not between or (width == 1 and row.section == latest.section)
        return is_alike and is_next and width == table.width and not is_header
    above = [block for passage, block in between if passage.page is line.page]
    is_same_header = _cells(row.text) == table.header
    if any(_CONTINUED.search(block.text) for block in above[-MAX_LINES_BETWEEN:]):
        return is_same_header or (width == table.width and not is_header)
    if len(between) > MAX_LINES_BETWEEN or any(block.kind == "heading" for _, block in between):
        return False
    if is_header:
        return is_same_header and not above
    is_cut_row = _is_mostly_blank(row.text)
    return not between or (width == table.width and (is_cut_row or not above))


def _finish_row(table: Table, rest: Passage) -> None:
    row = table.rows[-1]
    cells = (*row.cells[:-1], f"{row.cells[-1]} {rest.text}")
    table.rows[-1] = Row(cells, (*row.sources, rest))


def _lines(passages: Iterable[Passage]) -> Iterator[_Line]:
    for passage in passages:
        for start, block in passage.page.blocks_in(passage.start, passage.end):
            yield replace(passage, start=start, end=start + len(block.text)), block


def _cells(text: str) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in text.split(CELL_SEPARATOR))


def _fitted(text: str, width: int) -> tuple[str, ...]:
    """A row with other columns goes whole into the first, so that no cell gets a wrong header."""
    cells = _cells(text)
    return cells if len(cells) == width else (text, *[""] * (width - 1))


def _is_mostly_blank(text: str) -> bool:
    """True of the rest of a row that a page break cut, which the reader may take for a header."""
    cells = _cells(text)
    return len(cells) > 2 and sum(map(bool, cells)) == 1 and not cells[0]
