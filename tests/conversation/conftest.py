"""Each test here runs once against Slack and once against Teams."""

from contextlib import AsyncExitStack

import pytest

from tests.running import running_bot
from tests.standins.slack import slack_chat
from tests.standins.teams import teams_chat

HANDBOOK = [
    "Security handbook\nThis handbook is for every engineer.",
    "Passwords\nPasswords must be changed every 90 days.\nA password is never sent by mail.",
    "백업 정책\n백업 파일은 3년 동안 보관한다.\n복구 훈련은 분기마다 실시한다.",
]
PRICES = ["Price list\nPlan | Monthly fee\nStarter | 10 euros\nBusiness | 45 euros"]


class Office:
    """A bot with two documents, and a chat platform to talk to it through."""

    def __init__(self, chat, running):
        self.chat = chat
        self.running = running
        self.bot = running.bot

    async def ask(self, text, thread=None, **options):
        """Returns the thread, once the bot has finished."""
        thread = thread or self.chat.thread(direct="files" in options)
        await self.chat.send(thread, text, **options)
        await self.running.settled()
        return thread

    async def reply(self, text, thread=None, **options):
        return plain((await self.ask(text, thread, **options)).messages[-1].text)

    async def press(self, thread, label, **options):
        await self.chat.press(thread, label, **options)
        await self.running.settled()
        return plain(thread.messages[-1].text)


def plain(markdown):
    return markdown.replace("\\", "")


@pytest.fixture(params=[slack_chat, teams_chat], ids=["slack", "teams"])
async def chat(request):
    async with request.param() as standin:
        standin.enforce_rates = False  # each adapter's own tests cover the pacing
        yield standin


@pytest.fixture
async def open_office(settings, chat):
    async with AsyncExitStack() as stack:

        async def start(**overrides):
            options = chat.settings | {"platform_rate_limits": False} | overrides
            running = await stack.enter_async_context(running_bot(settings, **options))
            chat.bot_url = running.url
            await running.add("handbook.pdf", HANDBOOK)
            await running.add("price list.pdf", PRICES)
            return Office(chat, running)

        yield start


@pytest.fixture
async def office(open_office):
    return await open_office()


@pytest.fixture
async def office_with_model(open_office, model):
    return await open_office(**model.settings)
