"""Who reads in a Slack conversation now, and what an event left unsaid about its message."""

import asyncio
import re
from dataclasses import replace
from typing import Any

from bots.lookups import Lookups
from bots.slack import files
from bots.slack.client import SlackClient, unless_refused
from bots.slack.origins import direct_messages, is_direct
from bots.slack.people import People
from core.access.people import Origin, Person
from core.access.readers import Readers, Standing
from core.records.messages import Message
from core.text.wording import language_of
from infra.rate_limits import Rate

Channel = dict[str, Any]

# `conversations.info` allows 50 a minute, and each turn asks twice. Past this rate, one list of
# all the bot's channels answers for every turn.
SINGLE_LOOKUPS = Rate(45, 62)
ACCOUNT_SECONDS = 300
_KINDS = "public_channel,private_channel,mpim"


class SlackDirectory:
    def __init__(self, client: SlackClient, people: People) -> None:
        self._client = client
        self._people = people
        self._channels = Lookups(self._look_up_channel)
        self._all_channels = Lookups(self._list_channels)
        self._members = Lookups(self._list_members)
        self._groups = Lookups(self._list_groups)

    async def readers(self, origin: Origin, max_age: float) -> Readers:
        # The address is where a reply goes. A dialog's report goes to its sender alone.
        user = origin.address.get("user")
        if user or is_direct(origin.channel):
            sender = await self._sender(origin, max_age)
            if user and user != origin.sender:
                return Readers(sender, await self._people.standing(user, max_age))
            return Readers(sender, sender if user or _is_user(origin.sender) else "unknown")
        sender, channel, members = await asyncio.gather(
            self._sender(origin, max_age),
            self._channel(origin.channel, max_age),
            self._members.get(origin.channel, max_age),
        )
        if channel.get("is_ext_shared") or channel.get("is_pending_ext_shared"):
            return Readers(sender, "outsider")
        if not channel:
            return Readers(sender, "unknown")
        is_public = channel.get("is_private") is False and not channel.get("is_mpim")
        return Readers(sender, await self._people.least_trusted_of(members), is_public)

    async def _sender(self, origin: Origin, max_age: float) -> Standing:
        if not _is_user(origin.sender):
            return "staff"
        return await self._people.standing(origin.sender, max_age)

    async def email_of(self, origin: Origin) -> str | None:
        return (
            await self._people.email(origin.sender, ACCOUNT_SECONDS)
            if _is_user(origin.sender)
            else None
        )

    async def groups_of(self, user: str) -> list[str]:
        groups = await self._groups.get("", ACCOUNT_SECONDS)
        return [handle for handle, members in groups.items() if user in members]

    async def private_origin(self, origin: Origin) -> Origin | None:
        if not _is_user(origin.sender):
            return None
        if is_direct(origin.address.get("channel", "")):
            return origin
        chat = await direct_messages(self._client, origin.sender)
        return replace(chat, admin=origin.admin, name=origin.name)

    async def completed(self, message: Message) -> Message:
        origin, text = message.origin, message.text
        user = origin.sender if _is_user(origin.sender) else origin.address.get("inviter")
        if message.notice or not user:
            return message
        mentions = await asyncio.gather(*map(self._named, message.mentions))
        for person in mentions:
            if person.name:
                text = f"@{person.name}".join(re.split(rf"@{person.id}(?![A-Z0-9])", text))
        if user == origin.sender and not origin.name:
            origin = replace(origin, name=await self._people.name(user))
        # Only the inviter's language was wanted, and erasing them would not look here for their id.
        origin = replace(
            origin, address={k: v for k, v in origin.address.items() if k != "inviter"}
        )
        language = message.locale or language_of(text) or await self._people.language(user)
        attachments = [
            await files.completed(self._client, a, language) for a in message.attachments
        ]
        return replace(
            message,
            origin=origin,
            text=text,
            mentions=tuple(mentions),
            locale=language,
            attachments=tuple(attachments),
        )

    async def notice_change(self, event: dict[str, Any]) -> None:
        """Only one replica hears each event, so `max_age` is still what can be relied on."""
        if isinstance(user := event.get("user"), dict):
            self._people.changed(user, await self._client.identify())
        if channel := event.get("channel"):
            self._channels.forget(channel)
            self._members.forget(channel)
            self._all_channels.forget_all()

    async def _named(self, person: Person) -> Person:
        if person.name or not _is_user(person.id):
            return person
        return replace(person, name=await self._people.name(person.id))

    async def _channel(self, channel: str, max_age: float) -> Channel:
        """Empty if Slack will not say."""
        if self._channels.is_fresh(channel, max_age) or await self._client.has_room(
            "channel look-ups", SINGLE_LOOKUPS
        ):
            return await self._channels.get(channel, max_age)
        listed = await self._all_channels.get("", max_age)
        return listed.get(channel) or await self._channels.get(channel, max_age)

    async def _look_up_channel(self, channel: str) -> Channel:
        with unless_refused():
            return dict((await self._client.conversations_info(channel=channel))["channel"])
        return {}

    async def _list_channels(self, _: str) -> dict[str, Channel]:
        with unless_refused():
            listed = self._client.each("users.conversations", "channels", types=_KINDS)
            return {channel["id"]: channel async for channel in listed}
        return {}

    async def _list_groups(self, _: str) -> dict[str, set[str]]:
        with unless_refused():
            listed = (await self._client.usergroups_list(include_users=True))["usergroups"]
            return {group["handle"].lower(): set(group.get("users", ())) for group in listed}
        return {}

    async def _list_members(self, channel: str) -> list[str]:
        with unless_refused():
            listed = self._client.each("conversations.members", "members", channel=channel)
            return [member async for member in listed]
        return []


def _is_user(id_: str) -> bool:
    """An introduction has its channel for a sender, and a mention may be of a group."""
    return id_.startswith(("U", "W"))
