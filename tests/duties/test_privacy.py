"""Who may see a register, a table or an impact, and when it goes."""

import asyncio

import pytest

from infra import long_jobs
from infra.database.stored_files import ResultFiles
from tests.conversation.conftest import chat, office, open_office  # noqa: F401
from tests.duties.lifts import NEW, OLD
from tests.running import eventually
from tests.standins.slack import slack_chat
from tests.web.client import ADMIN, serving_api

ACT = "승강기 안전법.txt"
COMMANDS = [f"{command} {ACT}" for command in ("duties", "side-by-side", "impact")]


async def add_act(bot, collection):
    for name, text in ((ACT, OLD), (ACT, NEW), ("편람.txt", "승강기 사고는 7일 이내에 신고한다.")):
        await bot.ingestor.add(
            name, text.encode(), actor="test", collection=collection, confirmed=True
        )


@pytest.fixture
def before_saving(monkeypatch):
    """Gives an event for when a file is ready to be stored, and one that lets it be."""
    is_ready, may_go, save = asyncio.Event(), asyncio.Event(), ResultFiles.save

    async def held(*arguments, **options):
        is_ready.set()
        await may_go.wait()
        return await save(*arguments, **options)

    monkeypatch.setattr(ResultFiles, "save", held)
    return is_ready, may_go


async def test_a_report_reaches_only_those_who_may_see_it_when_it_is_sent(office, before_saving):  # noqa: F811
    standin, (is_ready, may_go) = office.chat, before_saving
    await add_act(office.bot, "board")
    for command in COMMANDS:
        hidden, absent = [
            await office.reply(c) for c in (command, command.replace(ACT, "민법.txt"))
        ]
        assert hidden == absent
    assert not is_ready.is_set()

    await office.ask("bind board", user="admin")
    await standin.send(thread := standin.thread(), COMMANDS[0])
    await is_ready.wait()
    await standin.send(rebinding := standin.thread(), "bind default", user="admin")
    await eventually(lambda: rebinding.messages and "sees" in rebinding.messages[-1].text)
    may_go.set()
    await office.running.settled()
    assert "볼 수 없습니다" in thread.messages[-1].text
    assert not await standin.received_files(thread)

    await add_act(office.bot, "default")
    await standin.add_guest("lobby")
    thread = await office.ask(COMMANDS[2], standin.thread("lobby"))
    assert "승강기" not in str([message.versions for message in thread.messages])
    assert await standin.received_files(standin.direct_messages("member")) and not thread.files


@pytest.mark.parametrize("chat", [slack_chat], indirect=True)  # Teams takes no file in a channel
async def test_a_channel_is_not_told_what_an_edition_touches_in_another_collection(office):  # noqa: F811
    await add_act(office.bot, "board")
    await office.bot.ingestor.add(ACT, OLD.encode(), actor="test", collection="board")
    later = {ACT: NEW.replace("3일", "2일").encode()}
    thread = await office.ask("ingest into board", office.chat.thread(), files=later, user="admin")
    assert "Replaced" in thread.messages[-1].text
    assert "touches" not in thread.messages[-1].text


async def test_a_file_is_its_askers_and_goes_with_them_even_while_it_is_made(
    settings, before_saving, monkeypatch
):
    is_ready, may_go = before_saving
    async with serving_api(settings) as api:
        await add_act(api.bot, "board")
        made = [
            await api.post("/api/admin/tokens", ADMIN, name=n, role="member", collections=[seen])
            for n, seen in (("Hana", "board"), ("Min", "legal"))
        ]
        hana, other = (each.json["token"] for each in made)
        may_go.set()
        [file] = (await api.ask(COMMANDS[0], hana, session_id="hers"))["files"]
        statuses = [(await api.send("GET", file["url"], token)).status for token in (hana, other)]
        assert statuses[0] == 200 and statuses[1] in (403, 404)
        assert (await api.get("/api/admin/impact", hana, document=ACT)).status == 403

        is_ready.clear(), may_go.clear()
        monkeypatch.setattr(long_jobs, "PROGRESS_SECONDS", 1)
        body = {"query": COMMANDS[2], "session_id": "hers"}
        async with api.open("POST", "/api/agent/ask", hana, json=body):
            await is_ready.wait()
            await api.bot.forgetting.erase("Hana", "test")
            may_go.set()
            await asyncio.sleep(0.3)
        for table in ("result_files", "long_jobs WHERE kind = 'report'"):
            assert not await api.bot.database.rows(f"SELECT FROM {table}")


async def test_a_tables_spreadsheet_is_not_kept_for_someone_just_erased(settings, before_saving):
    is_ready, may_go = before_saving
    async with serving_api(settings) as api:
        rows = "".join(f"lift {n},{n} kg\n" for n in range(300))
        await api.bot.ingestor.add("loads.csv", f"Name,Load\n{rows}".encode(), actor="test")
        body = {"query": "list every occurrence of lift as a spreadsheet", "session_id": "hers"}
        async with api.open("POST", "/api/agent/ask", ADMIN, json=body):
            await asyncio.wait_for(is_ready.wait(), 30)
            await api.bot.forgetting.erase("hers", "test")
            may_go.set()
            await asyncio.sleep(0.3)
        assert not await api.bot.database.rows("SELECT FROM result_files")


@pytest.mark.parametrize("chat", [slack_chat], indirect=True)
async def test_a_channel_is_not_told_what_a_new_file_resembles_in_another_collection(office):  # noqa: F811
    await office.bot.ingestor.add(ACT, OLD.encode(), actor="test", collection="board")
    threads = office.chat.thread(), office.chat.direct_messages("admin")
    for thread, name, text in zip(threads, ("a.txt", "b.txt"), (NEW, OLD + " "), strict=True):
        await office.ask("ingest into board", thread, files={name: text.encode()}, user="admin")
    assert [ACT in thread.messages[-1].text for thread in threads] == [False, True]
