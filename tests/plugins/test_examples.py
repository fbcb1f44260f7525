import platform
import re
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from core.plugins.plugin import PluginError
from core.plugins.registry import open_plugins
from examples.plugins import serve
from infra.settings import Settings


async def searxng(request):
    if request.query["format"] != "json" or request.query["q"] == "break":
        raise web.HTTPForbidden
    hit = {"title": request.query["q"], "url": "https://example.org/a", "content": "Found."}
    return web.json_response({"results": [hit] * 9})


async def mediawiki(request):
    assert (request.query["generator"], request.query["formatversion"]) == ("search", "2")
    if request.query["gsrsearch"] != "tulip":
        return web.json_response({"batchcomplete": True})
    pages = [
        {"index": 2, "title": "Tulip mania", "fullurl": "https://example.org/2"},
        {"index": 1, "title": "Tulip", "fullurl": "https://example.org/1", "extract": "A flower."},
    ]
    return web.json_response({"query": {"pages": pages}})


@pytest.fixture
async def examples(monkeypatch, tmp_path):
    """Settings for the example file, with its server running against stand-ins."""
    upstream = web.Application()
    upstream.add_routes([web.get("/search", searxng), web.get("/w/api.php", mediawiki)])
    async with Server(upstream) as sites:
        monkeypatch.setenv("SEARXNG_URL", str(sites.make_url("/")))
        monkeypatch.setenv("WIKIPEDIA_URL", str(sites.make_url("/")))
        monkeypatch.setenv("EXAMPLE_PLUGINS_TOKEN", "example-token")
        async with Server(await serve.make_app("example-token")) as server:
            text = Path(serve.__file__).with_name("plugins.yaml").read_text()
            (tmp_path / "plugins.yaml").write_text(text.replace(":8885", f":{server.port}"))
            yield Settings(plugins_file=tmp_path / "plugins.yaml")


async def ask(plugin, command):
    return (await plugin.call({"command": command})).text


async def test_search_and_wikipedia(examples):
    async with open_plugins(examples) as plugins:
        search, wikipedia, _ = plugins.tools
        hit = "튤립 & roses\nhttps://example.org/a\nFound."
        assert (await ask(search, "튤립 & roses")).split("\n\n") == [hit] * 5
        with pytest.raises(PluginError, match="502"):
            await ask(search, "break")
        assert (await ask(wikipedia, "tulip")).startswith("Tulip\nhttps://example.org/1\nA flower.")
        assert await ask(wikipedia, "zzz") == "Nothing was found."


async def test_only_listed_commands_run(examples, tmp_path):
    async with open_plugins(examples) as plugins:
        assert [tool.needs_confirmation for tool in plugins.tools] == [False, False, True]
        commands = plugins.tools[2]
        assert platform.release() in await ask(commands, "system")
        assert "Nothing was run" in await ask(commands, f"system; touch {tmp_path}/planted")
    assert not (tmp_path / "planted").exists()


async def test_a_wrong_token_is_refused(examples, monkeypatch):
    monkeypatch.setenv("EXAMPLE_PLUGINS_TOKEN", "another")
    async with open_plugins(examples) as plugins:
        with pytest.raises(PluginError, match="401"):
            await ask(plugins.tools[2], "system")


async def test_the_manuals_plugin_works(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/plugins.md").read_text(encoding="utf-8")
    code, declared = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)[:2]
    module = {"__name__": "tickets"}
    exec(code, module)
    async with Server(module["app"]) as server:
        (tmp_path / "plugins.yaml").write_text(declared.replace(":8885", f":{server.port}"))
        async with open_plugins(Settings(plugins_file=tmp_path / "plugins.yaml")) as plugins:
            assert await ask(plugins.tools[0], "7") == "Ticket 7 is open."
