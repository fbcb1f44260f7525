"""What the first release stored opens whole today. That release's own code writes it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from benchmarks.released import released_checkout
from core.library.backups import read_backup
from infra.settings import Settings
from tests.running import environment, eventually, settled
from tests.web.client import ADMIN, serving_api


@pytest.fixture(scope="module")
def first_release():
    """Its data folder, its backup, and the JSON that it gave for what they hold."""
    with released_checkout() as code, tempfile.TemporaryDirectory(dir="/tmp") as folder:
        backup = code / "backup.zip"
        filled = subprocess.run(
            [sys.executable, Path(__file__).with_name("fill_library.py"), backup],
            cwd=code,
            env=environment(pythonpath=code, data_dir=folder, rerank_model="none"),
            stdout=subprocess.PIPE,
            check=True,
        )
        yield Path(folder), backup, json.loads(filled.stdout.splitlines()[-1])


def has_all_of(old, new):
    """Today's JSON may have more fields, and no fewer."""
    if isinstance(old, dict):
        return all(has_all_of(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(has_all_of, old, new))
    return old == new


async def check_whole(api, stored):
    for document in stored["documents"]:
        listed = (await api.get("/api/documents", ADMIN, collection=document["collection"])).json
        assert has_all_of(document, listed["documents"][-1])

    async def is_read_again():
        return not await api.bot.database.rows("SELECT FROM newest_readings WHERE version = 1")

    await eventually(is_read_again)
    [turn] = (await api.get("/api/agent/history", session_id="old")).json["turns"]
    assert has_all_of(stored["answer"], turn["reply"])
    highlighted = stored["answer"]["images"][0]
    pictures = [await api.send("GET", url) for url in (highlighted, highlighted.partition("?")[0])]
    assert pictures[0].status == 200 and pictures[0].content != pictures[1].content
    assert "20 days" in (await api.ask("How many days of leave?", edition=1))["answer"]
    assert "” occurs " in (await api.ask('every place where "leave" occurs'))["answer"]
    assert len(await api.bot.feedback.approved_questions(["default"])) == 1
    assert (await api.bot.database.row("TABLE channels"))["collections"] == ["hr"]
    assert sum(line.questions for line in await api.bot.ledger.lines()) >= 2


async def test_its_data_folder_opens_and_its_queued_jobs_run(first_release):
    folder, _, stored = first_release
    settings = Settings(data_dir=folder, rerank_model="none", claim_model="none")
    async with serving_api(settings) as api:
        await settled(api.bot.database)
        [turn] = (await api.get("/api/agent/history", session_id="queued")).json["turns"]
        assert "25 days" in turn["reply"]["answer"]
        assert (await api.bot.library.shelf()).named("parking.pdf")
        await check_whole(api, stored)


async def test_its_backup_loads(first_release, settings, database):
    _, backup, stored = first_release
    assert await read_backup(database, backup, "test") == 2
    async with serving_api(settings) as api:
        await check_whole(api, stored)
        assert (await api.add("new.pdf", ["Numbering goes on."])).id == 4
