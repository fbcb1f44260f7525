"""Search's processor time beside the first release's: `python -m benchmarks.retrieval_time SET`.

This file runs in both versions at once. They take turns, so that a busy machine slows both alike.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.retrieval_sets import beside, data_folder, open_set


async def answer_in_turn(name, library_name):
    async with open_set(name, library_name) as found:
        await found.read_pdfs()
        editions = await found.editions()
        async with found.search() as search:
            for question in map(json.loads, sys.stdin):
                own = [edition for edition in editions if edition.document == question["document"]]
                started = time.process_time()
                await search.quote(question["question"], own if name == "mixed" else editions)
                print(time.process_time() - started, flush=True)


def start(folder, name, library_name):
    data = str(data_folder().resolve())
    return subprocess.Popen(
        [sys.executable, "-P", __file__, name, library_name],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder), "BENCHMARK_DATA": data},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def compare(name):
    from benchmarks.released import RELEASE, released_checkout  # the release has no such module

    lines = (data_folder() / name / "questions.jsonl").read_text("utf-8").splitlines()
    with ExitStack() as stack:
        released = stack.enter_context(released_checkout())
        ours = stack.enter_context(start(Path(__file__).parents[1], name, name))
        theirs = stack.enter_context(start(released, name, f"{name}-{RELEASE}"))
        seconds = {ours: [], theirs: []}
        for line in lines:
            for process, times in seconds.items():
                print(line, file=process.stdin, flush=True)
                times.append(float(process.stdout.readline()))
    print(f"{name}, median processor time, today / {RELEASE}: {beside(*seconds.values())}")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        asyncio.run(answer_in_turn(*sys.argv[1:]))
    else:
        compare(sys.argv[1])
