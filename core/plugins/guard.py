"""What every call goes through, so that a bad plugin costs that call and nothing more."""

import asyncio
import re
import ssl
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import httpx2
import structlog

from core.plugins.entries import Entry
from core.plugins.http import too_large
from core.plugins.plugin import Plugin, PluginError, PluginReply

log = structlog.get_logger()

# Postgres stores neither a NUL nor half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ADDRESS = re.compile(r"\b[a-z][a-z0-9+]{0,20}://\S+", re.IGNORECASE)
_MAX_REASON = 300
# Hiding a shorter value would garble ordinary words, and give the value away by doing so.
_MIN_SECRET = 6


class Guard:
    def __init__(self, entry: Entry, variable_values: Iterable[str]) -> None:
        self._entry = entry
        self._credentials = {entry.auth.credential, entry.auth.password}
        self._variable_values = set(variable_values)

    @asynccontextmanager
    async def attempt(self) -> AsyncIterator[None]:
        """Bounds the time, and turns any failure into a `PluginError` that is fit to show."""
        try:
            async with asyncio.timeout(self._entry.timeout):
                yield
        except Exception as error:
            # An MCP server words its own errors, and may quote its settings in them.
            reason = _hide(self._reason(error), self._credentials | self._variable_values)
            reason = " ".join(_ADDRESS.sub("[address]", reason).split())
            raise PluginError(reason[:_MAX_REASON]) from None

    def protect(self, plugin: Plugin) -> Plugin:
        async def call(arguments: dict[str, Any]) -> PluginReply:
            started, succeeded = time.monotonic(), False
            try:
                async with self.attempt():
                    reply = await plugin.call(arguments)
                    text = _hide(reply.text, self._credentials)
                    if len(text.encode()) > self._entry.max_bytes:
                        raise too_large(self._entry.max_bytes)
                succeeded = True
                return replace(reply, text=text)
            finally:
                seconds = round(time.monotonic() - started, 3)
                log.info("plugin called", plugin=plugin.name, succeeded=succeeded, seconds=seconds)

        return replace(plugin, call=call)

    def _reason(self, error: Exception) -> str:
        """Libraries' own messages are never used: they quote addresses and payloads."""
        causes = list(causes_of(error))
        for cause in causes:
            if isinstance(cause, PluginError):
                return str(cause)
        for kind, reason in (
            (TimeoutError, f"it did not answer within {self._entry.timeout:g} s"),
            (ssl.SSLCertVerificationError, "its TLS certificate is not trusted"),
            (httpx2.ProxyError, "the proxy refused the connection"),
            (httpx2.ConnectError, "it could not be reached"),
            (httpx2.TransportError, "the connection to it broke"),
        ):
            if any(isinstance(cause, kind) for cause in causes):
                return reason
        return f"it failed unexpectedly ({type(causes[-1]).__name__})"


def causes_of(error: BaseException) -> Iterator[BaseException]:
    """The error and all that led to it, outermost first."""
    yield error
    if isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            yield from causes_of(member)
    elif cause := error.__cause__ or error.__context__:
        yield from causes_of(cause)


def _hide(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _MIN_SECRET:
            text = text.replace(secret, "[hidden]")
    return _UNSTORABLE.sub("\ufffd", text)
