"""Long jobs, readings, and background tasks that die."""

import asyncio
import errno
import io
import zipfile
from dataclasses import replace

import pytest

from bots.app.wiring import open_documents
from core.search.index import KeywordIndex
from infra.background import Supervisor
from infra.bounded_queue import BoundedQueue
from infra.errors import BusyError
from infra.jobs import JobQueue, new_job
from infra.long_jobs import MAX_TRIES
from ingestion.ingestor import Wish
from tests.pdfs import make_pdf
from tests.readings import page_of
from tests.running import eventually, running_bot
from tests.web.client import serving_api

RULES = ["Staff get 25 days of leave a year."]


async def test_a_job_shows_progress_can_be_cancelled_and_gives_up_in_the_end(settings):
    stopped, tries = asyncio.Event(), []

    async def endless(job, progress):
        progress(3, 10)
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    async def broken(job, progress):
        tries.append(job.tries)
        raise RuntimeError

    async with open_documents(settings) as here, open_documents(settings) as elsewhere:
        jobs = here.long_jobs
        jobs.register("endless", endless)
        jobs.register("broken", broken)
        job = await jobs.submit("endless", owner="me", subject="", arguments={})
        running = asyncio.create_task(jobs.run_here(job.id))
        async for seen in elsewhere.long_jobs.follow(job.id):
            if (seen.done, seen.total) == (3, 10):
                await elsewhere.long_jobs.cancel(job.id)
        assert (await running).state == "cancelled" and stopped.is_set()

        job = await jobs.submit("broken", owner="me", subject="", arguments={})
        assert (await jobs.run_here(job.id)).state == "failed" and len(tries) == MAX_TRIES
        assert await here.jobs.waiting() == {}


async def test_an_upload_outlives_the_process_that_took_it_and_is_one_file_with_any_password(
    settings,
):
    locked = make_pdf(RULES, password="sesame")
    async with open_documents(settings) as killed:
        upload = await killed.ingestor.store(locked, "sesame")
        job = await killed.ingestor.start("rules.pdf", upload, Wish(), actor="test")
        await killed.database.execute("UPDATE long_jobs SET state = 'running', run = 1")
    async with running_bot(settings, takeover_seconds=1) as running:
        bot = running.bot
        result = await bot.ingestor.outcome(await bot.long_jobs.wait(job.id))
        assert await bot.library.original(result.edition) == locked
        again = await bot.ingestor.add("copy.pdf", locked, actor="test", password="sesame")
        assert again.status == "unchanged"
        job = await bot.rereading.start(result.edition, "test")
        assert (await bot.long_jobs.wait(job.id)).state == "done", "no password is needed again"


@pytest.mark.parametrize("moment", ["read", "indexed"])
async def test_a_cancelled_upload_is_never_in_the_library(settings, monkeypatch, moment):
    """It is cancelled just as the last file of an archive has been read, or is being indexed."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in ("a.pdf", "b.pdf"):
            archive.writestr(name, make_pdf([name]))
    async with open_documents(settings) as documents:
        owner, name = (documents.file_reader, "read")
        if moment == "indexed":
            owner, name = (documents.search, "prepare")
        work, answers = getattr(owner, name), []

        async def then_cancel(subject, *arguments, **options):
            result = await work(subject, *arguments, **options)
            if subject != "pack/a.pdf":
                answers.append(await documents.long_jobs.cancel(job.id))
            return result

        monkeypatch.setattr(owner, name, then_cancel)
        upload = await documents.ingestor.store(packed.getvalue())
        job = await documents.ingestor.start("pack.zip", upload, Wish(), actor="test", here=True)
        state = (await documents.long_jobs.run_here(job.id)).state
        published = len((await documents.library.shelf()).editions)
    expected = ("cancelled", [True], 0) if moment == "read" else ("done", [False], 2)
    assert (state, answers, published) == expected


async def test_on_a_full_disk_an_upload_is_in_the_library_only_if_it_says_so(settings, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with open_documents(settings) as documents:
        monkeypatch.setattr(KeywordIndex, "add", full)
        assert (
            await documents.ingestor.add("a.pdf", make_pdf(["a"]), actor="me")
        ).status == "added"
        monkeypatch.setattr(documents.long_jobs, "settle", full)
        assert (await documents.ingestor.add("b.pdf", make_pdf(["b"]), actor="me")).error
        assert [edition.document for edition in (await documents.library.shelf()).editions] == [
            "a.pdf"
        ]


async def test_an_older_readers_work_is_redone_and_its_citations_keep_their_text(
    settings, publisher, library
):
    async with open_documents(settings) as documents:
        today = await documents.reader.read(make_pdf(RULES))
    misread = replace(today, pages=(page_of(1, "Staff get 251 days of leave a year."),), version=0)
    await publisher.publish("rules.pdf", "0" * 64, misread, collection="default", actor="test")
    [old] = (await library.shelf()).editions
    async with serving_api(settings) as api:

        async def is_read_again():
            return (await api.bot.library.shelf()).editions != (old,)

        await eventually(is_read_again)
        [citation] = (await api.ask("How many days of leave do staff get?"))["citations"]
        assert (citation["edition"], citation["quote"]) == (1, RULES[0])
        page = "/api/documents/rules.pdf/pages/1"
        for link in ({"reading": old.reading_id}, {"highlight": "0-5"}):
            assert "251" in (await api.get(page, edition_id=old.id, **link)).json["text"]


async def test_a_slow_job_runs_once_while_connections_are_dropped(database, postgres):
    queue, runs = JobQueue(database, takeover_seconds=1.5), []
    name = (await database.row("SELECT current_database() AS name"))["name"]

    async def slow():
        runs.append("began")
        for _ in range(2):
            await postgres.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            await asyncio.sleep(2.5)
        runs.append("ended")

    await queue.open()
    queue.register("slow", slow)
    async with database.transaction() as connection:
        await queue.defer(connection, new_job("slow", queue="slow", lock="slow"))
    tasks = map(asyncio.create_task, (queue.work(["slow"], 4), queue.take_over_abandoned_jobs()))
    everything = asyncio.gather(*tasks, return_exceptions=True)
    await eventually(lambda: "ended" in runs)
    query = "SELECT FROM procrastinate_workers WHERE last_heartbeat > now() - interval '2 seconds'"
    assert runs == ["began", "ended"] and await database.rows(query)
    everything.cancel()
    await asyncio.wait([everything])


async def test_a_task_that_dies_is_reported_and_restarted():
    supervisor, problems = Supervisor(), []

    async def fragile():
        problems.append(list(supervisor.problems))
        if len(problems) == 1:
            raise RuntimeError

    await supervisor.keep_running("fragile", fragile)
    assert problems == [[], ["fragile"]] and supervisor.problems == {}


async def test_a_full_queue_refuses_at_once():
    queue = BoundedQueue("pictures", at_once=1, max_waiting=0)
    async with queue.turn():
        with pytest.raises(BusyError, match="Too many pictures"):
            await queue.turn().__aenter__()
    async with queue.turn():
        pass


async def test_the_next_job_of_a_thread_starts_without_a_poll(database):
    jobs, ran, released = JobQueue(database, 60), [], asyncio.Event()

    async def note(number):
        ran.append(number)
        await released.wait()

    await jobs.open()
    jobs.register("note", note)
    async with database.transaction() as connection:
        await jobs.defer(connection, *(new_job("note", queue=q, lock="t", number=q) for q in "ab"))
    workers = [asyncio.create_task(jobs.work([q], 1, poll_seconds=3600)) for q in "ab"]

    async def are_listening():
        query = """SELECT FROM pg_stat_activity
                   WHERE datname = current_database() AND query ILIKE 'LISTEN%'"""
        return len(await database.rows(query)) == 2

    await eventually(lambda: ran)
    await eventually(are_listening)
    assert ran == ["a"]
    released.set()
    await eventually(lambda: ran == ["a", "b"])
    for worker in workers:
        worker.cancel()
    await asyncio.wait(workers)
