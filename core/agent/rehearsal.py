"""A real round trip with the chat model, for `doctor --rehearse`. It needs no document."""

import json
import re

import openai
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage

from core.agent.model_replies import flaw_of, tidied
from core.agent.prompts import Prompts
from core.answers.quotations import locate
from infra.findings import Finding
from infra.models.chat_model import build_chat_model, uses_responses_api
from infra.settings import Settings

CALL, RESULT, ANSWER = "Model: tool call", "Model: tool result", "Model: cited answer"
MAX_ERROR_CHARACTERS = 400

_QUESTION = "Search the documents: how long is a visitor's badge valid?"
_RULE = "A visitor's badge is valid for 17 hours."
_PASSAGE = {"id": "d1p1", "document": "rehearsal.pdf", "page": 1, "text": _RULE}
_FLAW_REMEDIES = {
    "reply_cut_off": "give the server a longer context and output limit, or lower REASONING_EFFORT",
    "reply_refused": "check the content filter of this model or deployment",
    "reply_malformed": "switch on tool calling in the server (llama-server: --jinja)",
}


def search_documents(queries: list[str]) -> None:
    """Search the documents."""


async def rehearse_model(settings: Settings) -> list[Finding]:
    """One finding for each step. A step that fails is the last."""
    if (name := settings.active_chat_model) is None:
        return [Finding("Chat model", "off", "answers are quotations", "set OPENAI_API_KEY")]
    model = build_chat_model(settings, name).bind_tools([search_documents])
    system = Prompts(settings.prompts_file)("system", language="English", documents="rehearsal.pdf")
    messages: list[AnyMessage] = [SystemMessage(system), HumanMessage(_QUESTION)]
    findings: list[Finding] = []
    try:
        call = tidied(await model.ainvoke(messages), calls_allowed=1)
        findings.append(_judge_call(call, name, settings))
        if not call.tool_calls:
            return findings
        result = ToolMessage(json.dumps([_PASSAGE]), tool_call_id=call.tool_calls[0]["id"])
        answer = tidied(await model.ainvoke([*messages, call, result]), calls_allowed=0)
    except Exception as error:  # A server that is not quite compatible fails in any way.
        step = RESULT if findings else CALL
        return [*findings, Finding(step, "failed", _words_of(error, settings), _remedy(error))]
    return [*findings, Finding(RESULT, "ok", "the server took it"), _judge_answer(answer)]


def _judge_call(reply: AIMessage, name: str, settings: Settings) -> Finding:
    if reply.tool_calls:
        api = "Responses" if uses_responses_api(settings) else "Chat Completions"
        return Finding(CALL, "ok", f"{name} at {settings.model_host}, through {api}")
    remedy = "choose a CHAT_MODEL that can call tools, or set SMALL_CHAT_MODEL=true to do without"
    return _flawed(CALL, reply) or Finding(CALL, "failed", f"{name} did not call a tool", remedy)


def _judge_answer(reply: AIMessage) -> Finding:
    quoted = re.findall(r'\[\[d1p1\W+(.*?)["”]?\]\]', reply.text)
    if "17" in reply.text:
        if any(locate(words, _RULE) for words in quoted):
            return Finding(ANSWER, "ok", "right, and its quotation is on the page")
        if not quoted:
            return Finding(ANSWER, "ok", "right, but it cites nothing: the bot will find its pages")
    detail = f"wrong, or wrongly quoted: {reply.text[:MAX_ERROR_CHARACTERS]!r}"
    remedy = "choose a more capable CHAT_MODEL, or set SMALL_CHAT_MODEL=true"
    return _flawed(ANSWER, reply) or Finding(ANSWER, "failed", detail, remedy)


def _flawed(step: str, reply: AIMessage) -> Finding | None:
    if flaw := flaw_of(reply):
        detail = flaw.replace("_", " ")
        return Finding(step, "failed", detail, _FLAW_REMEDIES[flaw])
    return None


def _words_of(error: Exception, settings: Settings) -> str:
    """The service's own words, which often repeat the key or a part of it."""
    words = f"{settings.model_host}: {type(error).__name__}: {error}"
    if settings.openai_api_key:
        words = words.replace(settings.openai_api_key.get_secret_value(), "[key]")
    return " ".join(re.sub(r"\bsk-[\w*.-]+", "[key]", words).split())[:MAX_ERROR_CHARACTERS]


def _remedy(error: Exception) -> str:
    if isinstance(error, openai.APITimeoutError):
        return "raise MODEL_TIMEOUT_SECONDS, or lower REASONING_EFFORT"
    if isinstance(error, openai.APIConnectionError):
        return "check OPENAI_BASE_URL, and that this machine can reach it"
    status = getattr(error, "status_code", None)
    if status in (401, 403):
        return "check OPENAI_API_KEY, and that the key may use this model"
    if status in (404, 405, 501):
        return "check CHAT_MODEL and OPENAI_BASE_URL; without a Responses API, set CHAT_API=chat"
    if status == 429:
        return "check the account's quota and rate limits"
    if "reasoning" in str(error).lower():
        return "set CHAT_API=responses, or a REASONING_EFFORT that this model has"
    return "check that OPENAI_BASE_URL ends in /v1, try the other CHAT_API, read the server's log"
