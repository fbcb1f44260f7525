"""The `mydata-bot` command, run as people run it."""

import json
import signal
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from bots.api import open_mydata_bot
from core.library.backups import read_backup, write_backup
from core.library.library import Library
from infra.errors import UserError
from infra.settings import Settings, env_file_warnings, load_settings
from tests.pdfs import make_pdf
from tests.readings import publish
from tests.running import Replica
from tests.sources.drive import Drive

RULES = ["Parking\nVisitors park behind the building.", "Leave\nStaff get 25 days of leave a year."]
QUESTION = "How many days of leave do staff get?"


async def test_the_embedded_database_is_shared_survives_a_kill_and_moves_to_an_external_one(
    command, data_dir, tmp_path, database_url
):
    for name, pages in (("rules.pdf", RULES), ("old.pdf", ["Nobody needs this."])):
        (tmp_path / name).write_bytes(make_pdf(pages))
    async with Replica(tmp_path / "serve", tmp_path, data_dir=data_dir) as server:
        await server.ready()
        assert "No document text is sent" in server.log.read_text()
        assert (await command("remove", "old.pdf", data_dir=data_dir)).status == 0
        await server.ready()

        await server.stop(signal.SIGKILL)
        await server.start()
        await server.ready()
        assert "old.pdf: an admin has removed" in server.log.read_text()
        assert (await command("backup", "library.zip", data_dir=data_dir)).status == 0
        assert await server.stop(signal.SIGINT) == 0
    assert not (data_dir / "postgres/cluster/postmaster.pid").exists()

    restored = await command("restore", "library.zip", "--json", database_url=database_url)
    assert restored.lines[0]["documents"] == 1
    [answer] = (await command("ask", QUESTION, "--json", database_url=database_url)).lines
    citation = answer["citations"][0]
    assert (answer["mode"], citation["document"], citation["page"]) == ("quote", "rules.pdf", 2)


async def test_ingest_reports_each_file_and_then_the_library_can_be_scored(
    command, tmp_path, database_url
):
    files = {
        "rules.pdf": make_pdf(RULES),
        "empty.pdf": b"",
        "locked.pdf": make_pdf(["x"], password="pw"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "copy.pdf").write_bytes(files["rules.pdf"])
    outcome = await command(
        "ingest", *files, "copy.pdf", "gone.pdf", "--json", database_url=database_url
    )
    assert outcome.status == 1
    assert [line["status"] for line in outcome.lines] == [
        "added",
        "refused",
        "refused",
        "unchanged",
        "refused",
    ]
    assert "password" in outcome.lines[2]["reason"]

    lines = [
        {"question": QUESTION, "document": "rules.pdf", "pages": [2]},
        {"question": "Where do penguins nest?", "pages": []},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))
    [scores] = (
        await command("eval", "q.jsonl", "--answers", "--json", database_url=database_url)
    ).lines
    assert (scores["right_page_cited"], scores["rightly_declined"], scores["misses"]) == (1, 1, [])


async def test_doctor_names_what_is_wrong_and_how_to_mend_it(command, database_url, model):
    model.default = 401
    settings = {"database_url": database_url, "path": "", **model.settings}
    outcome = await command("doctor", "--json", **settings)
    checks = {check["name"]: check for check in outcome.lines[0]["checks"]}
    assert (outcome.status, checks["Postgres"]["state"], checks["Slack"]["state"]) == (
        1,
        "ok",
        "off",
    )
    assert "401" in checks["Chat model"]["detail"]
    assert "OPENAI_API_KEY" in checks["Chat model"]["remedy"]
    assert "LibreOffice" in "".join(checks["Old formats"].values())


def test_a_command_without_a_chat_model_imports_no_agent_and_no_platform():
    code = "import sys, bots.cli.asking, bots.cli.ingesting; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"langchain_core", "langgraph", "openai", "slack_sdk", "botbuilder"} & set(imported)


@pytest.mark.parametrize(
    ("arguments", "settings", "named"),
    [(["documents"], {"port": "eighty"}, "PORT"), (["search", "x", "--top", "0"], {}, "--top")],
)
async def test_a_failure_is_one_line(command, arguments, settings, named):
    outcome = await command(*arguments, **settings)
    [line] = outcome.errors.splitlines()
    assert outcome.status != 0
    assert named in line


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"REDIS_HOST": "cache", "REDIS_DB": "2"}, "REDIS_DB must be 0"),
        ({"REDIS_URL": "redis://cache/3"}, "CHECKPOINTS=postgres"),
        ({"SLACK_BOT_TOKEN": "hunter2"}, "SLACK_APP_TOKEN"),
        ({"TEAMS_APP_ID": "a", "TEAMS_APP_PASSWORD": "hunter2"}, "TEAMS_TENANT_ID"),
        ({"DATABASE_URL": "mysql:hunter2"}, "DATABASE_URL"),
        ({"OPENAI_BASE_URL": "localhost:8080"}, "OPENAI_BASE_URL"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(monkeypatch, variables, named):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UserError, match=named) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


def test_a_dotenv_file_may_be_saved_as_windows_saves_it(tmp_path):
    file = tmp_path / ".env"
    file.write_bytes('\ufeffPORT = 81\r\nSLACK_ADMINS="U1, U2,"\r\nOPENAI_API_KEY=\r\n'.encode())
    settings = Settings(_env_file=file)
    assert (settings.port, settings.slack_admins, settings.active_chat_model) == (
        81,
        ("U1", "U2"),
        None,
    )


def test_a_dotenv_file_may_be_typed_as_people_type_or_else_its_line_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [
        "SLACK_ADMINS=U1，U2、U3",
        "CHAT_MODEL=“my model”  # ours",
        "PORT=‘81’",
        "",
        "OPENAI_APIKEY=hunter2",
        "HOST: hunter2",
        "MY_PLUGIN_SECRET=hunter2",
    ]
    (tmp_path / ".env").write_text("\n".join(lines), encoding="utf-8")
    settings = Settings(_env_file=".env")
    assert settings.slack_admins == ("U1", "U2", "U3")
    assert (settings.chat_model, settings.port) == ("my model", 81)
    misspelt, malformed = env_file_warnings()
    assert "line 5" in misspelt and "OPENAI_API_KEY" in misspelt and "line 6" in malformed
    assert "hunter2" not in misspelt + malformed


async def test_a_backup_loads_whole_or_not_at_all(database, publisher, tmp_path):
    await publish(publisher, "rules.pdf", ["one\tyear \\N 한글"])
    await publish(publisher, "rules.pdf", ["five years"])
    library, good, damaged = Library(database), tmp_path / "good.zip", tmp_path / "damaged.zip"
    before = await library.shelf()
    await write_backup(database, good)
    with pytest.raises(UserError, match="in use"):
        await read_backup(database, good, "test")

    await database.execute(
        "TRUNCATE files, documents, published_files, admin_actions RESTART IDENTITY CASCADE"
    )
    with zipfile.ZipFile(good) as source, zipfile.ZipFile(damaged, "w") as target:
        for name in source.namelist()[:-1]:
            target.writestr(name, source.read(name))
    with pytest.raises(UserError, match="damaged"):
        await read_backup(database, damaged, "test")
    assert await database.rows("TABLE files") == []

    await read_backup(database, good, "test")
    assert await library.shelf() == before
    assert (await library.page(before.editions[0], 1)).text == "one\tyear \\N 한글"
    assert (await publish(publisher, "rules.pdf", ["ten years"])).number == 3


async def test_the_commands_and_the_python_api_wait_for_a_yes(command, settings, tmp_path):
    run = partial(command, database_url=settings.postgres_dsn)
    share = Drive(None, tmp_path / "share")
    file = share.save("pay.pdf", "Band A earns 110.")
    async with open_mydata_bot(settings) as bot:
        await bot.add(Drive(None, tmp_path).save("pay.pdf", "Band A earns 100."), collection="hr")
        assert (await bot.add(file))["elsewhere"] == {"collection": "hr", "document": "pay.pdf"}
        assert (await bot.add(file, collection="hr"))["edition"] == 2
    refused = await run("ingest", file)
    assert refused.status == 1 and "hr/pay.pdf; --yes adds it" in refused.output
    held = await run("sync", share.folder)
    assert held.status == 1 and "held" in held.output and "--yes" in held.errors
    added = await run("sync", share.folder, "--yes", "--json")
    assert (added.status, added.lines[0]["counts"]["added"]) == (0, 1)
    file.unlink()
    assert "removed    pay.pdf" in (await run("sync", share.folder, "--yes")).output
    assert (await run("remove", "pay.pdf", "--json")).lines[0]["files"] == ["pay.pdf"]
