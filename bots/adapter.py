"""What the server needs of Slack, Teams and the web, beyond replying to turns."""

from typing import Protocol

from aiohttp import web

from bots.conversation.platform import Platform


class Adapter(Platform, Protocol):
    def mount(self, app: web.Application) -> None:
        """Add this adapter's routes."""

    async def run(self) -> None:
        """Do any background work until cancelled, riding out outages."""

    def problem(self) -> str | None:
        """Why messages cannot arrive just now, for `/readyz`."""

    def describe(self) -> list[str]:
        """Lines for the operator at start."""
