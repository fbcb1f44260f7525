"""Who reads in a Teams conversation now, and what an activity left unsaid about its message.

A message shows neither where its sender is from nor that its channel is shared. The first is on
the sender's member record. The second is in the news about a channel, which is stored, and in the
team's list of channels.
"""

import asyncio
from dataclasses import replace

import structlog

from bots.lookups import KEPT_SECONDS, Lookups
from bots.standings import least_trusted
from bots.teams.connector import Connector, Payload, RejectedError
from bots.teams.origins import PLATFORM, top_level
from core.access.channels import Channels
from core.access.people import Origin, Person
from core.access.readers import Readers, Standing
from core.records.messages import Message

log = structlog.get_logger()

ACCOUNT_SECONDS = 300
_BOT_ID_PREFIX = "28:"
_MEETING_ID_PREFIX = "19:meeting_"


class TeamsDirectory:
    def __init__(self, connector: Connector, channels: Channels, tenant: str) -> None:
        self._connector = connector
        self._channels = channels
        self._tenant = tenant.lower()
        self._records = Lookups(self._look_up_member, size=10_000)
        self._rosters = Lookups(self._look_up_roster)
        self._kinds = Lookups(self._look_up_kind)

    async def readers(self, origin: Origin, max_age: float) -> Readers:
        """No place is public: a bot is not told whether a team is open to everyone."""
        if origin.sender in ("", origin.channel):
            return Readers("staff", await self._least_trusted_reader(origin, max_age))
        record = self._record(origin, _account(origin), max_age)
        if origin.direct:
            sender = self._standing(await record)
            return Readers(sender, sender)
        found, others = await asyncio.gather(record, self._least_trusted_reader(origin, max_age))
        return Readers(self._standing(found), others)

    async def email_of(self, origin: Origin) -> str | None:
        """Only our own tenant's admins set the address of one of its members."""
        record = await self._record(origin, _account(origin), ACCOUNT_SECONDS)
        address = record.get("email") if self._standing(record) == "staff" else None
        return str(address).lower() if address else None

    async def private_origin(self, origin: Origin) -> Origin | None:
        if origin.direct:
            return origin
        if origin.sender in ("", origin.channel):
            return None
        try:
            return top_level(await self._connector.personal_chat(origin))
        except RejectedError as error:
            log.warning("Teams opens no personal chat", cause=str(error))
            return None

    async def completed(self, message: Message) -> Message:
        """A mention holds Teams' own id for a person. This adds the id that they send under."""

        async def identified(person: Person) -> Person:
            if person.sender:
                return person
            record = await self._record(message.origin, person.id, KEPT_SECONDS)
            id_ = record.get("aadObjectId") or record.get("objectId") or ""
            return replace(person, sender=id_.lower())

        if not message.origin.admin:  # only their commands act on the people mentioned
            return message
        mentions = await asyncio.gather(*map(identified, message.mentions))
        return replace(message, mentions=tuple(mentions))

    def forget(self, channel: str) -> None:
        """Someone who joins a team joins all its standard channels, so every roster goes."""
        self._records.forget_all()
        self._rosters.forget_all()
        self._kinds.forget(channel)

    async def _least_trusted_reader(self, origin: Origin, max_age: float) -> Standing:
        # A shared channel's roster need not list the people of the teams that it is shared with.
        if await self._channels.is_shared(PLATFORM, origin.channel):
            return "outsider"
        kind = await self._kinds.get(origin.channel, max_age, origin)
        if kind == "shared":
            await self._channels.mark_shared(PLATFORM, origin.channel)
            return "outsider"
        on_roster = await self._rosters.get(origin.channel, max_age, origin)
        # Anyone with a meeting's link may join it and read its chat.
        is_meeting = origin.address.get("meeting") or origin.channel.startswith(_MEETING_ID_PREFIX)
        return least_trusted([on_roster, "unknown"]) if is_meeting or not kind else on_roster

    def _standing(self, record: Payload) -> Standing:
        role, tenant = str(record.get("userRole")).lower(), record.get("tenantId")
        # Someone who joins a meeting without signing in belongs to no tenant.
        if role == "anonymous" or (tenant and tenant.lower() != self._tenant):
            return "outsider"
        # Entra gives a guest's account a name of this form.
        if role == "guest" or "#EXT#" in str(record.get("userPrincipalName")).upper():
            return "guest"
        return "staff" if tenant and role == "user" else "unknown"

    async def _record(self, origin: Origin, account: str, max_age: float) -> Payload:
        return await self._records.get(f"{origin.channel}/{account}", max_age, origin, account)

    async def _look_up_member(self, _: str, origin: Origin, account: str) -> Payload:
        try:
            return await self._connector.member(origin, account)
        except RejectedError as error:
            log.warning("Teams did not give a member's record", cause=str(error))
            return {}

    async def _look_up_roster(self, _: str, origin: Origin) -> Standing:
        try:
            members = await self._connector.roster(origin)
        except RejectedError as error:
            log.warning("Teams did not give a roster", cause=str(error))
            return "unknown"
        people = (m for m in members if not str(m.get("id")).startswith(_BOT_ID_PREFIX))
        return least_trusted(map(self._standing, people))

    async def _look_up_kind(self, channel: str, origin: Origin) -> str | None:
        """None if the team does not list the channel. A chat has no team."""
        team = origin.address.get("team")
        if team in (None, channel):  # a team's first channel has its id, and is never shared
            return "standard"
        try:
            listed = await self._connector.channels(origin, team)
        except RejectedError as error:
            log.warning("Teams did not list a team's channels", cause=str(error))
            return None
        return next((c.get("type") or "standard" for c in listed if c.get("id") == channel), None)


def _account(origin: Origin) -> str:
    """Teams' own id for the sender, or their Entra id if a button press has changed the sender."""
    is_known = origin.address.get("account_of") == origin.sender
    return str(origin.address["account"]) if is_known else origin.sender
