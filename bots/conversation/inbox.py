"""Where adapters hand in messages and button presses, before they acknowledge them."""

import asyncio
import unicodedata
from dataclasses import replace
from uuid import UUID

from bots.conversation.commands.grammar import EXPERTS, Grammar
from bots.conversation.delivery.uploads import Uploads
from bots.conversation.platform import Platform
from core.access.audiences import Audiences
from core.access.people import Origin
from core.records.messages import Action, Choice, Message
from core.records.turns import Turn, Turns
from core.records.votes import Feedback
from core.text.masking import Masker
from core.text.wording import Wording

_VOTES = ("helpful", "unhelpful")
_FOR_ADMINS = ("replace", "keep_both")


class Inbox:
    def __init__(
        self,
        turns: Turns,
        uploads: Uploads,
        feedback: Feedback,
        wording: Wording,
        audiences: Audiences,
        grammar: Grammar,
        mask: Masker,
    ) -> None:
        self._turns = turns
        self._uploads = uploads
        self._feedback = feedback
        self._wording = wording
        self._audiences = audiences
        self._grammar = grammar
        self._mask = mask
        self._arriving: dict[tuple[str, str, int], asyncio.Task[int | None]] = {}

    async def accept(self, message: Message) -> int | None:
        """Store the message with its job. Returns the turn's id, or None for a duplicate."""
        key = (message.origin.platform, message.key, len(message.attachments))
        # Slack sends a mention twice at once, and the twin need only wait to see it stored.
        if twin := self._arriving.get(key):
            await asyncio.shield(twin)
            return None
        arrival = self._arriving[key] = asyncio.create_task(self._turns.add(self._read(message)))
        arrival.add_done_callback(lambda _: self._arriving.pop(key))
        return await asyncio.shield(arrival)

    async def accept_without_job(self, message: Message) -> int | None:
        """For a caller that runs the turn itself."""
        return await self._turns.add_without_job(self._read(message))

    def _read(self, message: Message) -> Message:
        """The message as it may be stored: masked, and with its lane."""
        # macOS can send Hangul as separate letters, which look the same and match nothing.
        typed = replace(message, text=unicodedata.normalize("NFC", message.text))
        masked = self._mask(typed.text)
        read = self._grammar.sort(replace(typed, text=masked.text, masked=masked.kinds))
        # An admin may name an expert by e-mail address.
        names_experts = (
            message.origin.admin and read.intents and read.intents[0].name == EXPERTS.name
        )
        return self._grammar.read(typed) if names_experts and masked.kinds else read

    async def accept_locked(self, platform: Platform, message: Message, password: str) -> None:
        """Accept an admin's attachments that need a password, which must never be stored.

        They are fetched and decrypted first, so call this after the acknowledgement.
        """
        say = self._wording.of(message.locale or "en")
        await self.accept(await self._uploads.fetch(platform, message, say, password))

    async def sender_of(self, platform: str, key: str) -> str | None:
        """Who sent the message with this key, if it was accepted."""
        turn = await self._turns.by_key(platform, key)
        return turn.message.origin.sender if turn else None

    async def press(self, action: Action) -> str | int:
        """Returns a plain notice for the presser alone, or the id of the turn that will reply."""
        offer = await self._offer(action)
        if offer is None:
            return self._wording.of("en")("button_expired")
        turn, choice = offer
        say = self._wording.of(turn.reply.language if turn.reply else "en")
        origin = replace(
            turn.message.origin,
            sender=action.sender,
            admin=action.admin,
            name=action.name,
            signed_in_as=action.signed_in_as,
            person=action.person,
        )
        presser = replace(origin, outsiders=action.outsiders)
        if obstacle := await self._audiences.obstacle_to(presser):
            return say(obstacle)
        if choice.kind in _VOTES:
            await self._feedback.vote(turn.id, action.sender, helpful=choice.kind == "helpful")
            return say("thanks_for_vote")
        if not await self._may_choose(origin, turn, choice):
            return say("not_your_button")
        message = replace(
            turn.message,
            origin=origin,
            # Buttons about one thing share a key: the first press decides, and decides once.
            key=f"choice:{turn.token}:{choice.data.get('about', '')}",
            text=choice.data.get("text", ""),
            document=choice.data.get("document"),
            attachments=(),
            locale=say.language,
            choice=choice,
            notice=None,
            masked=(),
            intents=choice.intents if choice.kind == "resend" else (),
        )
        return await self.accept(message) or say("already_chosen")

    async def _offer(self, action: Action) -> tuple[Turn, Choice] | None:
        try:
            turn = await self._turns.by_token(UUID(action.value.partition(":")[0]))
        except ValueError:
            return None
        if turn is None or turn.reply is None or turn.message.origin.platform != action.platform:
            return None
        return next(((turn, c) for c in turn.reply.choices if c.value == action.value), None)

    async def _may_choose(self, presser: Origin, turn: Turn, choice: Choice) -> bool:
        if choice.open_to == "anyone" or choice.kind == "ask_person":
            return True
        asker = turn.message.origin
        is_for_admins = choice.open_to == "admins" or choice.kind in _FOR_ADMINS
        if not is_for_admins and presser.sender != asker.sender:
            return False
        # What was offered to an admin, such as erasing someone, lapses with the role.
        if is_for_admins or asker.admin:
            return presser.admin or (await self._audiences.identified(presser)).admin
        return True
