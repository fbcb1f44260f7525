"""A part of the fault trial: `serve` with its own Postgres, on a disk that fills to the last byte.

The disk is a small tmpfs, so this needs the right to mount one.
"""

import errno
import subprocess
from collections import Counter
from contextlib import contextmanager

from benchmarks.office import PREVIEW, deliver, open_office, page_cited, question
from infra.disk import SPARE_FILE
from tests.pdfs import make_pdf
from tests.running import eventually

DISK_MB = 512
FAULTS = ("unanswered on a full disk", "not refused by name", "not added once there is room")


class CannotMountError(Exception):
    pass


async def trial(*, questions=20):
    counts = Counter(dict.fromkeys(FAULTS, 0))
    async with open_office() as office:
        office.enforce_rates(False)
        with _small_disk(office.folder / "disk") as disk:
            settings = {"database_url": "", "data_dir": disk, "platform_rate_limits": False}
            async with office.replica("full", **settings) as replica:
                await replica.ready()
                await eventually((disk / SPARE_FILE).exists)

                async def reply(chat, text, **options):
                    thread = chat.thread(direct=True)
                    await deliver(chat, chat.compose(thread, text, **options), lambda: replica.url)
                    return await eventually(lambda: _final_text(thread), 120)

                async def add(chat, name):
                    files = {name: make_pdf([f"The notice called {name}."])}
                    return await reply(chat, "ingest", user="admin", files=files)

                _fill(disk / "filler")
                for number in range(questions):
                    chat, page = office.chats[number % 2], number % 10 + 1
                    counts[FAULTS[0]] += page_cited(await reply(chat, question(page))) != page
                for chat in office.chats:
                    counts[FAULTS[1]] += "disk is full" not in await add(chat, "early.pdf")
                assert "disk" in (await replica.readiness())["warnings"]
                (disk / "filler").unlink()
                counts[FAULTS[2]] += "Pages:" not in await add(office.chats[0], "later.pdf")
    return counts


def _final_text(thread):
    """An answer, or a report on a file."""
    texts = (message.text for message in thread.messages if PREVIEW not in message.text)
    return next((t for t in texts if page_cited(t) or "disk" in t or "Pages:" in t), None)


@contextmanager
def _small_disk(folder):
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MB}m", "tmpfs", folder]
    if (mounted := subprocess.run(mount, capture_output=True, text=True)).returncode:
        raise CannotMountError(mounted.stderr.strip())
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def _fill(file):
    with file.open("wb", buffering=0) as filler:
        try:
            while True:
                filler.write(bytes(2**20))
        except OSError as error:
            assert error.errno == errno.ENOSPC
