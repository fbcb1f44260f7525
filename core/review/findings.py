"""What the library says to one row."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, Protocol

from core.answers.answer import Answer, Passage, Question
from core.answers.answerer import Answerer
from core.answers.mark_words import marks_in_words
from core.answers.spending import spend
from core.audit.approval import Approval
from core.audit.approvals import Approvals
from core.audit.timeliness import Timeliness
from core.library.places import place_of
from core.library.shelf import Shelf
from core.review.verdicts.points import Point, Verdict
from core.text.wording import Phrases, language_of

Status = (
    Literal["approved", "answered", "quoted", "may_not_answer", "partly_checked", "not_found"]
    | Literal["without_model", "agrees", "not_covered"]
    | Verdict
)
_SURE: tuple[Status, ...] = ("approved", "answered", "quoted", "agrees", "met")
# Rows that mostly wait for the chat model go several at a time. Those that keep this machine busy
# go one by one, so that questions in chat still find a processor.
MODEL_ROWS_AT_ONCE = 8


@dataclass(frozen=True)
class Source:
    quotation: str
    document: str
    edition: int
    place: str


@dataclass(frozen=True)
class Finding:
    status: Status
    answer: str = ""
    sources: Sequence[Source] = ()
    editions: tuple[int, ...] = ()
    """The ids of those that it draws on."""

    @property
    def is_doubtful(self) -> bool:
        return self.status not in _SURE


@dataclass(frozen=True)
class Scope:
    """What holds for a batch of rows."""

    shelf: Shelf
    fresh_shelf: Callable[[], Awaitable[Shelf]]
    say: Phrases
    is_over_budget: bool
    timeliness: Timeliness

    async def warned(self, finding: Finding, passages: Sequence[Passage]) -> Finding:
        """Under its words, what must be known of the day on which these passages apply."""
        warnings = await self.timeliness.warnings(passages, self.shelf, self.say)
        lines = dict.fromkeys([finding.answer, *chain(*warnings)])
        return replace(finding, answer="\n".join(filter(None, lines)))


class Finder(Protocol):
    """One way of dealing with rows. What it spends on them, it tells to `spend`."""

    @property
    def rows_a_batch(self) -> int: ...

    @property
    def batches_at_once(self) -> int: ...

    async def load_models(self) -> None: ...

    async def find(self, points: Sequence[Point], scope: Scope) -> list[Finding]: ...


@dataclass(frozen=True)
class Answering:
    answerer: Answerer
    approvals: Approvals
    mask: Callable[[str], str]
    rows_a_batch = 1

    @property
    def batches_at_once(self) -> int:
        return MODEL_ROWS_AT_ONCE if self.answerer.has_model else 1

    async def load_models(self) -> None:
        await self.answerer.load_models()

    async def find(self, points: Sequence[Point], scope: Scope) -> list[Finding]:
        return [await self._answer(self.mask(p.text), scope) for p in points]

    async def _answer(self, text: str, scope: Scope) -> Finding:
        if approval := await self.approvals.for_row(text, scope.shelf):
            return await _approved(approval, scope)
        answer = await self.answerer.answer(
            Question(
                id="review",
                text=text,
                thread=None,
                shelf=scope.shelf,
                editions=scope.shelf.current,
                language=language_of(text) or scope.say.language,
                plugins_allowed=False,
                quote_only=scope.is_over_budget,
                fresh_shelf=scope.fresh_shelf,
            )
        )
        spend(answer.usage)
        quoted = [*answer.passages, *(each.passage for each in answer.related)]
        return await scope.warned(as_finding(answer, scope.say), quoted * (not answer.declined))


async def _approved(approval: Approval, scope: Scope) -> Finding:
    sources, written = [], approval.correction or ""
    if (reply := approval.answer) and not written:
        sources = [
            Source(each.quote, edition.document, edition.number, str(each.source.page))
            for each in reply.citations
            if (edition := scope.shelf.by_id(each.source.edition_id))
        ]
        written = _without_markdown(reply.timeless.body or "")
        written = written if reply.mode == "model" else reply.citations[0].quote
    day = approval.approved_at.astimezone().date()
    label = scope.say("review_approved_by", name=approval.approved_by, date=day)
    editions = tuple(filter(scope.shelf.by_id, approval.editions))
    cautions = await scope.timeliness.cautions(reply, scope.shelf, scope.say) if reply else []
    headlines = (_without_markdown(each.partition("\n")[0]) for each in cautions)
    return Finding("approved", "\n".join([written, label, *headlines]), sources, editions)


def _without_markdown(text: str) -> str:
    return re.sub(r"\\(.)|\*\*|`", r"\1", text)


def as_finding(answer: Answer, say: Phrases) -> Finding:
    written = _without_markdown(marks_in_words(say, answer.text, answer.pictured))
    status = _status_of(answer)
    if answer.passages and not (written or answer.declined):
        written = answer.passages[0].text
    # Beside no answer, the nearest passage is enough.
    passages = [*answer.passages, *answer.pictured][: None if written else 1]
    sources = [source_of(passage, say) for passage in passages]
    return Finding(status, written, sources, tuple({edition.id for edition in answer.editions}))


def _status_of(answer: Answer) -> Status:
    if {"model_down", "over_budget"}.intersection(answer.notices):
        return "without_model"
    if answer.declined or not (answer.passages or answer.pictured):
        return "not_found"
    if not answer.grounded or "read_in_part" in answer.notices:
        return "partly_checked"
    if answer.mode == "model":
        return "answered"
    return "quoted" if answer.is_close_match else "may_not_answer"


def source_of(passage: Passage, say: Phrases) -> Source:
    named, number = place_of(say, passage), passage.page.number
    place = str(number) if named == say("page", page=number) else named
    if passage.edition.is_coming:
        place += f" ({say('only_from', day=passage.edition.force_as_shown)})"
    return Source(passage.text, passage.edition.document, passage.edition.number, place)
