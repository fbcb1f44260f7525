"""What is particular to Teams, through the whole bot."""

import asyncio
import io
import json

import psycopg
import pytest
from PIL import Image

from bots.conversation.delivery.turns import Turns
from tests.pdfs import make_pdf
from tests.running import eventually
from tests.standins.chat_model import search_then_cite

QUESTION = "Where may visitors park?"


@pytest.fixture(scope="module", autouse=True)
async def handbook(deployment):
    await deployment[2].add("handbook.pdf", ["Visitors may park in the north lot for three hours."])


async def test_a_retry_after_a_doubtful_edit_does_not_repeat_the_answer(
    chat, model, running, monkeypatch
):
    editing, update = asyncio.Event(), Turns.update

    async def time_out_one_edit(call):
        if call == "update" and not editing.is_set():
            editing.set()
            return 504
        return None

    async def after_the_edit(messages):
        await editing.wait()
        return search_then_cite(messages)

    async def lose_the_first_record(self, turn, **changes):
        if "parts_sent" in changes and turn.run == 1:
            raise psycopg.OperationalError
        return await update(self, turn, **changes)

    monkeypatch.setattr(Turns, "update", lose_the_first_record)
    chat.fault, model.script = time_out_one_edit, [search_then_cite, after_the_edit]
    thread = chat.thread()
    await chat.send(thread, QUESTION)
    await running.settled()
    assert ["north lot" in message.text for message in thread.messages] == [True]
    chat.refusals.clear()  # the retry deletes the first placeholder again


async def test_overlapping_threads_of_one_channel_never_mix(chat, model, running):
    both_asked = asyncio.Barrier(2)

    async def echo(messages):
        await both_asked.wait()
        return f"About {'apples' if 'apples' in messages[-1]['content'] else 'pears'} [[none]]"

    model.script += [echo, echo]
    apples, pears = chat.thread(), chat.thread()
    await chat.send(apples, "Tell me of apples")
    await chat.send(pears, "Tell me of pears")
    await running.settled()
    assert ["About apples" in message.text for message in apples.messages] == [True]
    assert ["About pears" in message.text for message in pears.messages] == [True]

    follow_up = chat.compose(apples, "And what else?")
    assert "replyToId" not in follow_up
    model.script.append("[[none]]")
    await chat.deliver(follow_up)
    await running.settled()
    remembered = json.dumps(model.requests[-1]["messages"])
    assert "of apples" in remembered
    assert "of pears" not in remembered


async def test_a_slow_turn_is_acknowledged_at_once_and_answered_once(chat, model, running):
    released = asyncio.Event()

    async def slow(messages):
        await released.wait()
        return "At last [[none]]"

    model.script.append(slow)
    thread = chat.thread(group=True)
    activity = chat.compose(thread, QUESTION)
    assert await chat.deliver(activity) == 200
    await eventually(lambda: model.requests)
    assert await chat.deliver(activity) == 200
    released.set()
    await running.settled()
    assert ["At last" in message.text for message in thread.messages] == [True]


async def test_an_answer_has_its_labels_buttons_and_page(chat, running):
    thread = chat.thread()
    await chat.send(thread, QUESTION)
    await running.settled()
    [answer], [png] = thread.messages, thread.images
    [labels] = answer.entities
    assert labels["additionalType"] == ["AIGeneratedContent"]
    assert labels["citation"][0]["appearance"]["name"] == "handbook.pdf, p. 1"
    assert max(Image.open(io.BytesIO(png)).size) <= 1024
    await chat.press(thread, "Not helpful")
    await chat.press(thread, "Helpful", outsiders=True)
    assert thread.notices[0] == "Thank you, noted."
    assert "outside the organisation" in thread.notices[1]


async def test_a_failed_image_does_not_lose_the_answer(chat, running):
    thread = chat.thread()

    async def refuse_images(call):
        return 413 if thread.messages and thread.messages[0].buttons else None

    chat.fault = refuse_images
    await chat.send(thread, QUESTION)
    await running.settled()
    assert ["north lot" in message.text for message in thread.messages] == [True]
    assert thread.images == []


async def test_experts_set_in_one_thread_are_notified_in_another(chat, running):
    await chat.send(chat.thread("facilities"), "experts", user="admin", mentions=["other"])
    thread = chat.thread("facilities")
    await chat.send(thread, QUESTION)
    await running.settled()
    await chat.press(thread, "Ask a person")
    await running.settled()
    assert [message.pinged for message in thread.messages] == [[], [chat.users["other"]]]
    assert thread.messages[-1].text.endswith("<at>Other</at>")


@pytest.mark.parametrize("group", [False, True])
async def test_ingest_outside_the_personal_chat_says_where_to_send_the_file(chat, running, group):
    thread = chat.thread(group=group)
    await chat.send(thread, "/mydata-ingest", user="admin", files={"a.pdf": b"%PDF-"})
    await running.settled()
    assert "personal chat" in thread.messages[-1].text


async def test_a_file_is_fetched_from_its_download_address_without_a_token(chat, running):
    thread = chat.thread(direct=True)
    files = {"bicycles.pdf": make_pdf(["Bicycles are kept in the basement."])}
    await chat.send(thread, "mydata-ingest", user="admin", files=files)
    await running.settled()
    assert thread.messages[-1].text.startswith("Added bicycles.pdf")
    assert ["Authorization" in headers for headers in chat.download_headers] == [False, False]


async def test_characters_that_postgres_cannot_store_do_not_lose_the_message(chat, running):
    thread = chat.thread()
    await chat.send(thread, "docs\x00\ud83d")
    await running.settled()
    assert len(thread.messages) == 1
