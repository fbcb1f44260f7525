"""The keyword index is a cache: whatever happens to it, searches follow Postgres."""

import asyncio
import shutil
import signal
import sys
import threading

from core.search import index
from core.search.index import KeywordIndex
from tests.readings import publish
from tests.search.looking import pages

KILLED_WHILE_WRITING = """
import os, pathlib, sys
from core.search.index import KeywordIndex
from tests.readings import page_of
def pages():
    yield page_of(1, "pears")
    os.kill(os.getpid(), 9)
KeywordIndex(pathlib.Path(sys.argv[1])).add(int(sys.argv[2]), pages())
"""


async def test_documents_come_and_go_in_every_process(search, search_with, publisher, tmp_path):
    async with search_with() as sharing, search_with(data_dir=tmp_path / "own") as apart:
        everyone = (search, sharing, apart)
        for fruit in ("apples", "pears"):
            edition = await publish(publisher, f"{fruit}.pdf", ["Fruit", fruit])
            assert await asyncio.gather(*(pages(s, fruit, edition) for s in everyone)) == [[2]] * 3
        assert KeywordIndex(tmp_path / "data/index").page_count() == 4
        await publisher.remove(edition, "test")
        assert [await pages(s, "pears", edition) for s in everyone] == [[]] * 3
        await sharing.prune()
        assert KeywordIndex(tmp_path / "data/index").page_count() == 2


async def test_a_question_does_not_wait_for_a_new_document(search, publisher, monkeypatch):
    old = await publish(publisher, "a.pdf", ["apples"])
    await search.prepare([old])
    new = await publish(publisher, "b.pdf", ["Fruit", "apples"])
    add, begun, may_finish = KeywordIndex.add, threading.Event(), threading.Event()

    def add_slowly(*arguments):
        begun.set()
        may_finish.wait(30)
        add(*arguments)

    monkeypatch.setattr(KeywordIndex, "add", add_slowly)
    preparing = asyncio.create_task(search.prepare([new], new=[new]))
    await asyncio.to_thread(begun.wait, 30)
    assert await pages(search, "apples", old, new) == [1]
    may_finish.set()
    await preparing
    assert sorted(await pages(search, "apples", old, new)) == [1, 2]


async def test_a_restart_analyses_nothing(search, search_with, publisher, monkeypatch):
    edition = await publish(publisher, "a.pdf", ["apples"])
    await search.prepare([edition])
    monkeypatch.delattr(KeywordIndex, "add")
    async with search_with() as restarted:
        assert await pages(restarted, "apples", edition) == [1]


async def test_an_index_from_another_database_is_not_trusted(search, publisher, database):
    first = await publish(publisher, "a.pdf", ["apples"])
    await search.prepare([first])
    await database.execute("TRUNCATE files, documents RESTART IDENTITY CASCADE")
    second = await publish(publisher, "a.pdf", ["Fruit", "pears"])
    assert second.file_id == first.file_id
    assert await pages(search, "pears", second) == [2]
    assert await pages(search, "apples", second) == []


async def test_an_index_from_another_version_is_replaced(
    search, search_with, publisher, settings, monkeypatch
):
    edition = await publish(publisher, "a.pdf", ["apples"])
    with monkeypatch.context() as older:
        older.setattr(index, "VERSION", 0)
        older.setattr(index, "terms_of", lambda _: [])
        async with search_with() as old:
            assert await pages(old, "apples", edition) == []
    assert await pages(search, "apples", edition) == [1]
    await search.prune()
    assert not (settings.data_dir / "index/v0").exists()


async def test_a_kill_while_indexing_leaves_no_half_file(search, publisher, settings, database):
    edition = await publish(publisher, "a.pdf", ["pears", "apples"])
    key = (await database.row("SELECT index_key FROM readings"))["index_key"]
    arguments = (KILLED_WHILE_WRITING, settings.data_dir / "index", str(key))
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", *arguments)
    assert await child.wait() == -signal.SIGKILL
    assert await pages(search, "apples", edition) == [2]


async def test_a_damaged_or_deleted_index_is_made_again(search, search_with, publisher, settings):
    first = await publish(publisher, "a.pdf", ["apples"])
    await search.prepare([first])
    shutil.rmtree(settings.data_dir / "index")
    second = await publish(publisher, "b.pdf", ["Fruit", "apples again"])
    assert sorted(await pages(search, "apples", first, second)) == [1, 2]
    for damaged in ("meta.json", "*.term"):
        for path in settings.data_dir.glob(f"index/v*/{damaged}"):
            path.unlink()
            path.write_bytes(b"torn")
        async with search_with() as restarted:
            assert await pages(restarted, "apples", first) == [1]


async def test_damage_heals_while_the_index_is_in_use(search, publisher, settings):
    edition = await publish(publisher, "a.pdf", ["apples", "pears"])
    for ending in ("idx", "term", "fast", "fieldnorm", "json"):
        assert await pages(search, "pears", edition) == [2]
        for path in settings.data_dir.glob(f"index/v*/*.{ending}"):
            with path.open("r+b") as file:
                file.write(b"\xff" * 16)
    assert await pages(search, "pears", edition) == [2]
