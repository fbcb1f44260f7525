"""Answering a question: through the agent where there is one, and in quotations otherwise."""

import asyncio
import time
from dataclasses import replace
from functools import partial
from typing import Protocol

import structlog
from redis.exceptions import RedisError

from core.answers.answer import Answer, ModelUnavailableError, Question, Step
from core.answers.attached.searching import Searcher
from core.answers.differences import with_differences
from core.answers.model_health import ModelHealth
from core.answers.spending import counting
from core.claims.checker import ClaimChecker
from core.library.library import Library
from core.library.provisions.related import dependencies_of, with_labels
from core.library.shelf import Edition, Shelf
from infra.metrics import Metrics

log = structlog.get_logger()

# How often a question is answered before we give up on a library that changes under it each time.
MAX_ATTEMPTS = 3
SLOW_SECONDS = 3


class Writer(Protocol):
    """`core.agent.agent.DocumentAgent`, whose imports are too slow to load where it is not used."""

    async def answer(self, question: Question) -> Answer: ...


class Answerer:
    def __init__(
        self,
        search: Searcher,
        library: Library,
        agent: Writer | None,
        health: ModelHealth | None,
        metrics: Metrics,
        deadline_seconds: float,
        checker: ClaimChecker,
    ) -> None:
        self.checker = checker
        """For anything that judges claims. Without a chat model, its user must `load` it first."""
        self._search = search
        self._library = library
        self._agent = agent
        self._health = health
        self._is_slow = True
        self._metrics = metrics
        self._deadline_seconds = deadline_seconds

    @property
    def has_model(self) -> bool:
        return self._agent is not None

    async def load_models(self) -> None:
        """Fetch and load the local judge, if it is going to judge what a model writes."""
        if self.has_model:
            await self.checker.load()

    async def answer(self, question: Question) -> Answer:
        with counting() as spent:
            answer = await self._answer_from_what_still_holds(question)
        self._metrics.model_tokens.inc(spent.usage.tokens)
        return replace(answer, usage=answer.usage + spent.usage)

    async def _answer_from_what_still_holds(self, question: Question) -> Answer:
        """Begins again if an edition that the answer rests on was withdrawn in the meantime."""
        for _ in range(MAX_ATTEMPTS):
            answer = await self._answer_once(question)
            answer = await with_differences(answer, question, self._search, self._library)
            answer = await self._by_provision(answer, question)
            shelf = await question.fresh_shelf() if question.fresh_shelf else question.shelf
            if not any(_is_withdrawn(edition, shelf) for edition in answer.editions):
                return answer
            question = _asked_of(shelf, question)
        return Answer("quote", notices=("library_changing",))

    async def _by_provision(self, answer: Answer, question: Question) -> Answer:
        passages = await with_labels(answer.passages, self._library)
        # What a weak match depends on is further still from the question.
        cited = () if answer.declined else passages
        needed = await dependencies_of(cited, question.in_reach, self._library)
        return replace(
            answer, passages=tuple(passages), related=needed.related, not_held=needed.not_held
        )

    async def _answer_once(self, question: Question) -> Answer:
        if self._agent is None or self._health is None:
            return await self._quote(question, Answer("quote"))
        if question.quote_only:
            return await self._quote(question, Answer("quote", notices=("over_budget",)))
        try:
            async with asyncio.timeout(self._deadline_seconds):
                answer = await self._health.unless_down(partial(self._write, self._agent, question))
        except (ModelUnavailableError, TimeoutError, RedisError) as error:
            cause = str(error) if isinstance(error, ModelUnavailableError) else type(error).__name__
            log.warning("The agent could not answer, so passages are quoted", cause=cause)
            return await self._quote(question, Answer("quote", notices=("model_down",)))
        if "check_failed" in answer.notices:
            return replace(await self._quote(question, answer), grounded=False)
        return answer

    async def _write(self, agent: Writer, question: Question) -> Answer:
        """Where the model is slow, the asker has the best quotation to read meanwhile."""
        if question.preview and not question.confirmed and self._is_slow:
            with self._metrics.seconds.labels("preview").time():
                found = await self._search.quote(question.text, question.editions, question.earlier)
            if found.confident and found.passages:
                question.preview(found.passages[0])
        started = time.monotonic()
        answer = await agent.answer(question)
        self._is_slow = time.monotonic() - started > SLOW_SECONDS
        return answer

    async def _quote(self, question: Question, so_far: Answer) -> Answer:
        if question.confirmed:
            return replace(so_far, mode="quote")  # the call's result is the answer
        question.report(Step("search", question.text))
        with self._metrics.seconds.labels("search").time():
            quotes = await self._search.quote(question.text, question.editions, question.earlier)
        confident = quotes.confident and bool(quotes.passages)
        return replace(
            so_far,
            mode="quote",
            passages=tuple(quotes.passages),
            grounded=confident,
            is_close_match=confident and quotes.is_close,
            declined=not confident,
            notices=tuple(dict.fromkeys([*so_far.notices, *quotes.missing])),
        )


def _is_withdrawn(edition: Edition, shelf: Shelf) -> bool:
    now = shelf.by_id(edition.id)
    return now is None or now.is_current != edition.is_current


def _asked_of(shelf: Shelf, question: Question) -> Question:
    """The same question of a newer shelf, where a current edition gives way to its successor."""
    followed = {edition.document_id for edition in question.editions if edition.is_current}
    pinned = {edition.id for edition in question.editions if not edition.is_current}
    editions = [
        edition
        for edition in shelf.editions
        if edition.id in pinned or (edition.is_current and edition.document_id in followed)
    ]
    return replace(question, shelf=shelf, editions=editions)
