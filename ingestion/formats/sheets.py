"""A sheet as it is shown, and the tables in it: which rows are titles, and which name columns."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.library.pages import CELL_SEPARATOR
from ingestion.refusals import RefusedError

MAX_CELLS = 1_000_000
MAX_COLUMNS = 1000
MAX_HEADER_ROWS = 3
# How many of the rows below a row show how wide its table is.
LOOKAHEAD = 5
_FIGURE = re.compile(r"[^\w\s]{0,2} ?\d[\d\W]*\w?")


@dataclass
class Row:
    number: int
    cells: dict[int, str]
    """The cells that show something, by column. A cell merged downwards is in each of its rows."""
    spans: dict[int, int] = field(default_factory=dict)
    """For a cell merged across columns: its last column."""
    bold: bool = False
    after_gap: bool = False
    """Whether the row shown above it is empty."""


@dataclass
class Sheet:
    name: str
    """Empty for a CSV file, which has only the one."""
    rows: list[Row]


@dataclass
class Table:
    """A run of rows under one header. Titles and remarks around tables have none."""

    head: list[Row]
    body: list[Row]

    @property
    def columns(self) -> list[int]:
        return sorted({column for row in self.head + self.body for column in row.cells})

    def header(self) -> str:
        """Each column's name, with any names that stand over it and its neighbours."""
        stacks = (dict.fromkeys(_over(row, column) for row in self.head) for column in self.columns)
        names = (" ".join(filter(None, stack)) for stack in stacks)
        return CELL_SEPARATOR.join(names) if self.head else ""


def check_size(cells: int = 0, columns: int = 0) -> None:
    if cells > MAX_CELLS:
        raise RefusedError("too_many_cells", MAX_CELLS)
    if columns > MAX_COLUMNS:
        raise RefusedError("too_many_columns", MAX_COLUMNS)


def tables_of(rows: list[Row]) -> list[Table]:
    tables = [Table([], [])]
    index = 0
    while index < len(rows):
        row, below = rows[index], _run_from(rows, index + 1)
        if _begins_a_table(row, below, tables[-1]):
            head = _head(row, rows[index + 1 : index + 1 + MAX_HEADER_ROWS])
            tables.append(Table(head, []))
            index += len(head)
            continue
        if tables[-1].head and _is_title(row, below, tables[-1]):
            tables.append(Table([], []))
        tables[-1].body.append(row)
        index += 1
    return [table for table in tables if table.head or table.body]


def _run_from(rows: list[Row], start: int) -> list[Row]:
    """The next few rows, up to an empty one. One straight after a header is only spacing."""
    run = rows[start : start + LOOKAHEAD]
    return run[: next((i for i, row in enumerate(run) if i and row.after_gap), len(run))]


def _begins_a_table(row: Row, below: list[Row], current: Table) -> bool:
    if current.head and current.body and row.cells == current.head[0].cells:
        return True
    if not below or len(row.cells) < 2:
        return False
    widest = max(len(other.cells) for other in below)
    covered = sum(row.spans.get(column, column) - column + 1 for column in row.cells)
    if not current.head:
        return covered > widest / 2
    # An empty row may only part groups of rows, so a new header must stand out from its rows.
    if not row.after_gap or below[0].after_gap:
        return False
    stands_out = _has_figures(below[0]) or (row.bold and not below[0].bold)
    is_header = stands_out and not _has_figures(row) and covered >= widest - 1
    return is_header or row.cells.keys().isdisjoint(current.head[-1].cells)


def _is_title(row: Row, below: list[Row], current: Table) -> bool:
    """A few words after an empty row end a table only if another table follows them."""
    if len(row.cells) > 2 or _has_figures(row) or not row.after_gap or not below:
        return False
    return _begins_a_table(replace(below[0], after_gap=True), below[1:], current)


def _head(first: Row, below: list[Row]) -> list[Row]:
    """A name over several columns has theirs below it."""
    head = [first]
    for row, following in pairwise(below):
        divides = any(
            sum(start <= column <= end for column in row.cells) > 1
            for start, end in head[-1].spans.items()
        )
        names_figures = not _has_figures(row) and _has_figures(following)
        fills_gaps = names_figures and bool(row.cells.keys() - head[-1].cells.keys())
        corner = min(first.cells.keys() | row.cells.keys() | following.cells.keys())
        same_corner = row.cells.get(corner) in (None, first.cells.get(corner))
        if not ((divides or fills_gaps) and same_corner):
            break
        head.append(row)
    return head


def _has_figures(row: Row) -> bool:
    return any(map(_FIGURE.fullmatch, row.cells.values()))


def _over(row: Row, column: int) -> str:
    start = next((start for start, end in row.spans.items() if start <= column <= end), column)
    return row.cells.get(start, "")
