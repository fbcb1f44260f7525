"""Holding duties against the team's policy, and its statements and practice against the rules."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache

from core.answers.answer import ModelUnavailableError, Passage
from core.library.library import Library
from core.library.pages import Page
from core.library.provisions.store import tree_of
from core.library.shelf import Edition
from core.review.findings import Finding, Scope, Source, Status, source_of
from core.review.verdicts.chat import ROWS_A_CALL
from core.review.verdicts.excerpts import Excerpt, Meanings, Pool, excerpts_of
from core.review.verdicts.judge import Brief, Judge
from core.review.verdicts.local import SHOWN
from core.review.verdicts.points import Point, Ruling, Verdict
from core.search.search import Search
from core.text.wording import Phrases

# A library of up to this many pages is read whole for each row. A larger one is searched.
WHOLE_PAGES = 30
SEARCHED_PAGES = 4
REMEMBERED_PAGES = 200
CALLS_AT_ONCE = 3
LANGUAGES = {"en": "English", "ko": "Korean"}

_OF_A_STATEMENT: dict[Verdict, Status] = {"met": "agrees", "missing": "not_covered"}


@dataclass(frozen=True)
class Policy:
    """The file that is reviewed against the duties of a document."""

    name: str
    pages: Sequence[Page]
    against: Edition


@dataclass
class Holding:
    """One for each review."""

    judge: Judge
    search: Search
    library: Library
    policy: Policy | None
    rows_a_batch: int = field(default=1, init=False)
    batches_at_once: int = field(default=1, init=False)

    def __post_init__(self) -> None:
        self._meanings = Meanings(self.search.embed)
        self._whole: dict[tuple[int, ...], Pool] = {}
        self._pages: LRUCache[tuple[int, int], list[Excerpt]] = LRUCache(REMEMBERED_PAGES)
        # Finding the nearest sentences keeps a processor busy, so batches take turns at it.
        self._turn = asyncio.Lock()

    async def load_models(self) -> None:
        await self.judge.checker.load()
        if await self.judge.has_chat():
            self.rows_a_batch, self.batches_at_once = ROWS_A_CALL, CALLS_AT_ONCE

    async def find(self, points: Sequence[Point], scope: Scope) -> list[Finding]:
        async with self._turn:
            briefs = [(point, await self._pool(point, scope.shelf.current)) for point in points]
        try:
            if not await self.judge.has_chat():
                rulings = await self.judge.locally(briefs)
            elif scope.is_over_budget:
                return await self._without_model(briefs, scope)
            else:
                rulings = await self.judge.by_chat(briefs, LANGUAGES[scope.say.language])
        except ModelUnavailableError:
            return await self._without_model(briefs, scope)
        # The model's reason may repeat anything that it was shown.
        shown = {each.edition for _, pool in briefs for each in pool.excerpts if each.edition}
        return [
            await self._finding(
                _status(point, ruling), ruling, scope, [*shown] * bool(ruling.reason)
            )
            for point, ruling in zip(points, rulings, strict=True)
        ]

    async def _without_model(self, briefs: Sequence[Brief], scope: Scope) -> list[Finding]:
        found = [await pool.nearest(point.query, SHOWN) for point, pool in briefs]
        rulings = [Ruling("needs_person", [m.excerpt for m in each]) for each in found]
        return [await self._finding("without_model", ruling, scope) for ruling in rulings]

    async def _pool(self, point: Point, editions: Sequence[Edition]) -> Pool:
        if self.policy is None and sum(each.page_count for each in editions) > WHOLE_PAGES:
            hits = (await self.search.find([point.query], editions, SEARCHED_PAGES)).hits
            found = [each for hit in hits for each in await self._on_page(hit.passage)]
            return Pool(found, self._meanings)
        key = () if self.policy else tuple(each.id for each in editions)
        if key not in self._whole:
            self._whole = {key: Pool(await self._all_excerpts(editions), self._meanings)}
        return self._whole[key]

    async def _all_excerpts(self, editions: Sequence[Edition]) -> list[Excerpt]:
        if policy := self.policy:
            return await asyncio.to_thread(lambda: excerpts_of(policy.pages, tree_of(policy.pages)))
        excerpts = []
        for edition in editions:
            pages, tree = await self.library.pages(edition), await self.library.trees.of(edition)
            excerpts += await asyncio.to_thread(excerpts_of, pages, tree, edition)
        return excerpts

    async def _on_page(self, passage: Passage) -> list[Excerpt]:
        edition, page = passage.edition, passage.page
        if (excerpts := self._pages.get((edition.id, page.number))) is None:
            excerpts = excerpts_of([page], await self.library.trees.of(edition), edition)
            self._pages[edition.id, page.number] = excerpts
        return excerpts

    async def _finding(
        self, status: Status, ruling: Ruling, scope: Scope, shown: Sequence[Edition] = ()
    ) -> Finding:
        say = scope.say
        reason = say("review_figures", **ruling.figures) if ruling.figures else ruling.reason
        editions = [*shown, *(each.edition for each in ruling.evidence)]
        editions.append(self.policy.against if self.policy else None)
        sources = [self._source(each, say) for each in ruling.evidence]
        finding = Finding(status, reason, sources, tuple({each.id for each in editions if each}))
        rules = [Passage(e.edition, e.page, *e.span[1:]) for e in ruling.evidence if e.edition]
        return await scope.warned(finding, rules)

    def _source(self, excerpt: Excerpt, say: Phrases) -> Source:
        quotation = " … ".join(filter(None, [excerpt.lead_in, excerpt.text]))
        if excerpt.edition:
            passage = Passage(excerpt.edition, excerpt.page, excerpt.span.start, excerpt.span.end)
            source = source_of(passage, say)
        else:
            assert self.policy
            source = Source("", self.policy.name, 0, str(excerpt.page.number))
        place = f"{source.place} ({excerpt.provision})" if excerpt.provision else source.place
        return Source(quotation, source.document, source.edition, place)


def _status(point: Point, ruling: Ruling) -> Status:
    if point.role == "duty" or (point.role, ruling.verdict) == ("practice", "met"):
        return ruling.verdict
    return _OF_A_STATEMENT.get(ruling.verdict, ruling.verdict)
