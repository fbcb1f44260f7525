"""Claims about a table's rows: required flags, and rows copied into an answer's table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from core.answers.support.names import has_name, names_in
from core.answers.support.premises import Premise
from core.answers.support.rows import REQUIRED_COLUMN, Cell, Row, flag_of
from core.answers.support.text import holds, letters, words
from core.answers.support.verdicts import Support, conflict, unsupported

_FLAG_LABEL = r"(?:required|mandatory|필수(?: ?여부)?)\?? ?: ?`?"
_OPTIONAL = re.compile(
    rf"{_FLAG_LABEL}(?:no?|false|아니[오요]|선택)(?=\W*$| ?[(,;])"
    r"|(?:\bnot|n['’]t)(?: an?| always)? (?:required|mandatory)|\boptional\b"
    r"|be (?:omitted|left out)"
    r"|(?:\bnot|n['’]t) (?:have|need) to (?:be (?:sent|included|provided)|send|include|provide)"
    r"|필수[가-힣 ]{0,6}?(?:아[니닌님닙]|않)"
    r"|선택(?: ?(?:항목|사항|값|필드|입력)|[이입적]|\b)|생략(?:할 수 있|해도| ?가능)",
    re.IGNORECASE,
)
_REQUIRED = re.compile(
    rf"{_FLAG_LABEL}(?:y(?:es)?|true|예|필수)(?=\W*$| ?[(,;])"
    r"|\b(?:required|mandatory|compulsory)\b"
    r"|(?:must|ha(?:s|ve) to) (?:always )?be (?:sent|present|included|provided)"
    r"|필수(?! ?여부)|반드시",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"[;,]? (?:but|while|whereas) |; |, and |(?<=[고며만]),? ")
_CELL = re.compile(r"(?:\A|; )([^:;]{1,40}): ")


def cells_of(claim: str) -> list[Cell]:
    """The cells of a claim that is a table's row: "header: cell; header: cell"."""
    lead, *parts = _CELL.split(claim)
    if lead or len(parts) < 4:
        return []
    return [Cell(c, text.strip(" .`")) for c, text in zip(parts[::2], parts[1::2], strict=True)]


def without_flag(claim: str) -> str:
    return _REQUIRED.sub("", _OPTIONAL.sub("", claim))


def check_fields(claim: str, premises: Sequence[Premise], above: str = "") -> Support | None:
    rows = [row for premise in premises for row in premise.rows]
    if fault := _under_wrong_heading(claim, above, rows, premises):
        return fault
    if cells := cells_of(claim):
        return _check_cells(cells, rows_about(claim, rows))
    for clause in _CLAUSE.split(claim):
        said = said_flag(clause)
        about = rows_about(clause, rows)
        names = [name for name in names_in(clause) if any(has_name(r.text, name) for r in about)]
        wrong = [row for row in about if said is not None and row.is_required == (not said)]
        if wrong and (len(wrong) == len(about) or len(names) > 1):
            return _wrong_flag(wrong[0])
    return None


def _under_wrong_heading(
    claim: str, above: str, rows: Sequence[Row], premises: Sequence[Premise]
) -> Support | None:
    """The answer's heading says "Required fields", or names a field that is not the row's."""
    said, about = said_flag(above), rows_about(claim, rows)
    has_own_flag = said_flag(claim) is not None or any(
        flag_in(cell) is not None for cell in cells_of(claim)
    )
    if said is not None and not has_own_flag and len(about) == 1:
        return _wrong_flag(about[0]) if about[0].is_required == (not said) else None
    fields = [name for name in names_in(above) if "_" in name]
    cited = "\n".join(f"{premise.quoted}\n{premise.titles}" for premise in premises)
    if rows and len(fields) == 1 and not names_in(claim) and not has_name(cited, fields[0]):
        return unsupported(f"The quoted row is not the row of {fields[0]}.")
    return None


def rows_about(text: str, rows: Sequence[Row]) -> list[Row]:
    """The rows that `text` names or, if it names none, those that share most words with it."""
    if named := [row for row in rows if any(has_name(row.text, n) for n in names_in(text))]:
        cells = cells_of(text)
        keyed = [row for row in named if cells and has_name(row.text, cells[0].text)]
        return keyed or named
    shared = [len(words(text) & words(row.text)) for row in rows]
    return [row for row, count in zip(rows, shared, strict=True) if count == max(shared)]


def said_flag(text: str) -> bool | None:
    is_optional = bool(_OPTIONAL.search(text))
    is_required = bool(_REQUIRED.search(_OPTIONAL.sub("", text)))
    return None if is_optional == is_required else is_required


def flag_in(cell: Cell) -> bool | None:
    if REQUIRED_COLUMN.search(cell.column):
        return flag_of(cell.text)
    return said_flag(cell.text) if flag_of(cell.text) is not None else None


def _check_cells(cells: Sequence[Cell], rows: Sequence[Row]) -> Support | None:
    if len(rows) != 1:
        return None
    [row] = rows
    for cell in cells:
        flag = flag_in(cell)
        if flag is not None and row.is_required is not None:
            if flag != row.is_required:
                return _wrong_flag(row)
            continue
        own = same_column(cell, row)
        is_in_row = any(letters(other.text) == letters(cell.text) != "" for other in row.cells)
        if own and is_in_row and not holds(own.text, cell.text):
            return conflict(f"Under {own.column} the row has {own.text}, not {cell.text}.")
    return None


def same_column(cell: Cell, row: Row) -> Cell | None:
    same = [other for other in row.cells if letters(other.column) == letters(cell.column)]
    # A header that spans several columns is printed over the first of them.
    spans = any(left in same and not right.column for left, right in pairwise(row.cells))
    return same[0] if len(same) == 1 and not spans else None


def _wrong_flag(row: Row) -> Support:
    flag = "required" if row.is_required else "not required"
    return conflict(f"The row marks it as {flag}: {row.text[:120]}")
