"""Slack's Web API, kept within its rate limits and retried only where that is safe."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.request import proxy_bypass

import aiohttp
import structlog
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from yarl import URL

from bots.slack.manifest import PANE_SCOPE
from infra.rate_limits import Rate, RateLimits
from infra.settings import Settings

log = structlog.get_logger()

# Slack counts calls by the minute. Ours is two seconds longer, as calls arrive with uneven delays.
TIER_2 = Rate(20, 62)
TIER_3 = Rate(50, 62)
TIER_4 = Rate(100, 62)
POSTS_IN_A_CHANNEL = Rate(1, 1)
# Once a minute has had this many edits, progress is skipped. The rest are kept for answers.
EDITS_BEFORE_PROGRESS_STOPS = Rate(20, 62)
_TIER_4_METHODS = (
    "agents.",
    "assistant.",
    "chat.postEphemeral",
    "conversations.members",
    "files.",
    "users.info",
    "views.",
)

PAGE_SIZE = 999
STATUS_SECONDS = 3
TRIES = 4
RETRY_SECONDS = 0.25
TIMEOUT = aiohttp.ClientTimeout(total=120, sock_connect=10, sock_read=20)
# If one of these got no clear answer, a second try could show the message twice.
_NOT_REPEATABLE = ("chat.postMessage", "chat.postEphemeral")
_PASSING_ERRORS = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")
BAD_TOKEN = ("account_inactive", "invalid_auth", "not_authed", "token_")


class SlackError(Exception):
    """The message is Slack's error code or the kind of failure, and never holds content."""

    @property
    def code(self) -> str:
        return str(self)


class SlackRefusedError(SlackError):
    """Slack understood the call and said no."""


class SlackUnavailableError(SlackError):
    """There was no clear answer: the call may or may not have taken effect."""


class SlackBusyError(SlackError):
    """The call was over a rate limit and had no effect."""

    def __init__(self, seconds: float) -> None:
        super().__init__("ratelimited")
        self.seconds = seconds


@dataclass(frozen=True)
class Identity:
    user: str
    name: str
    team: str
    team_name: str
    enterprise: str | None
    scopes: frozenset[str] | None
    """None if Slack did not list them."""

    @property
    def has_pane(self) -> bool:
        """Slack grants this scope to an app that is declared as an agent."""
        return PANE_SCOPE in (self.scopes or ())


class SlackClient(AsyncWebClient):
    """Each of the SDK's methods goes through `api_call`, and so raises only SlackError."""

    def __init__(
        self, settings: Settings, session: aiohttp.ClientSession, limits: RateLimits | None
    ) -> None:
        assert settings.slack_bot_token
        super().__init__(
            settings.slack_bot_token.get_secret_value(),
            base_url=settings.slack_api_url.rstrip("/") + "/",
            session=session,
            retry_handlers=[],
        )
        # The SDK reads HTTPS_PROXY, but not NO_PROXY.
        if proxy_bypass(URL(self.base_url).host or ""):
            self.proxy = None
        self.http = session
        self.identity: Identity | None = None
        self._limits = limits

    async def identify(self) -> Identity:
        if self.identity is None:
            me = await self.auth_test()
            scopes = me.headers.get("x-oauth-scopes")
            self.identity = Identity(
                user=me["user_id"],
                name=me.get("user", ""),
                team=me["team_id"],
                team_name=me.get("team", ""),
                enterprise=me.get("enterprise_id"),
                scopes=frozenset(scopes.replace(",", " ").split()) if scopes else None,
            )
        return self.identity

    async def api_call(self, api_method: str, **request: Any) -> AsyncSlackResponse:
        tries = 0
        while True:
            tries += 1
            await self._wait_for_budget(api_method, request)
            try:
                return await self._call_once(api_method, **request)
            except SlackBusyError as error:
                if tries == TRIES:
                    raise
                await asyncio.sleep(error.seconds)
            except SlackUnavailableError:
                if tries == TRIES or api_method in _NOT_REPEATABLE:
                    raise
                await asyncio.sleep(RETRY_SECONDS * tries)

    async def each(self, method: str, field: str, **arguments: str) -> AsyncIterator[Any]:
        """The items of a list that Slack gives in pages."""
        cursor: str | None = None
        while cursor != "":
            params = {"limit": PAGE_SIZE, "cursor": cursor, **arguments}
            page = await self.api_call(method, http_verb="GET", params=params)
            for item in page[field]:
                yield item
            cursor = (page.get("response_metadata") or {}).get("next_cursor") or ""

    async def has_room(self, budget: str, rate: Rate) -> bool:
        """Use one call of a budget that all replicas share, unless it is spent."""
        return not (self._limits and await self._limits.take(f"slack:{budget}", rate))

    async def update_if_spare(self, **message: Any) -> None:
        """An edit that can be done without: it never waits, and is never tried again."""
        is_quiet = await self.has_room("edits", EDITS_BEFORE_PROGRESS_STOPS)
        if is_quiet and await self.has_room("chat.update", TIER_3):
            await self._call_once("chat.update", json=message)

    async def set_working(self, channel: str, thread: str, *, is_working: bool) -> None:
        """The thread's status line. An answer is never held up or tried again for its sake."""
        status = "processing" if is_working else "active"
        with suppress(SlackError, TimeoutError):
            async with asyncio.timeout(STATUS_SECONDS):
                if (await self.identify()).has_pane:
                    await self.agents_sessions_setStatus(
                        channel_id=channel, thread_ts=thread, status=status
                    )

    async def _wait_for_budget(self, method: str, request: dict[str, Any]) -> None:
        if self._limits is None or method == "auth.test":
            return
        if method == "chat.postMessage":
            await self._limits.wait(f"slack:post:{request['json']['channel']}", POSTS_IN_A_CHANNEL)
            return
        if method == "chat.update":
            await self._limits.take("slack:edits", EDITS_BEFORE_PROGRESS_STOPS)
        rate = TIER_4 if method.startswith(_TIER_4_METHODS) else TIER_3
        await self._limits.wait(f"slack:{method}", TIER_2 if method == "users.list" else rate)

    async def _call_once(self, method: str, **request: Any) -> AsyncSlackResponse:
        try:
            return await super().api_call(method, **request)
        except (SlackApiError, aiohttp.ClientError, TimeoutError) as error:
            failure = _classified(error)
            log.info("A call to Slack failed", method=method, cause=failure.code)
            # The SDK's own error quotes the response.
            raise failure from None


def _classified(error: Exception) -> SlackError:
    response = getattr(error, "response", None)
    if not isinstance(response, AsyncSlackResponse):
        return SlackUnavailableError(type(error).__name__)
    if response.status_code == 429:
        wait = response.headers.get("Retry-After", "")
        return SlackBusyError(int(wait) if wait.isdecimal() else 1)
    code = response.data.get("error") if isinstance(response.data, dict) else None
    if code is None or code in _PASSING_ERRORS or response.status_code >= 500:
        return SlackUnavailableError(code or f"HTTP {response.status_code}")
    return SlackRefusedError(code)


@contextmanager
def unless_refused() -> Iterator[None]:
    """Skip a look-up that Slack will never answer. An outage or a bad token still raises."""
    try:
        yield
    except SlackRefusedError as error:
        if error.code.startswith(BAD_TOKEN):
            raise
        if error.code == "missing_scope":
            log.warning("The Slack app lacks a scope; run `mydata-bot doctor`")


@asynccontextmanager
async def open_client(
    settings: Settings, limits: RateLimits | None = None
) -> AsyncIterator[SlackClient]:
    async with aiohttp.ClientSession(timeout=TIMEOUT) as session:
        yield SlackClient(settings, session, limits)
