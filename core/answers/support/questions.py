"""What is left for a model to judge, after the rules found no fault in a claim."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from core.answers.support import weekdays
from core.answers.support.dates import take_moments
from core.answers.support.fields import (
    cells_of,
    flag_in,
    rows_about,
    said_flag,
    same_column,
    without_flag,
)
from core.answers.support.figures import Checked, is_bare_figure, is_sole_figure
from core.answers.support.names import has_name, mended, names_in
from core.answers.support.premises import Premise, source_text
from core.answers.support.rows import Cell, Row, flag_of
from core.answers.support.text import holds, is_korean, is_negated, letters, words

_ABOUT_A_FIELD = words(
    "field parameter item value request response 항목 필드 파라미터 요청 응답 니다 입니다"
)
_ABOUT_AN_ADDRESS = words("address path endpoint resource uri url api 주소 경로 엔드포인트 입니다")
_CLOCK = re.compile(r"today is\b", re.IGNORECASE)
_ABOUT_NOW = re.compile(
    r"\b(?:today|now|the|current(?:ly)?|date|time|it|is|s|and)\b"
    r"|오늘|지금|현재|날짜|시[간각]|입니다|[은는]",
    re.IGNORECASE,
)
_TYPE = re.compile(r"[A-Za-z]+ ?\([\d, ]+\)")
_ADDRESS = re.compile(r"(?<!\S)/[A-Za-z]")
_CONDITION = re.compile(r"\b(?:only|if|when)\b|경우|때|[에우]만", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    claim: str
    sources: tuple[str, ...]
    """The claim must follow from one of them."""
    alone: str = ""
    """The quotation without its neighbours, which explain it but may also mislead a model."""


def open_questions(checked: Checked, premises: Sequence[Premise]) -> list[Question]:
    """None for a row that is copied, or for a claim that only tells a row's flag."""
    claim = checked.claim
    if is_bare_figure(claim) and is_sole_figure(claim, [premise.quoted for premise in premises]):
        return []
    if _only_tells_time(claim, premises):
        return []
    source = mended(source_text(claim, premises, checked.calculations), claim)
    rows = rows_about(claim, [row for premise in premises for row in premise.rows])
    if len(rows) != 1:
        bare = [premise.alone for premise in premises]
        alone = mended(source_text(claim, bare, checked.calculations), claim)
        return [Question(claim, (source,), alone if alone != source else "")]
    [row] = rows
    premise = next(premise for premise in premises if row in premise.rows)
    cells = cells_of(claim)
    copied = _copied(cells, row, premise)
    if copied and not checked.calculations:
        return [_about_cell(cell, copied[0], row, premise) for cell in cells if cell not in copied]
    if _only_tells_address(claim, row, premise):
        return []
    if row.is_required is None or said_flag(claim) is None:
        return [Question(claim, (source,))]
    rest = without_flag(claim)
    said = {word for word in words(rest) if len(word) > 1} - _ABOUT_A_FIELD
    is_plain = not (is_negated(rest) or _CONDITION.search(rest))
    if (said or not letters(rest)) and is_plain and said <= words(f"{row.text} {premise.titles}"):
        return []
    return [Question(claim, (f"{source} {row.flag_in_words}",))]


def _only_tells_time(claim: str, premises: Sequence[Premise]) -> bool:
    """It repeats a clock's output, whose date and time the rules have compared."""
    if not all(premise.is_fact and _CLOCK.match(premise.quoted) for premise in premises):
        return False
    moments, rest = take_moments(claim)
    for english, korean in zip(weekdays.ENGLISH, weekdays.KOREAN, strict=True):
        if any(english in premise.quoted for premise in premises):
            rest = rest.replace(english, "").replace(f"{korean}요일", "")
    return bool(moments) and not re.search(r"\w", _ABOUT_NOW.sub("", rest))


def _only_tells_address(claim: str, row: Row, premise: Premise) -> bool:
    """It names the row's one address, and says nothing that the row does not."""
    addresses = [name for name in names_in(claim) if name.startswith("/")]
    is_the_only = len(addresses) == len(_ADDRESS.findall(row.text)) == 1
    if not (is_the_only and has_name(row.text, addresses[0])) or is_negated(claim):
        return False
    said = {word for word in words(claim.replace(addresses[0], "")) if len(word) > 1}
    return said - _ABOUT_AN_ADDRESS <= words(f"{row.text} {premise.titles}")


def _about_cell(cell: Cell, key: Cell, row: Row, premise: Premise) -> Question:
    """A reworded or translated cell. The model judges it best with little else to read."""
    if own := same_column(cell, row):
        return Question(f"{key.text}, {cell}.", (f"{key.text}, {own}.",))
    is_placed = row.unticked or flag_of(cell.text) is not None or holds(row.text, cell.text)
    if is_placed or re.search(r"\d", cell.text):
        return Question(f"{key.text}, {cell}.", (premise.in_words,))
    alone = ", ".join(other.text for other in row.cells if other.text) or row.text
    # Where cells run together, the rest of a cell is on the lines above or below its row.
    sources = (f"{alone}.", *(f"{text}." for text in (premise.before, premise.after) if text))
    return Question(f"{cell.text}.", sources)


def _copied(cells: Sequence[Cell], row: Row, premise: Premise) -> list[Cell]:
    """Two like cells under new column names may have changed places, so the model judges them."""
    copied = [cell for cell in cells if _is_copied(cell, row, premise)]
    renamed = [cell for cell in copied[1:] if not same_column(cell, row) and flag_in(cell) is None]
    places = {cell: letters(row.text).find(letters(cell.text)) for cell in renamed}
    moved = {
        cell
        for first, second in combinations(renamed, 2)
        if _shape(first.text) == _shape(second.text) and places[first] > places[second] >= 0
        for cell in (first, second)
    }
    return [cell for cell in copied if cell not in moved]


def _is_copied(cell: Cell, row: Row, premise: Premise) -> bool:
    if flag_in(cell) is not None and row.is_required is not None:
        return True
    if own := same_column(cell, row):
        return _is_same(own.text, cell.text)
    if not cell.text.strip("-—"):
        return True
    if any(other.column for other in row.cells):
        if any(_TYPE.fullmatch(other.text) and holds(other.text, cell.text) for other in row.cells):
            return bool(letters(cell.text))
        # Under a column's new name, only the model can tell which figure or flag is meant.
        shape = _shape(cell.text)
        alike = [other for other in row.cells if _shape(other.text) == shape]
        is_clear = len(alike) == 1 or shape not in ("figure", "flag")
        return is_clear and any(_is_same(other.text, cell.text) for other in alike)
    if not letters(cell.text):
        return cell.text in row.text
    # Where cells run together, a cell's words may be on the lines above and below its row.
    if re.search(r"\d", cell.text):
        return holds(row.text, cell.text)
    near = f"{premise.before} {row.text} {premise.after}"
    return holds(row.text, cell.text) or all(holds(near, word) for word in cell.text.split())


def _is_same(printed: str, copy: str) -> bool:
    if flag_of(printed) is not None or flag_of(copy) is not None:
        return flag_of(printed) == flag_of(copy)
    return letters(printed) == letters(copy)


def _shape(cell: str) -> str:
    if flag_of(cell) is not None:
        return "flag"
    if re.match(r"\W*\d", cell):
        return "figure"
    if _TYPE.fullmatch(cell):
        return "type"
    return "Korean" if is_korean(cell) else "words"
