"""Long results in chat: Markdown tables, parts with a button for the next, and spreadsheets."""

import asyncio
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from bots.conversation.context import TurnContext
from bots.conversation.replies.places import reference
from core.access.people import actor_of
from core.library.shelf import Edition
from core.records.messages import Choice, PageColumn, PageReference
from core.text.escaping import literal
from core.whole.paging import Part
from infra.database.stored_files import FileReference, OutgoingFile, ResultFiles
from infra.spreadsheets import XLSX, workbook_of

# Slack refuses a table with more.
MAX_COLUMNS = 20
FILE_NAME_CHARACTERS = 80

_TABLE = attrgetter("top", "pages")
_TYPED = {
    "next": re.compile(
        r"(?:show (?:me )?)?(?:the )?(?:more|next(?: part)?|continue|rest)"
        r"|(?:더|다음|계속|나머지)(?: ?보기| ?보여 ?(?:줘|주세요))?",
        re.IGNORECASE,
    ),
    "file": re.compile(
        r"(?:(?:send|give|get)(?: me)? )?(?:(?:it|them|that) )?(?:all )?as an? (?:file|spreadsheet)"
        r"|(?:전부 |전체 )?(?:파일|엑셀)로(?: ?(?:받기|줘|주세요|보내 ?(?:줘|주세요)))?",
        re.IGNORECASE,
    ),
}


@dataclass(frozen=True)
class Line:
    """A paragraph, or a row of a table. Each part of a reply repeats the `top` of its table."""

    markdown: str
    top: str = ""
    pages: tuple[int, PageReference] | None = None
    """For a row: its column of page numbers, and a page of their edition."""


def table_lines(
    caption: str,
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    edition: Edition,
    page_column: int,
) -> list[Line]:
    """The caption is Markdown, and the cells are plain text."""
    rule = "|" + " --- |" * min(len(header), MAX_COLUMNS)
    top = f"{caption}\n\n{_row(header)}\n{rule}".lstrip()
    pages = min(page_column, MAX_COLUMNS - 1), reference(edition, 1, None)
    return [Line(_row(row), top, pages) for row in rows]


def markdown_of(lines: Sequence[Line]) -> str:
    return "\n\n".join(
        ("\n" if top else "\n\n").join(filter(None, [top, *(line.markdown for line in group)]))
        for (top, _), group in groupby(lines, _TABLE)
    )


def page_columns_of(lines: Sequence[Line]) -> tuple[PageColumn, ...]:
    tables = (pages for (_, pages), _ in groupby(lines, _TABLE) if pages)
    return tuple(PageColumn(number, *pages) for number, pages in enumerate(tables))


def further_choices(
    context: TurnContext, kind: str, part: Part[Any], *, offers_file: bool, **data: Any
) -> tuple[Choice, ...]:
    """Buttons for the next part and for the file. Anyone who can read the reply may press them."""
    wishes = {"next": not part.is_last, "file": offers_file}
    return tuple(
        context.choice(
            kind,
            context.say(f"button_{wish}"),
            open_to="anyone",
            # It becomes part of an index key, and `data` may list thousands of editions.
            about=hashlib.sha256(f"{wish} {data}".encode()).hexdigest(),
            wish=wish,
            part=part.number + (wish == "next"),
            **data,
        )
        for wish, is_offered in wishes.items()
        if is_offered
    )


def typed_wish(text: str) -> dict[str, str] | None:
    """The wish of the button that "more" or "as a file" stands for."""
    text = text.strip().rstrip("?.!")
    return next(({"wish": wish} for wish, words in _TYPED.items() if words.fullmatch(text)), None)


async def save_spreadsheet(
    context: TurnContext,
    files: ResultFiles,
    name: str,
    header: Sequence[str | int],
    rows: Sequence[Sequence[str | int]],
    sources: Sequence[Edition],
) -> FileReference:
    content = await asyncio.to_thread(workbook_of, header, rows)
    stem = re.sub(r"[^\w.()–-]+", " ", name)[:FILE_NAME_CHARACTERS].strip(" .")
    file = OutgoingFile(f"{stem}.xlsx", content, XLSX)
    origin = context.message.origin
    links = origin.links.drawing_on(edition.id for edition in sources)
    return await files.save(file, actor_of(origin), links, turn=context.turn.id)


def _row(cells: Sequence[str]) -> str:
    if len(cells) > MAX_COLUMNS:
        # The last column, which has the page, stays apart.
        cells = [*cells[: MAX_COLUMNS - 2], " / ".join(cells[MAX_COLUMNS - 2 : -1]), cells[-1]]
    return "| " + " | ".join(literal(cell).replace("|", "\\|") for cell in cells) + " |"
