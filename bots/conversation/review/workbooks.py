"""Reading a workbook's cells, and adding our findings to their right. Runs in a child process."""

import io
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from openpyxl.cell import Cell, MergedCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from bots.conversation.review.columns import Column, find_columns
from bots.conversation.review.tables import Rows, is_question
from infra.spreadsheets import set_text
from ingestion.formats.packages import Package
from ingestion.formats.workbooks import open_workbook

# Of the answer, status, quotation, document, edition and page.
WIDTHS = (50, 18, 60, 28, 8, 14)
STATUS = 1
LINE_POINTS, TALLEST_ROW_POINTS = 16, 409
DOUBT_COLOUR = "FFE699"


@dataclass(frozen=True)
class ResultRow:
    sheet: int
    row: int
    cells: Sequence[str]
    is_doubtful: bool


def columns_in(content: bytes, wanted: str | None, only_if_sure: bool = False) -> list[Column]:
    sheets = open_workbook(Package(content), data_only=True).worksheets
    return find_columns([(sheet.title, _rows(sheet)) for sheet in sheets], wanted, only_if_sure)


def sheets_left_out(content: bytes, columns: Sequence[Column]) -> list[str]:
    """The names of those that hold something, hidden ones too."""
    sheets = open_workbook(Package(content), data_only=False).worksheets
    reviewed = {column.sheet for column in columns}
    return [
        s.title
        for n, s in enumerate(sheets)
        if n not in reviewed and any(map(_text, s._cells.values()))
    ]


def _text(cell: Cell | MergedCell) -> str:
    text = "" if cell.value is None else " ".join(str(cell.value).split())
    return unicodedata.normalize("NFC", text)


def _rows(sheet: Worksheet) -> Rows:
    if sheet.sheet_state != "visible":
        return {}
    rows: Rows = {}
    # Only the cells that exist: a format applied to a whole column would make a million rows.
    for (row, column), cell in sorted(sheet._cells.items()):
        if text := _text(cell):
            rows.setdefault(row, {})[column] = text
    # A row that is one cell merged across most of the table is a title or a section's heading,
    # unless it asks something, or most rows are merged in that way.
    width = max((max(cells) for cells in rows.values()), default=0)
    spans = Counter((merged.min_col, merged.max_col) for merged in sheet.merged_cells.ranges)
    most_rows = max(len(rows) // 2, 2)
    for merged in sheet.merged_cells.ranges:
        texts = list(rows.get(merged.min_row, {}).values())
        is_wide = merged.max_col - merged.min_col + 1 >= max(width - 1, 2)
        is_usual = spans[merged.min_col, merged.max_col] > most_rows
        if is_wide and len(texts) == 1 and not (is_usual or is_question(texts[0])):
            del rows[merged.min_row]
    return rows


def with_results(
    content: bytes,
    columns: Sequence[Column],
    header: Sequence[str],
    results: Sequence[ResultRow],
    summary: Sequence[Sequence[str | int]],
) -> bytes:
    """The summary becomes a last sheet, which is named after its first cell."""
    workbook = open_workbook(Package(content), data_only=False)
    for column in columns:
        sheet = workbook.worksheets[column.sheet]
        first = _last_used_column(sheet) + 1
        merged_rows = {
            n for m in sheet.merged_cells.ranges for n in range(m.min_row, m.max_row + 1)
        }
        if header_row := column.header_row or min(column.texts) - 1:
            for cell in _write(sheet, header_row, first, header):
                cell.font = Font(bold=True)
        for result in (result for result in results if result.sheet == column.sheet):
            cells = _write(sheet, result.row, first, result.cells)
            # A row with a set height or merged cells does not grow to fit by itself.
            size = sheet.row_dimensions[result.row]
            if size.height or result.row in merged_rows:
                own = size.height or _height_of([column.texts[result.row]])
                size.height = max(own, _height_of(result.cells))
            if result.is_doubtful:
                cells[STATUS].fill = PatternFill("solid", fgColor=DOUBT_COLOUR)
        # One entry can stand for all the columns to the right, and may hide them. Excel calls a
        # file damaged if ours overlap it.
        for letter, dimension in list(sheet.column_dimensions.items()):
            if (dimension.min or 0) >= first:
                del sheet.column_dimensions[letter]
            elif dimension.max:
                dimension.max = min(dimension.max, first - 1)
        for offset, width in enumerate(WIDTHS):
            sheet.column_dimensions[get_column_letter(first + offset)].width = width
    last = workbook.create_sheet(str(summary[0][0]))
    last.column_dimensions["A"].width = WIDTHS[0]
    for row in summary:
        last.append(list(row))
    for cell in last["B"]:
        if isinstance(cell, Cell) and isinstance(cell.value, str):
            set_text(cell, cell.value)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _height_of(texts: Sequence[str]) -> int:
    def lines(text: str, width: int) -> int:
        # A Korean letter is about twice as wide as a Latin one.
        lengths = (len(line) + sum(not c.isascii() for c in line) for line in text.splitlines())
        return sum(length // width + 1 for length in lengths)

    return min(LINE_POINTS * max(map(lines, texts, WIDTHS)), TALLEST_ROW_POINTS)


def _last_used_column(sheet: Worksheet) -> int:
    """An empty cell with a border is the file's own too, such as a column left for answers."""
    cells = sheet._cells.items()
    used = (column for (_, column), cell in cells if cell.value is not None or cell.has_style)
    return max([*used, *(merged.max_col for merged in sheet.merged_cells.ranges)])


def _write(sheet: Worksheet, row: int, first: int, texts: Sequence[str]) -> list[Cell]:
    cells = []
    for column, text in enumerate(texts, first):
        cell = sheet.cell(row, column)
        assert isinstance(cell, Cell)
        if text:
            set_text(cell, text)
        cell.alignment = Alignment(vertical="top", wrap_text=True)
        cells.append(cell)
    return cells
