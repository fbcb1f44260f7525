"""Turning the file to review into a workbook, and the cells of it that are to be reviewed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from bots.conversation.replies.wording import Phrases
from bots.conversation.review.columns import Column, is_question
from bots.conversation.review.workbooks import columns_in
from core.answers.support.text import letters, sentences
from core.library.pages import CELL_SEPARATOR, Block, Page
from infra.errors import UserError
from infra.spreadsheets import workbook_of
from ingestion.formats.files import FileReader

Kind = Literal["questionnaire", "draft"]

MAX_ROWS = 2000
# Anything shorter is a label, a date or a signature, and states nothing that could be checked.
FEWEST_LETTERS = 10


@dataclass(frozen=True)
class Intake:
    kind: Kind
    workbook: bytes
    columns: Sequence[Column]

    @property
    def rows(self) -> list[tuple[int, int, str]]:
        """The sheet, the row and the text of each question or statement."""
        return [(c.sheet, row, text) for c in self.columns for row, text in c.texts.items()]


class NothingToReviewError(UserError):
    def __str__(self) -> str:
        return "No questions or statements were found in the file"


class TooManyRowsError(UserError):
    def __str__(self) -> str:
        return f"A review takes up to {MAX_ROWS:,} rows or statements: split the file"


async def take_in(
    reader: FileReader,
    name: str,
    content: bytes,
    kind: Kind | None,
    column: str | None,
    say: Phrases,
) -> Intake:
    """Raises UnclearColumnError where someone must say which column has the questions."""
    if workbook := await reader.as_workbook(name, content):
        columns = await reader.in_child(columns_in, workbook, column)
        is_draft = any(each.holds_statements for each in columns)
        intake = Intake(kind or ("draft" if is_draft else "questionnaire"), workbook, columns)
    else:
        pages = (await reader.read(name, content, pictures=False)).pages
        intake = await _from_pages(reader, pages, kind, column, say)
    if not intake.rows:
        raise NothingToReviewError
    if len(intake.rows) > MAX_ROWS:
        raise TooManyRowsError
    return intake


async def _from_pages(
    reader: FileReader, pages: Sequence[Page], kind: Kind | None, column: str | None, say: Phrases
) -> Intake:
    placed = [(p.number, b) for p in pages if p.role == "content" for b in p.blocks if not b.aside]
    table = list(_table_rows([block for _, block in placed]))
    statements = [(page, text) for page, block in placed for text in _statements(block)]
    if len(statements) > 10 * MAX_ROWS:
        raise TooManyRowsError
    # Where most of the words are in tables that have questions, those are what the file is for.
    in_tables = sum(len(block.text) for _, block in placed if block.kind == "row")
    is_tabular = kind == "questionnaire" or 2 * in_tables > sum(len(b.text) for _, b in placed)
    if table and kind != "draft" and (column or is_tabular):
        workbook = await reader.in_child(workbook_of, table[0], table[1:])
        columns = await reader.in_child(columns_in, workbook, column, not (kind or column))
        if columns:
            return Intake("questionnaire", workbook, columns)
    questions = [(page, text) for page, text in statements if is_question(text)]
    if kind is None:
        kind = "questionnaire" if 2 * len(questions) > len(statements) else "draft"
    rows = statements if kind == "draft" else questions or statements
    header = [say("review_page_in_file"), say(f"review_{kind}_column")]
    workbook = await reader.in_child(workbook_of, header, rows)
    return Intake(kind, workbook, [Column(0, 1, {n: text for n, (_, text) in enumerate(rows, 2)})])


def _table_rows(blocks: Sequence[Block]) -> Iterator[list[str]]:
    """The rows of all tables, one under another. A header that each page repeats stands once."""
    rows = (block for block in blocks if block.kind == "row")
    for header, table in groupby(rows, key=lambda block: block.table_header):
        texts = [header] * bool(header) + [block.text for block in table if block.text != header]
        yield from (text.split(CELL_SEPARATOR) for text in texts)


def _statements(block: Block) -> list[str]:
    if block.kind == "row":
        cells, names = block.text.split(CELL_SEPARATOR), block.table_header.split(CELL_SEPARATOR)
        named = [f"{name}: {cell}" for name, cell in zip(names, cells, strict=False) if cell]
        texts = ["; ".join(named if len(names) == len(cells) else cells)] * (cells != names)
    else:
        # The reader can take a short paragraph for a heading, but a heading has no full stop.
        is_prose = block.kind == "text" or block.text.endswith((".", "?"))
        texts = sentences(block.text) if is_prose else []
    return [text for text in texts if len(letters(text)) >= FEWEST_LETTERS]
