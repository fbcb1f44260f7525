"""Asking, reading a session back, and pressing buttons."""

from uuid import uuid4

from aiohttp import web
from pydantic import BaseModel

from bots.conversation.delivery.turns import Turn
from bots.conversation.messages import Action, Language, Message, Origin
from bots.services import Bot
from bots.shapes import WEB, Json, answer_json, session_origin
from bots.web.calls import Call, Question, Scope, editions_in
from bots.web.relay import Relay
from bots.web.responses import download_response, event_stream, json_response
from core.library.shelf import DEFAULT_COLLECTION
from infra.errors import NotFoundError

HISTORY_TURNS = 200


class Ask(Scope):
    query: Question
    session_id: str | None = None
    locale: Language | None = None


class Session(BaseModel):
    session_id: str


class Follow(Session):
    turn: int


class ResultFile(Session):
    token: str


class Press(Session):
    value: str


class ChatRoutes:
    def __init__(self, bot: Bot, relay: Relay) -> None:
        self._bot = bot
        self._relay = relay

    async def ask(self, call: Call) -> web.StreamResponse:
        ask = await call.body(Ask)
        origin = session_origin(ask.session_id or None, admin=call.admin)
        shelf = await call.shelf(ask)
        editions_in(shelf, ask)  # a wrong name is refused before the stream starts
        message = Message(
            origin,
            uuid4().hex,
            ask.query,
            locale=ask.locale,
            collection=shelf.collections[0],
            document=ask.document,
            edition=ask.edition,
        )
        turn_id = await self._bot.inbox.accept(message)
        assert turn_id is not None  # the key is new
        return await self._stream(call, turn_id, origin.sender)

    async def history(self, call: Call) -> web.Response:
        session_id = call.parameters(Session).session_id
        turns = await self._turns(session_origin(session_id, admin=call.admin))
        return json_response({"session_id": session_id, "turns": [_turn_json(t) for t in turns]})

    async def follow(self, call: Call) -> web.StreamResponse:
        follow = call.parameters(Follow)
        turns = await self._turns(session_origin(follow.session_id, admin=call.admin))
        if not any(turn.id == follow.turn for turn in turns):
            raise NotFoundError("This session has no such turn")
        return await self._stream(call, follow.turn, follow.session_id)

    async def press(self, call: Call) -> web.Response:
        press = await call.body(Press)
        turns = await self._turns(session_origin(press.session_id, admin=call.admin))
        if not any(c.value == press.value for t in turns if t.reply for c in t.reply.choices):
            raise NotFoundError("This session was offered no such choice")
        result = await self._bot.inbox.press(Action(WEB, press.session_id, press.value, call.admin))
        if isinstance(result, str):
            return json_response({"notice": result, "turn": None})
        return json_response({"notice": None, "turn": result})

    async def result_file(self, call: Call) -> web.Response:
        wanted = call.parameters(ResultFile)
        turns = await self._turns(session_origin(wanted.session_id, admin=call.admin))
        is_ours = any(f.token == wanted.token for t in turns if t.reply for f in t.reply.files)
        if not is_ours or (file := await self._bot.files.open(wanted.token)) is None:
            raise NotFoundError("This session has no such file")
        return download_response(file.name, file.content, file.media_type)

    async def _turns(self, origin: Origin) -> list[Turn]:
        """Every route reaches a stored turn through here."""
        turns = await self._bot.turns.in_thread(origin.thread, HISTORY_TURNS)
        return [turn for turn in turns if origin.admin or _needs_no_admin(turn)]

    async def _stream(self, call: Call, turn_id: int, session_id: str) -> web.StreamResponse:
        async with event_stream(call.request) as stream:
            await self._relay.follow(turn_id, session_id, stream)
        return stream.response


def _needs_no_admin(turn: Turn) -> bool:
    """Whether the API token could have had the same reply. An admin's commands never count."""
    if turn.message.collection not in (None, DEFAULT_COLLECTION):
        return False
    is_question = turn.reply and turn.reply.outcome in ("answered", "unanswered", "page")
    return bool(is_question) or not turn.message.origin.admin


def _turn_json(turn: Turn) -> Json:
    message = turn.message
    return {
        "turn": turn.id,
        "asked_at": turn.received_at.isoformat(timespec="seconds"),
        "query": message.choice.label if message.choice else message.text,
        "reply": turn.reply and answer_json(message.origin.sender, turn.reply),
    }
