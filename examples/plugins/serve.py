"""Serves the example plugins: `python -m examples.plugins.serve`.

EXAMPLE_PLUGINS_TOKEN  any long random text; the bot must have the same
SEARXNG_URL            your SearXNG server; without it, web search says that it is not set up
WIKIPEDIA_URL          https://en.wikipedia.org by default
"""

import hmac
import os
import sys
from collections.abc import Awaitable, Callable
from functools import partial

import aiohttp
from aiohttp import web

from examples.plugins.commands import run_command
from examples.plugins.web_search import search_web
from examples.plugins.wikipedia import look_up

Tool = Callable[[str], Awaitable[str]]


async def answer(tool: Tool, token: str, request: web.Request) -> web.Response:
    """The whole protocol. An error status without a `msg` makes the bot report a failed call."""
    given = request.headers.get("Authorization", "").encode(errors="replace")
    if not hmac.compare_digest(given, f"Bearer {token}".encode()):
        raise web.HTTPUnauthorized
    try:
        command = (await request.json())["command"].strip()
    except (ValueError, KeyError, TypeError, AttributeError):
        raise web.HTTPBadRequest(text='Send {"command": "..."}') from None
    try:
        return web.json_response({"msg": await tool(command), "wrapper": True})
    except (aiohttp.ClientError, TimeoutError):
        raise web.HTTPBadGateway from None


async def no_search(query: str) -> str:
    return "Web search is not set up: the plugin server needs SEARXNG_URL."


async def make_app(token: str) -> web.Application:
    http = aiohttp.ClientSession(
        # Wikipedia refuses clients that do not name themselves.
        headers={"User-Agent": "mydata-bot-example-plugins/1.0"},
        timeout=aiohttp.ClientTimeout(total=15),
        raise_for_status=True,
        trust_env=True,
    )
    searxng_url = os.environ.get("SEARXNG_URL")
    wikipedia_url = os.environ.get("WIKIPEDIA_URL") or "https://en.wikipedia.org"
    tools: dict[str, Tool] = {
        "/search": partial(search_web, http, searxng_url) if searxng_url else no_search,
        "/wikipedia": partial(look_up, http, wikipedia_url),
        "/commands": run_command,
    }
    app = web.Application()
    app.add_routes(web.post(path, partial(answer, tool, token)) for path, tool in tools.items())
    app.on_cleanup.append(lambda _: http.close())
    return app


if __name__ == "__main__":
    token = os.environ.get("EXAMPLE_PLUGINS_TOKEN") or sys.exit("Set EXAMPLE_PLUGINS_TOKEN")
    web.run_app(make_app(token), host="127.0.0.1", port=8885)
