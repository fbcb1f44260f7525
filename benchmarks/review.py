"""A review of 100 rows, beside asking them one by one: `python -m benchmarks.review`."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.office import TOPICS, question
from bots.api import Caller, MyDataBot
from bots.app.wiring import open_bot
from core.review.reviews import Request
from infra.settings import Settings
from infra.spreadsheets import workbook_of
from tests.pdfs import make_pdf
from tests.standins.chat_model import chat_model, repeat_and_cite

MODEL_SECONDS = 1
NO_LOCAL_MODELS = {"rerank_model": "none", "claim_model": "none"}


async def review(bot, header, texts):
    upload = await bot.ingestor.store(workbook_of([header], [[text] for text in texts]))
    request = Request(["default"], language="en")
    job = await bot.reviews.start("list.xlsx", upload, request, actor="benchmark", here=True)
    await bot.reviews.finish(job, None, here=True)


async def add_rules(bot):
    pages = [f"The {topic} desk looks after {topic}." for topic in TOPICS]
    await bot.ingestor.add("rules.pdf", make_pdf(pages), actor="benchmark")


def questions(count):
    """Each is different, since a review asks a repeated question once."""
    return [f"{question(1 + number % len(TOPICS))} ({number})" for number in range(count)]


async def seconds(work):
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def speed(folder):
    async def slowly(messages):
        await asyncio.sleep(MODEL_SECONDS)
        return repeat_and_cite(messages)

    async with (
        chat_model() as model,
        open_bot(Settings(data_dir=folder, **NO_LOCAL_MODELS | model.settings)) as bot,
    ):
        model.default, chat = slowly, MyDataBot(bot, Caller())
        await add_rules(bot)
        await chat.ask(question(1))
        alone = [await seconds(chat.ask(text)) for text in questions(100)]
        reviewing = asyncio.create_task(seconds(review(bot, "Question", questions(100))))
        beside = []
        while not reviewing.done():
            beside.append(await seconds(chat.ask(question(1))))
    print(f"100 rows take {reviewing.result() / sum(alone):.2f} of the time of asking one by one")
    ratio = statistics.median(beside) / statistics.median(alone)
    print(f"A question meanwhile takes {ratio:.2f} times its usual time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        asyncio.run(speed(Path(scratch)))
