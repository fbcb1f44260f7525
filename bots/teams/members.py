"""Whether a reply in Teams would reach people from another organisation.

A message shows neither where its sender is from nor that its channel is shared. The first is on
the sender's member record. The second is said only in the news about a channel, so it is stored.
"""

import asyncio

import structlog
from cachetools import TTLCache

from bots.conversation.messages import Origin
from bots.teams.activities import PLATFORM
from bots.teams.connector import Connector, RejectedError, TransientError
from bots.teams.credentials import CredentialsError
from infra.database.postgres import Database

log = structlog.get_logger()

# Teams sends an activity again if it is not acknowledged within about 15 seconds.
LOOKUP_SECONDS = 8


class Members:
    def __init__(self, connector: Connector, database: Database, tenant: str) -> None:
        self._connector = connector
        self._database = database
        self._tenant = tenant.lower()
        # The look-ups themselves are kept, so that a burst from one person makes only one.
        self._lookups: TTLCache[str, asyncio.Task[str | None]] = TTLCache(10_000, ttl=3600)

    async def has_outsiders(self, origin: Origin) -> bool:
        """A sender whose tenant cannot be learnt counts as an outsider."""
        if origin.outsiders or await self._tenant_of(origin) != self._tenant:
            return True
        query = "SELECT FROM channels WHERE platform = %s AND id = %s AND shared"
        return not origin.direct and bool(
            await self._database.rows(query, [PLATFORM, origin.channel])
        )

    async def remember_shared(self, channel: str) -> None:
        """For good: Teams cannot turn a shared channel into one of another kind."""
        await self._database.execute(
            """INSERT INTO channels (platform, id, shared) VALUES (%s, %s, true)
               ON CONFLICT (platform, id) DO UPDATE SET shared = true""",
            [PLATFORM, channel],
        )

    async def _tenant_of(self, origin: Origin) -> str | None:
        account = origin.address["account"]
        if (lookup := self._lookups.get(account)) is None:
            lookup = self._lookups[account] = asyncio.create_task(self._look_up(origin, account))
        if (tenant := await asyncio.shield(lookup)) is None:
            self._lookups.pop(account, None)
        return tenant

    async def _look_up(self, origin: Origin, account: str) -> str | None:
        try:
            async with asyncio.timeout(LOOKUP_SECONDS):
                record = await self._connector.member(origin, account)
        except (RejectedError, TransientError, CredentialsError, TimeoutError) as error:
            log.warning("Teams did not say where a sender is from", cause=str(error) or "timed out")
            return None
        # Someone who joins a meeting without signing in belongs to no tenant.
        if record.get("userRole") == "anonymous":
            return None
        return str(record.get("tenantId") or "").lower() or None
