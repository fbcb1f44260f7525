"""What the web and a caller in this process share: a session has one reader, and no workspace."""

from collections.abc import Sequence

from bots.conversation.platform import Platform
from core.access.people import Origin
from core.access.readers import Readers


class SessionPlatform(Platform):
    async def readers(self, origin: Origin, max_age: float) -> Readers:
        return Readers()

    async def email_of(self, origin: Origin) -> str | None:
        return None

    async def groups_of(self, user: str) -> Sequence[str]:
        return ()

    async def private_origin(self, origin: Origin) -> Origin | None:
        return origin

    def fits(self, markdown: str) -> bool:
        return True
