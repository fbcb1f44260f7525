"""Files that people hand to the bot in Slack."""

import asyncio
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import aiohttp
from yarl import URL

from bots.conversation.messages import Attachment
from bots.slack.client import SlackClient, SlackRefusedError, SlackUnavailableError
from infra.errors import UserError
from ingestion.refusals import RefusedError

FILE_ORIGIN = URL("https://files.slack.com")
DOWNLOAD_TIMEOUT = aiohttp.ClientTimeout(total=900, sock_connect=10, sock_read=60)
NEEDS_SCOPE = "Slack did not hand it over: add the scope files:read and reinstall the app"


async def attachments_of(
    client: SlackClient, files: Sequence[dict[str, Any]]
) -> tuple[Attachment, ...]:
    async def attachment(file: dict[str, Any]) -> Attachment:
        # In shared channels a file comes as a bare id. A refusal is explained at the download.
        if not file.get("name"):
            with suppress(SlackRefusedError):
                file = (await client.files_info(file=file["id"]))["file"]
        return Attachment(unicodedata.normalize("NFC", file.get("name") or file["id"]), file["id"])

    return tuple(await asyncio.gather(*map(attachment, files)))


async def download(client: SlackClient, file_id: str, max_bytes: int) -> bytes:
    file = await _describe(client, file_id)
    too_large = RefusedError("too_large", max_bytes // 2**20)
    if file.get("size", 0) > max_bytes:
        raise too_large
    url = URL(file["url_private"])
    if not url.absolute or url.origin() not in (FILE_ORIGIN, URL(client.base_url).origin()):
        raise UserError("it is not stored at Slack's file host: upload the PDF itself")
    content = bytearray()
    try:
        # No redirects: the token would go along.
        async with client.http.get(
            url,
            headers={"Authorization": f"Bearer {client.token}"},
            allow_redirects=False,
            proxy=client.proxy,
            timeout=DOWNLOAD_TIMEOUT,
        ) as response:
            _check(response, file)
            async for chunk in response.content.iter_any():
                content += chunk
                if len(content) > max_bytes:
                    raise too_large
    except aiohttp.ClientError as error:
        # Its own message would put the address in the log.
        raise SlackUnavailableError(type(error).__name__) from None
    return bytes(content)


async def _describe(client: SlackClient, file_id: str) -> dict[str, Any]:
    try:
        file: dict[str, Any] = (await client.files_info(file=file_id))["file"]
    except SlackRefusedError as error:
        if error.code == "missing_scope":
            raise UserError(NEEDS_SCOPE) from error
        raise UserError(
            f"Slack will not show it to me ({error.code}): send it to me in a direct message"
        ) from error
    if file.get("is_external"):
        raise UserError("it is a link to a file kept outside Slack: upload the PDF itself")
    if not file.get("url_private"):
        raise UserError("Slack no longer has it: upload it again")
    return file


def _check(response: aiohttp.ClientResponse, file: dict[str, Any]) -> None:
    if response.status == 429 or response.status >= 500:
        raise SlackUnavailableError(f"HTTP {response.status}")
    if response.status == 404:
        raise UserError("Slack no longer has it: upload it again")
    # Without the scope Slack serves its sign-in page, with status 200.
    is_sign_in = response.content_type == "text/html" and file.get("mimetype") != "text/html"
    if response.status != 200 or is_sign_in:
        raise UserError(NEEDS_SCOPE)
