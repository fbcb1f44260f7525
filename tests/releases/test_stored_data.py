"""What earlier releases stored opens whole today: as a data folder, and as a backup."""

import gzip
import json
from contextlib import asynccontextmanager
from pathlib import Path

import psycopg
import pytest

from core.library.backups import read_backup
from infra.database.postgres import open_database
from tests.running import eventually, settled
from tests.web.client import ADMIN, serving_api

DUMPS = Path(__file__).with_name("dumps")
LEAVE = "How many days of leave do staff get?"
both_forms = pytest.mark.parametrize("form", ["data folder", "backup"])


@pytest.fixture
def template():
    return "template1"  # Postgres' empty one, since a dump brings its own tables


@asynccontextmanager
async def opened(release, form, settings):
    """Yields the running API, and the JSON that the release gave for what it holds."""
    if form == "backup":
        async with open_database(settings) as database:
            await read_backup(database, DUMPS / release / "backup.zip", "test")
    else:
        async with await psycopg.AsyncConnection.connect(settings.postgres_dsn) as connection:
            dump = (DUMPS / release / "database.sql.gz").read_bytes()
            await connection.execute(gzip.decompress(dump))
    async with serving_api(settings, retention_days=36500) as api:
        yield api, json.loads((DUMPS / release / "shown.json").read_bytes())


def has_all_of(old, new):
    """Today's JSON may have more fields, and no fewer."""
    if isinstance(old, dict):
        return all(has_all_of(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(has_all_of, old, new))
    return old == new


async def replies(api, session):
    turns = (await api.get("/api/agent/history", ADMIN, session_id=session)).json["turns"]
    return [turn["reply"] for turn in turns]


async def check_library_and_answer(api, shown):
    for document in shown["documents"]:
        listed = (await api.get("/api/documents", ADMIN, collection=document["collection"])).json
        [today] = (each for each in listed["documents"] if each["document"] == document["document"])
        assert has_all_of(document, today)
    assert has_all_of(shown["answer"], (await replies(api, "old"))[0])
    highlighted = shown["answer"]["images"][0]
    pictures = [await api.send("GET", url) for url in (highlighted, highlighted.partition("?")[0])]
    assert pictures[0].status == 200 and pictures[0].content != pictures[1].content
    assert "20 days" in (await api.ask("How many days of leave?", edition=1))["answer"]
    assert "” occurs " in (await api.ask('every place where "leave" occurs'))["answer"]
    rows = api.bot.database.rows
    assert len(await rows("SELECT FROM votes WHERE helpful")) == 1
    assert await rows("SELECT FROM channels WHERE collections = '{hr}'")
    assert sum(line.questions for line in await api.bot.ledger.lines()) >= 2


@both_forms
async def test_f0ffecd_opens_whole(form, settings):
    async with opened("f0ffecd", form, settings) as (api, shown):

        async def is_read_again():
            return not await api.bot.database.rows("SELECT FROM newest_readings WHERE version = 1")

        await eventually(is_read_again)
        await check_library_and_answer(api, shown)
        if form == "data folder":  # a question and a file were left in its queue
            await settled(api.bot.database)
            assert "25 days" in (await replies(api, "queued"))[0]["answer"]
            assert (await api.bot.library.shelf()).named("parking.pdf")


@both_forms
async def test_0e5e201_opens_whole(form, settings):
    async with opened("0e5e201", form, settings) as (api, shown):
        await check_library_and_answer(api, shown)
        rows = api.bot.database.rows

        async def listed(name):
            return (await api.get(f"/api/admin/{name}", ADMIN)).json

        assert "Approved" in (await api.ask(LEAVE))["answer"]
        assert "roof terrace" in (await api.ask("Where do penguins nest?"))["answer"]
        assert len((await listed("approvals"))["approvals"]) == 2
        assert len(await rows("SELECT FROM approval_uses")) >= 3
        assert [r["question"] for r in (await listed("requests"))["requests"]] == [
            "Who feeds the okapi?"
        ]
        assert "Who feeds the okapi?" in (await replies(api, "admin"))[0]["answer"]
        assert "out of date" in (await replies(api, "earlier"))[1]["answer"]
        assert len(await rows("SELECT FROM watches")) == 1
        assert "nine" in (await api.ask("kiosk closing time", session_id="attaching"))["answer"]
        assert (await api.get(shown["workbook"])).content.startswith(b"PK")
        [export] = (await listed("exports"))["jobs"]
        download = await api.get(f"/api/admin/exports/{export['id']}", ADMIN)
        assert download.content.startswith(b"%PDF")

        folder, remote = (await listed("sources"))["sources"]
        assert (folder["counts"]["added"], remote["source"]) == (3, ":webdav:")
        arranged = await api.bot.syncing.state.arranged(folder["id"], "default")
        assert set(arranged) == {"pay.txt", "old.txt"}
        assert "hunter2" not in str(await rows("TABLE long_jobs"))

        for person in ("attaching", "reviewing", "waiting"):
            await api.bot.forgetting.erase(person, "test")
        assert not await rows("SELECT FROM documents WHERE starts_with(collection, '@')")
        assert not await rows("SELECT FROM result_files")
        assert "okapi" not in str(await rows("TABLE turns"))


@pytest.mark.parametrize(
    ("note", "status"),
    [
        ("Written by AI; each statement was checked against its quotation.", "checked"),
        ("Written by AI; only its quotations were checked, and not whether…", "unchecked"),
        ("AI가 작성했으며, 인용문만 확인했습니다. 각 내용이 인용문과 맞는지는…", "unchecked"),
    ],
)
async def test_a_claim_that_no_judge_read_does_not_open_as_checked(settings, note, status):
    claims = [{"text": "It is 20 days.", "supported": True, "citations": n} for n in ([1], [])]
    written = {"text": f"It is 20 days. [1]\n\n_{note}_", "mode": "model", "claims": claims}
    async with opened("0e5e201", "backup", settings) as (api, _):
        update = "UPDATE turns SET reply = reply || %s::jsonb"
        await api.bot.database.execute(update, [json.dumps(written)])
        reply = (await replies(api, "old"))[0]
    assert [claim["status"] for claim in reply["claims"]] == [status, "unchecked"]
    assert reply["grounded"] == reply["claims"][0]["supported"] == (status == "checked")
