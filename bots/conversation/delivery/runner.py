"""Carrying a stored turn through to its delivered reply.

Each step is recorded once it is done, so a retry on any replica goes on from the one that failed.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import structlog

from bots.conversation.delivery.pictures import Pictures
from bots.conversation.delivery.progress import Progress
from bots.conversation.delivery.splitting import split_markdown
from bots.conversation.delivery.uploads import Uploads
from bots.conversation.platform import Platform, Responder, UndeliverableError
from bots.conversation.router import Router
from core.access.audiences import Audiences, Route
from core.records.messages import Attachment, Reply
from core.records.turns import SupersededError, Turn, Turns
from core.text.escaping import literal
from core.text.wording import Phrases
from infra.database.outages import PostgresDownError
from infra.database.stored_files import ResultFiles
from infra.metrics import Metrics

log = structlog.get_logger()

HISTORY_TURNS = 50
# A fault of ours is tried this often. Runs that were killed or lost Postgres get more, as the
# turn is seldom the cause.
TRIES_AFTER_ERRORS = 3
TRIES_IN_ALL = 8
GIVE_UP_DELIVERY_AFTER = timedelta(hours=6)
# For a message that has just come, the platform's word on its readers may be this old.
READERS_SECONDS = 10


class TurnRunner:
    def __init__(
        self,
        platforms: Mapping[str, Platform],
        turns: Turns,
        router: Router,
        pictures: Pictures,
        uploads: Uploads,
        metrics: Metrics,
        files: ResultFiles,
        audiences: Audiences,
    ) -> None:
        self._files = files
        self._audiences = audiences
        self._platforms = platforms
        self._turns = turns
        self._router = router
        self._pictures = pictures
        self._uploads = uploads
        self._metrics = metrics

    async def run(self, turn_id: int) -> None:
        """Raises if the turn should be tried again."""
        await self._turns.let_arrivals_pass()
        turn = await self._turns.begin(turn_id)
        if turn is None:
            return
        with (
            structlog.contextvars.bound_contextvars(turn=turn_id),
            self._metrics.seconds.labels("turn").time(),
            suppress(SupersededError),
        ):
            try:
                await self._advance(turn)
            except (SupersededError, PostgresDownError):
                raise
            except Exception as error:
                is_old = datetime.now(UTC) - turn.received_at > GIVE_UP_DELIVERY_AFTER
                if not (
                    isinstance(error, UndeliverableError) or (is_old and turn.run > TRIES_IN_ALL)
                ):
                    raise
                cause = (
                    str(error) if isinstance(error, UndeliverableError) else type(error).__name__
                )
                log.error("The reply cannot be delivered", cause=cause)
                await self._close(turn, "undeliverable")

    async def run_here(self, turn_id: int) -> Reply:
        """Answer at once, in this process, a turn that has no job."""
        for _ in range(TRIES_AFTER_ERRORS - 1):
            with suppress(Exception):  # logged already, and the last try is not forgiven
                await self.run(turn_id)
        await self.run(turn_id)
        turn = await self._turns.get(turn_id)
        assert turn and turn.reply
        return turn.reply

    async def _advance(self, turn: Turn) -> None:
        origin, is_unasked = turn.message.origin, turn.message.is_unasked
        platform = self._platforms[origin.platform]
        responder = platform.responder(origin, turn.id)
        max_age = 0 if is_unasked or turn.run > 1 else READERS_SECONDS
        route = await self._audiences.route(origin, max_age)
        # A watch is the channel's own, so it has no asker to turn to.
        if is_unasked and route.to != origin and not (route.to and turn.message.notice):
            await self._close(turn, "withheld")
            return
        if turn.reply is None:
            turn = await self._completed(turn, platform, route.readers.public)
        history = await self._turns.in_thread(origin.thread, HISTORY_TURNS, before=turn.id)
        say = self._router.phrases(turn, history)
        placeholder = turn.placeholder
        if placeholder is None and not (is_unasked and route.to != origin):
            posted = await responder.open(say("working"))
            placeholder = await self._turns.keep_placeholder(turn, posted)

        if turn.reply is None:
            turn = await self._turns.update(turn, message=turn.message, tries=turn.tries + 1)
            # Where another organisation reads, a message is refused before anything is done.
            if route.to and (is_unasked or route.obstacle != "outsiders"):
                may_show = partial(self._may_show_steps, turn)
                progress = Progress(
                    responder, placeholder or "", platform.progress_seconds, may_show
                )
                async with progress.showing():
                    reply = await self._work_out(turn, history, platform, progress)
                route = await self._audiences.route(origin, READERS_SECONDS)
            else:
                reply, route = Reply(say(route.obstacle)), replace(route, to=None)
            reply = reply or Reply(say("failed", turn=turn.id), "error", language=say.language)
            turn = await self._turns.update(turn, reply=reply)
        await self._deliver(turn, route, responder, placeholder, history, say)

    async def _completed(self, turn: Turn, platform: Platform, is_public: bool) -> Turn:
        message = await platform.completed(turn.message)
        origin = await self._audiences.identified(message.origin)
        return replace(turn, message=replace(message, origin=replace(origin, public=is_public)))

    async def _may_show_steps(self, turn: Turn) -> bool:
        """Steps name documents and searches."""
        origin = turn.message.origin
        return (await self._audiences.route(origin, READERS_SECONDS)).to == origin

    async def _deliver(
        self,
        turn: Turn,
        route: Route,
        responder: Responder,
        placeholder: str | None,
        history: list[Turn],
        say: Phrases,
    ) -> None:
        reply, origin = turn.reply, turn.message.origin
        assert reply
        platform = self._platforms[origin.platform]
        to = route.to
        if reply.collections and not (await self._audiences.of(turn.message)).may_see(
            reply.collections
        ):
            to = None
        if to is None or route.obstacle:
            phrase = "sent_privately" if to else route.obstacle or "no_longer_visible"
            note = Reply(say(phrase), language=say.language)
            if not turn.parts_sent:
                if to is None:  # the record is of what was sent
                    turn = await self._turns.update(turn, reply=note)
                if placeholder:
                    await responder.finish(placeholder, note)
            if to is None:
                await self._close(turn, "withheld")
                return
            responder, placeholder, history = platform.responder(to, turn.id), None, []
        await self._send_parts(turn, reply, placeholder, platform, responder, say)
        if reply.pictures and platform.image_limits and not turn.pictures_sent:
            sent = await self._pictures.send(reply, history, responder, platform.image_limits)
            turn = replace(turn, pictures_sent=sent and not route.obstacle)
        await self._close(turn, reply.outcome)

    async def _work_out(
        self, turn: Turn, history: list[Turn], platform: Platform, progress: Progress
    ) -> Reply | None:
        """None once the turn has failed too often."""
        if turn.tries > TRIES_IN_ALL:
            log.error("The turn was interrupted too often")
            return None
        try:
            return await self._router.handle(turn, history, platform, progress)
        except PostgresDownError:
            raise
        except Exception:
            log.exception("The turn failed")
            if turn.tries < TRIES_AFTER_ERRORS:
                raise
            return None

    async def _send_parts(
        self,
        turn: Turn,
        reply: Reply,
        placeholder: str | None,
        platform: Platform,
        responder: Responder,
        say: Phrases,
    ) -> None:
        """The text, in as many messages as it needs, and then any files."""
        texts = split_markdown(reply.text, platform.fits)
        for number, text in list(enumerate(texts, 1))[turn.parts_sent :]:
            part = replace(reply, text=text)
            if number < len(texts):
                part = replace(part, choices=(), mentions=())
            await responder.finish(placeholder if number == 1 else None, part)
            await self._turns.update(turn, parts_sent=number)
        for number, reference in enumerate(reply.files, len(texts) + 1):
            if number > turn.parts_sent:
                file = await self._files.open(reference.token)
                if file is None or not await responder.send_file(file):
                    text = say("file_not_sent", name=literal(reference.name))
                    await responder.finish(None, Reply(text, language=reply.language))
                await self._turns.update(turn, parts_sent=number)

    async def _close(self, turn: Turn, outcome: str) -> None:
        message = turn.message
        await self._uploads.discard(message)
        names = tuple(Attachment(attachment.name) for attachment in message.attachments)
        await self._turns.update(
            turn,
            stage="done",
            pictures_sent=turn.pictures_sent,
            message=replace(message, attachments=names),
        )
        self._metrics.turns.labels(message.origin.platform, outcome).inc()
        log.info("Turn finished", platform=message.origin.platform, outcome=outcome)
