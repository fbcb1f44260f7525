"""Slack as the server sees it: Bolt's listeners, the two ways events arrive, and replies."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import structlog
from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.signature import SignatureVerifier

from bots.adapter import Adapter
from bots.app.services import Bot
from bots.slack import blocks, files
from bots.slack.afterwards import Afterwards
from bots.slack.catching_up import CatchingUp
from bots.slack.client import SlackClient, SlackError, SlackRefusedError, open_client
from bots.slack.diagnosis import REMEDIES, check_token, missing_scopes
from bots.slack.dialog import DIALOG
from bots.slack.directory import SlackDirectory
from bots.slack.events import Events
from bots.slack.home import Home
from bots.slack.interactions import Interactions
from bots.slack.manifest import CHANGES, COMMAND, EVENTS_PATH, SHORTCUT
from bots.slack.origins import PLATFORM, direct_messages
from bots.slack.people import ADMIN_SETTING, People
from bots.slack.responder import SlackResponder
from bots.slack.socket_mode import SocketMode
from core.access.people import Origin
from core.access.readers import Readers
from core.library.page_images import ImageLimits
from core.records.listening import Listening
from core.records.messages import Attachment, Message
from core.text.wording import Language, Wording
from infra.errors import UserError

log = structlog.get_logger()

IDENTIFY_AGAIN_SECONDS = 2
_MESSAGES = ("app_mention", "message", "member_joined_channel")


class SlackAdapter:
    name = PLATFORM
    admin_setting = ADMIN_SETTING
    progress_seconds: float = 3
    image_limits: ImageLimits | None = ImageLimits()

    def __init__(self, bot: Bot, client: SlackClient, afterwards: Afterwards) -> None:
        self._settings = bot.settings
        self._turns = bot.turns
        self._client = client
        self._wording = Wording("bots.slack")
        people = People(client, bot.settings)
        self._directory = SlackDirectory(client, people)
        interactions = Interactions(client, people, bot.inbox, self, self._wording, afterwards)
        home = Home(client, people, bot.audiences, self._wording, afterwards)
        events = self._events = Events(client, people, self._directory, bot.inbox)
        self._app = _bolt_app(client, events, self._directory, interactions, home)
        self._catching_up = CatchingUp(client, events, Listening(bot.database, PLATFORM))
        token = bot.settings.slack_app_token
        self._socket = SocketMode(self._app, client, token.get_secret_value()) if token else None

    def responder(self, origin: Origin, turn_id: int) -> SlackResponder:
        return SlackResponder(self._client, self._turns, self._wording, origin.address, turn_id)

    async def completed(self, message: Message) -> Message:
        return await self._directory.completed(message)

    async def readers(self, origin: Origin, max_age: float) -> Readers:
        return await self._directory.readers(origin, max_age)

    async def email_of(self, origin: Origin) -> str | None:
        return await self._directory.email_of(origin)

    async def groups_of(self, user: str) -> Sequence[str]:
        return await self._directory.groups_of(user)

    async def private_origin(self, origin: Origin) -> Origin | None:
        return await self._directory.private_origin(origin)

    def channel_origin(self, origin: Origin) -> Origin:
        workspace_and_channel = origin.thread.rpartition(":")[0]
        address = {"channel": origin.channel}
        return replace(origin, thread=f"{workspace_and_channel}:", address=address)

    async def admin_origins(self) -> list[Origin]:
        return [
            replace(await direct_messages(self._client, admin), admin=True)
            for admin in self._settings.slack_admins
        ]

    def fits(self, markdown: str) -> bool:
        return blocks.fits(markdown)

    async def download(self, attachment: Attachment, max_bytes: int) -> bytes:
        return await files.download(self._client, self._wording, attachment.source, max_bytes)

    def ingest_hint(self, origin: Origin, language: Language) -> str:
        return self._wording.of(language)("ingest_hint")

    def mount(self, app: web.Application) -> None:
        if self._socket is None:
            app.router.add_post(EVENTS_PATH, self._receive)

    async def run(self) -> None:
        while self._client.identity is None:
            with suppress(SlackError):
                await self._client.identify()
                break
            await asyncio.sleep(IDENTIFY_AGAIN_SECONDS)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._catching_up.run(self.problem))
            if self._socket:
                tasks.create_task(self._socket.run())

    def problem(self) -> str | None:
        if self._client.identity is None:
            return "Slack has not accepted the token yet"
        return self._socket.problem if self._socket else None

    def describe(self) -> list[str]:
        bot = self._client.identity
        who = f"@{bot.name} in {bot.team_name}" if bot else "not reached yet, still trying"
        lines = [f"Slack: {who} ({'Socket Mode' if self._socket else f'POST {EVENTS_PATH}'})"]
        if bot and (missing := missing_scopes(bot)):
            lines.append(f"Slack: add the scopes {', '.join(missing)} and reinstall the app")
        if not self._settings.slack_admins:
            lines.append(f"Slack: nobody can add documents from chat; set {ADMIN_SETTING}")
        return lines

    async def _receive(self, request: web.Request) -> web.Response:
        # Checked here because Bolt parses a body before it verifies it.
        if not self._is_signed(request, await request.read()):
            return web.json_response({"error": "invalid signature"}, status=401)
        # Messages come in bursts, and Bolt's dispatch costs more than storing one does.
        if request.content_type == "application/json":
            body = await request.json()
            if body.get("event", {}).get("type") in _MESSAGES:
                return await self._take(body)
        response = await self._app.async_dispatch(await to_bolt_request(request))
        return await to_aiohttp_response(response)

    async def _take(self, body: dict[str, Any]) -> web.Response:
        try:
            await self._events.receive(body)
        except Exception as error:
            await _failed(error)
            return web.Response(status=500)
        return web.Response()

    def _is_signed(self, request: web.Request, body: bytes) -> bool:
        assert self._settings.slack_signing_secret
        verifier = SignatureVerifier(self._settings.slack_signing_secret.get_secret_value())
        sent_at = request.headers.get("X-Slack-Request-Timestamp", "")
        try:
            return verifier.is_valid(body, sent_at, request.headers.get("X-Slack-Signature", ""))
        except (ValueError, TypeError, OverflowError):  # not even in the form of a signature
            return False


async def _failed(error: Exception) -> None:
    # The status is 500, so Slack sends an event again.
    log.error("A request from Slack was not taken", cause=type(error).__name__)


def _bolt_app(
    client: SlackClient,
    events: Events,
    directory: SlackDirectory,
    interactions: Interactions,
    home: Home,
) -> AsyncApp:
    async def authorize() -> AuthorizeResult:
        bot = await client.identify()
        return AuthorizeResult(
            enterprise_id=bot.enterprise,
            team_id=bot.team,
            bot_user_id=bot.user,
            bot_token=client.token,
        )

    async def ignore() -> None:
        """Slack counts an event without a listener as a failure."""

    # Bolt's own log lines quote payloads, which hold questions and passwords.
    silent = logging.getLogger("slack_bolt")
    silent.setLevel(logging.CRITICAL)
    app = AsyncApp(
        name=PLATFORM,
        logger=silent,
        client=client,
        authorize=authorize,
        process_before_response=True,
        request_verification_enabled=False,
        # Bolt would drop the line that says the bot has joined. `Events` ignores its other posts.
        ignoring_self_events_enabled=False,
    )
    app.error(_failed)
    for kind in _MESSAGES:
        app.event(kind)(events.receive)
    for kind in CHANGES:
        app.event(kind)(directory.notice_change)
    app.event("app_home_opened")(home.opened)
    app.event(re.compile(""))(ignore)
    app.command(COMMAND)(interactions.command)
    app.shortcut(SHORTCUT)(interactions.shortcut)
    app.view(DIALOG)(interactions.submission)
    app.action(re.compile(f"^{blocks.CHOICE_ACTION}:"))(interactions.button)
    return app


@asynccontextmanager
async def open_slack(bot: Bot) -> AsyncIterator[Adapter]:
    settings = bot.settings
    limits = bot.limits if settings.platform_rate_limits else None
    async with open_client(settings, limits) as client:
        for setting in [
            "SLACK_BOT_TOKEN",
            *(["SLACK_APP_TOKEN"] if settings.slack_app_token else []),
        ]:
            try:
                await check_token(client, settings, setting)
            except SlackRefusedError as error:
                raise UserError(f"Slack refused {setting} ({error}). {REMEDIES[setting]}") from None
            except SlackError as error:
                log.warning("Slack cannot be reached yet", cause=error.code)
                break
        async with aclosing(Afterwards()) as afterwards:
            yield SlackAdapter(bot, client, afterwards)
