"""Adding files as the first release did it, with no long job."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bots.cli.ingesting import files_in
from bots.conversation.channels import actor_of
from bots.conversation.commands.adding import AddingCommands
from bots.conversation.context import TurnContext
from bots.conversation.delivery.turns import Turn, Turns, _update
from bots.conversation.messages import Choice, Message, Reply
from bots.conversation.replies.presenting import paragraphs
from bots.conversation.replies.reports import describe_outcome


async def hand_to_ingestion(self: Turns, turn: Turn, message: Message) -> None:
    async with self._database.transaction() as connection:
        await _update(connection, turn, {"message": message, "stage": "turn", "tries": 0})
        await self._jobs.defer(connection, self._job(message, turn.id))


async def ingest(
    self: Any, exchange: TurnContext, collection: str = "", document: str = ""
) -> Reply:
    say, origin = exchange.say, exchange.message.origin
    collection = collection or exchange.channel.collections[0]
    replaces = await AddingCommands._to_replace(self, collection, document) if document else None
    lines = []
    for file in (await self._uploads.fetch(exchange.platform, exchange.message, say)).attachments:
        if file.upload is None:
            lines.append(exchange.reply("refused", document=file.name, reason=file.problem).text)
            continue
        content = await self._uploads.content(file.upload)
        result = await self._ingestor.add(
            file.name, content, actor=actor_of(origin), collection=collection, replaces=replaces
        )
        lines.append(describe_outcome(say, result))
    return Reply(paragraphs(*lines) or exchange.platform.ingest_hint(origin, say.language))


async def replace(self: Any, exchange: TurnContext, choice: Choice) -> Reply:
    return await AddingCommands.replace(self, exchange, choice)


def pdfs_in(paths: Sequence[Path]) -> list[Path]:
    return [file for file in files_in(paths) if file in paths or file.suffix.lower() == ".pdf"]
