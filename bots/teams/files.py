"""Fetching a file attached in the personal chat.

Its address carries its own credential, so it is never logged and the bot's token never goes along.
"""

from collections.abc import Sequence
from fnmatch import fnmatchcase

import aiohttp
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential
from yarl import URL

from infra.errors import UserError
from ingestion.refusals import RefusedError

MAX_REDIRECTS = 5
ATTEMPTS = 3
TIMEOUT = aiohttp.ClientTimeout(total=600, sock_connect=10, sock_read=30)
_REDIRECTS = (301, 302, 303, 307, 308)
_INTERRUPTED = (aiohttp.ClientError, TimeoutError)


class Files:
    def __init__(self, session: aiohttp.ClientSession, origins: Sequence[str]) -> None:
        self._session = session
        self._origins = [origin.lower().rstrip("/") for origin in origins]

    async def download(self, address: str, max_bytes: int) -> bytes:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_INTERRUPTED),
            wait=wait_exponential(multiplier=0.25),
            stop=stop_after_attempt(ATTEMPTS),
            reraise=True,
        )
        try:
            return await retrying(self._follow, address, max_bytes)
        except _INTERRUPTED:
            raise UserError("it could not be downloaded from Teams: send it again") from None
        except ValueError:
            raise UserError("Teams gave no address for it: upload it from your device") from None

    async def _follow(self, address: str, max_bytes: int) -> bytes:
        # As it stands: quoting it again would break its signature.
        url = URL(address, encoded=True)
        for _ in range(MAX_REDIRECTS + 1):
            origin = str(url.origin()).lower()
            if not any(fnmatchcase(origin, allowed) for allowed in self._origins):
                raise UserError(f"it is kept at {url.host}, which is not in TEAMS_FILE_ORIGINS")
            async with self._session.get(url, allow_redirects=False, timeout=TIMEOUT) as response:
                if response.status not in _REDIRECTS:
                    return await _content(response, max_bytes)
                url = url.join(URL(response.headers.get("Location", ""), encoded=True))
        raise UserError("its download was redirected too often")


async def _content(response: aiohttp.ClientResponse, max_bytes: int) -> bytes:
    if response.status in (401, 403, 404, 410):
        raise UserError("its download link has expired or was refused: send it again")
    response.raise_for_status()
    too_large = RefusedError("too_large", max_bytes // 2**20)
    if (response.content_length or 0) > max_bytes:
        raise too_large
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        if len(content) > max_bytes:
            raise too_large
    return bytes(content)
