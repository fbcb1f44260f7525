"""Making a model's reply fit to keep: no private reasoning, and no call that cannot be run."""

import asyncio
import re
from collections.abc import Awaitable
from typing import Any, Literal
from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from core.answers.answer import ModelUnavailableError, Usage
from core.answers.draft_check import Checked, rejected
from core.answers.outages import note_failure
from core.answers.spending import spend
from infra.models.chat_model import KEPT_FOR_PROVIDER, failure_of

# Why a reply is no answer, whatever its text says.
Flaw = Literal["reply_cut_off", "reply_refused", "reply_malformed"]

_FLAWS: dict[str, Flaw] = {
    "length": "reply_cut_off",
    "content_filter": "reply_refused",
    "refusal": "reply_refused",
}
_REPAIRS: dict[Flaw, list[str]] = {
    "reply_cut_off": ["It was cut off before its end. Write a shorter one."],
    "reply_malformed": ["Its tool call could not be read."],
    "reply_refused": [],
}
_TAG = r"(?:think|thinking|thought|reasoning)"
_THOUGHT = re.compile(rf"<({_TAG})>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates write the opening tag themselves, so that the reply has only the closing one.
_OPENED_EARLIER = re.compile(rf"\A.*</{_TAG}>", re.DOTALL | re.IGNORECASE)
# A server that does not parse its model's tool calls passes them on as text.
_CALL_AS_TEXT = re.compile(r'<\|?tool_call|\[TOOL_CALLS]|\A\s*\{\s*"name":[^{]*"arguments"')


async def reply_to(call: Awaitable[AIMessage], calls_allowed: int = 0) -> AIMessage:
    """Waits for a call of the model, counts its cost, and tidies its reply."""
    try:
        reply = tidied(await call, calls_allowed)
    except asyncio.CancelledError as error:  # as by a deadline
        note_failure(error)
        raise
    except Exception as error:  # A server that is not quite compatible fails in any way.
        note_failure(error)
        raise ModelUnavailableError(failure_of(error)) from error
    spend(_usage_of(reply))
    return reply


async def ask_as_judge(
    model: BaseChatModel, instructions: str, seconds: float, request: str
) -> str:
    """A fresh call, with no tools and no memory. It leaves time for another judge to take over."""
    messages = [SystemMessage(instructions), HumanMessage(request)]
    return (await reply_to(asyncio.wait_for(model.ainvoke(messages), seconds))).text


def tidied(reply: AIMessage, calls_allowed: int) -> AIMessage:
    """A call that is not going to be run is dropped, or it would stay in the history unanswered."""
    text, flaw = _visible_text(reply), _flaw_in(reply)
    calls = [] if flaw else reply.tool_calls[: max(calls_allowed, 0)]
    # Some servers refuse a history that holds an empty reply.
    content: str | list[str | dict[str, Any]] = f"({flaw})" if flaw else text
    if calls and isinstance(reply.content, list):
        # The Responses API wants its reasoning back, in order with the calls that it led to.
        kept_ids = {call["id"] for call in calls}
        content = [
            block
            for block in reply.content
            if isinstance(block, dict)
            and (block["type"] == "reasoning" or block.get("call_id") in kept_ids)
        ]
    kept = reply.additional_kwargs.get(KEPT_FOR_PROVIDER)
    return AIMessage(
        content,
        tool_calls=[{**call, "id": call["id"] or uuid4().hex} for call in calls],
        additional_kwargs={KEPT_FOR_PROVIDER: kept} if kept else {},
        usage_metadata=reply.usage_metadata,
        response_metadata={"flaw": flaw},
    )


def flaw_of(tidied_reply: BaseMessage) -> Flaw | None:
    return tidied_reply.response_metadata.get("flaw")


def rejection_of(tidied_reply: BaseMessage) -> Checked | None:
    """None unless the reply is flawed. A model that refused is not pressed."""
    if flaw := flaw_of(tidied_reply):
        return rejected(_REPAIRS[flaw], flaw)
    return None


def _usage_of(tidied_reply: AIMessage) -> Usage:
    tokens: dict[str, Any] = dict(tidied_reply.usage_metadata or {})
    details = tokens.get("input_token_details", {})
    return Usage(
        model_calls=1,
        tool_calls=len(tidied_reply.tool_calls),
        tokens=tokens.get("total_tokens", 0),
        input_tokens=tokens.get("input_tokens", 0),
        output_tokens=tokens.get("output_tokens", 0),
        # LangChain puts OpenAI's service tier before the name, as in "priority_cache_read".
        cached_tokens=sum(n or 0 for name, n in details.items() if name.endswith("cache_read")),
    )


def _flaw_in(reply: AIMessage) -> Flaw | None:
    metadata = reply.response_metadata
    if flaw := _FLAWS.get(metadata.get("normalized_finish_reason", "")):
        return flaw
    if reply.additional_kwargs.get("refusal"):
        return "reply_refused"
    gave_up = metadata.get("finish_reason") in ("abort", "error", "insufficient_system_resource")
    if gave_up or metadata.get("status", "completed") != "completed":
        return "reply_cut_off"
    if reply.invalid_tool_calls or _CALL_AS_TEXT.search(_visible_text(reply)):
        return "reply_malformed"
    return None


def _visible_text(reply: AIMessage) -> str:
    blocks = reply.content if isinstance(reply.content, list) else [reply.content]
    # The Responses API labels what a model says to itself on the way to its answer.
    spoken = [b for b in blocks if isinstance(b, str) or b.get("phase") != "commentary"]
    text = _OPENED_EARLIER.sub("", _THOUGHT.sub("", AIMessage(spoken).text))
    # Postgres stores neither a NUL nor half of a surrogate pair.
    return text.replace("\0", "").encode(errors="replace").decode().strip()
