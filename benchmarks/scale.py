"""Search at ten times financebench: `python -m benchmarks.scale`.

`python -m benchmarks.scale names` only times the matching of document names, and needs no data.
"""

import asyncio
import hashlib
import sys
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.retrieval_cache import remembered_models
from benchmarks.retrieval_sets import Stopwatch, beside, open_set
from core.library.document_names import documents_meant
from core.library.library import Library
from core.library.pages import Reading, Report
from core.library.shelf import Edition, Shelf
from core.search.index import KeywordIndex
from core.search.naming import DocumentNames
from core.search.search import open_search

SET = "financebench"
COPIES = 10
DIGITS = "0123456789"


def altered(pages, chunks, copy):
    """Every figure differs from the original's."""
    shift = str.maketrans(DIGITS, DIGITS[copy:] + DIGITS[:copy])
    return (
        tuple(
            replace(p, blocks=tuple(replace(b, text=b.text.translate(shift)) for b in p.blocks))
            for p in pages
        ),
        tuple(replace(chunk, text=chunk.text.translate(shift)) for chunk in chunks),
    )


async def multiply(small, large):
    """Copies keep their names, so a question that names one document now names ten."""
    library = Library(small.database)
    for edition in await small.editions():
        original = await library.pages(edition), await library.chunks(edition)
        for copy in range(COPIES):
            name = f"{Path(edition.document).stem} ({copy}).pdf"
            sha256 = hashlib.sha256(name.encode()).hexdigest()
            if not await Library(large.database).has_file(sha256):
                reading = Reading(b"", edition.title, *altered(*original, copy), edition.report)
                await large.publish(name, sha256, reading)


async def search_times(small, large):
    watches = Stopwatch(), Stopwatch()
    with remembered_models():  # the copies' pages open with the same words
        for library in (small, large):
            async with library.search():
                pass
    async with large.search() as large_search, small.search() as small_search:
        runs = (large_search, await large.editions()), (small_search, await small.editions())
        for question in small.answerable:
            for watch, (search, editions) in zip(watches, runs, strict=True):
                with watch.timing():
                    await search.find([question.question], editions)
    pages = sum(edition.page_count for edition in runs[0][1])
    return {
        f"Median search, {pages:,} pages / a tenth": beside(*(w.wall for w in watches)),
        "The same in processor time": beside(*(w.processor for w in watches)),
    }


async def restart_time(large, question):
    started = time.perf_counter()
    async with open_search(large.settings, large.database, Library(large.database)) as search:
        await search.find([question], await large.editions())
    return {"Reopening that index, to the first result": f"{time.perf_counter() - started:.1f} s"}


def name_times():
    """Matching names in libraries of 500 and 5,000 documents, in a command and in a question."""
    watches = {5000: Stopwatch(), 500: Stopwatch()}
    for count, watch in watches.items():
        names = [f"team{n % 50}/규정 {n} report_{n * 7919:x}.pdf" for n in range(count)]
        shelf = Shelf(
            ("default",),
            tuple(
                Edition(n, n, "default", name, 1, True, n, "", "", 1, Report(), datetime.now(UTC))
                for n, name in enumerate(names)
            ),
        )
        with tempfile.TemporaryDirectory() as folder:
            index = KeywordIndex(Path(folder))
            for asked in range(100, 131):
                fresh = replace(shelf)  # as each message gets
                with watch.timing():
                    assert documents_meant(f"규정 {asked}", fresh)
                    files = {edition.id: edition for edition in fresh.current}
                    DocumentNames(files, index).named_in(f"규정 {asked}에서 휴가는?")
    times = beside(*(watch.processor for watch in watches.values()))
    return {"Matching names, 5,000 documents / 500": times}


async def main(parts):
    rows = name_times()
    if parts != ["names"]:
        rows |= await library_figures()
    for row, figure in rows.items():
        print(f"| {row} | {figure} |")


async def library_figures():
    async with open_set(SET) as small:
        await small.read_documents()
        async with open_set(SET, f"{SET}-{COPIES}") as large:
            await multiply(small, large)
            times = await search_times(small, large)
            return times | await restart_time(large, small.answerable[0].question)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
