"""The load trial: `python -m benchmarks.load [acknowledging] [turns] [preview] [limited] [memory]`.

One `serve` process, with the agent on a model that answers at once, so that the time is our own.
"""

import asyncio
import gc
import json
import statistics
import sys
import time
from contextlib import asynccontextmanager, suppress
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

import aiohttp
import psutil
import pymupdf
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.office import PREVIEW, TOPICS, open_office, page_cited, question
from infra.settings import Settings
from tests.running import TOKENS, eventually, settled
from tests.standins.chat_model import search_then_cite

THREADS = 200
ROUNDS = 15
SLOW_MODEL_SECONDS = 10
HANDBOOK = Path(__file__).parents[1] / "samples/handbook.pdf"
HANDBOOK_QUESTIONS = Path(__file__).with_name("small_model_questions.jsonl")
PREVIEWS = 20
INGESTED_PAGES = 1000
MEMORY_TURNS = 10_000
ADMIN = {"Authorization": f"Bearer {TOKENS['admin_token']}"}
# It acknowledges without doing anything, which shows what the trial itself costs.
BARE_SERVER = """
import sys
from aiohttp import web
async def acknowledge(request):
    await request.read()
    return web.Response()
app = web.Application()
app.router.add_post("/{path:.*}", acknowledge)
web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), backlog=1024, print=None)
"""


def threads_of(chats, number):
    return [
        (chat := chats[n % len(chats)], chat.thread(f"channel-{n % 50}")) for n in range(number)
    ]


async def ask_at_once(threads, url, page=1):
    """The seconds from the common start to each acknowledgement."""
    messages = [(chat, chat.compose(thread, question(page))) for chat, thread in threads]
    started = time.perf_counter()

    async def timed(chat, message):
        assert await chat.deliver(message, url) < 300
        return time.perf_counter() - started

    gc.disable()  # as timeit does: this process's own pauses are not the server's
    try:
        return await asyncio.gather(*(timed(*pair) for pair in messages))
    finally:
        gc.enable()


def answered(threads):
    return sum(bool(page_cited(m.text)) for _, thread in threads for m in thread.messages)


def slowest(seconds):
    """The 99th percentile."""
    return statistics.quantiles(seconds, n=100)[98]


@asynccontextmanager
async def bare_server(office):
    port = office.replica("bare").url.rpartition(":")[2]
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", BARE_SERVER, port)
    url = f"http://127.0.0.1:{port}"

    async def warm():
        with suppress(aiohttp.ClientError):
            return await ask_at_once(threads_of(office.chats, 2), url)

    try:
        await eventually(warm)
        yield url
    finally:
        process.kill()
        await process.wait()


async def beside_bare_server(office, bare_url, replica, until=None):
    """One burst for each, back to back, so that both meet the same load on the machine.

    None if the task `until` ended meanwhile.
    """
    seconds = [
        slowest(await ask_at_once(threads_of(office.chats, THREADS), url))
        for url in (bare_url, replica.url)
    ]
    is_spoilt = until and until.done()
    await drop_waiting_turns(office.database)
    return None if is_spoilt else seconds


async def drop_waiting_turns(database):
    """Answering them would take a hundred times as long as acknowledging did."""
    await database.execute(
        """WITH dropped AS (DELETE FROM procrastinate_jobs
                            WHERE task_name = 'turn' AND status = 'todo' RETURNING args)
           UPDATE turns SET stage = 'done' FROM dropped WHERE id = (args->>'turn_id')::bigint"""
    )
    await settled(database, 300)


def report(when, rounds):
    bare, ours = (statistics.median(column) * 1000 for column in zip(*rounds, strict=True))
    ratios = sorted(ours / bare for bare, ours in rounds)
    print(
        f"Acknowledging {THREADS} at once {when}, 99th percentile: {ours:.0f} ms beside a bare "
        f"server's {bare:.0f} ms, {statistics.median(ratios):.1f} times "
        f"({ratios[0]:.1f} to {ratios[-1]:.1f} over {len(rounds)} rounds)"
    )


async def acknowledging(office):
    async with (
        bare_server(office) as bare_url,
        office.replica("acknowledging", platform_rate_limits=False) as replica,
    ):
        await replica.ready()
        await ask_at_once(threads_of(office.chats, 4), replica.url)
        await settled(office.database, 300)
        rounds = [await beside_bare_server(office, bare_url, replica) for _ in range(ROUNDS)]
        report("when idle", rounds)

        rounds, seeds = [], count()
        while len(rounds) < ROUNDS:
            ingest = asyncio.create_task(upload(replica, long_pdf(Random(next(seeds)))))
            await asyncio.sleep(1)
            while not ingest.done() and len(rounds) < ROUNDS:
                seconds = await beside_bare_server(office, bare_url, replica, until=ingest)
                rounds += [seconds] if seconds else []
            await ingest
        report("during an ingest", rounds)


async def upload(replica, content, name="long.pdf"):
    form = aiohttp.FormData()
    form.add_field("document_file", content, filename=name)
    url = f"{replica.url}/api/admin/document"
    async with aiohttp.request("POST", url, data=form, headers=ADMIN) as response:
        assert response.status == 200


async def stage_seconds(replica):
    async with aiohttp.request("GET", f"{replica.url}/metrics", headers=ADMIN) as response:
        families = text_string_to_metric_families(await response.text())
    samples = (sample for family in families for sample in family.samples)
    return {s.labels["stage"]: s.value for s in samples if s.name == "mydata_stage_seconds_sum"}


def long_pdf(random):
    document = pymupdf.open()
    for _ in range(INGESTED_PAGES):
        lines = (" ".join(f"word{random.randrange(5000)}" for _ in range(8)) for _ in range(30))
        document.new_page().insert_text((60, 80), "\n".join(lines))
    return document.tobytes()


async def turns(office):
    async with office.replica("turns", platform_rate_limits=False) as replica:
        await replica.ready()

        async def one_by_one(number):
            before = await stage_seconds(replica)
            for thread in threads_of(office.chats, number):
                await ask_at_once([thread], replica.url)
                await settled(office.database)
            after = await stage_seconds(replica)
            return {stage: (after[stage] - before.get(stage, 0)) * 1000 / number for stage in after}

        await one_by_one(4)
        ms = await one_by_one(60)
        own = ms["turn"] - ms["search"] - ms["model"]
        print(f"A turn: search {ms['search']:.0f}, model {ms['model']:.0f}, all else {own:.0f} ms")

        started, threads = time.perf_counter(), threads_of(office.chats, THREADS)
        await ask_at_once(threads, replica.url)
        await settled(office.database, 300)
        minutes = (time.perf_counter() - started) / 60
        print(f"Limits off: {answered(threads) / minutes:.0f} answers a minute")


async def preview(office):
    """From sending a question to seeing its quotation, beside the search that found it."""

    thinking = asyncio.Event()

    async def slowly(messages):
        if thinking.is_set():  # a turn's later calls come too late to matter here
            thinking.clear()
            await asyncio.sleep(SLOW_MODEL_SECONDS)
        return search_then_cite(messages)

    office.model.default = slowly
    office.enforce_rates(True)
    reranker = Settings.model_fields["rerank_model"].default
    async with office.replica("preview", rerank_model=reranker) as replica:
        await replica.ready()
        await upload(replica, HANDBOOK.read_bytes(), HANDBOOK.name)

        async def are_loaded():
            return set((await replica.readiness())["models"].values()) == {"ready"}

        async def timed(chat, text):
            """The two times, or None if the search was too unsure to show a quotation."""
            before, thread = await stage_seconds(replica), chat.thread()
            thinking.set()
            message, started = chat.compose(thread, text), time.perf_counter()
            await chat.deliver(message, replica.url)
            while not (shown := any(PREVIEW in m.text for m in thread.messages)):
                if time.perf_counter() - started > SLOW_MODEL_SECONDS:
                    break
                await asyncio.sleep(0.005)
            seconds = time.perf_counter() - started
            await settled(office.database)
            search = (await stage_seconds(replica))["preview"] - before.get("preview", 0)
            return (seconds, search) if shown else None

        await eventually(are_loaded, 600)
        lines = HANDBOOK_QUESTIONS.read_text(encoding="utf-8").splitlines()
        asked = zip(cycle(office.chats), (json.loads(line)["question"] for line in lines))
        # The first on each platform looks up its people and channels.
        times = [await timed(*pair) for pair in islice(asked, 2 + PREVIEWS)][2:]
    shown = [pair for pair in times if pair]
    seen, search = (statistics.median(column) * 1000 for column in zip(*shown, strict=True))
    ratios = sorted(seen / search for seen, search in shown)
    print(
        f"The quotation is in the thread after {seen:.0f} ms beside its search's {search:.0f} ms, "
        f"{statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f}); "
        f"{len(shown)} of {len(times)} questions had one"
    )


async def limited(office, minutes=2):
    office.enforce_rates(True)
    async with office.replica("limited") as replica:
        await replica.ready()
        groups = [threads_of([chat], 1000) for chat in office.chats]
        for threads in groups:
            await ask_at_once(threads, replica.url)
        before = [answered(threads) for threads in groups]
        await asyncio.sleep(60 * minutes)
        for name, threads, earlier in zip(("Slack", "Teams"), groups, before, strict=True):
            print(
                f"Limits on, {name}: {(answered(threads) - earlier) / minutes:.0f} answers a minute"
            )


async def memory(office):
    async with office.replica("memory", platform_rate_limits=False) as replica:
        await replica.ready()
        process = psutil.Process(replica.process.pid)
        for done in range(THREADS, MEMORY_TURNS + 1, THREADS):
            if done % (THREADS * 5) == THREADS:
                threads = threads_of(office.chats, THREADS)
            await ask_at_once(threads, replica.url, page=done // THREADS % len(TOPICS) + 1)
            await settled(office.database, 300)
            office.model.requests.clear()
            if done % 1000 == 0:
                family = [process, *process.children(recursive=True)]
                megabytes = sum(member.memory_info().rss for member in family) / 2**20
                print(f"After {done} turns: {megabytes:.0f} MB", flush=True)


async def main(names):
    for part in (acknowledging, turns, preview, limited, memory):
        if part.__name__ in names or not names:
            async with open_office() as office:
                office.enforce_rates(False)
                await part(office)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
