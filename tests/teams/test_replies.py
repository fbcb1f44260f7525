"""Replies against a connector that throttles, fails and refuses as Teams does."""

import asyncio
import io
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest
from PIL import Image as Picture

from bots.conversation.platform import UndeliverableError
from bots.teams import connector
from bots.teams.connector import Connector, TransientError
from bots.teams.credentials import AccessToken, open_session
from bots.teams.pacing import Pacing
from bots.teams.responder import TeamsResponder
from core.access.people import Origin, Person
from core.records.messages import Choice, Citation, Image, PageReference, Reply
from core.text.wording import Wording
from infra.rate_limits import RateLimits
from infra.settings import Settings


@pytest.fixture
async def replying(standin, monkeypatch):
    """Gives a new thread and its responder."""
    monkeypatch.setattr(connector, "FIRST_PAUSE_SECONDS", 0.001)
    async with open_session() as session:
        token = AccessToken(session, Settings(**standin.settings))

        def replying(limits=None, channel="general"):
            thread = standin.thread(channel)
            standin.enforce_rates = limits is not None
            address = {
                "service_url": standin.service_url,
                "conversation": thread.conversation["id"],
            }
            origin = Origin("teams", "teams:thread", channel, "sender", address=address)
            calls = Connector(session, token, Pacing(limits))
            return thread, TeamsResponder(calls, Wording("bots.teams"), origin, AsyncMock())

        yield replying


def failing(call, *statuses):
    remaining = list(statuses)

    async def fault(name):
        return remaining.pop(0) if name == call and remaining else None

    return fault


def texts(thread):
    return [message.text for message in thread.messages]


def cited(document="guide.pdf", quote="Three hours."):
    return Citation(PageReference("default", document, 1, 1, 12, None), quote)


@pytest.mark.parametrize("status", [429, 412, 500, 502, 503, 504])
@pytest.mark.parametrize("call", ["send", "update", "token"])
async def test_passing_failures_are_retried(standin, replying, call, status):
    thread, responder = replying()
    standin.fault = failing(call, status, status)
    await responder.finish(await responder.open("Working"), Reply("Answer"))
    assert [message.versions for message in thread.messages] == [["Working", "Answer"]]


async def test_a_long_outage_is_left_to_the_queue(standin, replying):
    standin.fault = failing("send", *[502] * 100)
    with pytest.raises(TransientError):
        await replying()[1].open("Working")
    assert standin.calls["send"] == connector.ATTEMPTS


@pytest.mark.parametrize("status", [403, 404])
async def test_being_removed_from_the_conversation_is_final(standin, replying, status):
    standin.fault = failing("send", status)
    with pytest.raises(UndeliverableError, match=str(status)):
        await replying()[1].open("Working")


async def test_one_token_serves_until_it_is_rejected(standin, replying):
    thread, responder = replying()
    await asyncio.gather(*(responder.open("Working") for _ in range(3)))
    assert standin.calls["token"] == 1
    standin.identity.access_tokens.clear()
    await responder.open("Working")
    assert (standin.calls["token"], len(thread.messages)) == (2, 4)


async def test_retry_after_is_honoured(standin, replying):
    thread, responder = replying()
    standin.enforce_rates = True
    await asyncio.gather(*(responder.open("Working") for _ in range(8)))
    assert len(thread.messages) == 8
    assert len(standin.refusals) <= 1


async def test_a_busy_channel_drops_progress_and_is_never_throttled(standin, replying):
    limits = RateLimits()

    async def turn():
        thread, responder = replying(limits)
        placeholder = await responder.open("Working")
        for step in range(10):
            await responder.progress(placeholder, [f"Step {step}"])
        await responder.finish(placeholder, Reply("Answer"))
        return thread

    threads = await asyncio.gather(*(turn() for _ in range(4)))
    assert [texts(thread) for thread in threads] == [["Answer"]] * 4
    assert standin.refusals == []
    assert 4 < standin.calls["update"] <= 4 + 12


async def test_failed_progress_is_not_retried(standin, replying):
    thread, responder = replying()
    placeholder = await responder.open("Working")
    standin.fault = failing("update", 502)
    with pytest.raises(TransientError):
        await responder.progress(placeholder, ["Searching"])
    await responder.finish(placeholder, Reply("Answer"))
    assert thread.messages[0].versions == ["Working", "Answer"]


async def test_progress_that_timed_out_cannot_land_on_the_answer(standin, replying, monkeypatch):
    monkeypatch.setattr(connector, "PROGRESS_CALL_SECONDS", 0.2)
    thread, responder = replying()
    placeholder = await responder.open("Working")
    released, landed = asyncio.Event(), asyncio.Event()

    async def hold(call):
        standin.fault = None
        await released.wait()
        landed.set()

    standin.fault = hold
    with pytest.raises(TransientError):
        await responder.progress(placeholder, ["Searching"])
    await responder.finish(placeholder, Reply("Answer"))
    released.set()
    await landed.wait()
    await asyncio.sleep(0.05)
    assert texts(thread) == ["Answer"]


async def test_the_answer_outlives_a_deleted_placeholder(replying):
    thread, responder = replying()
    await responder.finish("long-gone", Reply("Answer"))
    assert texts(thread) == ["Answer"]


async def test_the_answer_outlives_labels_that_teams_refuses(standin, replying):
    thread, responder = replying()
    standin.fault = failing("update", 400)
    await responder.finish(await responder.open("Working"), Reply("Answer", mode="model"))
    assert texts(thread) == ["Answer\n\n_Written by AI._"]


@pytest.mark.parametrize("status", [400, 403, 405, 413])
async def test_any_refusal_of_an_edit_ends_in_a_visible_answer(standin, replying, status):
    thread, responder = replying()
    standin.fault = failing("update", status, status)
    await responder.finish(await responder.open("Working"), Reply("Answer"))
    assert texts(thread) == ["Answer"]


async def test_a_narrow_table_stays_a_table_and_a_wide_one_becomes_a_list(replying):
    thread, responder = replying()
    wide = "|" + "name|" * 7 + "\n|" + "-|" * 7 + "\n|" + "값|" * 7
    await responder.finish(None, Reply(f"Fees:\nPlan | Fee\n-|-\n<b> | a \\| b\nThen:\n\n{wide}"))
    assert thread.messages[0].tables == [[["Plan", "Fee"], ["&lt;b>", "a | b"]]]
    assert "- name: 값 · name: 값" in thread.messages[0].text


async def test_a_table_is_a_list_where_teams_lacks_the_format_that_draws_it(standin, replying):
    reply = Reply("Plan | Fee\n-|-\n$5 `$x` | \\$10", mentions=(Person("29:kim", "Kim"),))
    thread, responder = replying()
    await responder.finish(None, reply)
    standin.text_formats = ("markdown",)
    await responder.finish(None, reply)
    table, listed = thread.messages
    # Between two bare dollar signs, the newer format would draw a formula.
    assert "| \\$5 `$x` | \\$10 |" in table.text and table.tables
    assert listed.text.startswith("- Plan: $5 `$x` · Fee: \\$10") and listed.pinged == ["kim"]


async def test_only_buttons_that_ask_something_are_worth_a_retry(standin, replying):
    _, responder = replying()
    placeholder = await responder.open("Working")
    standin.fault = failing("send", *[502] * 100)
    await responder.finish(placeholder, Reply("Answer", choices=(Choice("helpful", "Good"),)))
    with pytest.raises(TransientError):
        await responder.finish(placeholder, Reply("Run?", choices=(Choice("run_plugin", "Run"),)))


async def test_text_buttons_and_images_travel_apart(standin, replying):
    thread, responder = replying()
    png = io.BytesIO()
    Picture.new("RGB", (724, 1024)).save(png, "PNG")
    choices = tuple(Choice("resend", f"A rather long name {n}.pdf", str(n)) for n in range(8))
    await responder.finish(await responder.open("Working"), Reply("Which?", choices=choices))
    await responder.attach([Image(png.getvalue(), "a.png", "a.pdf, p. 1")] * 2)
    assert list(thread.messages[0].buttons.values()) == list("01234567")
    assert (texts(thread), thread.images) == (["Which?"], [png.getvalue()] * 2)
    assert standin.refusals == []


async def test_only_what_a_model_wrote_has_the_ai_label(replying):
    thread, responder = replying()
    for mode in ("model", "quote"):
        rule = replace(cited(), provision="3.2.1(a)")
        reply = Reply("See [2]", mode=mode, citations=(cited("other.pdf"), rule))
        await responder.finish(None, reply)
    [written], [quoted] = (message.entities for message in thread.messages)
    assert written["additionalType"] == ["AIGeneratedContent"]
    assert "additionalType" not in quoted
    [claim] = quoted["citation"]
    assert (claim["position"], claim["appearance"]["name"]) == (2, "guide.pdf 3.2.1(a), p. 12")


async def test_citations_keep_to_teams_limits(standin, replying):
    thread, responder = replying()
    marks = " ".join(f"[{n}]" for n in range(1, 31))
    citations = (cited("📄" * 200, "가📄" * 500),) * 30
    await responder.finish(None, Reply(marks, citations=citations))
    claims = thread.messages[0].entities[0]["citation"]
    assert len(claims) == 20
    assert claims[0]["appearance"]["name"].endswith("…, p. 12")


async def test_untrusted_text_is_no_tag_link_or_mention_anywhere(replying):
    thread, responder = replying()
    planted = "<at>All</at> <img src=x> [here](https://host.invalid/a)"
    reply = Reply(
        "<at>All</at> [1]",
        citations=(cited(planted, planted),),
        choices=(Choice("replace", planted, "0"),),
        mentions=(Person("", planted),),
    )
    await responder.finish(None, reply)
    [message] = thread.messages
    source = message.entities[0]["citation"][0]["appearance"]
    for shown in (message.text, source["name"], source["abstract"], *message.buttons):
        assert "All" in shown
        assert not any(mark in shown for mark in ("<at", "<img", "](", "://"))
    assert message.pinged == []
