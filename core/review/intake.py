"""Turning the file to review into a workbook, and the cells of it that are to be reviewed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from core.duties.duty import Duty
from core.library.pages import CELL_SEPARATOR, Block, Page
from core.review.columns import Column, find_columns, unnumbered
from core.review.errors import MAX_ROWS, NothingToReviewError, TooManyRowsError
from core.review.sheets import Reader
from core.review.tables import is_question
from core.review.verdicts.points import Point, Role
from core.text.sentences import sentences
from core.text.wording import Phrases
from core.text.words import letters
from infra.spreadsheets import workbook_of

Kind = Literal["questionnaire", "draft"]

LONGEST_TEXT = 4000
# Anything shorter is a label, a date or a signature, and states nothing that could be checked.
FEWEST_LETTERS = 10
# These do, however short: "수수료는 없다.", "Fee is 5%."
_SHORT_SENTENCE = re.compile(r"(다|\d%)\.$")
# Room for an answer: "Name: ______", "☐ Yes ☐ No", "답변: (이곳에 작성)".
_ROOM = re.compile(r"(?:[^:：?]{1,30}[:：]\s*(?:\([^()]*\))?)[\s_….]*|(?:[☐□]\s*[^☐□]{1,15}){2,}")
_REPLY = re.compile(
    r"\W*(?:(?:your |vendor )?(?:answer|response|reply|comment|evidence)s?"
    r"|답 ?변?|응답|비고|증빙)\s*[:：]",
    re.I,
)
_UNMARKED_QUESTION_END = re.compile(r"(?:(?<=는가)|(?<=[습합입]니까)) (?!하는|에|를)")


@dataclass(frozen=True)
class Intake:
    kind: Kind | Literal["gaps"]
    workbook: bytes
    columns: Sequence[Column]
    left_out: Sequence[str] = ()
    """The sheets in which no questions were found."""
    duties: Mapping[int, Duty] = field(default_factory=dict)
    """By row, in a review against a document."""
    warnings: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By row, of a duty that is not in force yet or is going to change."""
    about: Mapping[str, str] = field(default_factory=dict)
    """What was held against what, by the phrase that names each."""

    def points_in(self, column: Column) -> Mapping[int, Point]:
        if duties := self.duties.items():
            return {n: Point("duty", d.in_full, d.topic, d.terms.who) for n, d in duties}
        role: Role = "statement" if self.kind == "draft" else "question"
        return {n: Point(role, t[:LONGEST_TEXT]) for n, t in column.texts.items()}

    def practices_in(self, column: Column) -> dict[int, Point]:
        return {
            number: Point("practice", column.practices[number][:LONGEST_TEXT], point.text)
            for number, point in self.points_in(column).items()
            if number in column.practices and point.role == "question"
        }

    @property
    def points(self) -> list[Point]:
        return [point for column in self.columns for point in self.points_in(column).values()]

    @property
    def practices(self) -> list[Point]:
        return [point for column in self.columns for point in self.practices_in(column).values()]

    @property
    def texts(self) -> list[str]:
        """Of each question or statement, in the file's order."""
        return [text for column in self.columns for text in column.texts.values()]


async def take_in(
    reader: Reader,
    name: str,
    content: bytes,
    kind: Kind | None,
    column: str | None,
    say: Phrases,
) -> Intake:
    """Raises UnclearColumnError where someone must say which column has the questions."""
    if workbook := await reader.as_workbook(name, content):
        sheets = await reader.sheets(workbook)
        columns = await reader.in_child(find_columns, sheets, column)
        is_draft = any(each.holds_statements for each in columns)
        reviewed = {each.sheet for each in columns}
        left_out = [s.name for n, s in enumerate(sheets) if s.rows and n not in reviewed]
        kind = kind or ("draft" if is_draft else "questionnaire")
        intake = Intake(kind, workbook, columns, left_out)
    else:
        pages = (await reader.read(name, content)).pages
        intake = await _from_pages(reader, pages, kind, column, say)
    if not intake.texts:
        raise NothingToReviewError
    if len(intake.texts) > MAX_ROWS:
        raise TooManyRowsError
    return intake


async def _from_pages(
    reader: Reader, pages: Sequence[Page], kind: Kind | None, column: str | None, say: Phrases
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
        prose = (text for _, block in placed if block.kind != "row" for text in _statements(block))
        table += [[text] for text in prose if text.endswith("?")]
        workbook = await reader.in_child(workbook_of, table[0], table[1:])
        sheets = await reader.sheets(workbook)
        columns = await reader.in_child(find_columns, sheets, column, not (kind or column))
        if columns:
            return Intake("questionnaire", workbook, columns)
    own = [(page, text) for page, text in statements if not _REPLY.match(text)]
    if kind is None:
        questions = sum(is_question(unnumbered(text)) for _, text in own)
        kind = "questionnaire" if 2 * questions > len(own) else "draft"
    if kind == "questionnaire":
        statements = own
    header = [say("review_page_in_file"), say(f"review_{kind}_column")]
    workbook = await reader.in_child(workbook_of, header, statements)
    texts = {number: unnumbered(text) for number, (_, text) in enumerate(statements, 2)}
    return Intake(kind, workbook, [Column(0, 1, texts)])


def _table_rows(blocks: Sequence[Block]) -> Iterator[list[str]]:
    """The rows of all tables, one under another. A header that each page repeats stands once."""
    rows = (block for block in blocks if block.kind == "row")
    for header, table in groupby(rows, key=lambda block: block.table_header):
        texts = [header] * bool(header) + [block.text for block in table if block.text != header]
        yield from (text.split(CELL_SEPARATOR) for text in texts)
        yield []


def _statements(block: Block) -> list[str]:
    if block.kind == "row":
        cells, names = block.text.split(CELL_SEPARATOR), block.table_header.split(CELL_SEPARATOR)
        named = [f"{name}: {cell}" for name, cell in zip(names, cells, strict=False) if cell]
        text = "; ".join(named if len(names) == len(cells) else cells)
        return [text] * (cells != names and (len(named) > 1 or _says_something(text)))
    # The reader can take a short paragraph for a heading, but a heading has no full stop.
    if not (block.kind == "text" or block.text.endswith(".") or is_question(block.text)):
        return []
    texts = (text for each in sentences(block.text) for text in _UNMARKED_QUESTION_END.split(each))
    return list(filter(_says_something, texts))


def _says_something(text: str) -> bool:
    is_sentence = " " in text and (is_question(text) or bool(_SHORT_SENTENCE.search(text)))
    is_room = bool(_ROOM.fullmatch(text))
    return is_sentence or (len(letters(text)) >= FEWEST_LETTERS and not is_room)
