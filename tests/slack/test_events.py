"""Which of Slack's events start a turn, and what they become."""

import asyncio
import json

import aiohttp
import psycopg
import pytest

from tests.running import eventually
from tests.standins.slack import signed
from tests.standins.slack_api import BOT


async def stored(running, event):
    event = event["event"]
    turn = await running.bot.turns.by_key("slack", f"{event['channel']}:{event['ts']}")
    return turn and turn.message


async def started(slack, running, user="member"):
    thread = slack.thread()
    await slack.send(thread, "help", user=user)
    await running.settled()
    return thread


async def test_twins_retries_and_edits_get_one_answer(slack, running):
    thread = slack.thread()
    mention, message = slack.compose(thread, "help")
    assert await asyncio.gather(*(slack.deliver([mention, message]) for _ in range(3))) == [200] * 3
    await running.settled()
    edited = mention["event"] | {"text": f"<@{BOT}> docs", "edited": {"ts": slack.new_ts()}}
    changed = {"type": "message", "subtype": "message_changed", "message": edited}
    changed |= {"channel": thread.channel, "ts": slack.new_ts()}
    assert await slack.deliver([mention | {"event": edited}, message | {"event": changed}]) == 200
    await running.settled()
    [answer] = thread.messages
    assert "Ask me about" in answer.text


@pytest.mark.parametrize("twin", [0, 1])
async def test_either_twin_alone_is_heard(slack, running, twin):
    thread = slack.thread()
    await slack.deliver([slack.compose(thread, "help")[twin]])
    await running.settled()
    assert len(thread.messages) == 1


@pytest.mark.parametrize(
    "sign",
    [
        lambda body: signed(body, secret="another"),
        lambda body: signed(body, age=600),
        lambda body: signed(body + " "),
        lambda body: signed(body) | {"X-Slack-Request-Timestamp": "noon"},
        lambda body: signed(body) | {"X-Slack-Signature": "v0=é"},
        lambda body: {},
    ],
)
async def test_a_wrong_signature_gets_401(slack, running, sign):
    event = slack.compose(slack.thread(), "help")[0]
    for body in (json.dumps(event), "{not json"):
        url = f"{running.url}/slack/events"
        async with aiohttp.request("POST", url, data=body, headers=sign(body)) as response:
            assert response.status == 401
    assert await stored(running, event) is None


async def test_slack_can_verify_the_address(slack):
    challenge = {"type": "url_verification", "challenge": "abc"}
    assert await slack.request("events_api", challenge) == (200, {"challenge": "abc"})


async def test_a_message_that_was_not_stored_is_not_acknowledged(slack, running, monkeypatch):
    async def lost(message):
        raise psycopg.OperationalError

    thread = slack.thread()
    message = slack.compose(thread, "help")
    with monkeypatch.context() as patch:
        patch.setattr(running.bot.turns, "add", lost)
        assert await slack.deliver(message) == 500
    assert await slack.deliver(message) == 200
    await running.settled()
    assert len(thread.messages) == 1


async def test_a_message_is_left_for_slack_to_resend_until_the_bot_knows_itself(slack, running):
    running.bot.platforms["slack"]._client.identity = None
    message = slack.compose(thread := slack.thread(), "help")
    slack.errors["auth.test"] = "invalid_auth"
    assert await slack.deliver(message) == 500
    slack.errors.clear()
    assert await slack.deliver(message) == 200
    await running.settled()
    assert len(thread.messages) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "lunch, anyone?"},
        {"bot_id": "B0OTHER"},
        {"subtype": "bot_message"},
        {"subtype": "channel_topic"},
        {"user": BOT},
        {"type": "reaction_added"},
    ],
)
async def test_other_traffic_is_acknowledged_and_not_stored(slack, running, fields):
    event = slack.write(slack.thread(), f"<@{BOT}> help")
    event["event"] |= fields
    assert await slack.deliver([event]) == 200
    assert await stored(running, event) is None


@pytest.mark.parametrize(
    ("user", "text", "heard"),
    [
        ("member", "and on Sundays?", True),
        ("member", "experts <@U0OTHER>", True),
        ("member", "erase <@U0OTHER>", True),
        ("member", "<@U0OTHER> does that look right?", False),
        ("member", "does that look right, <!subteam^S0LEGAL|@legal>?", False),
        ("member", "<!here> see above", False),
        ("other", "and on Sundays?", False),
        ("other", f"and on Sundays, <@{BOT}>?", True),
    ],
)
async def test_only_the_starter_may_leave_out_the_mention(slack, running, user, text, heard):
    event = slack.write(await started(slack, running), text, user=user)
    await slack.deliver([event])
    assert bool(await stored(running, event)) == heard
    await running.settled()


async def test_a_thread_between_people_is_read_but_not_joined(slack, running):
    thread = slack.thread()
    slack.write(thread, "Is parking free for R&amp;D?")
    slack.write(thread, "Build passed", bot_id="B0CI")
    slack.write(thread, "Ask <#C1|facilities>", user="other")
    message = slack.compose(thread, "help")
    slack.write(thread, "written afterwards")
    await slack.deliver(message)
    await running.settled()
    origin = (await stored(running, message[0])).origin
    responder = running.bot.platforms["slack"].responder(origin, 0)
    assert await responder.earlier_messages() == ["Is parking free for R&D?", "Ask #facilities"]
    slack.errors["conversations.replies"] = "missing_scope"
    assert await responder.earlier_messages() == []

    await slack.deliver([aside := slack.write(thread, "thanks, everyone")])
    assert await stored(running, aside) is None


async def test_people_and_files_are_looked_up_only_after_the_acknowledgement(slack, running):
    acknowledged = asyncio.Event()

    async def hold(call):
        await acknowledged.wait()

    slack.profiles["U0KIM"] = {"real_name": "김 \\1"}
    slack.profiles["U0ASKER"] = {"real_name": "Asker", "locale": "ko-KR"}
    stub = {"id": slack.add_file("notes.txt", b"Notes")["id"], "file_access": "check_file_info"}
    text = f"<@{BOT}> help <@U0KIM> <@U0KIM2>"
    event = slack.write(slack.thread("unseen"), text, user="U0ASKER", files=[stub])
    slack.fault = hold
    assert await asyncio.wait_for(slack.deliver([event]), 10) == 200
    acknowledged.set()
    await running.settled()
    message = await stored(running, event)
    assert (message.origin.name, message.origin.public) == ("Asker", True)
    assert (message.text, message.attachments[0].name) == ("help @김 \\1 @u0kim2", "notes.txt")


async def test_the_command_and_the_home_tab_are_acknowledged_before_any_look_up(slack):
    acknowledged = asyncio.Event()

    async def hold(call):
        await acknowledged.wait()

    slack.fault = hold
    slack.profiles["U0LATE"] = {"locale": "ko-KR"}
    form = {"command": "/mydata-ingest", "user_id": "U0LATE", "channel_id": slack.channel("late")}
    event = {"type": "app_home_opened", "user": "U0LATE", "tab": "home"}
    for kind, body in (("slash_commands", form), ("events_api", slack._envelope(event))):
        status, reply = await asyncio.wait_for(slack.request(kind, body), 10)
        assert (status, reply.get("text")) == (200, "")
    acknowledged.set()
    await eventually(lambda: slack.homes.get("U0LATE") and slack.top_level("late").notices)


async def test_a_group_message_is_followed_up_and_read_like_a_channel(slack, running):
    thread = slack.thread(group=True)
    await slack.send(thread, "help")
    await slack.deliver([follow_up := slack.write(thread, "docs")])
    await running.settled()
    assert len(thread.messages) == 2
    origin = (await stored(running, follow_up)).origin
    assert not (origin.direct or origin.public)
    assert await running.bot.platforms["slack"].responder(origin, 0).earlier_messages() == ["help"]


async def test_a_direct_message_needs_no_mention_and_follows_the_locale(slack, running):
    slack.profiles["U0SEOUL"] = {"locale": "ko-KR"}
    thread = slack.thread(direct=True)
    await slack.send(thread, "reset", user="U0SEOUL")
    await running.settled()
    assert thread.messages[0].text == "이 대화의 기억을 지웠습니다."


@pytest.mark.parametrize("report", [0, 1])
async def test_either_report_of_joining_is_enough_and_other_people_get_none(slack, running, report):
    event = slack.invitation(f"new{report}")[report]
    await slack.deliver([event | {"event": event["event"] | {"user": "U0OTHER"}}])
    await running.settled()
    assert slack.top_level(f"new{report}").messages == []
    await slack.deliver([event])
    await running.settled()
    assert len(slack.top_level(f"new{report}").messages) == 1
    turn = await running.bot.turns.by_key("slack", f"introduction:{event['event']['channel']}")
    assert slack.users["admin"] not in str(turn.message)


async def test_the_home_tab_shows_each_person_only_what_they_may_see(slack, running):
    await running.add("<!here> kites.pdf", ["Kites need a steady wind."])
    await running.add("salaries.pdf", ["Pay is secret."], collection="hr")
    slack.profiles["U0AWAY"] = {"team_id": "T0AWAY"}
    slack.profiles["U0SEOUL"] = {"locale": "ko-KR"}
    member, admin, outsider = [await slack.open_home(u) for u in ("member", "U0SEOUL", "U0AWAY")]
    assert "show page 1 of ‹!here› kites.pdf" in member and "`ingest`" not in member
    assert "kites.pdf 1페이지 보여줘" in admin and "`ingest`" in admin
    assert "salaries" not in member + admin and "kites" not in outsider
    await slack.make_guest("U0CONTRACTOR")
    assert "only for members" in await slack.open_home("U0CONTRACTOR")
    assert "only for members" in await slack.command(user="U0CONTRACTOR")
    slack.errors["users.info"] = "user_not_visible"
    assert "kites" not in await slack.open_home("U0UNKNOWN")


async def test_outsiders_are_refused(slack, running):
    shared, foreign = slack.thread("partners"), slack.thread(direct=True)
    await slack.send(shared, "docs", outsiders=True)
    await slack.send(foreign, "docs", outsiders=True)
    await running.settled()
    for thread in (shared, foreign):
        assert "outside the organisation" in thread.messages[0].text
