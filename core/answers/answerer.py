"""Answering a question: through the agent where there is one, and in quotations otherwise."""

import asyncio
from dataclasses import replace
from typing import Protocol

import structlog
from redis.exceptions import RedisError

from core.answers.answer import Answer, ModelUnavailableError, Question, Step
from core.search.search import Search
from infra.metrics import Metrics

log = structlog.get_logger()


class Writer(Protocol):
    """`core.agent.agent.Agent`, whose imports are too slow to load where it is not used."""

    async def answer(self, question: Question) -> Answer: ...


class Answerer:
    def __init__(
        self, search: Search, agent: Writer | None, metrics: Metrics, deadline_seconds: float
    ) -> None:
        self._search = search
        self._agent = agent
        self._metrics = metrics
        self._deadline_seconds = deadline_seconds

    @property
    def has_model(self) -> bool:
        return self._agent is not None

    async def answer(self, question: Question) -> Answer:
        if self._agent is None:
            return await self._quote(question, Answer("quote"))
        try:
            async with asyncio.timeout(self._deadline_seconds):
                answer = await self._agent.answer(question)
        except (ModelUnavailableError, TimeoutError, RedisError) as error:
            cause = str(error) if isinstance(error, ModelUnavailableError) else type(error).__name__
            log.warning("The agent could not answer, so passages are quoted", cause=cause)
            return await self._quote(question, Answer("quote", notices=("model_down",)))
        if "check_failed" in answer.notices:
            return replace(await self._quote(question, answer), grounded=False)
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
            declined=not confident,
            notices=tuple(dict.fromkeys([*so_far.notices, *quotes.missing])),
        )
