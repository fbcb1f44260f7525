"""One turn of the LangGraph agent: draft, check, repair once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph.message import REMOVE_ALL_MESSAGES

from core.agent.checking import Verdict, check
from core.agent.history import REPAIR_SUFFIX, split_turns, trim_turns, without_outdated
from core.agent.memories import Memories
from core.agent.prompts import Prompts
from core.agent.rules import Rules
from core.agent.tool_results import Excerpt, records_in
from core.agent.tools import DocumentTools, describe_call
from core.answers.answer import Answer, Passage, Question, Step, Usage
from core.library.library import Library
from core.plugins.plugin import Plugin
from core.search.search import Search
from infra.metrics import Metrics
from infra.models.tokens import TokenCounter
from infra.settings import Settings

NEAREST_PAGES = 3


class Agent:
    def __init__(
        self,
        *,
        model: BaseChatModel,
        memories: Memories,
        library: Library,
        search: Search,
        plugins: Sequence[Plugin],
        prompts: Prompts,
        tokens: TokenCounter,
        metrics: Metrics,
        settings: Settings,
    ) -> None:
        self._memories = memories
        self._library = library
        self._prompts = prompts
        self._tokens = tokens
        self._metrics = metrics
        self._history_tokens = settings.history_tokens
        self._graph = create_agent(
            model,
            DocumentTools(library, search, metrics).build(prompts),
            middleware=[Rules(prompts, plugins, settings.max_tool_calls, metrics)],
            context_schema=Question,
            checkpointer=memories.checkpoints,
        )

    async def answer(self, question: Question) -> Answer:
        """An answer whose quotations still fail after the repair has the notice "check_failed"."""
        opening = HumanMessage(self._opening(question), id=question.id)
        memory = await self._memories.open(question.thread, question.shelf.collections)
        config: RunnableConfig = {"configurable": {"thread_id": memory}}
        history = await self._history(question, config)
        messages = await self._run(
            question, config, RemoveMessage(REMOVE_ALL_MESSAGES), *history, opening
        )
        verdicts = [await self._check(question, messages)]
        if problems := list(dict.fromkeys(verdicts[0].problems)):
            question.report(Step("repair"))
            request = self._prompts("repair", problems="\n".join(f"- {p}" for p in problems))
            messages = await self._run(
                question, config, HumanMessage(request, id=question.id + REPAIR_SUFFIX)
            )
            verdicts.append(await self._check(question, messages))
        turn = split_turns(messages)[-1]
        usage = _usage(turn, verdicts)
        self._metrics.model_tokens.inc(usage.tokens)
        return replace(await self._conclude(question, turn, verdicts[-1]), usage=usage)

    def _opening(self, question: Question) -> str:
        if call := question.confirmed:
            return self._prompts("confirmed", plugin=call.name, output=describe_call(call))
        if question.background:
            messages = "\n".join(question.background)
            return self._prompts("background", messages=messages, question=question.text)
        return question.text

    async def _history(self, question: Question, config: RunnableConfig) -> list[AnyMessage]:
        state = await self._graph.aget_state(config)
        turns = [
            without_outdated(turn, question.shelf, self._prompts("outdated"))
            for turn in split_turns(state.values.get("messages", []))
            if turn[0].id != question.id  # a retried turn starts afresh
        ]
        return trim_turns(turns, self._history_tokens, self._tokens.count)

    async def _run(
        self, question: Question, config: RunnableConfig, *new: AnyMessage | RemoveMessage
    ) -> list[AnyMessage]:
        # Saved once, at the end: every tool that runs unconfirmed is safe to repeat.
        update: Any = {"messages": list(new)}
        state = await self._graph.ainvoke(update, config, context=question, durability="exit")
        return list(state["messages"])

    async def _check(self, question: Question, messages: list[AnyMessage]) -> Verdict:
        turn = records_in(split_turns(messages)[-1])
        if any(record.ends_turn for record in turn):
            return Verdict()
        return await check(messages[-1].text, question, records_in(messages), turn, self._library)

    async def _conclude(
        self, question: Question, turn: list[AnyMessage], verdict: Verdict
    ) -> Answer:
        records = records_in(turn)
        shown = await self._passages(question, [r.shown for r in records if r.shown])
        answer = Answer(
            "model",
            shown=tuple((passage.edition, passage.page) for passage in shown),
            compared=next((question.shelf.by_id(r.compared) for r in records if r.compared), None),
            plugin_calls=tuple(r.plugin_call for r in records if r.plugin_call),
            awaiting=next((r.awaiting for r in records if r.awaiting), None),
            notices=tuple(dict.fromkeys(notice for r in records for notice in r.notices)),
        )
        if verdict.faults:
            return replace(answer, notices=(*answer.notices, "check_failed"))
        if verdict.declined:
            found = [excerpt for record in records for excerpt in record.excerpts]
            nearest = await self._passages(question, found)
            answer = replace(answer, declined=True, nearest=nearest[:NEAREST_PAGES])
        return replace(
            answer,
            # Without its marks, text that has an unsupported figure does not look sourced.
            text=verdict.unmarked if verdict.unsupported else verdict.text,
            passages=tuple(verdict.passages),
            unsupported=tuple(verdict.unsupported),
            grounded=bool(verdict.passages) and not verdict.unsupported and not verdict.declined,
        )

    async def _passages(self, question: Question, excerpts: list[Excerpt]) -> tuple[Passage, ...]:
        """One for each page, in order."""
        passages: dict[tuple[int, int], Passage] = {}
        for excerpt in excerpts:
            edition = question.shelf.by_id(excerpt.edition_id)
            if edition and (edition.id, excerpt.page) not in passages:
                page = await self._library.page(edition, excerpt.page)
                passages[edition.id, page.number] = Passage(
                    edition, page, excerpt.start, excerpt.end
                )
        return tuple(passages.values())


def _usage(turn: list[AnyMessage], verdicts: list[Verdict]) -> Usage:
    replies = [m for m in turn if isinstance(m, AIMessage) and m.response_metadata]
    return Usage(
        model_calls=len(replies),
        tool_calls=sum(len(reply.tool_calls) for reply in replies),
        tokens=sum(r.usage_metadata["total_tokens"] for r in replies if r.usage_metadata),
        quotations=sum(verdict.quotations for verdict in verdicts),
        valid_quotations=sum(verdict.valid_quotations for verdict in verdicts),
    )
