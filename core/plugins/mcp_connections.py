"""Reaching an MCP server, in a way that outlasts its crashes and restarts."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from core.plugins.entries import Auth, Mcp
from core.plugins.http import http_client
from core.plugins.plugin import PluginError

# Far above a reply's cap: a message may be a list of tools, or hold its result twice.
_MAX_MESSAGE_BYTES = 4 * 2**20
# All that a child gets of our environment, beside the library's own few (PATH, HOME and such).
_NETWORK_VARIABLES = (
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "REQUESTS_CA_BUNDLE",
    "NODE_EXTRA_CA_CERTS",
)


class HttpServer:
    """Each call has a session of its own, so none can go stale or take another down with it."""

    def __init__(self, url: str, auth: Auth) -> None:
        self._url = url
        self._http = http_client(auth, _MAX_MESSAGE_BYTES)
        self._http.event_hooks["response"].append(_check_admitted)

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        transport = streamable_http_client(
            self._url,
            http_client=self._http,
            max_sse_event_size=None,
            keep_open_on_network_error=True,
        )
        async with Client(transport, cache=None, validate_tool_results=False) as client:
            yield client

    async def aclose(self) -> None:
        await self._http.aclose()


async def _check_admitted(response: httpx2.Response) -> None:
    """The library would report this without its status."""
    if response.request.method == "POST" and response.status_code in (401, 403):
        raise PluginError(f"it answered with HTTP status {response.status_code}")


class StdioServer:
    """One child process for all calls, started again when it has died or hangs."""

    def __init__(self, mcp: Mcp, folder: Path, timeout: float, *, show_errors: bool) -> None:
        network = {n: v for n, v in os.environ.items() if n.upper() in _NETWORK_VARIABLES}
        self._parameters = StdioServerParameters(
            command=mcp.command, args=list(mcp.args), env=network | mcp.env, cwd=folder
        )
        self._probe_seconds = timeout / 4
        self._show_errors = show_errors
        self._lock = asyncio.Lock()
        self._calls = 0
        self._connected: asyncio.Future[Client | Exception] | None = None
        self._life = anyio.CancelScope()
        self._keepers: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        async with self._lock:
            client = await self._live_client()
            self._calls += 1
        try:
            yield client
        finally:
            self._calls -= 1

    async def aclose(self) -> None:
        self._life.cancel()
        await asyncio.gather(*self._keepers)

    async def _live_client(self) -> Client:
        """Asks before the call, because a call that failed is never sent a second time."""
        if self._connected and self._connected.done():
            client = self._connected.result()
            # A server that is busy with another call is slow to answer without being hung.
            if isinstance(client, Client) and (self._calls or await self._answers(client)):
                return client
        self._life.cancel()
        self._life = anyio.CancelScope()
        self._connected = asyncio.get_running_loop().create_future()
        keeper = asyncio.create_task(self._keep(self._connected, self._life))
        self._keepers.add(keeper)
        keeper.add_done_callback(self._keepers.discard)
        client = await asyncio.shield(self._connected)
        if isinstance(client, OSError):
            raise PluginError(f"its command could not be run: {client.strerror}")
        if isinstance(client, Exception):
            raise client
        return client

    async def _answers(self, client: Client) -> bool:
        with suppress(Exception):
            async with asyncio.timeout(self._probe_seconds):
                await client.list_tools()
                return True
        return False

    async def _keep(
        self, connected: asyncio.Future[Client | Exception], life: anyio.CancelScope
    ) -> None:
        """Holds the process until `life` is cancelled: one task must open and close a client."""
        # Not `Task.cancel`, which would cut short the library's stopping of the process.
        try:
            with life, Path(os.devnull).open("w") as nowhere:
                errors = sys.stderr if self._show_errors else nowhere
                transport = stdio_client(self._parameters, errlog=errors)
                async with Client(transport, cache=None, validate_tool_results=False) as client:
                    connected.set_result(client)
                    await anyio.sleep_forever()
        except Exception as error:
            # Once connected, a failure shows in the next call's probe.
            if not connected.done():
                connected.set_result(error)
