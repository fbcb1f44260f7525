"""Holding old quotations against the current edition of their document."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from core.changes.change import Change
from core.changes.comparison import PAGES_AT_ONCE, SECONDS
from core.changes.quoted import Place, changes_to
from core.changes.text import Sheet, sheets_of
from core.library.library import Library
from core.library.pages import Box, Page
from core.library.shelf import Edition
from infra.children import ChildFailedError, ChildProcesses
from infra.errors import NotFoundError, UserError


class QuotationChecks:
    def __init__(
        self,
        library: Library,
        children: ChildProcesses,
        reread: Callable[[Edition], Awaitable[object]],
    ) -> None:
        self._reread = reread
        self._library = library
        self._children = children

    async def changes(
        self, old: Edition, reading_id: int | None, new: Edition, places: Sequence[Place]
    ) -> list[list[Change]]:
        """What `new` changed in each of the quotations from one reading of `old`."""
        if old.file_id == new.file_id:
            return [[] for _ in places]
        cited = await self._library.as_cited(old, reading_id)
        found = await self._compare(cited, new, places)
        if any(found) and old.reader_version < new.reader_version:
            with suppress(UserError):  # the reading that there is must then do
                await self._reread(old)
            old = (await self._library.shelf([old.collection])).by_id(old.id) or old
        if cited.reading_id == old.reading_id or not any(found):
            return found
        # Two readers may word one page differently, so today's reading of it has the last say.
        today = [await self._read_again(cited, old, place) for place in places]
        again = await self._compare(old, new, today)
        return [
            first and (second if start < end else first)
            for first, second, (_, start, end) in zip(found, again, today, strict=True)
        ]

    async def _compare(
        self, old: Edition, new: Edition, places: Sequence[Place]
    ) -> list[list[Change]]:
        """A revision history repeats the old rule, so it can vouch only for its own quotations."""
        (old_rules, old_rest), (new_rules, new_rest) = [await self._sheets(e) for e in (old, new)]
        found: dict[Place, list[Change]] = {}
        everything = sorted(new_rules + new_rest, key=lambda sheet: sheet.number)
        for olds, news in ((old_rules, new_rules), (old_rest, everything)):
            numbers = {sheet.number for sheet in olds}
            if here := list({place for place in places if place[0] in numbers}):
                try:
                    results = await self._children.run(
                        changes_to, olds, news, here, seconds=SECONDS
                    )
                except ChildFailedError as error:
                    message = f"The editions of {new.document} are too large to compare"
                    raise UserError(message) from error
                found |= zip(here, results, strict=True)
        return [found.get(place, []) for place in places]

    async def _sheets(self, edition: Edition) -> tuple[list[Sheet], list[Sheet]]:
        """The pages that state the rules, and the contents and revision histories."""
        rules: list[Sheet] = []
        rest: list[Sheet] = []
        for first in range(1, edition.page_count + 1, PAGES_AT_ONCE):
            numbers = range(first, first + PAGES_AT_ONCE)
            stored = await self._library.pages_at((edition, number) for number in numbers)
            if not stored:
                raise NotFoundError(f"{edition.document} has been removed")
            pages = sorted(stored.values(), key=lambda page: page.number)
            rules += sheets_of(pages)
            rest += sheets_of(replace(p, role="content") for p in pages if p.role != "content")
        return rules, rest

    async def _read_again(self, cited: Edition, newest: Edition, place: Place) -> Place:
        """The same print in the newest reading. It is empty where that has no such lines."""
        number, start, end = place
        if number > newest.page_count:
            return number, 0, 0
        was, now = [await self._library.page(edition, number) for edition in (cited, newest)]
        if now.text.count(words := was.text[start:end]) == 1:
            return number, now.text.index(words), now.text.index(words) + len(words)
        lines = _lines_under(now, was.boxes(start, end))
        return (number, lines[0][0], lines[-1][1]) if lines else (number, 0, 0)


def _lines_under(page: Page, boxes: Sequence[Box]) -> list[tuple[int, int]]:
    def is_covered(box: Box) -> bool:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in boxes)

    return [
        (offset + line.start, offset + line.end)
        for offset, block in page.blocks_in(0, len(page.text))
        for line in block.lines
        if is_covered(line.box)
    ]
