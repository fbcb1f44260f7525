"""The quotation check on real pages: `python -m benchmarks.quotations FOLDER_OF_PDFS`."""

import asyncio
import sys
from collections import Counter
from pathlib import Path
from random import Random

from core.answers.quotations import locate
from infra.children import ChildProcesses
from infra.settings import Settings
from ingestion.reading.reader import PdfReader
from tests.answers.disturbed import trials

TRIALS = 10_000


async def main(folder):
    async with ChildProcesses(2) as children:
        reader = PdfReader(Settings(), children)
        readings = [await reader.read(path.read_bytes()) for path in sorted(folder.glob("*.pdf"))]
    pages = [page.text for reading in readings for page in reading.pages if page.text]
    tried, passed = Counter(), Counter()
    for trial in trials(pages, TRIALS, Random(1)):
        tried[trial.kind] += 1
        passed[trial.kind] += locate(trial.quotation, trial.page) is not None
    print("| Quotation | Tried | Passed |\n|---|---|---|")
    for kind in ("true", "digit", "negation", "page"):
        print(f"| {kind} | {tried[kind]} | {passed[kind]} |")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
