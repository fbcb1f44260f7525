"""Writing pages one after another, each block with the headings and table header over it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile, zip_longest

from core.library.pages import CELL_SEPARATOR, Block, Line, Page
from ingestion.reading.layout import (
    FIGURE,
    PageLayout,
    Paragraph,
    Part,
    Row,
    Table,
    text_of,
    usual_size,
)
from ingestion.reading.opening import Bookmark, Survey
from ingestion.reading.structure.footnotes import with_footnotes
from ingestion.reading.structure.joining import Joiner
from ingestion.reading.structure.roles import Role, role_of
from ingestion.reading.structure.sections import CAPTION, Heading, Sections, as_heading

MAX_TITLE_CHARACTERS = 120
MAX_HEADER_CHARACTERS = 400
PAGES_WITHOUT_COVER = 10
# A row such as "ID | PAY-012" near the top of a section gives the code that people cite it by.
_SECTION_CODE = re.compile(r"[^|]{0,12}\b(?:ID|코드|번호)\b[^|]*\| (\w+(?:-\w+)*-\d+)\b")
_CODE_WITHIN_BLOCKS = 4


@dataclass(frozen=True)
class _OpenTable:
    """The latest table, which may go on overleaf."""

    page: int
    columns: int
    width: float
    title: str
    header: str


class PageWriter:
    def __init__(self, survey: Survey, joiner: Joiner, body_size: float) -> None:
        self.table_count = 0
        self._page_count = survey.page_count
        self._joiner = joiner
        self._body_size = body_size
        self._bookmarks: dict[int, list[Bookmark]] = defaultdict(list)
        for bookmark in survey.outline:
            self._bookmarks[bookmark.page].append(bookmark)
        self._sections = Sections()
        self._role: Role = "content"
        self._table: _OpenTable | None = None
        self._since_heading = 0
        self._ended_in_row = False

    def write(
        self, layout: PageLayout, parts: list[Part], pictures: Sequence[list[Part]] = ()
    ) -> Page:
        """The words in `pictures` and the comments come last, each under its own section."""
        texts = [self._texts(part) for part in parts]
        headings = self._headings(layout, parts, texts)
        lines = [text for part in texts for text in part]
        role = role_of(lines, any(headings[:3]), self._role, self._page_count)
        after_cover = layout.number == 2 and self._page_count > PAGES_WITHOUT_COVER
        if role != self._role or after_cover:
            self._sections.leave_unnumbered()
        if role == "contents":
            # Its entries look like the headings that they list; only its own title is one.
            kept = int(self._role != "contents")
            headings[kept:] = [None] * len(headings[kept:])
        self._role = role
        blocks = with_footnotes(self._blocks(layout, parts, texts, headings))
        extras: list[Block] = []
        for picture in pictures:
            extras += self._placed(list(self._picture(layout, picture)), blocks)
        for comment in layout.comments:
            place = (Line(0, len(comment.text), layout.box(comment)),)
            extras += self._placed([Block("text", comment.text, place, aside="comment")], blocks)
        return Page(layout.number, (*blocks, *extras), layout.label, role, layout.ocr)

    def _blocks(
        self,
        layout: PageLayout,
        parts: list[Part],
        texts: list[list[str]],
        headings: list[Heading | None],
    ) -> list[Block]:
        blocks: list[Block] = []
        # A row that has lost its columns may go on overleaf, as what looks like plain text.
        cut = self._table if self._ended_in_row else None
        for part, part_texts, heading, following in zip_longest(parts, texts, headings, parts[1:]):
            if isinstance(part, Table):
                blocks += list(self._rows(layout, part, part_texts, blocks))
                cut = None
                continue
            block = self._paragraph(layout, part, heading)
            is_title = isinstance(following, Table) and following.has_header
            if heading or is_title or part.lines[0].starts_bold:
                cut = None
            elif cut and cut.columns == 1:
                block = replace(block, table_title=cut.title, table_header=cut.header)
            blocks.append(block)
        self._ended_in_row = bool(blocks) and blocks[-1].kind == "row"
        return blocks

    def _picture(self, layout: PageLayout, parts: list[Part]) -> Iterator[Block]:
        for part in parts:
            if isinstance(part, Paragraph):
                yield Block("text", *self._joined(layout, part), in_picture=True)
                continue
            for row, text in zip(part.rows, self._texts(part), strict=True):
                yield Block("row", text, (Line(0, len(text), layout.box(row)),), in_picture=True)

    def _placed(self, extras: list[Block], blocks: list[Block]) -> list[Block]:
        """Give them the section of the last block that begins above the first of them."""
        above = [b for b in blocks if b.lines[0].box[1] < extras[0].lines[0].box[3]] or blocks[:1]
        section = self._sections.path
        if above:
            section = above[-1].section + (above[-1].text,) * (above[-1].kind == "heading")
        return [replace(extra, section=section) for extra in extras]

    def _texts(self, part: Part) -> list[str]:
        if isinstance(part, Paragraph):
            return [self._joiner.join(part.lines)[0]]
        return [self._row_text(row) for row in part.rows]

    def _row_text(self, row: Row) -> str:
        return CELL_SEPARATOR.join(self._joiner.join(cell)[0] for cell in row.cells)

    def _headings(
        self, layout: PageLayout, parts: list[Part], texts: list[list[str]]
    ) -> list[Heading | None]:
        # A preface or an annex may be set larger than the rest without being all headings.
        prose = [line for line in layout.fragments if len(line.text) > 30]
        body_size = max(self._body_size, usual_size(prose) if len(prose) > 4 else 0)
        bookmarks = self._bookmarks[layout.number]
        return [
            as_heading(part, text[0], body_size, bookmarks, index < 3 and _is_centred(part, layout))
            if isinstance(part, Paragraph)
            else None
            for index, (part, text) in enumerate(zip(parts, texts, strict=True))
        ]

    def _joined(self, layout: PageLayout, paragraph: Paragraph) -> tuple[str, tuple[Line, ...]]:
        text, starts = self._joiner.join(paragraph.lines)
        lines = tuple(
            Line(start, end, layout.box(line))
            for line, start, end in zip(
                paragraph.lines, starts, [*starts[1:], len(text)], strict=True
            )
        )
        return text, lines

    def _paragraph(
        self, layout: PageLayout, paragraph: Paragraph, heading: Heading | None
    ) -> Block:
        text, lines = self._joined(layout, paragraph)
        if heading:
            self._sections.enter(heading)
            self._table = None
            self._since_heading = 0
            return Block("heading", text, lines, self._sections.path[:-1])
        self._sections.saw_text(paragraph.lines[0].size if len(paragraph.lines) > 1 else 0)
        self._since_heading += 1
        return Block("text", text, lines, self._sections.path)

    def _rows(
        self, layout: PageLayout, table: Table, texts: list[str], above: list[Block]
    ) -> Iterator[Block]:
        self._sections.saw_text()
        if self._since_heading < _CODE_WITHIN_BLOCKS and (code := _SECTION_CODE.match(texts[0])):
            self._sections.identify(code[1])
        self._since_heading += len(texts)
        columns = len(table.rows[0].cells)
        if self._table and self._goes_on(self._table, layout, table, texts[0], above):
            title, header = self._table.title, self._table.header
        else:
            self.table_count += len(texts) > 1 or table.has_header
            title = _title(above) if columns > 1 or table.has_header else ""
            header = texts[0][:MAX_HEADER_CHARACTERS] if table.has_header else ""
        self._table = _OpenTable(layout.number, columns, table.width, title, header)
        for row, text in zip(table.rows, texts, strict=True):
            lines = (Line(0, len(text), layout.box(row)),)
            yield Block("row", text, lines, self._sections.path, title, header)

    def _goes_on(
        self,
        earlier: _OpenTable,
        layout: PageLayout,
        table: Table,
        first_row: str,
        above: list[Block],
    ) -> bool:
        if earlier.columns == len(table.rows[0].cells) == 1:
            return not table.has_header  # lone records, with their descriptions between them
        if earlier.page != layout.number - 1 or earlier.columns != len(table.rows[0].cells):
            return False
        if first_row == earlier.header:
            return len(above) < 2 and not _title(above)
        bold = [all(c[0].bold for c in row.cells if c) for row in table.rows[:2]]
        figures = [any(FIGURE.fullmatch(text_of(c)) for c in row.cells) for row in table.rows[:2]]
        own_header = table.has_header and (bold == [True, False] or figures == [False, True])
        return not above and not own_header and abs(earlier.width - table.width) < 0.2 * table.width


def _is_centred(paragraph: Paragraph, layout: PageLayout) -> bool:
    return all(
        abs(line.centre / layout.width - 0.5) < 0.02 and line.width < 0.5 * layout.width
        for line in paragraph.lines
    )


def _title(above: list[Block]) -> str:
    """The caption just above a table, or else the short line that introduces it."""
    nearest = takewhile(lambda block: block.kind == "text", reversed(above[-2:]))
    texts = [block.text for block in nearest if len(block.text) <= MAX_TITLE_CHARACTERS]
    captions = [text for text in texts if CAPTION.match(text)]
    if captions or not texts:
        return "".join(captions[:1])
    return "" if texts[0].endswith(".") or texts[0] != above[-1].text else texts[0]
