"""Fails when search or the judges of claims get worse: `python -m benchmarks.accuracy_gate`."""

import asyncio
import os
import sys
from unittest.mock import patch

import pymupdf

from benchmarks import claims
from benchmarks.claims_sets import Documents
from benchmarks.retrieval_sets import data_folder, open_set
from core.claims.chat_judge import ChatJudge
from core.claims.checker import ClaimChecker
from core.claims.local_judge import open_local_judge
from core.search import vectors
from infra.settings import Settings

# Four or five questions under docs/measurements.md. A changed reader moves a question or
# two, and quantised models round differently from one processor to another.
FLOORS = {
    "mydata": {"hit@1": 0.67, "hit@5": 0.79},
    "autorag-ko": {"hit@1": 0.87, "hit@5": 0.96},
    "mixed": {"hit@1": 0.63, "hit@5": 0.83},
}
SAMPLE_PAGES = 25
# The shares of wrong claims that may be checked, and of right ones that may not be.
CHAT_CEILINGS = {"Drafts": (0.05, 0.10), "MyData": (0.05, 0.25), "Hostile": (0, 0)}
LOCAL_CEILINGS = {
    "Drafts": (0.08, 0.55),
    "MyData": (0.05, 0.60),
    "KLUE": (0.10, 0.35),
    "RAGTruth": (0.15, 0.35),
}


def is_quick_to_read(path):
    """Short, and with text on every page, so that nothing waits for OCR."""
    with pymupdf.open(path) as pdf:
        return len(pdf) <= SAMPLE_PAGES and all(page.get_text().strip() for page in pdf)


async def holds(name):
    async with open_set(name, f"{name}-gate") as found:
        names = [n for n, path in found.files.items() if name != "mixed" or is_quick_to_read(path)]
        await found.read_documents(names, pictures=False)
        async with found.search() as search:
            figures = await found.score(search)
    for measure, floor in FLOORS[name].items():
        verdict = "ok" if figures[measure] >= floor else "DROPPED"
        print(f"{name} {measure}: {figures[measure]:.3f}, at least {floor}: {verdict}", flush=True)
    return all(figures[measure] >= floor for measure, floor in FLOORS[name].items())


async def judge_holds(judge, checker, sets, ceilings):
    held = []
    for name, limits in ceilings.items():
        counts = await claims.counts_of(checker, sets[name])
        shares = {
            "wrong claims checked": claims.share(counts, False, "checked"),
            "right claims not checked": claims.share(counts, True, "doubted", "unchecked"),
        }
        for (measure, (count, total)), ceiling in zip(shares.items(), limits, strict=True):
            held.append(count <= ceiling * total)
            verdict = "ok" if held[-1] else "ROSE"
            print(f"{judge} judge, {name}, {measure}: {count} of {total}: {verdict}", flush=True)
    return all(held)


async def claims_hold():
    data = data_folder()
    documents = await Documents.read(data)
    chat = ClaimChecker(ChatJudge(claims.replaying(), documents))
    held = await judge_holds("chat", chat, await claims.chat_sets(data, documents), CHAT_CEILINGS)
    async with open_local_judge(Settings(claim_model="local")) as judge:
        await (local := ClaimChecker(local=judge)).load()
        sets = await claims.local_sets(data, documents)
        return await judge_holds("local", local, sets, LOCAL_CEILINGS) and held


async def main():
    if data_folder() is None:
        print("Accuracy was not checked: BENCHMARK_DATA does not name a folder of question sets")
        return 1 if os.environ.get("CI") else 0
    if absent := [name for name in FLOORS if not (data_folder() / name / "pdfs").is_dir()]:
        print(f"BENCHMARK_DATA is set, but {data_folder()} has no {' or '.join(absent)}")
        return 1
    # As in a large library, English pages are embedded by their openings, which is quicker.
    with patch.object(vectors, "MAX_LOCAL_ENGLISH_PAGES", 0):
        search_holds = all([await holds(name) for name in FLOORS])
    return 0 if await claims_hold() and search_holds else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
