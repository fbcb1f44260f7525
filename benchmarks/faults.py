"""The fault trial: `python -m benchmarks.faults`.

Two `serve` processes answer over Slack and Teams, and add files, while they are killed, Postgres is
crashed, and the model and the platforms fail. For a while the model only hangs, and at the end both
replicas are away for longer than Slack retries. What the platforms show is then counted.
Last, a disk fills up.
"""

import asyncio
import os
import signal
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

from benchmarks import full_disk
from benchmarks.office import PREVIEW, TOPICS, deliver, open_office, page_cited, question
from bots.slack.catching_up import SHORTEST_GAP
from core.records.listening import Listening
from tests.pdfs import make_pdf
from tests.running import eventually, settled
from tests.standins.chat_model import search_then_cite

FAILURE_SHARE = 0.06
REDELIVERED_SHARE = 0.2
MODEL_TIMEOUT = 2
UNTOUCHED_PLACEHOLDERS = (["Working on it…"], ["…"])
# Teams lets a bot neither mark a post nor read a thread, so its strays are only counted.
FAULTS = (
    *("lost", "out of order", "answered twice", "left spinning", "files not added once"),
    "stray placeholders in Slack",
)
FILE_PAGES = 40
RUNNING_TURNS = "SELECT FROM turns WHERE run > 0 AND reply IS NULL"


async def trial(*, threads=100, turns=10, kills=50, missed=10, platform_hang=35, seed=1):
    """`platform_hang` outlasts the adapters' time limits by default."""
    random, counts = Random(seed), Counter()
    async with open_office() as office:
        office.enforce_rates(False)
        settings = {
            "platform_rate_limits": False,
            "takeover_seconds": 4,
            "model_timeout_seconds": MODEL_TIMEOUT,
        }
        async with office.replica("a", **settings) as a, office.replica("b", **settings) as b:
            await asyncio.gather(a.ready(), b.ready())
            model_is_down = asyncio.Event()
            _inject_failures(office, random, counts, platform_hang, model_is_down)
            talks = [
                _Talk(office.chats[n % 2], n, random.sample(range(1, len(TOPICS) + 1), turns))
                for n in range(threads)
            ]
            order = random.sample(talks * turns, threads * turns)
            uploads = []

            def any_url():
                return random.choice([a, b]).url

            async with asyncio.TaskGroup() as sending:
                for number in range(kills):
                    for talk in order[number::kills]:
                        twice = random.random() < REDELIVERED_SHARE
                        counts["delivered twice"] += twice
                        sending.create_task(talk.ask(any_url, twice))
                    if number % 3 == 0:
                        chat = office.chats[number % 2]
                        uploads.append(sending.create_task(_upload(chat, number, any_url)))
                    (model_is_down.set if 0.2 <= number / kills < 0.3 else model_is_down.clear)()
                    if number == 0:  # so that even a short trial surely interrupts a turn
                        await eventually(lambda: office.database.rows(RUNNING_TURNS))
                        await _kill(a, b)
                        continue
                    await asyncio.sleep(random.uniform(0.05, 2))
                    if number == kills // 2:
                        await _crash_postgres(office)
                    await _kill(random.choice([a, b]))
            await settled(office.database, 600)
            if missed:
                talks += await _missed_on_slack(office, (a, b), missed)
        [row] = await office.database.rows("SELECT count(*) FROM turns WHERE run > 1")
        editions = [edition["name"] for edition in await office.database.rows("TABLE editions")]
    for name, thread in (upload.result() for upload in uploads):
        reports = sum(
            name in message.text and "Pages:" in message.text for message in thread.messages
        )
        counts.update(
            {"files": 1, "files not added once": (editions.count(name), reports) != (1, 1)}
        )
    counts.update(
        {
            "questions": threads * turns + missed,
            "kills": kills,
            "turns run again": row["count"],
        }
    )
    for talk in talks:
        counts.update(talk.tally())
    return counts


async def _kill(*replicas):
    await asyncio.gather(*(replica.stop(signal.SIGKILL) for replica in replicas))
    await asyncio.gather(*(replica.start() for replica in replicas))
    await asyncio.gather(*(replica.ready() for replica in replicas))


async def _missed_on_slack(office, replicas, threads):
    """Mentions that are never delivered. The record of listening is put back, to save the wait."""
    await asyncio.gather(*(replica.stop() for replica in replicas))
    await Listening(office.database, "slack").record(datetime.now(UTC) - SHORTEST_GAP)
    talks = [_Talk(office.chats[0], f"missed-{number}", [1]) for number in range(threads)]
    for talk in talks:
        talk.write()
    await asyncio.gather(*(replica.start() for replica in replicas))
    with suppress(TimeoutError):  # the tally counts them as lost
        await eventually(lambda: all(talk.is_taken_up for talk in talks), 300)
    await settled(office.database, 600)
    return talks


async def _upload(chat, number, choose_url):
    """Into a collection of its own, so that it answers none of the questions."""
    name, thread = f"notice{number}.pdf", chat.thread(direct=True)
    files = {name: make_pdf([f"Notice {number}, part {part}." for part in range(FILE_PAGES)])}
    message = chat.compose(thread, f"ingest into n{number}", user="admin", files=files)
    await deliver(chat, message, choose_url)
    return name, thread


class _Talk:
    def __init__(self, chat, number, pages):
        self._chat = chat
        self._thread = chat.thread(f"channel-{number}")
        self._pages = pages
        self._unasked = iter(pages)
        self._typing = asyncio.Lock()

    @property
    def is_taken_up(self):
        return bool(self._thread.messages)

    def write(self):
        return self._chat.compose(self._thread, question(next(self._unasked)))

    async def ask(self, choose_url, twice):
        # Order means the order of acknowledgement, so a thread's messages are sent one by one.
        async with self._typing:
            message = self.write()
            await deliver(self._chat, message, choose_url)
        if twice:
            await deliver(self._chat, message, choose_url)

    def tally(self):
        messages, images = self._thread.messages, self._thread.images
        answers = [page for message in messages if (page := _page_answered(message))]
        others = [message for message in messages if not _page_answered(message)]
        strays = sum(message.versions in UNTOUCHED_PLACEHOLDERS for message in others)
        platform = type(self._chat).__name__.removesuffix("Chat")
        first_answers = list(dict.fromkeys(answers))
        counts = {
            "lost": len(set(self._pages) - set(answers)),
            "out of order": first_answers != [page for page in self._pages if page in answers],
            "answered twice": len(answers) - len(first_answers),
            "left spinning": len(others) - strays,
            f"stray placeholders in {platform}": strays,
            "images posted twice": len(images) - len(set(images)),
            "answers without an image": max(len(first_answers) - len(set(images)), 0),
        }
        if any(counts.get(name) for name in FAULTS):
            print(platform, *(message.versions for message in messages), sep="\n")
        return counts


def _page_answered(message):
    return PREVIEW not in message.text and page_cited(message.text)


def _inject_failures(office, random, counts, platform_hang, model_is_down):
    async def failure(hang_seconds):
        if random.random() >= FAILURE_SHARE:
            return None
        status = random.choice([429, 429, 500, 500, 504])
        counts["hangs" if status == 504 else f"{status}s"] += 1
        await asyncio.sleep(hang_seconds if status == 504 else 0)
        return status

    async def model(messages):
        await asyncio.sleep(MODEL_TIMEOUT + 1 if model_is_down.is_set() else random.uniform(0, 0.5))
        return await failure(MODEL_TIMEOUT + 1) or search_then_cite(messages)

    office.model.default = model
    for chat in office.chats:
        chat.fault = lambda call: failure(platform_hang)


async def _crash_postgres(office):
    pid = (office.folder / "postgres/cluster/postmaster.pid").read_text().split()[0]
    os.kill(int(pid), signal.SIGQUIT)  # no checkpoint: the next start recovers from the log
    await asyncio.sleep(3)
    await office.database.mend()


if __name__ == "__main__":
    result = asyncio.run(trial())
    try:
        result.update(asyncio.run(full_disk.trial()))
    except full_disk.CannotMountError as error:
        print(f"A full disk was not tried: {error}")
    print("| | Count |\n|---|---|")
    for name, count in result.items():
        print(f"| {name} | {count} |")
    raise SystemExit(any(result[name] for name in (*FAULTS, *full_disk.FAULTS)))
