"""Joining the rows of a table across its pages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.answers.answer import Passage
from core.library.pages import CELL_SEPARATOR, Block

# Footnotes under a table, and "(continued)" over it, may stand between its two halves.
MAX_LINES_BETWEEN = 3
# Of the words of two headers. Stacked column names are not read alike on every page.
SAME_HEADER_SHARE = 0.75
# The reader takes "3.1" and the words beside it for a numbered paragraph, also in a table.
_NUMBERED = re.compile(r"(\d+(?:\.\d+)*[*†‡+#]*)(?: (.+))?")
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
    may_go_on: bool = False
    """The next page has rows that were not joined to it but may belong to it, or was not read."""
    may_begin_earlier: bool = False
    """The same is true of the page before."""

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
    parts = with_tables_joined(passages)
    tables = [(index, part) for index, part in enumerate(parts) if isinstance(part, Table)]
    for (start, table), (stop, following) in pairwise(tables):
        between = [part for part in parts[start:stop] if isinstance(part, Passage)]
        table.may_go_on = following.may_begin_earlier = _may_go_on(table, between, following)
    return [table for _, table in tables if table.rows]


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
        elif table and not between and (cells := _numbered_row(table, line, block)):
            table.rows.append(Row(cells, (line,)))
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
        is_at_top = line is table.first or line.page.number > table.pages[-1]
        if _cells(block.text) != table.header and not (is_at_top and _repeats_header(table, block)):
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
        is_as_wide = width in (table.width, len(_cells(latest.text)))
        return is_alike and is_next and is_as_wide and not is_header
    above = [block for passage, block in between if passage.page is line.page]
    # The title of the table's section may be printed again on each page.
    above = [block for block in above if block.text not in latest.section[-1:]]
    is_same_header = _repeats_header(table, row)
    if any(_CONTINUED.search(block.text) for block in above[-MAX_LINES_BETWEEN:]):
        return is_same_header or (width == table.width and not is_header)
    below = [block for passage, block in between if passage.page is not line.page]
    if len(between) > MAX_LINES_BETWEEN or any(b.kind == "heading" for b in below + above):
        return False
    if is_header or is_same_header:
        return is_same_header and not above
    is_cut_row = _is_mostly_blank(row.text)
    return not between or (width == table.width and (is_cut_row or not above))


def _may_go_on(table: Table, between: list[Passage], following: Table) -> bool:
    page = table.pages[-1]
    below = [passage for passage in between if passage.page.number == page]
    ends_section = any(p.blocks[0].kind == "heading" for p in between[: len(below) + 1])
    is_at_foot = len(below) <= MAX_LINES_BETWEEN + 1 and not ends_section
    return is_at_foot and following.pages[0] == page + 1 and following.title in ("", table.title)


def _repeats_header(table: Table, row: Block) -> bool:
    """Whether it is the table's header again, or a line of that. Other years are another table."""
    own, header = (
        set(text.replace("|", " ").split()) for text in (row.text, " ".join(table.header))
    )
    if not own or not header or _figures(own) != _figures(header):
        return False
    if _is_mostly_blank(row.text):
        return own <= header
    return len(own & header) >= SAME_HEADER_SHARE * len(own | header)


def _figures(words: set[str]) -> set[str]:
    return {word for word in words if any(map(str.isdigit, word))}


def _numbered_row(table: Table, line: Passage, block: Block) -> tuple[str, ...]:
    """The cells of a numbered paragraph that follows a row of a number and its text."""
    is_near = line.page.number - table.pages[-1] <= 1
    if not (block.kind == "text" and is_near and table.width >= 2 and table.rows):
        return ()
    found = _NUMBERED.fullmatch(block.text)
    if not (found and _NUMBERED.fullmatch(table.rows[-1].cells[0])):
        return ()
    return (*found.groups(""), *[""] * (table.width - 2))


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
