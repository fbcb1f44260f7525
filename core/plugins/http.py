"""HTTP for both kinds of plugin: credentials, a size cap, no redirects and no cookies."""

from collections.abc import AsyncIterator
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx2

from core.plugins.entries import Auth
from core.plugins.plugin import PluginError


def too_large(max_bytes: int) -> PluginError:
    return PluginError(f"its reply is larger than {max_bytes:,} bytes")


class _CappedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, max_bytes: int) -> None:
        self._stream = stream
        self._max_bytes = max_bytes

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > self._max_bytes:
                # As a network error, which is the kind whose cause the MCP client passes on.
                raise httpx2.ReadError("") from too_large(self._max_bytes)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def http_client(auth: Auth, max_bytes: int) -> httpx2.AsyncClient:
    """It honours the proxy and CA variables. The caller bounds the time of the whole call."""

    async def check(response: httpx2.Response) -> None:
        if 300 <= response.status_code < 400:
            raise PluginError("it answered with a redirect, which is not followed")
        # A few compressed kilobytes can unpack to far more than the cap.
        if response.headers.get("Content-Encoding", "identity").lower() != "identity":
            raise PluginError("it compressed its reply, though asked not to")
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _CappedStream(response.stream, max_bytes)

    return httpx2.AsyncClient(
        headers={"Accept-Encoding": "identity", **auth.headers},
        # A cookie would carry one asker's state into the next one's call.
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        # A call is never repeated, so it must not be lost on a connection that went stale.
        limits=httpx2.Limits(max_keepalive_connections=0),
        timeout=None,
        event_hooks={"response": [check]},
    )
