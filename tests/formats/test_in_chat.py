import io
import re

import pytest
from PIL import Image

from tests.conversation.conftest import Office
from tests.formats.samples import deck, saved, word, workbook
from tests.running import running_bot
from tests.standins.slack import slack_chat
from tests.standins.teams import teams_chat


def is_highlighted(png):
    colours = Image.open(io.BytesIO(png)).convert("RGB").getcolors(2**24)
    return sum(count for count, (red, _, blue) in colours if red - blue > 50) > 500


CODES = [("Code", "Meaning"), ("40101", "The token has expired"), ("50001", "Server fault")]
IN_SLACK = {
    "동의서는 철회한 날부터 얼마나 보관하나요?": "notice.hwp, 1쪽 (쪽 나눔은 원본과",
    "When does the discount for students end?": "plans.pptx, slide 3 · speaker notes",
}
IN_TEAMS = {
    "How often are laptops replaced?": "rules.docx, p. 1 (page breaks may differ",
    "What does code 40101 mean?": "codes.xlsx, sheet “Errors”, row",
}


@pytest.mark.parametrize(
    ("platform", "expected"),
    [(slack_chat, IN_SLACK), (teams_chat, IN_TEAMS)],
    ids=["slack", "teams"],
)
async def test_added_files_are_cited_as_their_users_would(settings, hwp, platform, expected):
    files = {
        "notice.hwp": hwp["hwp"],
        "rules.docx": saved(word("Laptops are replaced every four years.")),
        "plans.pptx": saved(deck()),
        "codes.xlsx": saved(workbook(CODES, "Errors")),
    }
    files = {name: files[name] for name in (place.split(",")[0] for place in expected.values())}
    async with platform() as chat:
        chat.enforce_rates = False
        async with running_bot(settings, **chat.settings, platform_rate_limits=False) as running:
            chat.bot_url = running.url
            office = Office(chat, running)
            await office.ask("ingest", user="admin", files=files)
            for question, place in expected.items():
                thread = await office.ask(question)
                assert place in re.sub(r"[\\`]", "", thread.messages[-1].text)
                assert is_highlighted(thread.images[0])
