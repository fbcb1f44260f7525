"""Receiving from Slack over a WebSocket, for bots without a public address."""

import asyncio

import structlog
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from bots.slack.client import SlackClient, SlackError

log = structlog.get_logger()

CHECK_SECONDS = 0.25
CONNECT_SECONDS = 10
# How long the SDK gets to mend a connection by itself.
PATIENCE_SECONDS = 3
LONGEST_PAUSE_SECONDS = 30


class SocketMode:
    """The SDK retries a failed connection for ever at the same address, whose ticket soon
    expires. So it is watched, and replaced whenever it stays down.
    """

    def __init__(self, app: AsyncApp, client: SlackClient, app_token: str) -> None:
        self.problem: str | None = "Socket Mode is not connected yet"
        self._app = app
        self._client = client
        self._app_token = app_token

    async def run(self) -> None:
        pause = CHECK_SECONDS
        while True:
            handler = AsyncSocketModeHandler(self._app, self._app_token, web_client=self._client)
            socket = handler.client
            socket.proxy = self._client.proxy
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    socket.wss_uri = await socket.issue_new_wss_url()
                    await socket.connect()  # type: ignore[no-untyped-call]
                pause = CHECK_SECONDS
                await self._watch(handler)
            except (SlackError, TimeoutError) as error:
                cause = str(error) or "timed out"
                self.problem = f"Socket Mode is disconnected ({cause})"
                log.warning("Socket Mode will connect again", cause=cause)
            finally:
                await socket.close()  # type: ignore[no-untyped-call]
            await asyncio.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE_SECONDS)

    async def _watch(self, handler: AsyncSocketModeHandler) -> None:
        down = 0.0
        while down < PATIENCE_SECONDS:
            connected = await handler.client.is_connected()
            self.problem = None if connected else "Socket Mode is disconnected"
            down = 0 if connected else down + CHECK_SECONDS
            await asyncio.sleep(CHECK_SECONDS)
