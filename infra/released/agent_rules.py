"""The first rules of the agent's loop. `core.agent.loop` took their place."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any
from uuid import uuid4

from langchain.agents.middleware import (
    AgentMiddleware,
    AgentState,
    ModelRequest,
    ModelResponse,
    ToolCallRequest,
)
from langchain_core.messages import AIMessage, SystemMessage, ToolMessage
from langgraph.runtime import get_runtime
from langgraph.types import Command

from core.agent.history import split_turns
from core.agent.prompts import Prompts
from core.agent.tool import describe_library
from core.agent.tool_results import records_in
from core.agent.toolbox import plugin_schema
from core.answers.answer import ModelUnavailableError, Question
from core.plugins.plugin import Plugin
from infra.errors import UserError
from infra.metrics import Metrics
from infra.models.chat_model import failure_of
from infra.released.agent_tools import run_plugin

LANGUAGES = {"en": "English", "ko": "Korean"}
DOCUMENTS_IN_PROMPT = 30


class Rules(AgentMiddleware[AgentState[Any], Question]):
    def __init__(
        self, prompts: Prompts, plugins: Sequence[Plugin], max_calls: int, metrics: Metrics
    ) -> None:
        self._prompts = prompts
        self._plugins = {plugin.name: plugin for plugin in plugins}
        self._max_calls = max_calls
        self._metrics = metrics

    async def awrap_model_call(
        self,
        request: ModelRequest[Question],
        handler: Callable[[ModelRequest[Question]], Awaitable[ModelResponse]],
    ) -> AIMessage:
        question = request.runtime.context
        turn = split_turns(request.messages)[-1]
        if any(record.ends_turn for record in records_in(turn)):
            return AIMessage("(The asker was given the tool's result.)")
        calls_left = self._max_calls - sum(isinstance(m, ToolMessage) for m in turn)
        system = self._prompts(
            "system",
            language=LANGUAGES[question.language],
            documents=describe_library(question.shelf.current, DOCUMENTS_IN_PROMPT),
        )
        if calls_left <= 0:
            system += f"\n\n{self._prompts('out_of_calls')}"
        request = request.override(
            system_message=SystemMessage(system),
            tools=[*request.tools, *map(plugin_schema, self._usable_plugins().values())],
            tool_choice="none" if calls_left <= 0 else None,
        )
        try:
            with self._metrics.seconds.labels("model").time():
                [reply] = (await handler(request)).result
        except Exception as error:  # a server that is not quite compatible fails in any way
            raise ModelUnavailableError(failure_of(error)) from error
        assert isinstance(reply, AIMessage)
        # Rebuilt, because an unparsable or surplus call would stay in the history unanswered.
        calls = reply.tool_calls[: max(calls_left, 0)]
        return AIMessage(
            reply.text.replace("\0", "").encode(errors="replace").decode(),
            tool_calls=[{**call, "id": call["id"] or uuid4().hex} for call in calls],
            usage_metadata=reply.usage_metadata,
            response_metadata={"from_model": True},
        )

    async def awrap_tool_call(
        self,
        request: ToolCallRequest,
        handler: Callable[[ToolCallRequest], Awaitable[ToolMessage | Command[Any]]],
    ) -> ToolMessage | Command[Any]:
        call = request.tool_call
        if plugin := self._usable_plugins().get(call["name"]):
            text, record = await run_plugin(plugin, call["args"])
            return ToolMessage(text, artifact=record, tool_call_id=call["id"])
        try:
            return await handler(request)
        except UserError as error:
            return ToolMessage(str(error), tool_call_id=call["id"], status="error")

    def _usable_plugins(self) -> dict[str, Plugin]:
        return self._plugins if get_runtime(Question).context.plugins_allowed else {}
