"""The bot's access token and Microsoft's signing keys.

botbuilder fetches both with blocking calls, asks for a new token on every turn and fails on a
rotated key, so they are fetched here instead.
"""

import asyncio
import math
import time
from contextlib import suppress
from typing import Any
from urllib.request import getproxies

import aiohttp

from bots.teams.sign_in import CredentialsError, sign_in
from infra.settings import Settings

RENEW_EARLY_SECONDS = 600
SPARE_SECONDS = 30
# Anyone can name an unknown key, so that may cause a fetch only this often.
KEY_LOOKUP_SECONDS = 10
TIMEOUT = aiohttp.ClientTimeout(total=10)
_BAD_REPLY = (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError)


def open_session() -> aiohttp.ClientSession:
    # Trusting the environment sends each request to a thread twice, so only where it has a proxy.
    has_proxy = bool(getproxies().keys() - {"no"})
    return aiohttp.ClientSession(trust_env=has_proxy, cookie_jar=aiohttp.DummyCookieJar())


class AccessToken:
    def __init__(self, session: aiohttp.ClientSession, settings: Settings) -> None:
        self.app_id = settings.teams_app_id
        self._session = session
        self._settings = settings
        self._lock = asyncio.Lock()
        self._value = ""
        self._expires = 0.0
        self._failure = "no access token yet"

    @property
    def problem(self) -> str | None:
        return None if time.time() < self._expires else self._failure

    async def get(self) -> str:
        await self._renew_within(SPARE_SECONDS)
        return self._value

    async def renew_early(self) -> None:
        """Called regularly, so that replies neither wait for a token nor notice a short outage."""
        await self._renew_within(RENEW_EARLY_SECONDS)

    def forget(self, rejected: str) -> None:
        if rejected == self._value:
            self._expires = 0

    async def _renew_within(self, seconds: float) -> None:
        if time.time() + seconds < self._expires:
            return
        async with self._lock:
            if time.time() + seconds >= self._expires:
                try:
                    await self._fetch()
                except CredentialsError as error:
                    self._failure = str(error)
                    raise

    async def _fetch(self) -> None:
        try:
            self._value, self._expires = await sign_in(self._session, self._settings)
        except _BAD_REPLY as error:
            raise CredentialsError(f"no access token could be had ({_cause(error)})") from None


class SigningKeys:
    def __init__(self, session: aiohttp.ClientSession, settings: Settings) -> None:
        self._session = session
        self._url = settings.teams_openid_url
        self._lock = asyncio.Lock()
        self._keys: dict[str, dict[str, Any]] = {}
        self._looked_up = -math.inf
        self._failure: str | None = "no signing keys yet"

    @property
    def problem(self) -> str | None:
        return None if self._keys else self._failure

    async def refresh(self) -> None:
        """After a failure the keys already known stay in use."""
        try:
            listing = await self._get((await self._get(self._url))["jwks_uri"])
            keys = {key["kid"]: key for key in listing["keys"]}
            if not keys:
                raise LookupError
        except _BAD_REPLY as error:
            self._failure = f"the signing keys could not be fetched ({_cause(error)})"
            raise CredentialsError(self._failure) from None
        self._keys, self._failure = keys, None

    async def find(self, key_id: str) -> dict[str, Any] | None:
        """None if Microsoft has no such key. Raises CredentialsError if that cannot be told."""
        if key_id not in self._keys:
            async with self._lock:
                is_due = time.monotonic() - self._looked_up > KEY_LOOKUP_SECONDS
                if is_due and key_id not in self._keys:
                    with suppress(CredentialsError):
                        await self.refresh()
                    self._looked_up = time.monotonic()
            if self._failure:
                raise CredentialsError(self._failure)
        return self._keys.get(key_id)

    async def _get(self, url: str) -> Any:
        async with self._session.get(url, timeout=TIMEOUT, raise_for_status=True) as response:
            return await response.json(content_type=None)


def _cause(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientResponseError):
        return f"HTTP {error.status}"
    return type(error).__name__
