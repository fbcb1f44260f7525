"""A loopback server of chatgpt-wechat plugins, one at each path.

async with plugin_server() as server:
    server.reply("tickets", "Ticket 7 is open")
    path = write_plugins_file(tmp_path, server.entry("tickets", Confirm=True))
    ...
    assert server.commands("tickets") == ["7"]
"""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import yaml
from aiohttp import web
from aiohttp.test_utils import TestServer


@dataclass(frozen=True)
class Call:
    name: str
    body: dict
    headers: dict


class PluginServer:
    def __init__(self):
        self.url = ""
        self.calls = []
        self._handlers = {}

    def reply(self, name, msg, wrapper=True, status=200):
        async def handler(request):
            return web.json_response({"msg": msg, "wrapper": wrapper}, status=status)

        self.handle(name, handler)

    def handle(self, name, handler):
        """Answer with any aiohttp handler: a slow one, say, or one that talks nonsense."""
        self._handlers[name] = handler

    def commands(self, name):
        return [call.body["command"] for call in self.calls if call.name == name]

    def entry(self, name, **keys):
        """The plugin's entry for the plugins file; `keys` add to it or override it."""
        return {
            "NameForHuman": f"{name.title()} plugin",
            "NameForModel": name,
            "DescForHuman": f"Looks up {name}",
            "DescModel": f"Returns {name} for the input.",
            "Auth": {"Type": "none"},
            "API": {"URL": f"{self.url}/{name}"},
            **keys,
        }

    async def receive(self, request):
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType
        name, body = request.match_info["name"], await request.json()
        self.calls.append(Call(name, body, dict(request.headers)))
        if name in self._handlers:
            return await self._handlers[name](request)
        return web.json_response({"msg": f"{name} got {body['command']}", "wrapper": True})


@asynccontextmanager
async def plugin_server():
    """Until a reply is set, a plugin answers "NAME got COMMAND" and lets the turn go on."""
    plugins = PluginServer()
    app = web.Application()
    app.router.add_post("/{name}", plugins.receive)
    async with TestServer(app) as server:
        plugins.url = f"http://127.0.0.1:{server.port}"
        yield plugins


def write_plugins_file(folder, *entries, debug=False):
    path = folder / "plugins.yaml"
    plugins = {"Enable": True, "Debug": debug, "List": list(entries)}
    path.write_text(yaml.safe_dump({"Plugins": plugins}, allow_unicode=True), encoding="utf-8")
    return path
