"""An OpenAI-compatible chat server that follows a script, and refuses what OpenAI refuses."""

import inspect
import json
import re
from contextlib import asynccontextmanager
from uuid import uuid4

from aiohttp import web

from tests.standins.loopback import serving

MAX_REQUEST_CHARACTERS = 400_000


def call(name, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"id": f"call_{uuid4().hex}", "type": "function", "function": function}


def passages(messages):
    """The passages of the latest tool result that has any."""
    for message in reversed(messages):
        if message["role"] == "tool" and message["content"].startswith("[{"):
            return json.loads(message["content"])
    return []


def cite(passage, words=None):
    return f'[[{passage["id"]}: "{words or max(passage["text"].splitlines(), key=len)}"]]'


def search_then_cite(messages, pages=1):
    """Searches for the question, then cites what came back. It knows nothing else."""
    if messages[-1]["role"] == "user":
        return [call("search_documents", queries=[messages[-1]["content"].splitlines()[-1]])]
    found = passages(messages[-1:])[:pages]
    return f"The documents say so. {' '.join(map(cite, found))}" if found else "[[none]]"


class ChatModel:
    """Each request takes the next of `script`, or else `default`.

    A step is the reply's text, a list of `call`s, an HTTP status to fail with, or a function (which
    may be async) from the request's messages to any of those.
    """

    def __init__(self):
        self.script = []
        self.default = search_then_cite
        self.requests = []
        self.keys = []
        self.rejected = []
        self.settings = {}

    async def complete(self, request):
        body = await request.json()
        self.requests.append(body)
        self.keys.append(request.headers["Authorization"].removeprefix("Bearer "))
        if problem := _problem_with(body):
            self.rejected.append(problem)
            return web.json_response({"error": {"message": problem}}, status=400)
        step = self.script.pop(0) if self.script else self.default
        step = step(body["messages"]) if callable(step) else step
        step = await step if inspect.isawaitable(step) else step
        if isinstance(step, int):
            headers = {"retry-after-ms": "10"}
            return web.json_response({"error": {"message": "no"}}, status=step, headers=headers)
        message = {"content": step} if isinstance(step, str) else {"tool_calls": step}
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": "stop"}
        usage = {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100}
        return web.json_response({"model": body["model"], "choices": [choice], "usage": usage})


def _problem_with(body):
    if len(json.dumps(body, ensure_ascii=False)) > MAX_REQUEST_CHARACTERS:
        return "context_length_exceeded"
    names = [tool["function"]["name"] for tool in body.get("tools", [])]
    if not all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in names):
        return "invalid tool name"
    waiting = set()
    for message in body["messages"]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in waiting:
                return "a tool result without its call"
            waiting.remove(message["tool_call_id"])
        elif waiting:
            break
        else:
            waiting = {made["id"] for made in message.get("tool_calls", [])}
    return "a tool call without its result" if waiting else None


@asynccontextmanager
async def chat_model():
    model = ChatModel()
    app = web.Application(client_max_size=2**24)
    app.router.add_post("/v1/chat/completions", model.complete)
    async with serving(app) as url:
        # Offline, so that nothing asks for tiktoken's table.
        model.settings = {
            "openai_base_url": f"{url}/v1",
            "openai_api_key": "sk-test",
            "offline": "true",
        }
        yield model
