"""Whether a Slack channel is public, which decides where its questions may be shown again."""

from functools import partial
from typing import Any

from bots.lookups import Lookups
from bots.slack.client import SlackClient, SlackError
from bots.slack.people import EXTRAS_SECONDS


class ChannelKinds:
    def __init__(self, client: SlackClient) -> None:
        self._client = client
        # Kept only briefly, because a channel can be made private.
        self._lookups: Lookups[bool] = Lookups(kept_seconds=30)

    async def is_public(self, event: dict[str, Any]) -> bool:
        """False unless Slack says so in time. A `message` event tells, but `app_mention` not."""
        if kind := event.get("channel_type"):
            return bool(kind == "channel")
        ask = partial(self._look_up, event["channel"])
        return bool(await self._lookups.get(event["channel"], ask, EXTRAS_SECONDS))

    async def _look_up(self, channel: str) -> bool:
        try:
            found = await self._client.conversations_info(channel=channel)
        except SlackError:
            return False
        return found["channel"].get("is_private") is False
