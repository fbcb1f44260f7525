"""Making a model's reply fit to keep: no private reasoning, and no call that cannot be run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal
from uuid import uuid4

from langchain_core.messages import AIMessage

from core.answers.answer import ModelUnavailableError, Usage
from infra.models.chat_model import KEPT_FOR_PROVIDER, failure_of

# Why a reply is no answer, whatever its text says.
Flaw = Literal["cut_off", "refused", "malformed"]

_FLAWS: dict[str, Flaw] = {
    "length": "cut_off",
    "content_filter": "refused",
    "refusal": "refused",
}
_TAG = r"(?:think|thinking|thought|reasoning)"
_THOUGHT = re.compile(rf"<({_TAG})>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
# Some chat templates write the opening tag themselves, so that the reply has only the closing one.
_OPENED_EARLIER = re.compile(rf"\A.*</{_TAG}>", re.DOTALL | re.IGNORECASE)
# A server that does not parse its model's tool calls passes them on as text.
_CALL_AS_TEXT = re.compile(r'<\|?tool_call|\[TOOL_CALLS]|\A\s*\{\s*"name":[^{]*"arguments"')


@contextmanager
def model_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A server that is not quite compatible fails in any way.
        raise ModelUnavailableError(failure_of(error)) from error


def tidied(reply: AIMessage, calls_allowed: int) -> AIMessage:
    """A call that is not going to be run is dropped, or it would stay in the history unanswered."""
    text, flaw = _visible_text(reply), _flaw_in(reply)
    calls = [] if flaw else reply.tool_calls[: max(calls_allowed, 0)]
    content: str | list[str | dict[str, Any]] = "" if flaw else text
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
        response_metadata={"from_model": True, "flaw": flaw},
    )


def flaw_of(tidied_reply: AIMessage) -> Flaw | None:
    return tidied_reply.response_metadata.get("flaw")


def usage_of(tidied_reply: AIMessage) -> Usage:
    tokens: dict[str, Any] = dict(tidied_reply.usage_metadata or {})
    return Usage(
        model_calls=int("from_model" in tidied_reply.response_metadata),
        tool_calls=len(tidied_reply.tool_calls),
        tokens=tokens.get("total_tokens", 0),
        input_tokens=tokens.get("input_tokens", 0),
        output_tokens=tokens.get("output_tokens", 0),
    )


def _flaw_in(reply: AIMessage) -> Flaw | None:
    metadata = reply.response_metadata
    if flaw := _FLAWS.get(metadata.get("normalized_finish_reason", "")):
        return flaw
    if reply.additional_kwargs.get("refusal"):
        return "refused"
    gave_up = metadata.get("finish_reason") in ("abort", "error", "insufficient_system_resource")
    if gave_up or metadata.get("status", "completed") != "completed":
        return "cut_off"
    if reply.invalid_tool_calls or _CALL_AS_TEXT.search(_visible_text(reply)):
        return "malformed"
    return None


def _visible_text(reply: AIMessage) -> str:
    blocks = reply.content if isinstance(reply.content, list) else [reply.content]
    # The Responses API labels what a model says to itself on the way to its answer.
    spoken = [b for b in blocks if isinstance(b, str) or b.get("phase") != "commentary"]
    text = _OPENED_EARLIER.sub("", _THOUGHT.sub("", AIMessage(spoken).text))
    # Postgres stores neither a NUL nor half of a surrogate pair.
    return text.replace("\0", "").encode(errors="replace").decode().strip()
