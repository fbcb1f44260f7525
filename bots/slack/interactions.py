"""The slash command, the message shortcut, the dialog's submission and buttons.

Slack waits three seconds for each acknowledgement, so whatever need not be stored first is done
after it.
"""

import asyncio
from contextlib import suppress
from typing import Any

import structlog
from slack_bolt.async_app import AsyncAck

from bots.conversation.inbox import Inbox
from bots.conversation.platform import Platform
from bots.slack import blocks, dialog
from bots.slack.afterwards import Afterwards
from bots.slack.client import SlackClient, SlackError, SlackRefusedError
from bots.slack.events import is_foreign
from bots.slack.files import attachments_of
from bots.slack.markup import as_typed
from bots.slack.origins import PLATFORM, is_direct, thread_key
from bots.slack.people import ADMIN_SETTING, EXTRAS_SECONDS, People
from core.access.people import Origin
from core.records.messages import Action, Message
from core.text.wording import Phrases, Wording, language_of

log = structlog.get_logger()


class Interactions:
    def __init__(
        self,
        client: SlackClient,
        people: People,
        inbox: Inbox,
        platform: Platform,
        wording: Wording,
        afterwards: Afterwards,
    ) -> None:
        self._client = client
        self._people = people
        self._inbox = inbox
        self._platform = platform
        self._wording = wording
        self._shared_wording = Wording()
        self._later = afterwards.do

    async def command(self, ack: AsyncAck, body: dict[str, Any]) -> None:
        await ack()
        self._later(self._answer_command(body))

    async def shortcut(self, ack: AsyncAck, body: dict[str, Any]) -> None:
        user, channel = body["user"]["id"], body["channel"]["id"]
        say = self._wording.of(await self._people.language(user))
        thread = body["message"].get("thread_ts")
        form = dialog.Form(body["message"].get("files") or [])
        if refusal := await self._refusal(user, say):
            self._later(self._tell(channel, thread, user, refusal))
        elif form.files:
            message = await self._message(body["trigger_id"], channel, user, say, form)
            if await self._inbox.accept(message):
                self._later(self._tell(channel, thread, user, say("reported_directly")))
        else:
            self._later(self._open_dialog(body["trigger_id"], channel, user, say, form))
        await ack()

    async def submission(self, ack: AsyncAck, body: dict[str, Any]) -> None:
        user, view = body["user"]["id"], body["view"]
        channel, language = view["private_metadata"].split(":")
        say = self._wording.of(language)
        form = dialog.submitted(view)
        refusal = await self._refusal(user, say)
        if mistakes := {"pdf": refusal} if refusal else form.mistakes(say):
            await ack(response_action="errors", errors=mistakes)
            return
        message = await self._message(view["id"], channel, user, say, form)
        if form.password:
            self._later(self._accept_locked(message, form.password, say))
        else:
            await self._inbox.accept(message)
        await ack()

    async def button(self, ack: AsyncAck, body: dict[str, Any]) -> None:
        user = body["user"]["id"]
        outsider = is_foreign(body["user"].get("team_id"), await self._client.identify())
        value = body["actions"][0].get("value", "")
        action = Action(PLATFORM, user, value, self._people.is_admin(user), outsider)
        result = await self._inbox.press(action)
        if isinstance(result, str):
            thread = body.get("message", {}).get("thread_ts")
            self._later(self._tell(body["channel"]["id"], thread, user, result))
        await ack()

    async def _answer_command(self, body: dict[str, Any]) -> None:
        user, channel = body["user_id"], body["channel_id"]
        options = as_typed(body.get("text", ""), (await self._client.identify()).user)
        # "into" and "replaces" are English in either language.
        is_korean = language_of(options) == "ko"
        say = self._wording.of("ko" if is_korean else await self._people.language(user))
        if refusal := await self._refusal(user, say):
            await self._tell(channel, None, user, refusal)
        elif (form := dialog.prefilled(options)) is None:
            await self._tell(channel, None, user, say("usage"))
        else:
            await self._open_dialog(body["trigger_id"], channel, user, say, form)

    async def _refusal(self, user: str, say: Phrases) -> str | None:
        # If Slack is slow, go on: a dialog shows no document, and its turn is checked again.
        with suppress(SlackError, TimeoutError):
            async with asyncio.timeout(EXTRAS_SECONDS):
                if not await self._people.is_welcome(user):
                    return say("members_only")
        if self._people.is_admin(user):
            return None
        shared = self._shared_wording.of(say.language)
        return shared("admins_only", user=user, setting=ADMIN_SETTING)

    async def _message(
        self, request: str, channel: str, user: str, say: Phrases, form: dialog.Form
    ) -> Message:
        # The report goes to the admin alone, because a command or a shortcut also runs where the
        # bot cannot post, and does not tell whether outsiders read the channel.
        origin = Origin(
            PLATFORM,
            await thread_key(self._client, channel, request),
            channel,
            user,
            admin=True,
            direct=is_direct(channel),
            address={"user": user},
        )
        attachments = attachments_of(form.files, say.language)
        key = f"{channel}:{request}"
        return Message(origin, key, form.command(say), attachments, locale=say.language)

    async def _open_dialog(
        self, trigger: str, channel: str, user: str, say: Phrases, form: dialog.Form
    ) -> None:
        try:
            await self._client.views_open(trigger_id=trigger, view=dialog.view(say, channel, form))
        except SlackError as error:
            await self._tell(channel, None, user, say("no_dialog", cause=error.code))

    async def _accept_locked(self, message: Message, password: str, say: Phrases) -> None:
        try:
            await self._inbox.accept_locked(self._platform, message, password)
        except Exception as error:  # without the password nothing can try again
            log.warning("A locked file was not taken", cause=type(error).__name__)
            origin = message.origin
            await self._tell(origin.channel, None, origin.sender, say("locked_file_lost"))

    async def _tell(self, channel: str, thread: str | None, user: str, text: str) -> None:
        """Show a notice to one person: on the spot, or directly where the bot is no member."""
        notice = blocks.message(text, [blocks.note(text)])
        try:
            await self._client.chat_postEphemeral(
                channel=channel, thread_ts=thread, user=user, **notice
            )
        except SlackRefusedError:
            await self._client.chat_postMessage(channel=user, **notice)
