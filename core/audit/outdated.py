"""Finding the answers whose quotations a newer edition changed or removed."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from psycopg.rows import DictRow

from core.access.audiences import Audience, Audiences
from core.changes.change import Change
from core.changes.quotation_checks import QuotationChecks
from core.library.shelf import Edition, Shelf
from core.records.messages import Citation
from core.records.past_answers import questions_open_to
from core.records.turns import Turn, Turns
from core.text.wording import Phrases
from infra.database.postgres import Database


@dataclass(frozen=True)
class ChangedQuotation:
    citation: Citation
    cited: Edition
    current: Edition
    changes: tuple[Change, ...]
    """The most important first."""


@dataclass(frozen=True)
class OutdatedAnswer:
    turn: Turn
    quotations: tuple[ChangedQuotation, ...]
    was_told: bool
    """Its thread has had a notice of the wording as it now stands."""

    @property
    def wording(self) -> str:
        """Changes whenever what has become of the quoted words does."""
        texts = [c.new and c.new.text for quotation in self.quotations for c in quotation.changes]
        return hashlib.sha256(repr(texts).encode()).hexdigest()


class OutdatedAnswers:
    def __init__(
        self, database: Database, turns: Turns, audiences: Audiences, checks: QuotationChecks
    ) -> None:
        self._turns = turns
        self._audiences = audiences
        self._database = database
        self._checks = checks

    async def find(
        self, audience: Audience, document: Edition | None = None
    ) -> list[OutdatedAnswer]:
        """The latest first."""
        shelf = (await self._audiences.shelf(audience)).library
        editions = shelf.history(document) if document else shelf.editions
        superseded = [edition.id for edition in editions if not edition.is_current]
        if not superseded:
            return []
        turns = await self._turns.where(
            """EXISTS (SELECT FROM jsonb_array_elements(
                           (reply->'citations') || coalesce(reply->'related', '[]')) citation
                       WHERE (citation#>>'{source,edition_id}')::bigint = ANY(%s))
               ORDER BY id DESC""",
            [superseded],
        )
        if audience.place or audience.remit:
            turns = await questions_open_to(self._audiences, audience, turns)
        return await self.among(turns, shelf)

    async def among(self, turns: Sequence[Turn], shelf: Shelf) -> list[OutdatedAnswer]:
        turns = [turn for turn in turns if not (turn.reply and turn.reply.as_of)]
        changed = await self.changed_among([c for turn in turns for c in _citations(turn)], shelf)
        changed = {
            citation: q for citation, q in changed.items() if q.cited not in shelf.coming(q.current)
        }
        query = "SELECT * FROM outdated_notices WHERE turn_id = ANY(%s)"
        notices = await self._database.rows(query, [[turn.id for turn in turns]])
        latest = {notice["turn_id"]: notice for notice in notices}
        answers = [
            OutdatedAnswer(turn, quotations, was_told=False)
            for turn in turns
            if (quotations := tuple(changed[c] for c in _citations(turn) if c in changed))
        ]
        return [replace(a, was_told=_tells_of(latest.get(a.turn.id), a)) for a in answers]

    async def changed_among(
        self, citations: Sequence[Citation], shelf: Shelf
    ) -> dict[Citation, ChangedQuotation]:
        """Each pair of editions is compared once, however many answers quoted from it."""
        by_reading: dict[tuple[int, int | None], list[Citation]] = defaultdict(list)
        for citation in dict.fromkeys(citations):
            if citation.source.spans:
                by_reading[citation.source.edition_id, citation.source.reading_id].append(citation)
        changed = {}
        for (edition_id, reading_id), cited in by_reading.items():
            if (old := shelf.by_id(edition_id)) is None or old.is_current:
                continue
            current = current_edition(shelf, old)
            places = [(c.source.page, c.source.spans[0][0], c.source.spans[-1][1]) for c in cited]
            found = await self._checks.changes(old, reading_id, current, places)
            for citation, changes in zip(cited, found, strict=True):
                if changes:
                    changed[citation] = ChangedQuotation(citation, old, current, tuple(changes))
        return changed


def current_edition(shelf: Shelf, edition: Edition) -> Edition:
    return next(other for other in shelf.history(edition) if other.is_current)


def name_as_related(say: Phrases, citation: Citation) -> str:
    """Such as "Exception 2.2.1", for a passage that an answer's provision depends on."""
    return f"{say(f'related_{citation.relation}')} {citation.provision or ''}".strip()


def _tells_of(notice: DictRow | None, answer: OutdatedAnswer) -> bool:
    if notice and notice["wording"] is None:  # it was stored before notices named their wording
        return all(
            quotation.current.added_at <= notice["told_at"] for quotation in answer.quotations
        )
    return bool(notice and notice["wording"] == answer.wording)


def _citations(turn: Turn) -> tuple[Citation, ...]:
    return turn.reply.quoted if turn.reply else ()
