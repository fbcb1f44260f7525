"""Replying to one message in Teams."""

from collections.abc import Awaitable, Callable, Sequence

import structlog

from bots.conversation.messages import Image, Origin, Reply
from bots.conversation.replies.presenting import FEEDBACK
from bots.conversation.replies.wording import Wording
from bots.teams.connector import Connector, Payload, RejectedError, TransientError
from bots.teams.payloads import choices_message, image_message, reply_message, text_message

log = structlog.get_logger()

SHOWN_STEPS = 8


class TeamsResponder:
    """A placeholder is a message's id, after a line for each message that it has replaced."""

    def __init__(
        self,
        connector: Connector,
        wording: Wording,
        origin: Origin,
        record_placeholder: Callable[[str], Awaitable[None]],
    ) -> None:
        self._connector = connector
        self._wording = wording
        self._origin = origin
        self._record_placeholder = record_placeholder
        self._edit_in_doubt = False

    async def open(self, text: str) -> str:
        return await self._connector.post(self._origin, text_message(text))

    async def progress(self, placeholder: str, steps: Sequence[str]) -> None:
        if self._edit_in_doubt or not placeholder:
            return
        message = text_message("\n".join(steps[-SHOWN_STEPS:]))
        try:
            await self._connector.edit_if_free(self._origin, placeholder.split("\n")[-1], message)
        except TransientError as error:
            self._edit_in_doubt = error.in_doubt
            raise

    async def finish(self, placeholder: str | None, part: Reply) -> None:
        say = self._wording.of(part.language)
        if placeholder and self._edit_in_doubt:
            # A progress edit that timed out could still land on top of the answer. Posting the
            # answer instead would repeat it in a retry, which an edit never does.
            placeholder += "\n" + await self.open("…")
            await self._record_placeholder(placeholder)
        *spent, latest = (placeholder or "").split("\n")
        editable = None if part.mentions else latest  # a mention added by an edit may notify nobody
        try:
            edited = await self._write(editable, reply_message(part, say))
        except RejectedError as error:
            if error.status != 400:
                raise
            log.warning("The reply is sent without labels or mentions", cause=str(error))
            edited = await self._write(editable, text_message(part.text))
        for message_id in filter(None, spent if edited else [*spent, latest]):
            await self._remove(message_id)
        if part.choices:
            await self._offer(part)

    async def attach(self, images: Sequence[Image]) -> None:
        for image in images:
            await self._connector.post(self._origin, image_message(image))

    async def earlier_messages(self) -> list[str]:
        """Teams lets a bot read only the messages that are addressed to it."""
        return []

    async def _write(self, placeholder: str | None, message: Payload) -> bool:
        """Whether it went into the placeholder, which someone may have deleted."""
        if placeholder:
            try:
                await self._connector.edit(self._origin, placeholder, message)
                return True
            except RejectedError as error:
                if error.status != 404:
                    raise
        await self._connector.post(self._origin, message)
        return False

    async def _remove(self, placeholder: str) -> None:
        try:
            await self._connector.delete(self._origin, placeholder)
        except Exception as error:  # a retry of the turn would post the reply twice
            log.info("The placeholder was not removed", cause=type(error).__name__)

    async def _offer(self, part: Reply) -> None:
        card = choices_message(part.choices, self._wording.of(part.language))
        try:
            await self._connector.post(self._origin, card)
        except Exception as error:
            # An answer stands without its feedback buttons; a question to the asker does not.
            if any(choice.kind not in FEEDBACK for choice in part.choices):
                raise
            log.warning("The feedback buttons were not sent", cause=type(error).__name__)
