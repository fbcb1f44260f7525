"""Excel. Each cell reads as it is shown; hidden sheets, rows and columns are left out."""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

import openpyxl
from openpyxl.cell import Cell
from openpyxl.workbook import Workbook
from openpyxl.worksheet.worksheet import Worksheet
from xlfmt import format_value

from ingestion.formats.grids import print_sheets
from ingestion.formats.packages import Package
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.formats.sheets import Row, Sheet, check_size
from ingestion.reading.characters import clean

UNCALCULATED = "Some formulas have no saved result and read as empty: open the file and save it"
_NO_RESULT = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>|</c>)')
# Excel shows these as each computer's own short date, which openpyxl takes to be an American one.
_SHORT_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
# Built-in formats of Korean Excel, which a file names only by number.
_KOREAN_FORMATS = {
    **dict.fromkeys((27, 36, 50, 57), 'yyyy"年" mm"月" dd"日"'),
    **dict.fromkeys((28, 29, 51, 54, 58), "mm-dd"),
    **dict.fromkeys((34, 35, 52, 53, 55, 56), "yyyy-mm-dd"),
    30: "mm-dd-yy",
    31: 'yyyy"년" mm"월" dd"일"',
    32: 'h"시" mm"분"',
    33: 'h"시" mm"분" ss"초"',
}


def render(content: bytes, conversion: Conversion) -> Rendition:
    package = Package(content)
    parts = _sheet_parts(package)
    book = open_workbook(package, data_only=True)
    shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    sheets = [Sheet(clean(sheet.title), _rows(sheet)) for sheet in shown]
    rendition = print_sheets(sheets, conversion.max_pages)
    return replace(rendition, warning=UNCALCULATED if any(map(_NO_RESULT.search, parts)) else None)


def open_workbook(package: Package, *, data_only: bool) -> Workbook:
    """With `data_only`, cells hold their formulas' results. Without, it can be saved again."""
    check_size(sum(part.count(b"</c>") for part in _sheet_parts(package)))
    _drop_hancom_styles(package)
    whole = not data_only
    # Its remarks on what it passes over would be printed into a command's output.
    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(
            io.BytesIO(package.save()), data_only=data_only, keep_links=whole, rich_text=whole
        )


def _sheet_parts(package: Package) -> list[bytes]:
    return [part for name, part in package.parts.items() if name.startswith("xl/worksheets/")]


def _drop_hancom_styles(package: Package) -> None:
    """Hancom Cell wraps styles in a choice between its own and plain ones. openpyxl skips both."""
    for styles in package.trees(r"xl/styles\.xml"):
        for choice in list(styles.iter("{*}AlternateContent")):
            plain, parent = choice.find("{*}Fallback/*"), choice.getparent()
            if plain is not None and parent is not None:
                parent.replace(choice, plain)


def _rows(sheet: Worksheet) -> list[Row]:
    # Every public way of going through a sheet also makes all the empty cells in its extent.
    cells = {
        place: cell
        for place, cell in sheet._cells.items()
        if isinstance(cell, Cell) and cell.value is not None
    }
    spans: dict[int, dict[int, int]] = defaultdict(dict)
    filled_rows = sorted({number for number, _ in cells})
    for merged in sheet.merged_cells.ranges:
        if first := cells.get((merged.min_row, merged.min_col)):
            start, end = (
                bisect_left(filled_rows, merged.min_row),
                bisect_right(filled_rows, merged.max_row),
            )
            for number in filled_rows[start:end]:
                if merged.max_col > merged.min_col:
                    spans[number][merged.min_col] = merged.max_col
                cells[number, merged.min_col] = first
    hidden_rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    hidden_columns = {
        column
        for group in sheet.column_dimensions.values()
        if group.hidden and group.min and group.max
        for column in range(group.min, group.max + 1)
    }
    rows: dict[int, Row] = {}
    for (number, column), cell in sorted(cells.items()):
        if number not in hidden_rows and column not in hidden_columns and (text := _shown(cell)):
            if number not in rows:
                after_gap = number - 1 not in rows and number - 1 not in hidden_rows
                rows[number] = Row(number, {}, spans[number], bool(cell.font.b), after_gap)
            rows[number].cells[column] = text
    return list(rows.values())


def _shown(cell: Cell) -> str:
    if cell.font.strike:
        return ""
    value = cell.value
    code = _KOREAN_FORMATS.get(cell._style.numFmtId, cell.number_format)  # type: ignore[attr-defined]
    if isinstance(value, timedelta):
        value = value / timedelta(days=1)
    if code == "General" and isinstance(value, int) and not isinstance(value, bool):
        return str(value)  # an account number, rather than 1.23457E+12
    text = format_value(value, _SHORT_DATES.get(code, code))
    if isinstance(value, date) and "aaa" in code:
        weekday = "월화수목금토일"[value.weekday()]
        return clean(text.replace("aaaa", f"{weekday}요일").replace("aaa", weekday))
    return clean(text)
