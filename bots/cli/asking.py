"""`ask`: one turn, run in this process so that it needs no `serve` and takes no one's jobs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from uuid import uuid4

from bots.cli.terminal import Terminal
from bots.conversation.messages import (
    MAX_QUESTION_CHARACTERS,
    Attachment,
    Image,
    Language,
    Message,
    Origin,
    OutgoingFile,
    Reply,
)
from bots.conversation.platform import Responder
from bots.shapes import WEB, answer_json, session_origin
from bots.wiring import open_bot
from core.library.page_images import ImageLimits
from infra.errors import UserError
from infra.settings import Settings


@dataclass
class _Console:
    """The terminal as a platform. It shares the web's sessions, and reads replies from the turn."""

    terminal: Terminal
    name: str = WEB
    admin_setting: str = "no setting: use the `mydata-bot` command of the same name"
    progress_seconds: float = 0
    image_limits: ImageLimits | None = None

    def responder(self, origin: Origin, turn_id: int) -> Responder:
        return self

    def channel_origin(self, origin: Origin) -> Origin:
        return origin

    async def admin_origins(self) -> list[Origin]:
        return []

    def fits(self, markdown: str) -> bool:
        return True

    async def download(self, attachment: Attachment, max_bytes: int) -> bytes:
        raise UserError(self.ingest_hint())

    def ingest_hint(self, origin: Origin | None = None, language: Language = "en") -> str:
        return "Use `mydata-bot ingest`."

    async def open(self, text: str) -> str:
        return WEB

    async def progress(self, placeholder: str, steps: Sequence[str]) -> None:
        self.terminal.note(_plain(steps[-1]))

    async def finish(self, placeholder: str | None, part: Reply) -> None:
        pass

    async def attach(self, images: Sequence[Image]) -> None:
        pass

    async def send_file(self, file: OutgoingFile) -> bool:
        """Written to the working folder, under a name that no file there has."""
        name = Path(Path(file.name).name)
        names = (name.with_stem(f"{name.stem}-{n}") if n > 1 else name for n in count(1))
        path = next(path for path in names if not path.exists())
        path.write_bytes(file.content)
        self.terminal.note(f"Wrote {path}")
        return True

    async def earlier_messages(self) -> list[str]:
        return []


async def ask(
    settings: Settings,
    terminal: Terminal,
    question: str,
    session: str | None,
    collection: str,
    document: str | None,
    edition: int | None,
) -> None:
    if not 0 < len(question.strip()) <= MAX_QUESTION_CHARACTERS:
        raise UserError(f"A question must have 1 to {MAX_QUESTION_CHARACTERS} characters")
    origin = session_origin(session)
    message = Message(
        origin, uuid4().hex, question, collection=collection, document=document, edition=edition
    )
    async with open_bot(settings) as bot:
        (await bot.library.shelf([collection])).select(document, edition)  # names a wrong option
        await bot.search.load_models()
        bot.platforms[WEB] = _Console(terminal)
        reply = await bot.runner.run_here(bot.inbox.cleaned(message))
    if reply.outcome == "error":
        raise UserError(reply.text)
    terminal.show(answer_json(origin.sender, reply), _plain(reply.text))


def _plain(markdown: str) -> str:
    return re.sub(r"\\(.)|\*\*", r"\1", markdown)
