"""`review`."""

import asyncio
import hashlib
from pathlib import Path

from bots.cli.ingesting import read_file
from bots.cli.terminal import Terminal, actor
from bots.conversation.replies.wording import Wording
from bots.conversation.review.command import describe_review
from bots.conversation.review.intake import Kind
from bots.conversation.review.job import Request
from bots.shapes import session_origin
from bots.wiring import open_bot
from infra.database.stored_files import WaitingUploads
from infra.errors import UserError
from infra.long_jobs import LongJob, LongJobs
from infra.settings import Settings


async def review(
    settings: Settings,
    terminal: Terminal,
    file: Path,
    out: Path,
    kind: Kind | None,
    column: str | None,
    password: str | None,
    collection: str,
) -> None:
    if out.suffix.lower() != ".xlsx" or not out.parent.is_dir() or out.resolve() == file.resolve():
        raise UserError("--out must name another file, ending in .xlsx, in a folder that exists")
    content = await asyncio.to_thread(read_file, file, settings)
    async with open_bot(settings) as bot:
        # The same command finds a review that was killed, and goes on with it.
        asked = hashlib.sha256(content + repr((kind, column, collection)).encode()).hexdigest()
        job, key = await _unfinished(bot.long_jobs, asked)
        if job is None:
            request = Request(session_origin(None), [collection], kind, column)
            upload = await bot.ingest_jobs.store(content, password)
            job = await bot.reviews.start(file.name, upload, request, actor(), key=key, here=True)
        job = await bot.long_jobs.run_here(job.id, terminal.page_counter(file.name, "rows"))
        if (result := job.result) is None:
            raise UserError(job.error or "The review was cancelled")
        if unclear := result.get("unclear"):
            await WaitingUploads(bot.database).discard([result["upload"]])
            raise UserError(unclear["question"])
        workbook = await bot.files.open(result["token"])
    assert workbook
    out.write_bytes(workbook.content)
    summary = {"file": str(out), **{k: result[k] for k in ("kind", "rows", "doubtful", "counts")}}
    terminal.show(summary, describe_review(Wording().of("en"), result), f"Wrote {out}")


async def _unfinished(jobs: LongJobs, asked: str) -> tuple[LongJob | None, str]:
    """The job that was begun for the same request and not finished, or else a key that is free."""
    attempt = 0
    while (job := await jobs.by_key(key := f"review:{asked}:{attempt}")) and job.is_finished:
        attempt += 1
    return job, key
