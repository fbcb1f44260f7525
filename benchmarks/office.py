"""What the fault and load trials share: a database, stand-ins, and questions with known answers."""

import asyncio
import logging
import re
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from infra.database.postgres import Database, open_database
from infra.settings import Settings
from tests.pdfs import make_pdf
from tests.running import Replica
from tests.standins.chat_model import ChatModel, chat_model
from tests.standins.slack import slack_chat
from tests.standins.teams import teams_chat

# A topic a page, so that the page cited tells which question an answer is for.
TOPICS = [
    *("parking", "laptops", "visitors", "training", "holidays"),
    *("meals", "badges", "travel", "printers", "keys"),
]
REDELIVERIES = 300
PREVIEW = "not yet an answer"


def question(page):
    return f"Who looks after {TOPICS[page - 1]}?"


def page_cited(text):
    found = re.search(r"rules\.pdf, p\. (\d+)", text)
    return found and int(found[1])


@dataclass
class Office:
    folder: Path
    database: Database
    model: ChatModel
    chats: list

    def replica(self, name, **settings):
        shared = {"database_url": self.database.dsn, "user_questions_per_minute": 10**6}
        for standin in (self.model, *self.chats):
            shared |= standin.settings
        return Replica(self.folder / name, self.folder / "rules.pdf", **shared | settings)

    def enforce_rates(self, on):
        for chat in self.chats:
            chat.enforce_rates = on


@asynccontextmanager
async def open_office():
    logging.getLogger("aiohttp.server").setLevel(logging.CRITICAL)  # killed clients hang up
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        database = await stack.enter_async_context(open_database(Settings(data_dir=folder)))
        pages = [f"The {topic} desk looks after {topic}." for topic in TOPICS]
        (folder / "rules.pdf").write_bytes(make_pdf(pages))
        model, *chats = [
            await stack.enter_async_context(standin())
            for standin in (chat_model, slack_chat, teams_chat)
        ]
        yield Office(folder, database, model, chats)


async def deliver(chat, message, choose_url):
    """Again and again until it is acknowledged, as a platform would."""
    for _ in range(REDELIVERIES):
        with suppress(aiohttp.ClientError, TimeoutError):
            if await chat.deliver(message, choose_url()) < 300:
                return
        await asyncio.sleep(0.3)
    raise TimeoutError("a message was never acknowledged")
