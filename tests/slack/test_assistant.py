"""What Slack gives AI apps: suggested prompts, the status line and its own feedback buttons."""

import pytest

from bots.slack.manifest import slack_manifest
from tests.standins.slack_rules import buttons, pinged

QUESTION = "Where may visitors park?"


@pytest.fixture(scope="module")
def manifest():
    return slack_manifest(pane=True)


@pytest.fixture(scope="module", autouse=True)
async def library(workspace):
    await workspace[1].add("handbook.pdf", ["Visitors may park in the north lot."])
    await workspace[1].add("salaries.pdf", ["Pay is secret."], collection="hr")


async def asked(slack, running, text=QUESTION, **options):
    await slack.send(thread := slack.thread(direct=True), text, **options)
    await running.settled()
    return thread


@pytest.mark.parametrize(("locale", "helped"), [("en-US", "Ask me about"), ("ko-KR", "문서")])
async def test_the_suggested_prompts_work_when_sent(slack, running, locale, helped):
    slack.profiles[user := slack.new_id("U")] = {"locale": locale}
    question, page, help_ = await slack.open_pane(user)
    assert "handbook.pdf" in question and ("목적" in question) == (locale == "ko-KR")
    assert (await asked(slack, running, page, user=user)).images
    assert helped in (await asked(slack, running, help_, user=user)).messages[0].text


async def test_prompts_name_no_document_to_a_guest_and_mention_nobody(slack, running):
    await running.add("<!channel> news.pdf", ["The canteen has moved."])
    prompts = " ".join(await slack.open_pane("U0LEAVING"))
    assert "news.pdf" in prompts and "salaries" not in prompts and not pinged(prompts)
    await slack.make_guest("U0LEAVING")
    assert await slack.open_pane("U0LEAVING") == ["help"]


async def test_the_status_line_lasts_until_the_one_message_is_the_answer(slack, running):
    thread = await asked(slack, running)
    assert thread.statuses == ["processing", "active"]
    assert ["north lot" in message.text for message in thread.messages] == [True]


@pytest.mark.parametrize(
    ("unknown", "kind"), [(set(), "feedback_buttons"), ({"context_actions"}, "button")]
)
async def test_a_vote_counts_with_or_without_slacks_own_features(
    slack, running, monkeypatch, unknown, kind
):
    monkeypatch.setattr(slack, "unknown_blocks", unknown)
    if unknown:
        slack.errors["agents.sessions.setStatus"] = "feature_disabled"
    thread = await asked(slack, running)
    blocks = thread.history[-1]["blocks"]
    assert blocks[0]["type"] == "markdown" and len(thread.messages) == 1
    assert [button["type"] for button in buttons(blocks)[:2]] == [kind, kind]
    await slack.press(thread, "Not helpful")
    assert thread.notices == ["Thank you, noted."]
