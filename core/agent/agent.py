"""One turn of the LangGraph agent: search, draft, check, and repair once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, HumanMessage, RemoveMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph.message import REMOVE_ALL_MESSAGES

from core.agent.history import (
    FIRST_SEARCH,
    REPAIR_SUFFIX,
    records_in,
    split_turns,
    trim_turns,
    without_outdated,
    without_reasoning,
)
from core.agent.loop import AgentTurn, LoopRules
from core.agent.memories import Memories
from core.agent.model_replies import rejection_of
from core.agent.prompts import Prompts
from core.agent.tool_results import passages_of
from core.agent.toolbox import Toolbox, describe_call
from core.agent.tools.search_documents import SearchDocuments
from core.answers.answer import Answer, ModelUnavailableError, Question, Step
from core.answers.draft_check import Checked, DraftChecker, Sources
from core.answers.handouts import ChangeList, ShownPage
from core.library.library import Library
from core.whole.paging import any_part_missing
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
        drafts: DraftChecker,
        prompts: Prompts,
        tokens: TokenCounter,
        metrics: Metrics,
        settings: Settings,
    ) -> None:
        self._memories = memories
        self._library = library
        self._toolbox = toolbox
        self._drafts = drafts
        self._prompts = prompts
        self._tokens = tokens
        self._metrics = metrics
        self._history_tokens = settings.history_tokens
        self._graph, self._forgetful_graph = (
            create_agent(
                model,
                middleware=[LoopRules(prompts, toolbox, settings.max_tool_calls, metrics)],
                context_schema=AgentTurn,
                checkpointer=checkpoints,
            )
            for checkpoints in (memories.checkpoints, None)
        )

    async def answer(self, question: Question) -> Answer:
        """If nothing in it is fit to show after the repair, it has the notice "check_failed"."""
        turn = AgentTurn(question)
        memory, history = None, []
        if question.thread is not None:
            memory = await self._memories.open(question.thread, question.shelf.collections)
            history = await self._history(question, memory)
        messages = await self._run(turn, memory, *history, *await self._opening(turn))
        checked = await self._check(turn, messages)
        if checked.problems:
            try:
                messages = await self._repair(turn, memory, messages, checked.problems)
            except ModelUnavailableError:
                if checked.failed:
                    raise
            else:
                checked = checked.unless_worse(await self._check(turn, messages))
        return await self._with_results(checked.answer, turn)

    async def _opening(self, turn: AgentTurn) -> list[AnyMessage]:
        """The question, and what a search for it finds, so that one model call may be enough."""
        question = turn.question
        if call := question.confirmed:
            text = self._prompts("confirmed", plugin=call.name, output=describe_call(call))
            return [HumanMessage(text, id=question.id)]
        text = question.text
        if question.background:
            said = "\n".join(question.background)
            text = self._prompts("background", messages=said, question=text)
        found = await self._toolbox.call(question, SearchDocuments.name, {"queries": []})
        return [HumanMessage(text, id=question.id), turn.keep(FIRST_SEARCH, found)]

    async def _history(self, question: Question, memory: str) -> list[AnyMessage]:
        state = await self._graph.aget_state(_config(memory))
        turns = [
            without_outdated(without_reasoning(turn), question.shelf, self._prompts("outdated"))
            for turn in split_turns(state.values.get("messages", []))
            if turn[0].id != question.id  # A turn that is retried starts afresh.
        ]
        return trim_turns(turns, self._history_tokens, self._tokens.count)

    async def _run(
        self, turn: AgentTurn, memory: str | None, *messages: AnyMessage
    ) -> list[AnyMessage]:
        update: Any = {"messages": [RemoveMessage(REMOVE_ALL_MESSAGES), *messages]}
        if memory is None:
            return list((await self._forgetful_graph.ainvoke(update, context=turn))["messages"])
        # The thread is saved once, at the end: every tool that runs unconfirmed is safe to repeat.
        try:
            state = await self._graph.ainvoke(
                update, _config(memory), context=turn, durability="exit"
            )
        finally:
            await self._memories.note_written(memory, _drawn_on(turn))
        return list(state["messages"])

    async def _repair(
        self, turn: AgentTurn, memory: str | None, so_far: list[AnyMessage], problems: Sequence[str]
    ) -> list[AnyMessage]:
        turn.question.report(Step("repair"))
        text = self._prompts("repair", problems="\n".join(f"- {problem}" for problem in problems))
        request = HumanMessage(text, id=turn.question.id + REPAIR_SUFFIX)
        return await self._run(turn, memory, *so_far, request)

    async def _check(self, turn: AgentTurn, messages: list[AnyMessage]) -> Checked:
        if turn.is_over:
            return Checked(Answer("model"))
        if flawed := rejection_of(messages[-1]):
            return flawed
        question = turn.question
        records = records_in(messages)[::-1]
        excerpts = (excerpt for record in records for excerpt in record.excerpts)
        # A plugin's output is remembered, but the time or the list of documents goes stale.
        current = [result.record for result in turn.results.values()]
        facts = [r.facts for r in records if r.facts and (r.plugin_call or r in current)]
        sources = Sources(
            question,
            shown=await passages_of(excerpts, question.shelf, self._library),
            facts=[*facts, question.confirmed.output] if question.confirmed else facts,
            pictures=turn.pictures_seen,
            has_results=bool(
                question.confirmed or turn.handouts or any(r.plugin_call for r in current)
            ),
        )
        with self._metrics.seconds.labels("check").time():
            return await self._drafts.check(messages[-1].text, sources)

    async def _with_results(self, answer: Answer, turn: AgentTurn) -> Answer:
        records, handouts = [result.record for result in turn.results.values()], turn.handouts
        if answer.declined:
            excerpts = (excerpt for record in records for excerpt in record.excerpts)
            found = await passages_of(excerpts, turn.question.shelf, self._library)
            pages = {(passage.edition.id, passage.page.number): passage for passage in found}
            answer = replace(answer, nearest=tuple(pages.values())[:NEAREST_PAGES])
        notices = [*(notice for record in records for notice in record.notices), *answer.notices]
        if any_part_missing(result.part for result in turn.results.values() if result.part):
            notices.append("read_in_part")
        return replace(
            answer,
            handouts=tuple(handouts),
            shown=tuple((h.edition, h.page) for h in handouts if isinstance(h, ShownPage)),
            compared=next((h.edition for h in handouts if isinstance(h, ChangeList)), None),
            plugin_calls=tuple(r.plugin_call for r in records if r.plugin_call),
            awaiting=next((r.awaiting for r in records if r.awaiting), None),
            notices=tuple(dict.fromkeys(notices)),
        )


def _config(memory: str) -> RunnableConfig:
    return {"configurable": {"thread_id": memory}}


def _drawn_on(turn: AgentTurn) -> set[int]:
    """The editions whose words the tools gave. A result without passages may be of any."""
    records = [r.record for r in turn.results.values() if not r.record.plugin_call]
    if all(record.excerpts for record in records):
        return {excerpt.edition_id for record in records for excerpt in record.excerpts}
    return {edition.id for edition in turn.question.shelf.editions}
