import pytest

from tests.running import running_bot
from tests.standins.slack import slack_chat

HANDBOOK = ["Parking permits are renewed every March.", "Visitors sign in at the front desk."]


@pytest.fixture
async def slack():
    async with slack_chat() as chat:
        chat.enforce_rates = False
        yield chat


@pytest.fixture
async def running(settings, slack):
    unlimited = {"platform_rate_limits": False, "user_questions_per_minute": 1000}
    async with running_bot(settings, **slack.settings, **unlimited, max_pdf_mb=1) as bot:
        slack.bot_url = bot.url
        yield bot
