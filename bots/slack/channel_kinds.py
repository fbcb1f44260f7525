"""Whether a Slack channel is public, which decides where its questions may be shown again."""

import asyncio
from typing import Any

from cachetools import TTLCache

from bots.slack.client import SlackClient, SlackError
from bots.slack.people import LOOKUP_SECONDS


class ChannelKinds:
    def __init__(self, client: SlackClient) -> None:
        self._client = client
        # Kept only briefly, because a channel can be made private.
        self._lookups: TTLCache[str, asyncio.Task[bool]] = TTLCache(maxsize=2000, ttl=30)

    async def is_public(self, event: dict[str, Any]) -> bool:
        """False unless Slack says so in time. A `message` event tells, but `app_mention` not."""
        if kind := event.get("channel_type"):
            return bool(kind == "channel")
        channel = event["channel"]
        if (lookup := self._lookups.get(channel)) is None:
            lookup = self._lookups[channel] = asyncio.create_task(self._look_up(channel))
        return await asyncio.shield(lookup)

    async def _look_up(self, channel: str) -> bool:
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                found = await self._client.conversations_info(channel=channel)
        except (SlackError, TimeoutError):
            return False
        return found["channel"].get("is_private") is False
