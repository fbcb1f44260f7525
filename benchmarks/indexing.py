"""What adding a large library costs `serve`: `python -m benchmarks.indexing`.

It is started on the sample handbook and financebench. Someone asks about the handbook until the
last picture is read and the last vector made, and then asks the same again. Processor time and
memory are of `serve`, its children and Postgres, with shared pages counted once.
"""

import asyncio
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

import aiohttp
import psutil

from benchmarks.retrieval_sets import beside, data_folder
from infra.database.postgres import open_database
from infra.settings import Settings
from tests.running import TOKENS, Replica, eventually

HANDBOOK = Path("samples/handbook.pdf").resolve()
QUESTIONS = (
    "How many days of leave do I get?",
    "Who approves travel expenses?",
    "May I work from home?",
    "What should I do if I lose my laptop?",
    "연차 휴가는 며칠인가요?",
)
PAUSE_SECONDS = 5
# It is finished when no vector has been added for this long.
QUIET_SECONDS = 20
ASKERS = 4


class Service:
    def __init__(self, replica, database, session, data_dir):
        self._replica, self._database, self._session = replica, database, session
        [pid_file] = data_dir.glob("**/postmaster.pid")
        pids = replica.process.pid, int(pid_file.read_text().split()[0])
        self._roots = [psutil.Process(pid) for pid in pids]
        self.peak_memory = 0

    def total(self, measure):
        total = 0
        for process in [p for root in self._roots for p in (root, *root.children(recursive=True))]:
            with suppress(psutil.NoSuchProcess):
                total += measure(process)
        return total

    def processor_seconds(self):
        return self.total(lambda process: sum(process.cpu_times()[:4]))

    async def watch_memory(self):
        while True:
            now = await asyncio.to_thread(self.total, lambda p: p.memory_full_info().pss)
            self.peak_memory = max(self.peak_memory, now)
            await asyncio.sleep(2)

    async def ask(self, question):
        """Returns the seconds that it took."""
        started, url = time.perf_counter(), f"{self._replica.url}/api/agent/ask"
        async with self._session.post(url, json={"query": question}) as response:
            assert '"citations"' in await response.text()
        return time.perf_counter() - started

    async def has_models(self):
        models = (await self._replica.readiness() or {"models": {}})["models"]
        return set(models.values()) == {"ready"}

    async def vectors(self):
        """How many have been made. None while files or pictures are still being read."""
        unread = "SELECT FROM newest_readings WHERE report->'pending_pages' <> '[]'"
        if not (await self._replica.readiness())["ready"] or await self._database.rows(unread):
            return None
        made = "SELECT n_tup_ins FROM pg_stat_user_tables WHERE starts_with(relname, 'vectors_')"
        return sum(row["n_tup_ins"] for row in await self._database.rows(made))


async def ask_until_indexed(service):
    """The seconds that each question took, but for those after the last vector."""
    times, made, busy, changed = [], None, 0, time.monotonic()
    while time.monotonic() - changed < QUIET_SECONDS:
        times.append(await service.ask(QUESTIONS[len(times) % len(QUESTIONS)]))
        await asyncio.sleep(PAUSE_SECONDS)
        if (now := await service.vectors()) is None or now != made:
            made, busy, changed = now, len(times), time.monotonic()
    return times[:busy]


async def measure(service):
    await eventually(service.has_models, 600)
    watching = asyncio.create_task(service.watch_memory())
    busy = await ask_until_indexed(service)
    whole, reading = service.processor_seconds(), service.peak_memory
    idle = [await service.ask(question) for question in islice(cycle(QUESTIONS), len(busy))]
    asking = service.processor_seconds() - whole
    service.peak_memory = 0
    for question in QUESTIONS * 3:
        await asyncio.gather(*(service.ask(question) for _ in range(ASKERS)))
    watching.cancel()
    busy, idle = (quantiles(times, n=20)[-1] for times in (busy, idle))
    return {
        "Processor time until wholly indexed, less the questions'": f"{whole - asking:.0f} s",
        "A question meanwhile / idle, 95th percentile": beside([busy], [idle]),
        "Memory while reading": f"{reading / 1e9:.2f} GB",
        f"Memory while {ASKERS} people ask": f"{service.peak_memory / 1e9:.2f} GB",
    }


async def main():
    if data_folder() is None:
        raise SystemExit("Set BENCHMARK_DATA to the folder that holds the question sets")
    filings = (data_folder() / "financebench" / "pdfs").resolve()
    headers = {"Authorization": f"Bearer {TOKENS['api_token']}"}
    # Postgres may run as another user, who must be able to reach its folder.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o711)
        settings = Settings(data_dir=Path(folder, "data"))
        chosen = {"rerank_model": settings.rerank_model, "user_questions_per_minute": 1000}
        async with (
            open_database(settings) as database,
            Replica(Path(folder), HANDBOOK, filings, **chosen) as replica,
            aiohttp.ClientSession(headers=headers) as session,
        ):
            rows = await measure(Service(replica, database, session, settings.data_dir))
    for row, figure in rows.items():
        print(f"| {row} | {figure} |")


if __name__ == "__main__":
    asyncio.run(main())
