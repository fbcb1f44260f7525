"""The claim checker's error rates, time and memory: `python -m benchmarks.claims [errors] [cost]`.

`errors` needs BENCHMARK_DATA for the MyData and KLUE claims. `cost` needs it too, and compares
with the searches of the first release.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import psutil

from benchmarks.claims_sets import klue_cases, mydata_cases, mydata_pages, own_cases
from benchmarks.released import released_checkout
from benchmarks.retrieval_sets import data_folder
from core.answers.support.checker import open_claim_checker
from infra.settings import Settings

CLAIMS_AN_ANSWER = 5


async def errors(checker, sets):
    print("| Set | Half | False claims passed | True claims doubted |\n|---|---|---|---|")
    missed = Counter()
    for name, cases in sets.items():
        for half in ("tuning", "reporting"):
            tried, wrong = Counter(), Counter()
            for case in (case for case in cases if case.half == half):
                is_true = case.kind == "true"
                support = await checker.check(case.claim, case.passages)
                is_wrong = (support.verdict == "follows") != is_true
                tried[is_true] += 1
                wrong[is_true] += is_wrong
                missed[case.kind] += is_wrong and not is_true and half == "reporting"
            rates = (f"{wrong[t]} of {tried[t]} ({wrong[t] / tried[t]:.1%})" for t in (False, True))
            print(f"| {name} | {half} | {' | '.join(rates)} |", flush=True)
    print("\nPassed in the reporting halves, by kind:", dict(+missed))


async def cost(checker, cases, memory_before):
    """True claims on real pages, since a claim that a rule stops costs nothing."""
    true = [case for case in cases if case.kind == "true"]
    started = time.process_time()
    for case in true:
        await checker.check(case.claim, case.passages)
    answer = (time.process_time() - started) / len(true) * CLAIMS_AN_ANSWER
    memory = psutil.Process().memory_info().rss - memory_before
    print(f"The checker adds {memory / 2**20:.0f} MB. Five claims take {answer:.2f} s", flush=True)
    search = released_search_seconds()
    print(f"A search of the first release takes {search:.2f} s: a ratio of {answer / search:.2f}")


def released_search_seconds():
    with released_checkout() as folder:
        run = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("claims_baseline.py")],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder)},
            stdout=subprocess.PIPE,
            check=True,
        )
    return mean(map(float, run.stdout.splitlines()[-1].split()))


async def main(parts):
    sets = {"Our own": list(own_cases())}
    if data := data_folder():
        sets["MyData"] = list(mydata_cases(data, await mydata_pages(data)))
        sets["KLUE"] = list(klue_cases(data))
    elif "cost" in parts:
        raise SystemExit("Set BENCHMARK_DATA to the folder that holds the question sets")
    memory_before = psutil.Process().memory_info().rss
    async with open_claim_checker(Settings()) as checker:
        await checker.load()
        if not checker.is_ready:
            raise SystemExit(f"Nothing can be measured without the model: {checker.status}")
        if "cost" in parts:
            await cost(checker, sets["MyData"], memory_before)
        if "errors" in parts:
            await errors(checker, sets)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["errors", "cost"]))
