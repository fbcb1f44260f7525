"""Moving a file's bytes to or from a chat platform, in one way for Slack and Teams.

An address may carry its own credential, so no error or log line ever holds more than its host.
"""

import string
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Literal
from urllib.parse import quote

import aiohttp
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential
from yarl import URL

from ingestion.refusals import RefusedError

MAX_REDIRECTS = 5
ATTEMPTS = 4
TIMEOUT = aiohttp.ClientTimeout(total=900, sock_connect=10, sock_read=60)
INTERRUPTIONS = (aiohttp.ClientError, TimeoutError)
_REDIRECTS = (301, 302, 303, 307, 308)

Origins = Mapping[str, str | None]
"""The origins that may be contacted, such as `https://*.slack.com`, each with its token if any."""
Cause = Literal["no_address", "elsewhere", "refused", "gone", "web_page", "interrupted"]

repeated_if_interrupted = retry(
    retry=retry_if_exception_type(INTERRUPTIONS),
    wait=wait_exponential(multiplier=0.1),
    stop=stop_after_attempt(ATTEMPTS),
    reraise=True,
)


class TransferError(Exception):
    """Each adapter explains the cause in its own phrase, named `file_` and the cause."""

    def __init__(self, cause: Cause, host: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.host = host


def exact_url(address: str) -> URL:
    """Quoting a signed address again would break it, so only spaces and non-ASCII are quoted."""
    return URL(quote(address, safe=string.punctuation), encoded=True)


def headers_for(url: URL, origins: Origins) -> dict[str, str]:
    """Raises TransferError unless the address is at one of `origins`."""
    if not url.absolute:
        raise TransferError("no_address")
    for pattern, token in origins.items():
        if fnmatchcase(str(url.origin()).lower(), pattern.lower().rstrip("/")):
            return {"Authorization": f"Bearer {token}"} if token else {}
    raise TransferError("elsewhere", url.host)


async def download(
    session: aiohttp.ClientSession,
    address: str,
    origins: Origins,
    max_bytes: int,
    *,
    stated_bytes: int | None = None,
    proxy: str | None = None,
) -> bytes:
    """Raises TransferError, or RefusedError as soon as the file is known to pass `max_bytes`."""

    @repeated_if_interrupted
    async def fetch(url: URL) -> bytes:
        # Redirects are followed by hand, so that each one is checked and gets only its own token.
        for _ in range(MAX_REDIRECTS + 1):
            headers = headers_for(url, origins)
            async with session.get(
                url, headers=headers, allow_redirects=False, proxy=proxy, timeout=TIMEOUT
            ) as response:
                if response.status not in _REDIRECTS:
                    return await _content(response, max_bytes, stated_bytes)
                url = url.join(exact_url(response.headers.get("Location", "")))
        raise TransferError("refused")

    _check_size(stated_bytes, max_bytes)
    try:
        return await fetch(exact_url(address))
    except INTERRUPTIONS:
        raise TransferError("interrupted") from None
    except ValueError:
        raise TransferError("no_address") from None


async def _content(
    response: aiohttp.ClientResponse, max_bytes: int, stated_bytes: int | None
) -> bytes:
    if response.status == 429 or response.status >= 500:
        response.raise_for_status()
    if response.status != 200:
        raise TransferError("gone" if response.status in (404, 410) else "refused")
    _check_size(response.content_length, max_bytes)
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        _check_size(len(content), max_bytes)
    # A sign-in or sharing page comes with status 200. A person's own HTML file differs from one
    # in being served as an attachment, or in having the size that the platform stated.
    is_attachment = response.headers.get("Content-Disposition", "").lower().startswith("attachment")
    if response.content_type == "text/html" and not is_attachment and len(content) != stated_bytes:
        raise TransferError("web_page")
    return bytes(content)


def _check_size(size: int | None, max_bytes: int) -> None:
    if size is not None and size > max_bytes:
        raise RefusedError("too_large", max_bytes // 2**20)
