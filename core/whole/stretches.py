"""The table `stretches`: every page's text by section, made once for each reading."""

import asyncio
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from core.library.library import PAGE_JSON
from core.library.pages import Block, Page
from core.whole.occurrences import as_printed, folded
from infra.database.postgres import Database, storable

# The reader adds a section's code to its heading once it has met it: "Payments (PAY-012)".
_ADDED_CODE = re.compile(r" \([^()]*\)$")
_WITHOUT_STRETCHES = "NOT EXISTS (SELECT FROM stretches WHERE reading_id = r.id)"


class Stretches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def include(self, reading_ids: Sequence[int]) -> None:
        query = f"SELECT id FROM readings r WHERE id = ANY(%s) AND {_WITHOUT_STRETCHES}"
        for row in await self._database.rows(query, [list(reading_ids)]):
            await self._add(row["id"])

    async def catch_up(self) -> None:
        """Do now what the first request for each new document would otherwise wait for."""
        rows = await self._database.rows("SELECT id FROM newest_readings")
        await self.include([row["id"] for row in rows])

    async def _add(self, reading_id: int) -> None:
        query = "SELECT content FROM pages WHERE reading_id = %s ORDER BY number"
        stored = await self._database.rows(query, [reading_id])
        pages = (PAGE_JSON.validate_json(row["content"]) for row in stored)
        rows = await asyncio.to_thread(_rows_of, pages)
        async with self._database.transaction() as connection:
            # Meanwhile the reading may have been removed, or another process may have done this.
            await connection.execute(
                "SELECT FROM readings WHERE id = %s FOR NO KEY UPDATE", [reading_id]
            )
            query = f"SELECT FROM readings r WHERE id = %s AND {_WITHOUT_STRETCHES}"
            if (await connection.execute(query, [reading_id])).rowcount:
                async with connection.cursor().copy("COPY stretches FROM STDIN") as copy:
                    for row in rows:
                        await copy.write_row((reading_id, *row))
                        await asyncio.sleep(0)  # a long document must not hold up other work


@dataclass(eq=False)
class _Section:
    number: int
    title: str = ""
    parent: "_Section | None" = None

    @property
    def lineage(self) -> list["_Section"]:
        return [*self.parent.lineage, self] if self.parent else []


class _Sections:
    """Tells which section each block is in. Two sections may well have the same heading."""

    def __init__(self) -> None:
        self._root = self._current = _Section(0)
        self._latest: dict[tuple[_Section, str], _Section] = {}
        self._by_title: dict[str, _Section] = {}
        self._count = 0

    def of(self, block: Block) -> _Section:
        section = self._root
        for title in block.section:
            section = self._known(section, title) or self._begin(section, title)
        if block.kind == "heading":
            # A title that is printed again on the next page or slide begins nothing new.
            same = self._latest.get((section, block.text))
            is_open = same is not None and same in self._current.lineage
            section = same if same and is_open else self._begin(section, block.text)
        self._current = section
        return section

    def _known(self, parent: _Section, title: str) -> _Section | None:
        if section := self._latest.get((parent, title)):
            return section
        if section := self._latest.get((parent, _ADDED_CODE.sub("", title))):
            section.title = title
            return section
        # A block names only its innermost headings, so its first may not be an outermost one.
        return self._by_title.get(title) if parent is self._root else None

    def _begin(self, parent: _Section, title: str) -> _Section:
        self._count += 1
        section = _Section(self._count, title, parent)
        self._latest[parent, title] = self._by_title[title] = section
        return section


def _rows_of(pages: Iterable[Page]) -> list[list[object]]:
    sections = _Sections()
    # All are placed before any is written, since a later block may complete a section's title.
    placed = [(page, *stretch) for page in pages for stretch in _stretches(page, sections)]
    rows = []
    for page, section, start, stop in placed:
        headings = "\n".join(each.title for each in section.lineage) if section else ""
        place = (page.number, start, stop, page.label, page.role)
        text = as_printed(page.text[start:stop])
        rows.append(
            storable([*place, section.number if section else 0, headings, text, folded(text)])
        )
    return rows


def _stretches(page: Page, sections: _Sections) -> Iterator[tuple[_Section | None, int, int]]:
    """An empty page has one too, so that a reading without any is one still to be done."""
    if not page.text.strip():
        yield None, 0, 0
        return
    blocks = page.blocks_in(0, len(page.text))
    for section, group in groupby(blocks, lambda placed: sections.of(placed[1])):
        run = list(group)
        yield section, run[0][0], run[-1][0] + len(run[-1][1].text)
