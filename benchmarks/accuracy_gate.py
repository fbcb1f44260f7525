"""Fails when accuracy on the Korean sets drops: `python -m benchmarks.accuracy_gate`."""

import asyncio
import sys

from benchmarks.retrieval_sets import KOREAN_SETS, data_folder, open_set
from core.evaluation.search_scores import evaluate_search

# About two questions under the figures in docs/search.md: quantised models round differently
# from one processor to another.
FLOORS = {
    "mydata": {"hit@1": 0.72, "hit@5": 0.87},
    "autorag-ko": {"hit@1": 0.87, "hit@5": 0.98},
}


async def holds(name):
    async with open_set(name) as found:
        await found.read_pdfs()
        async with found.search() as search:
            figures = await evaluate_search(search, await found.editions(), found.questions)
    for measure, floor in FLOORS[name].items():
        verdict = "ok" if figures[measure] >= floor else "DROPPED"
        print(f"{name} {measure}: {figures[measure]:.3f}, at least {floor}: {verdict}")
    return all(figures[measure] >= floor for measure, floor in FLOORS[name].items())


async def main():
    if data_folder() is None:
        print("Accuracy was not checked: BENCHMARK_DATA does not name a folder of question sets")
        return 0
    if absent := [name for name in KOREAN_SETS if not (data_folder() / name / "pdfs").is_dir()]:
        print(f"BENCHMARK_DATA is set, but {data_folder()} has no {' or '.join(absent)}")
        return 1
    return 0 if all([await holds(name) for name in KOREAN_SETS]) else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
