import asyncio
import json
import os
import re
import signal
import socket
import sys
from contextlib import AsyncExitStack, asynccontextmanager

import psutil
import pytest
import uvicorn
from aiohttp import web
from yarl import URL

from core.plugins.mcp_schemas import parameters_of
from core.plugins.plugin import PluginError, PluginReply
from tests.plugins import mcp_workshop

SECRET = "s3cret-value"


def entry(mcp, **keys):
    return {"NameForModel": "shop", "NameForHuman": "Workshop", "MCP": mcp, **keys}


def by_title(plugins):
    return {tool.title.removeprefix("Workshop: "): tool for tool in plugins.tools}


@asynccontextmanager
async def over_http(port=0, token=None, **options):
    """The workshop on loopback; gives its address."""
    mcp_app = mcp_workshop.workshop().streamable_http_app(**options)

    async def app(scope, receive, send):
        given = dict(scope.get("headers", [])).get(b"authorization")
        if token and scope["type"] == "http" and given != f"Bearer {token}".encode():
            await send({"type": "http.response.start", "status": 401})
            await send({"type": "http.response.body"})
        else:
            await mcp_app(scope, receive, send)

    with socket.create_server(("127.0.0.1", port)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        finally:
            server.should_exit = True
            await serving


async def test_a_stdio_server_from_start_to_stop(declare, monkeypatch, tmp_path):
    monkeypatch.setenv("SHOP_KEY", SECRET)
    monkeypatch.setenv("SLACK_BOT_SECRET", "the bot's own")
    monkeypatch.setenv("NODE_EXTRA_CA_CERTS", "ca.pem")
    mcp = {
        "Command": sys.executable,
        "Args": [mcp_workshop.__file__],
        "Env": {"KEY": "${SHOP_KEY}", "PORT": 80},
    }
    async with declare(entry(mcp)) as plugins:
        tools = by_title(plugins)
        assert await tools["Add"].call({"a": 2, "b": 3}) == PluginReply("5")

        async def about():
            return json.loads((await tools["about"].call({})).text)

        first = await about()
        assert (first["KEY"], first["PORT"]) == (SECRET, "80")
        assert (first["folder"], first["NODE_EXTRA_CA_CERTS"]) == (str(tmp_path), "ca.pem")
        assert not {"SLACK_BOT_SECRET", "SHOP_KEY"} & first.keys()

        with pytest.raises(PluginError, match=r"no luck with \[hidden\] at \[address\]$"):
            await tools["complain"].call({})
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(tools["nap"].call({}), 0.1)
        assert (await about())["pid"] == first["pid"]

        os.kill(first["pid"], signal.SIGKILL)
        [second] = {seen["pid"] for seen in await asyncio.gather(about(), about(), about())}
        assert second != first["pid"]

        with pytest.raises(PluginError, match="stopped without answering"):
            await tools["crash"].call({})
        last = (await about())["pid"]
    assert not psutil.pid_exists(last)


@pytest.mark.parametrize("json_response", [False, True])
async def test_an_http_server(declare, monkeypatch, json_response):
    monkeypatch.setenv("KEY", SECRET)
    auth = {"Type": "bearer", "Token": "${KEY}"}
    async with (
        over_http(token=SECRET, json_response=json_response) as url,
        declare(entry({"URL": url}, Auth=auth, DescModel="Our workshop.")) as plugins,
    ):
        tools = by_title(plugins)
        add = tools["Add"]
        assert (add.name, add.summary) == ("shop_add", "Adds two numbers.")
        assert add.description == "Our workshop.\nAdds two numbers."
        assert add.parameters["required"] == ["a", "b"]
        assert all(re.fullmatch(r"[\w-]{1,64}", tool.name) for tool in plugins.tools)
        assert (await tools["picture"].call({})).text == "A chart\n[image left out]"
        with pytest.raises(PluginError, match="reported an error"):
            await add.call({"a": "two"})
        for times in (70_000, 3_000_000):
            with pytest.raises(PluginError, match="larger than"):
                await tools["say.back"].call({"text": "x", "times": times})
        assert (await add.call({"a": 2, "b": 3})).text == "5"


async def test_an_http_server_may_restart(declare):
    async with AsyncExitStack() as stack:
        async with over_http() as url:
            plugins = await stack.enter_async_context(declare(entry({"URL": url})))
        add = by_title(plugins)["Add"]
        with pytest.raises(PluginError, match="could not be reached"):
            await add.call({"a": 1, "b": 1})
        async with over_http(URL(url).port):
            assert (await add.call({"a": 1, "b": 1})).text == "2"


async def test_which_tools_are_offered_and_which_need_confirmation(declare, server):
    async with over_http() as url:
        mcp = {"URL": url, "Tools": ["add", "about"]}
        async with declare(
            entry(mcp),
            entry(mcp, NameForModel="all", Confirm=True),
            entry(mcp, NameForModel="none", Confirm=False),
            server.entry("shop_add"),
        ) as plugins:
            needs = [tool.needs_confirmation for tool in plugins.tools]
            names = [tool.name for tool in plugins.tools]
    assert needs == [False, True, True, True, False, False, False]
    assert len(set(names)) == 7 and names[-1] == "shop_add"


async def test_servers_that_fail_at_start_are_listed_and_the_rest_work(declare, server):
    async def moved(request):
        raise web.HTTPTemporaryRedirect("/other")

    server.handle("moved", moved)
    server.reply("nonsense", "hello")
    children = set(psutil.Process().children())
    async with over_http() as url, over_http(token=SECRET) as locked:
        failures = {
            "its command could not be run": {"Command": "./absent"},
            "it stopped without answering": {"Command": "true"},
            "it answered with HTTP status 401": {"URL": locked},
            "it answered with a redirect": {"URL": f"{server.url}/moved"},
            "it reported an error": {"URL": f"{server.url}/nonsense"},
            "it has no tool named sub, only add": {"URL": url, "Tools": ["sub"]},
        }
        entries = [entry(mcp, NameForModel=f"m{n}") for n, mcp in enumerate(failures.values())]
        mute = entry({"Command": "sh", "Args": ["-c", "cat > /dev/null"]}, Timeout=0.2)
        async with declare(*entries, mute, server.entry("stock")) as plugins:
            assert [tool.name for tool in plugins.tools] == ["stock"]
    expected = [*failures, "it did not answer within 0.2 s"]
    for (title, reason), start in zip(plugins.inactive, expected, strict=True):
        assert (title, reason[: len(start)]) == ("Workshop", start)
    assert "other" not in [call.name for call in server.calls]
    assert set(psutil.Process().children()) <= children


async def test_an_entry_past_the_models_limit_on_tools_is_left_out(declare, server, monkeypatch):
    monkeypatch.setattr("core.plugins.registry.MAX_TOOLS", 3)
    async with over_http() as url, declare(entry({"URL": url}), server.entry("stock")) as plugins:
        assert [tool.name for tool in plugins.tools] == ["stock"]
        assert plugins.inactive == [("Workshop", "it would make more than 3 tools in all")]


def test_schemas_that_would_fail_every_turn_are_mended_or_refused():
    assert parameters_of("t", {"type": "object"}) == {"type": "object", "properties": {}}
    given = {"properties": {"type": {"anyOf": [{"type": "array"}]}}, "oneOf": [{"required": ["a"]}]}
    assert parameters_of("t", given) == {
        "type": "object",
        "properties": {"type": {"anyOf": [{"type": "array", "items": {}}]}},
    }
    for broken in ({"required": True}, {"$ref": "#/$defs/absent"}, {"$ref": "urn:elsewhere"}):
        with pytest.raises(PluginError, match="its tool t has an invalid schema"):
            parameters_of("t", {"properties": {"a": broken}})
