"""Killing `mydata-bot ingest` part-way: `python -m benchmarks.ingest_kills`."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from random import Random

from benchmarks.office import TOPICS, open_office
from tests.pdfs import make_pdf
from tests.running import COMMAND, environment

TABLES = ("files", "pages", "chunks", "documents", "editions")


async def trial(*, kills=20, pages=300, seed=1):
    """Half of the kills are spread over the whole run, and half aimed at its transaction."""
    random, counts = Random(seed), Counter()
    async with open_office() as office:
        database, file = office.database, office.folder / "long.pdf"
        text = [[" ".join(random.choices(TOPICS, k=40)) for _ in range(6)] for _ in range(pages)]
        file.write_bytes(make_pdf(["\n".join(page) for page in text]))
        settings = environment(
            database_url=database.dsn, data_dir=office.folder, rerank_model="none"
        )

        async def start():
            await database.execute(f"TRUNCATE {', '.join(TABLES)} CASCADE")
            quiet = {"stdout": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.DEVNULL}
            return await asyncio.create_subprocess_exec(
                *COMMAND, "ingest", file, env=settings, **quiet
            )

        async def sizes():
            counted = ", ".join(f"(SELECT count(*) FROM {table}) AS {table}" for table in TABLES)
            return await database.row(f"SELECT {counted}")

        async def is_publishing():
            return await database.rows(
                "SELECT FROM pg_locks WHERE relation = 'files'::regclass "
                "AND mode = 'RowExclusiveLock'"
            )

        started = time.monotonic()
        assert await (await start()).wait() == 0
        seconds, whole = time.monotonic() - started, await sizes()
        for number in range(kills):
            process = await start()
            if number % 2:
                await asyncio.sleep(seconds * number / kills)
            else:
                while process.returncode is None and not await is_publishing():
                    await asyncio.sleep(0.002)
                await asyncio.sleep(random.uniform(0, 0.2) * number / kills)
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            found = await sizes()
            counts["whole" if found == whole else "half" if any(found.values()) else "absent"] += 1
        assert await (await start()).wait() == 0, "the next ingest must work"
    return counts


if __name__ == "__main__":
    result = asyncio.run(trial())
    print({name: result[name] for name in ("whole", "absent", "half")})
    raise SystemExit(result["half"])
