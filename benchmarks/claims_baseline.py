"""Prints the processor time of some searches. `claims.py` runs it inside the first release."""

import asyncio
import time

from benchmarks.retrieval_sets import open_set

QUESTIONS = 10


async def main():
    seconds = []
    async with open_set("mydata", "mydata-released") as mydata:
        await mydata.read_pdfs()
        editions = await mydata.editions()
        async with mydata.search() as search:
            for question in mydata.answerable[:QUESTIONS]:
                started = time.process_time()
                await search.find([question.question], editions, 5)
                seconds.append(time.process_time() - started)
    print(*seconds)


if __name__ == "__main__":
    asyncio.run(main())
