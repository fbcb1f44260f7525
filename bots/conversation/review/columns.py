"""Finding the questions in sheets as people make them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from infra.errors import UserError

Rows = dict[int, dict[int, str]]
"""A sheet's cells that hold something, by row and then column, both counted from 1."""

HEADER_WITHIN_ROWS = 30
LONGEST_HEADER = 40
# A column of fewer words than this, on average, holds labels rather than questions.
FEWEST_WORDS = 3
# What a header calls the column, the surest first.
_HEADERS = (
    re.compile(r"\bquestions?\b|질문|질의|문항|문의"),
    _STATEMENTS := re.compile(r"\b(statement|claim)s?\b|문장|주장|진술"),
    re.compile(
        r"\b(requirement|check|checklist|control)s?\b|(점검|확인|요구|평가) ?(항목|사항|내용)"
    ),
)
_NOT_THE_TEXT = re.compile(
    r"\b(no|id|number|type|category|owner|date|answer)\b|#|번호|유형|구분|답변|일자"
)
_ASKS = re.compile(r"(\?|는가|인가|한가|[나가까]요|니까|는지|여부)[\s.)]*$")
_NUMBERING = re.compile(
    r"^(?:Q ?\d+[.):]?|\(?\d+(?:[.-]\d+)*[.)]|[가-하a-z][.)]|[-•·□○])\s+|^[①-⑳]\s*"
)


@dataclass(frozen=True)
class Column:
    """The cells of one sheet that are to be reviewed."""

    sheet: int
    header_row: int | None
    texts: dict[int, str]
    holds_statements: bool = False


class UnclearColumnError(UserError):
    def __init__(self, sheet: str, candidates: dict[str, str]) -> None:
        super().__init__(sheet, candidates)  # These let it travel back from a child process.
        self.sheet = sheet
        self.candidates = candidates
        """The header or first cell of each column that could be meant, by its letter."""

    def __str__(self) -> str:
        listed = ", ".join(f"{letter} ({label})" for letter, label in self.candidates.items())
        return f"Which column of {self.sheet!r} has the questions? Give --column: {listed}"


def find_columns(
    sheets: Sequence[tuple[str, Rows]], wanted: str | None = None, only_if_sure: bool = False
) -> list[Column]:
    """One for each sheet that has questions. `wanted` is a header, or letters parted by commas.

    With `only_if_sure`, a column does not count merely because it holds the longest texts.
    """
    found, doubts = [], []
    tables = [_table(rows) for _, rows in sheets]
    guesses = [_candidates(header, body) for _, header, body in tables]
    # Letters that settle a doubt are about those sheets, and leave the plain ones as they are.
    settled = [_lettered(wanted, columns) if len(columns) > 1 else [] for columns, _ in guesses]
    for index, (name, _) in enumerate(sheets):
        header_row, header, body = tables[index]
        named = settled[index] if any(settled) else _named(wanted, header, body)
        candidates, is_sure = (named, True) if named else guesses[index]
        if len(candidates) == 1:
            found.append((is_sure, _column(index, header_row, header, body, candidates[0])))
        elif candidates:
            first = {c: next(cells[c] for cells in body.values() if c in cells) for c in candidates}
            labels = {get_column_letter(c): header.get(c, first[c])[:40] for c in candidates}
            doubts.append((is_sure, UnclearColumnError(name, labels)))
    # Beside a sheet that plainly has questions, one of mere prose is a cover or instructions.
    has_sure = only_if_sure or any(is_sure for is_sure, _ in (*found, *doubts))
    if doubt := next((error for is_sure, error in doubts if is_sure == has_sure), None):
        raise doubt
    return [column for is_sure, column in found if is_sure == has_sure]


def is_question(text: str) -> bool:
    return bool(_ASKS.search(_folded(text)))


def _table(rows: Rows) -> tuple[int | None, dict[int, str], Rows]:
    """The header's row number, the header, and the rows below that do not repeat it."""
    header_row = _header_row(rows)
    header = rows.get(header_row or 0, {})
    body = {n: cells for n, cells in rows.items() if n > (header_row or 0) and cells != header}
    return header_row, header, body


def _header_row(rows: Rows) -> int | None:
    """The first row of labels that is about as wide as the table. A title above it is narrower."""
    widths = Counter(len(cells) for cells in rows.values())
    usual = min(widths.most_common(1)[0][0], 2) if widths else 0
    labelled = []
    for number, cells in list(rows.items())[:HEADER_WITHIN_ROWS]:
        if any(map(is_question, cells.values())):
            break
        if all(len(text) <= LONGEST_HEADER and not text[0].isdigit() for text in cells.values()):
            labelled += [number] * (len(cells) >= usual)
    named = [n for n in labelled if any(_rank(text) is not None for text in rows[n].values())]
    if named or usual > 1:
        return max(named or labelled, key=lambda n: len(rows[n]), default=None)
    return None


def _rank(header: str) -> int | None:
    text = _folded(header)
    ranks = (rank for rank, words in enumerate(_HEADERS) if words.search(text))
    return None if _NOT_THE_TEXT.search(text) else next(ranks, None)


def _named(wanted: str | None, header: dict[int, str], body: Rows) -> list[int]:
    used = {column for cells in body.values() for column in cells}
    by_header = [c for c in used if wanted and _folded(header.get(c, "")) == _folded(wanted)]
    return by_header or _lettered(wanted, used)


def _lettered(wanted: str | None, columns: Iterable[int]) -> list[int]:
    """The first of the wanted letters that is among these columns, if there is one."""
    by_letter = {get_column_letter(column): column for column in columns}
    letters = (letter.strip() for letter in (wanted or "").upper().split(","))
    return [by_letter[letter] for letter in letters if letter in by_letter][:1]


def _candidates(header: dict[int, str], body: Rows) -> tuple[list[int], bool]:
    """The columns that could hold the questions, and whether anything but length says so."""
    texts: dict[int, list[str]] = {}
    for cells in body.values():
        for column, text in cells.items():
            texts.setdefault(column, []).append(text)
    asking = [c for c in sorted(texts) if 2 * sum(map(is_question, texts[c])) >= len(texts[c])]
    ranks = {c: rank for c in sorted(texts) if (rank := _rank(header.get(c, ""))) is not None}
    # A lone question in a column of remarks does not make that the column of questions.
    asking = [c for c in asking if 2 * len(texts[c]) >= max(map(len, texts.values())) or c in ranks]
    best = [c for c, rank in ranks.items() if rank == min(ranks.values())]
    if sure := [c for c in best if c in asking] or (
        best if 0 in ranks.values() else asking or best
    ):
        return sure, True
    words = {c: sum(len(text.split()) for text in texts[c]) / len(texts[c]) for c in sorted(texts)}
    return [column for column, count in words.items() if count >= FEWEST_WORDS], False


def _column(
    sheet: int, header_row: int | None, header: dict[int, str], body: Rows, column: int
) -> Column:
    texts = {n: _NUMBERING.sub("", cells[column]) for n, cells in body.items() if column in cells}
    if header_row is None:  # whatever stands above the first question is a title
        first = next((n for n, text in texts.items() if is_question(text)), 0)
        is_asking = 2 * sum(map(is_question, texts.values())) >= len(texts)
        texts = {n: text for n, text in texts.items() if n >= first or not is_asking}
    holds_statements = bool(_STATEMENTS.search(_folded(header.get(column, ""))))
    return Column(sheet, header_row, texts, holds_statements)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()
