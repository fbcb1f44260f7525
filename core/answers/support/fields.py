"""Claims about a table's rows: required flags, and rows copied into an answer's table."""

import re
from collections.abc import Sequence

from core.answers.support.names import has_name, names_in
from core.answers.support.premises import Premise, source_text
from core.answers.support.rows import REQUIRED_COLUMN, Cell, Row, flag_of
from core.answers.support.text import holds, is_negated, letters, words
from core.answers.support.verdicts import Support, conflict

_OPTIONAL = re.compile(
    r"(?:\bnot|n['’]t)(?: an?| always)? (?:required|mandatory)|\boptional\b|be (?:omitted|left out)"
    r"|필수[가-힣 ]{0,6}?(?:아[니닌님닙]|않)"
    r"|선택(?: ?(?:항목|사항|값|필드|입력)|[이입적]|\b)|생략(?:할 수 있|해도| ?가능)",
    re.IGNORECASE,
)
_REQUIRED = re.compile(
    r"\b(?:required|mandatory|compulsory)\b|must (?:always )?be (?:sent|present|included|provided)"
    r"|필수(?! ?여부)|반드시",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"[;,]? (?:but|while|whereas) |; |, and |(?<=[고며만]),? ")
_ABOUT_A_FIELD = words(
    "field parameter item value request response 항목 필드 파라미터 요청 응답 니다 입니다"
)
_YES_OR_NO = re.compile(r"\A(?:yes|no|네|예|아니[요오])[,.]", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:only|if|when)\b|경우|때|[에우]만", re.IGNORECASE)
# In characters: how far above an unruled row the lines of its cells may begin.
_ROW_MARGIN = 60
_CELL = re.compile(r"(?:\A|; )([^:;]{1,40}): ")


def cells_of(claim: str) -> list[Cell]:
    """The cells of a claim that is a table's row: "header: cell; header: cell"."""
    lead, *parts = _CELL.split(claim)
    if lead or len(parts) < 4:
        return []
    return [Cell(c, text.strip(" .`")) for c, text in zip(parts[::2], parts[1::2], strict=True)]


def check_fields(claim: str, premises: Sequence[Premise]) -> Support | None:
    rows = [row for premise in premises for row in premise.rows]
    if cells := cells_of(claim):
        return _check_cells(cells, _rows_about(claim, rows))
    for clause in _CLAUSE.split(claim):
        said = _said_flag(clause)
        about = _rows_about(clause, rows)
        names = [name for name in names_in(clause) if any(has_name(r.text, name) for r in about)]
        wrong = [row for row in about if said is not None and row.is_required == (not said)]
        if wrong and (len(wrong) == len(about) or len(names) > 1):
            return _wrong_flag(wrong[0])
    return None


def open_questions(
    claim: str, premises: Sequence[Premise], calculations: Sequence[str]
) -> list[tuple[str, str]]:
    """The sources and claims that a model must still judge, after the rules found no fault."""
    source = source_text(claim, premises, calculations)
    rows = _rows_about(claim, [row for premise in premises for row in premise.rows])
    if len(rows) != 1:
        return [(source, claim)]
    [row] = rows
    premise = next(premise for premise in premises if row in premise.rows)
    cells = cells_of(claim)
    copied = [cell for cell in cells if _is_copied(cell, row, premise)]
    if copied and not calculations:
        return [_cell_question(c, copied[0], row, premise) for c in cells if c not in copied]
    if row.is_required is None or _said_flag(claim) is None:
        return [(source, claim)]
    rest = _REQUIRED.sub("", _OPTIONAL.sub("", _YES_OR_NO.sub("", claim)))
    said = {word for word in words(rest) if len(word) > 1} - _ABOUT_A_FIELD
    is_plain = not (is_negated(rest) or _CONDITION.search(rest))
    if said and is_plain and said <= words(f"{row.text} {premise.titles}"):
        return []
    return [(f"{source} {row.flag_in_words}", claim)]


def _cell_question(cell: Cell, key: Cell, row: Row, premise: Premise) -> tuple[str, str]:
    """A reworded or translated cell. The model judges it best with little else to read."""
    if own := _same_column(cell, row):
        return f"{key.text}, {own}.", f"{key.text}, {cell}."
    if re.search(r"\d", cell.text) or flag_of(cell.text) is not None:
        return f"{premise.before} {row.in_words} {premise.after}".strip(), f"{key.text}, {cell}."
    plain_row = ", ".join(cell.text for cell in row.cells if cell.text) or row.text
    return f"{premise.before[-_ROW_MARGIN:]} {plain_row}. {premise.after}".strip(), f"{cell.text}."


def _rows_about(text: str, rows: Sequence[Row]) -> list[Row]:
    """The rows that `text` names or, if it names none, those that share most words with it."""
    if named := [row for row in rows if any(has_name(row.text, n) for n in names_in(text))]:
        cells = cells_of(text)
        keyed = [row for row in named if cells and has_name(row.text, cells[0].text)]
        return keyed or named
    shared = [len(words(text) & words(row.text)) for row in rows]
    return [row for row, count in zip(rows, shared, strict=True) if count == max(shared)]


def _said_flag(text: str) -> bool | None:
    is_optional = bool(_OPTIONAL.search(text))
    is_required = bool(_REQUIRED.search(_OPTIONAL.sub("", text)))
    return None if is_optional == is_required else is_required


def _flag_in(cell: Cell) -> bool | None:
    if REQUIRED_COLUMN.search(cell.column):
        return flag_of(cell.text)
    return _said_flag(cell.text) if flag_of(cell.text) is not None else None


def _check_cells(cells: Sequence[Cell], rows: Sequence[Row]) -> Support | None:
    if len(rows) != 1:
        return None
    [row] = rows
    for cell in cells:
        flag = _flag_in(cell)
        if flag is not None and row.is_required is not None:
            if flag != row.is_required:
                return _wrong_flag(row)
            continue
        own = _same_column(cell, row)
        is_in_row = any(letters(other.text) == letters(cell.text) != "" for other in row.cells)
        if own and is_in_row and not holds(own.text, cell.text):
            return conflict(f"Under {own.column} the row has {own.text}, not {cell.text}.")
    return None


def _same_column(cell: Cell, row: Row) -> Cell | None:
    same = [other for other in row.cells if letters(other.column) == letters(cell.column)]
    return same[0] if len(same) == 1 else None


def _is_copied(cell: Cell, row: Row, premise: Premise) -> bool:
    if not letters(cell.text) or (_flag_in(cell) is not None and row.is_required is not None):
        return True
    if own := _same_column(cell, row):
        return letters(own.text) == letters(cell.text)
    if any(other.column for other in row.cells):
        # Under a column's new name, only the model can tell which of several figures is meant.
        figures = [other for other in row.cells if re.match(r"\W*\d", other.text)]
        same = [other for other in row.cells if letters(other.text) == letters(cell.text)]
        return bool(same) and (len(figures) < 2 or same[0] not in figures)
    # Where cells run together, a cell's words may be on the lines above and below its row.
    if re.search(r"\d", cell.text):
        return holds(row.text, cell.text)
    near = f"{premise.before} {row.text} {premise.after}"
    return holds(row.text, cell.text) or all(holds(near, word) for word in cell.text.split())


def _wrong_flag(row: Row) -> Support:
    flag = "required" if row.is_required else "not required"
    return conflict(f"The row marks it as {flag}: {row.text[:120]}")
