"""Files that people hand to the bot in Slack."""

import asyncio
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import aiohttp
from yarl import URL

from bots.conversation.messages import Attachment, Language
from bots.conversation.replies.wording import Phrases, Wording
from bots.slack.client import SlackClient, SlackRefusedError, SlackUnavailableError
from infra.errors import UserError
from ingestion.refusals import RefusedError

FILE_ORIGIN = URL("https://files.slack.com")
DOWNLOAD_TIMEOUT = aiohttp.ClientTimeout(total=900, sock_connect=10, sock_read=60)


async def attachments_of(
    client: SlackClient, files: Sequence[dict[str, Any]], language: Language
) -> tuple[Attachment, ...]:
    """Each source is the file's id, and the language in which to explain a failed download."""

    async def attachment(file: dict[str, Any]) -> Attachment:
        # In shared channels a file comes as a bare id. A refusal is explained at the download.
        if not file.get("name"):
            with suppress(SlackRefusedError):
                file = (await client.files_info(file=file["id"]))["file"]
        name = unicodedata.normalize("NFC", file.get("name") or file["id"])
        return Attachment(name, f"{file['id']}:{language}")

    return tuple(await asyncio.gather(*map(attachment, files)))


async def download(client: SlackClient, wording: Wording, source: str, max_bytes: int) -> bytes:
    file_id, _, language = source.partition(":")
    say = wording.of("ko" if language == "ko" else "en")
    file = await _describe(client, file_id, say)
    too_large = RefusedError("too_large", max_bytes // 2**20)
    if file.get("size", 0) > max_bytes:
        raise too_large
    url = URL(file["url_private"])
    if not url.absolute or url.origin() not in (FILE_ORIGIN, URL(client.base_url).origin()):
        raise UserError(say("file_elsewhere"))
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
            _check(response, file, say)
            async for chunk in response.content.iter_any():
                content += chunk
                if len(content) > max_bytes:
                    raise too_large
    except aiohttp.ClientError as error:
        # Its own message would put the address in the log.
        raise SlackUnavailableError(type(error).__name__) from None
    return bytes(content)


async def _describe(client: SlackClient, file_id: str, say: Phrases) -> dict[str, Any]:
    try:
        file: dict[str, Any] = (await client.files_info(file=file_id))["file"]
    except SlackRefusedError as error:
        if error.code == "missing_scope":
            raise UserError(say("file_needs_scope")) from error
        raise UserError(say("file_hidden", cause=error.code)) from error
    if file.get("is_external"):
        raise UserError(say("file_elsewhere"))
    if not file.get("url_private"):
        raise UserError(say("file_gone"))
    return file


def _check(response: aiohttp.ClientResponse, file: dict[str, Any], say: Phrases) -> None:
    if response.status == 429 or response.status >= 500:
        raise SlackUnavailableError(f"HTTP {response.status}")
    if response.status == 404:
        raise UserError(say("file_gone"))
    # Without the scope Slack serves its sign-in page, with status 200.
    is_sign_in = response.content_type == "text/html" and file.get("mimetype") != "text/html"
    if response.status != 200 or is_sign_in:
        raise UserError(say("file_needs_scope"))
