"""Small PDFs whose text layer is not what the page shows: which of them are read rightly.

    BENCHMARK_DATA=folder python -m benchmarks.misread

The folder holds `misread/cases.jsonl`, with words that a page must and must not have. Only the
reader is tried here, so a case's question is not asked: its page is looked at instead.
"""

import asyncio
import json
import os
from pathlib import Path

from infra.children import ChildProcesses
from infra.settings import Settings
from ingestion.reading.portfolios import portfolio_files
from ingestion.reading.reader import PdfReader

# These cases test how a question is understood or a reply is worded.
NOT_ABOUT_READING = ("question", "section", "article", "beside")
LIMIT = 10**8


async def main():
    folder = Path(os.environ["BENCHMARK_DATA"]) / "misread"
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]
    cases = [case for case in cases if not any(word in case["trait"] for word in NOT_ABOUT_READING)]
    right = 0
    async with ChildProcesses(1) as children:
        reader = PdfReader(Settings(), children)
        for case in cases:
            path = folder / case["file"]
            files = portfolio_files(str(path), LIMIT, LIMIT) or [(path.name, path.read_bytes())]
            readings = [await reader.read(content, pictures=False) for _, content in files]
            text = " ".join(" ".join(r.pages[case["page"] - 1].text for r in readings).split())
            faults = [f"lacks {words!r}" for words in case["must_contain"] if words not in text]
            faults += [
                f"has {words!r}" for words in case.get("must_not_contain", []) if words in text
            ]
            right += not faults
            print(f"{case['file']}: {case['trait']}: {', '.join(faults) or 'right'}")
    print(f"{right} of {len(cases)} right")


if __name__ == "__main__":
    asyncio.run(main())
