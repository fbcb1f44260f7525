"""Files that people hand to the bot in Teams, and the OneDrive into which it puts its own."""

import io
import json
import re
from collections.abc import Sequence
from typing import Any

import aiohttp
from botbuilder.schema import Activity
from yarl import URL

from bots import transfers
from bots.conversation.messages import Attachment
from bots.conversation.replies.wording import Phrases, Wording
from bots.teams.credentials import AccessToken
from bots.transfers import TransferError, repeated_if_interrupted
from infra.errors import UserError

FILE = "application/vnd.microsoft.teams.file.download.info"
# OneDrive takes a file in fragments that are multiples of 320 KiB, and under 60 MiB.
FRAGMENT_BYTES = 32 * 320 * 1024

_WITHHELD_FILE = re.compile(r"<attachment\b")


def attachments_of(activity: Activity, say: Phrases) -> tuple[Attachment, ...]:
    """Each source is JSON, which `Files.download` reads."""

    def source(address: str, *, pasted: bool) -> str:
        return json.dumps({"address": address, "pasted": pasted, "language": say.language})

    def withheld(name: str | None) -> Attachment:
        return Attachment(name or say("unnamed_file"), problem=say("file_withheld"))

    found: list[Attachment] = []
    tags = 0
    for item in activity.attachments or ():
        kind, content = item.content_type or "", item.content
        if kind == FILE and isinstance(content, dict) and content.get("downloadUrl"):
            found.append(Attachment(item.name or "", source(content["downloadUrl"], pasted=False)))
        elif kind in (FILE, "reference"):
            found.append(withheld(item.name))
        elif kind.startswith("image/") and _is_at_connector(item.content_url, activity):
            name = item.name or f"screenshot-{activity.id}-{len(found) + 1}.png"
            found.append(Attachment(name, source(item.content_url, pasted=True)))
        elif kind == "text/html":
            tags += len(_WITHHELD_FILE.findall(str(content)))
        else:
            tags -= 1  # a card or a quoted message has such a tag too
    # Outside the personal chat, an empty tag in the message's HTML is all that is left of a file.
    if tags > 0 and not any(
        item.content_type in (FILE, "reference") for item in activity.attachments
    ):
        found.append(withheld(None))
    return tuple(found)


def _is_at_connector(address: str | None, activity: Activity) -> bool:
    """Emoji and stickers arrive as images too, from other hosts that must not get the token."""
    return (address or "").startswith(f"{URL(activity.service_url).origin()}/")


class Files:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        origins: Sequence[str],
        token: AccessToken | None = None,
    ) -> None:
        self._session = session
        # OneDrive's addresses carry their own credential, and refuse a request with the bot's.
        self._origins: transfers.Origins = dict.fromkeys(origins)
        self._token = token
        self._wording = Wording("bots.teams")

    async def download(self, address: str, max_bytes: int) -> bytes:
        """`address` is an attachment's source, or a bare download address."""
        source: dict[str, Any] = (
            json.loads(address) if address.startswith("{") else {"address": address}
        )
        origins = self._origins
        if source.get("pasted") and self._token:
            origins = {**origins, str(URL(source["address"]).origin()): await self._token.get()}
        try:
            return await transfers.download(self._session, source["address"], origins, max_bytes)
        except TransferError as error:
            say = self._wording.of(source.get("language", "en"))
            raise UserError(say(f"file_{error.cause}", host=error.host)) from None

    async def upload(self, address: str, content: bytes) -> None:
        """Fill the upload session that a person's consent has opened. Raises TransferError."""
        try:
            url = URL(address, encoded=True)
            transfers.headers_for(url, self._origins)
            for start in range(0, len(content), FRAGMENT_BYTES):
                await self._put(url, content[start : start + FRAGMENT_BYTES], start, len(content))
        except transfers.INTERRUPTIONS:
            raise TransferError("interrupted") from None
        except ValueError:
            raise TransferError("no_address") from None

    @repeated_if_interrupted
    async def _put(self, url: URL, fragment: bytes, start: int, total: int) -> None:
        headers = {"Content-Range": f"bytes {start}-{start + len(fragment) - 1}/{total}"}
        async with self._session.put(
            url,
            data=io.BytesIO(fragment),
            headers=headers,
            allow_redirects=False,
            timeout=transfers.TIMEOUT,
        ) as response:
            response.raise_for_status()
            if response.status >= 300:
                raise TransferError("refused")
