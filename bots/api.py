"""The Python API: the bot inside your own program. docs/api.md has an example."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from uuid import uuid4

from bots.app.searching import search_results
from bots.app.services import Bot
from bots.app.wiring import open_bot
from bots.conversation.platform import Responder
from bots.conversation.session_platform import SessionPlatform
from bots.shapes import AnswerJson, DatedEditionJson, Json, session_origin
from core.access.people import WEB, Origin
from core.library.page_images import ImageLimits
from core.library.shelf import DEFAULT_COLLECTION, collection_name
from core.records.messages import (
    MAX_QUESTION_CHARACTERS,
    Attachment,
    Image,
    Message,
    OutgoingFile,
    Reply,
)
from core.text.days import day_or_none, one_day
from core.text.wording import Language
from infra.errors import UserError
from infra.settings import Settings, load_settings

__all__ = ["MyDataBot", "Settings", "UserError", "open_mydata_bot"]


class MyDataBot:
    """Each method returns the JSON that the command of the same job prints."""

    def __init__(self, bot: Bot, caller: "Caller") -> None:
        self._bot = bot
        bot.platforms[WEB] = caller

    async def add(
        self,
        file: Path | str,
        *,
        collection: str = DEFAULT_COLLECTION,
        replaces: str | None = None,
        password: str | None = None,
        confirm: bool = False,
        in_force: date | str | None = None,
    ) -> Json:
        """Returns once the file is searchable. A refused file has the `status` "refused".

        Without `confirm`, so has one that looks like the more private document in `elsewhere`.
        """
        file = Path(file)
        result = await self._bot.ingestor.add(
            file.name,
            file.read_bytes(),
            actor="python",
            collection=collection,
            replaces=replaces,
            password=password,
            confirmed=confirm,
            in_force=None if in_force is None else str(in_force),
        )
        return result.to_json()

    async def set_in_force(
        self,
        document: str,
        day: date | str | None,
        *,
        collection: str = DEFAULT_COLLECTION,
        edition: int | None = None,
    ) -> Json:
        """Give an edition, by default the latest, its day of force. With None it has none."""
        shelf = (await self._bot.audiences.operator_shelf(collection)).on(None)
        found, day = shelf.find(document, edition), day_or_none(str(day))
        return DatedEditionJson.of(
            await self._bot.publisher.set_day(found, day, "python")
        ).to_json()

    async def search(
        self,
        query: str,
        *,
        collection: str = DEFAULT_COLLECTION,
        document: str | None = None,
        top: int | None = None,
    ) -> Json:
        shelf = await self._bot.audiences.operator_shelf(collection_name(collection))
        editions = shelf.select(document)
        await self._bot.search.load_models()
        return (await search_results(self._bot, query, shelf, editions, top)).to_json()

    async def ask(
        self,
        question: str,
        *,
        session: str | None = None,
        collection: str = DEFAULT_COLLECTION,
        document: str | None = None,
        edition: int | None = None,
        as_of: date | str | None = None,
    ) -> Json:
        """Pass an answer's `session_id` as `session` to go on with its conversation."""
        if not 0 < len(question.strip()) <= MAX_QUESTION_CHARACTERS:
            raise UserError(f"A question must have 1 to {MAX_QUESTION_CHARACTERS} characters")
        bot, origin, collection = self._bot, session_origin(session), collection_name(collection)
        (await bot.audiences.operator_shelf(collection)).select(
            document, edition
        )  # names a wrong argument
        await bot.search.load_models()
        await bot.answerer.load_models()
        message = Message(
            origin,
            uuid4().hex,
            question,
            collection=collection,
            document=document,
            edition=edition,
            as_of=None if as_of is None else one_day(str(as_of)).isoformat(),
        )
        turn_id = await bot.inbox.accept_without_job(message)
        assert turn_id
        reply = await bot.runner.run_here(turn_id)
        if reply.outcome == "error":
            raise UserError(reply.text)
        return AnswerJson.of(origin.sender, reply).to_json()


@asynccontextmanager
async def open_mydata_bot(settings: Settings | None = None) -> AsyncIterator[MyDataBot]:
    """With the settings of the environment and `.env`, unless others are given."""
    async with open_bot(settings or load_settings()) as bot:
        yield MyDataBot(bot, Caller())


@dataclass
class Caller(SessionPlatform):
    """A caller in this process, as a platform. It shares the web's sessions.

    Nothing is posted anywhere: the reply is read from the turn when that is done.
    """

    show_step: Callable[[str], None] = lambda step: None
    take_file: Callable[[OutgoingFile], None] = lambda file: None
    name: str = WEB
    admin_setting: str = "no setting: use the `mydata-bot` command of the same name"
    progress_seconds: float = 0
    image_limits: ImageLimits | None = None

    def responder(self, origin: Origin, turn_id: int) -> Responder:
        return self

    async def download(self, attachment: Attachment, max_bytes: int) -> bytes:
        raise UserError(self.ingest_hint())

    def ingest_hint(self, origin: Origin | None = None, language: Language = "en") -> str:
        return "Use `mydata-bot ingest`."

    async def open(self, text: str) -> str:
        return WEB

    async def progress(self, placeholder: str, steps: Sequence[str]) -> None:
        self.show_step(steps[-1])

    async def finish(self, placeholder: str | None, part: Reply) -> None:
        pass

    async def attach(self, images: Sequence[Image]) -> None:
        pass

    async def send_file(self, file: OutgoingFile) -> bool:
        self.take_file(file)
        return True

    async def earlier_messages(self) -> list[str]:
        return []
