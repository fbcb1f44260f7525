"""One turn of the LangGraph agent: draft, check, repair once."""

from dataclasses import replace
from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph.message import REMOVE_ALL_MESSAGES

from core.agent.checking import Verdict, check
from core.agent.history import (
    FIRST_SEARCH,
    REPAIR_SUFFIX,
    split_turns,
    trim_turns,
    without_outdated,
    without_reasoning,
)
from core.agent.loop import AgentTurn, LoopRules
from core.agent.memories import Memories
from core.agent.model_replies import flaw_of, usage_of
from core.agent.prompts import Prompts
from core.agent.tool_results import Excerpt, records_in
from core.agent.toolbox import Toolbox, describe_call
from core.agent.tools.search_documents import SearchDocuments
from core.answers.answer import Answer, Passage, Question, Step, Usage
from core.answers.handouts import ChangeList, ShownPage
from core.library.library import Library
from infra.metrics import Metrics
from infra.models.tokens import TokenCounter
from infra.settings import Settings

NEAREST_PAGES = 3


class DocumentAgent:
    def __init__(
        self,
        *,
        model: BaseChatModel,
        memories: Memories,
        library: Library,
        toolbox: Toolbox,
        prompts: Prompts,
        tokens: TokenCounter,
        metrics: Metrics,
        settings: Settings,
    ) -> None:
        self._memories = memories
        self._library = library
        self._toolbox = toolbox
        self._prompts = prompts
        self._tokens = tokens
        self._metrics = metrics
        self._history_tokens = settings.history_tokens
        self._graph = create_agent(
            model,
            middleware=[LoopRules(prompts, toolbox, settings.max_tool_calls, metrics)],
            context_schema=AgentTurn,
            checkpointer=memories.checkpoints,
        )

    async def answer(self, question: Question) -> Answer:
        """An answer whose quotations still fail after the repair has the notice "check_failed"."""
        opening = HumanMessage(self._opening(question), id=question.id)
        memory = await self._memories.open(question.thread, question.shelf.collections)
        config: RunnableConfig = {"configurable": {"thread_id": memory}}
        history = await self._history(question, config)
        current = AgentTurn(question)
        found = (
            await self._toolbox.call(question, SearchDocuments.name, {"queries": []})
            if not question.confirmed
            else None
        )
        first = [current.keep(FIRST_SEARCH, found)] if found else []
        messages = await self._run(
            current, config, RemoveMessage(REMOVE_ALL_MESSAGES), *history, opening, *first
        )
        verdicts = [await self._check(current, messages)]
        if problems := list(dict.fromkeys(verdicts[0].problems)):
            question.report(Step("repair"))
            request = self._prompts("repair", problems="\n".join(f"- {p}" for p in problems))
            messages = await self._run(
                current, config, HumanMessage(request, id=question.id + REPAIR_SUFFIX)
            )
            verdicts.append(await self._check(current, messages))
        turn = split_turns(messages)[-1]
        usage = _usage(turn, verdicts)
        self._metrics.model_tokens.inc(usage.tokens)
        return replace(await self._conclude(current, turn, verdicts[-1]), usage=usage)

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
            without_outdated(without_reasoning(turn), question.shelf, self._prompts("outdated"))
            for turn in split_turns(state.values.get("messages", []))
            if turn[0].id != question.id  # a retried turn starts afresh
        ]
        return trim_turns(turns, self._history_tokens, self._tokens.count)

    async def _run(
        self, current: AgentTurn, config: RunnableConfig, *new: AnyMessage | RemoveMessage
    ) -> list[AnyMessage]:
        # Saved once, at the end: every tool that runs unconfirmed is safe to repeat.
        update: Any = {"messages": list(new)}
        state = await self._graph.ainvoke(update, config, context=current, durability="exit")
        return list(state["messages"])

    async def _check(self, current: AgentTurn, messages: list[AnyMessage]) -> Verdict:
        question = current.question
        turn = records_in(split_turns(messages)[-1])
        if current.is_over:
            return Verdict()
        return await check(messages[-1].text, question, records_in(messages), turn, self._library)

    async def _conclude(
        self, current: AgentTurn, turn: list[AnyMessage], verdict: Verdict
    ) -> Answer:
        records = records_in(turn)
        question = current.question
        handouts = [h for result in current.results.values() for h in result.handouts]
        answer = Answer(
            "model",
            shown=tuple((h.edition, h.page) for h in handouts if isinstance(h, ShownPage)),
            handouts=tuple(handouts),
            compared=next((h.edition for h in handouts if isinstance(h, ChangeList)), None),
            plugin_calls=tuple(r.plugin_call for r in records if r.plugin_call),
            awaiting=next((r.awaiting for r in records if r.awaiting), None),
            notices=tuple(dict.fromkeys(notice for r in records for notice in r.notices)),
        )
        if isinstance(turn[-1], AIMessage) and (flaw := flaw_of(turn[-1])):
            return replace(answer, notices=(*answer.notices, flaw, "check_failed"))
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
    spent = sum((usage_of(m) for m in turn if isinstance(m, AIMessage)), Usage())
    return replace(
        spent,
        quotations=sum(verdict.quotations for verdict in verdicts),
        valid_quotations=sum(verdict.valid_quotations for verdict in verdicts),
    )
