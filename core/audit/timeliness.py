"""What a reader must know of the day: that quoted words are not in force, or will change."""

from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from core.answers.answer import Passage
from core.changes.describing import describe_change
from core.changes.quotation_checks import QuotationChecks
from core.library.force.clauses import LaterClause, later_clauses
from core.library.force.stated import stated_force
from core.library.force.store import telling_pages
from core.library.library import Library
from core.library.provisions.tree import Span
from core.library.shelf import Edition, Force, Shelf
from core.records.messages import PageReference, Reply
from core.text import days
from core.text.escaping import literal
from core.text.wording import Phrases
from infra.database.postgres import Database
from infra.errors import UserError

READINGS_IN_MEMORY = 2000


@dataclass(frozen=True)
class _Stated:
    force: Force | None
    clauses: list[LaterClause]


@dataclass(frozen=True)
class _Caution:
    phrase: str
    values: Mapping[str, object]
    of: Span | None = None
    """The quotation that it is about, unless it is about the whole edition."""
    wordings: Sequence[str] = ()
    """Of a coming change, in Markdown."""

    def in_markdown(self, say: Phrases) -> str:
        values = {name: literal(str(value)) for name, value in self.values.items()}
        return "\n".join([say(self.phrase, **values), *self.wordings])

    def in_plain_text(self, say: Phrases) -> str:
        return say(self.phrase, **self.values).replace("**", "")


class Timeliness:
    def __init__(self, database: Database, library: Library, checks: QuotationChecks) -> None:
        self._database = database
        self._library = library
        self._checks = checks
        self._stated: dict[int, _Stated] = {}

    async def cautions(self, reply: Reply, shelf: Shelf, say: Phrases) -> list[str]:
        """For the shelf's day. Each is a paragraph of Markdown."""
        firsts: dict[str, _Caution] = {}
        for edition, pages in pages_by_edition(reply, shelf).items():
            marked = [source for source in pages if source.spans]
            cited = (
                await self._library.as_cited(edition, marked[0].reading_id) if marked else edition
            )
            spans = [Span(source.page, *span) for source in marked for span in source.spans]
            async for caution in self._about(edition, cited, spans, shelf, say):
                firsts.setdefault(caution.in_plain_text(say), caution)
        return [caution.in_markdown(say) for caution in firsts.values()]

    async def warnings(
        self, passages: Sequence[Passage], shelf: Shelf, say: Phrases
    ) -> list[list[str]]:
        """The same for each of these passages, in plain text, and without the coming words."""
        found = {}
        for edition in {passage.edition for passage in passages}:
            spans = [passage.span for passage in passages if passage.edition == edition]
            cautions = self._about(edition, edition, spans, shelf, say)
            found[edition] = [] if edition.is_attachment else [each async for each in cautions]
        return [
            list({c.in_plain_text(say): 0 for c in found[p.edition] if c.of in (None, p.span)})
            for p in passages
        ]

    async def _about(
        self, edition: Edition, cited: Edition, spans: Sequence[Span], shelf: Shelf, say: Phrases
    ) -> AsyncIterator[_Caution]:
        """`spans` are in the reading that `cited` has."""
        day, stated = shelf.day or days.today(), await self._stated_in(edition)
        named = {"document": edition.document}
        # An edition that was stored without a day is current, whatever it says of itself.
        dated = replace(edition, force=edition.force or stated.force)
        if dated.in_force and dated.in_force > day:
            phrase = "not_yet_in_force" if day == days.today() else "not_in_force_then"
            yield _Caution(phrase, {**named, "day": dated.force_as_shown})
        elif not dated.in_force and day < edition.added_on:
            yield _Caution("no_day_known", named)
        later = [c for c in stated.clauses if c.days.last > max(day, dated.in_force or day)]
        async for caution in self._later(cited, later, spans):
            yield caution
        if edition.is_current:
            async for caution in self._coming(edition, cited.reading_id, spans, shelf, say):
                yield caution

    async def _stated_in(self, edition: Edition) -> _Stated:
        if (stated := self._stated.get(edition.reading_id)) is None:
            async with self._database.transaction() as connection:
                pages = await telling_pages(connection, edition)
            if len(self._stated) >= READINGS_IN_MEMORY:
                self._stated.clear()
            stated = _Stated(stated_force(pages), later_clauses(pages))
            self._stated[edition.reading_id] = stated
        return stated

    async def _later(
        self, cited: Edition, clauses: Sequence[LaterClause], spans: Sequence[Span]
    ) -> AsyncIterator[_Caution]:
        for span in spans if clauses else ():
            tree = await self._library.trees.of(cited)
            within = {above.number for p in tree.touching(*span) for above in tree.lineage(p)}
            for clause in clauses:
                if (provision := tree.labelled(clause.label)) and provision.number in within:
                    is_one_day = clause.days.first == clause.days.last
                    values = {
                        "document": cited.document,
                        "provision": f"{provision.label} {clause.part}".strip(),
                        "day": clause.days.first if is_one_day else clause.days.written,
                    }
                    yield _Caution("later_clause", values, span)

    async def _coming(
        self, edition: Edition, reading_id: int, spans: Sequence[Span], shelf: Shelf, say: Phrases
    ) -> AsyncIterator[_Caution]:
        """For each quotation, the first coming edition that changes it. The weightiest first."""
        for new in shelf.coming(edition):
            if not spans:
                return
            values = {"document": new.document, "edition": new.number, "day": new.force_as_shown}
            try:
                found = await self._checks.changes(edition, reading_id, new, spans)
            except UserError:
                yield _Caution("coming_not_compared", values)
                return
            changed = {span: each[0] for span, each in zip(spans, found, strict=True) if each}
            for span, change in sorted(changed.items(), key=lambda each: not each[1].important):
                wordings = describe_change(say, change, edition, new)
                yield _Caution("coming_change", values, span, wordings)
            spans = [span for span in spans if span not in changed]


def pages_by_edition(reply: Reply, shelf: Shelf) -> dict[Edition, list[PageReference]]:
    """The library's pages that a reply quotes or shows."""
    found: dict[Edition, list[PageReference]] = defaultdict(list)
    shown = (replace(picture, spans=()) for picture in reply.pictures)
    listed = (replace(column.page, spans=()) for column in reply.page_columns)
    for source in (*(citation.source for citation in reply.quoted), *shown, *listed):
        if (edition := shelf.by_id(source.edition_id)) and not edition.is_attachment:
            found[edition].append(source)
    return found


def changes_between(shelf: Shelf, edition: Edition, first: date, last: date) -> date | None:
    """The day in that period on which another edition of the document took force."""
    begun = (each.applies_from for each in shelf.line(edition)[1:] if each.in_force)
    return next((day for day in begun if first < day <= last), None)
