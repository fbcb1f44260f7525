"""The processor time that `ingest` takes, beside the first release's in the same run.

    BENCHMARK_DATA=folder python -m benchmarks.reading_time

The folder holds `mydata/pdfs` and `financebench/pdfs`. OCR, vectors and the reranker are off. The
time to start the command, measured on a small file, is taken off both sides.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.released import released_checkout

ROOT = Path(__file__).parents[1]
EVERY_NTH_FILING = 13
OFF = dict.fromkeys(["OCR_LANGUAGES", "EMBEDDING_MODEL", "RERANK_MODEL", "CLAIM_MODEL"], "none")


def seconds_to_add(checkout, library, paths):
    start = sum(os.times()[2:4])
    subprocess.run(
        [sys.executable, "-m", "bots.cli", "ingest", *paths],
        cwd=checkout,
        env=os.environ | OFF | {"DATA_DIR": library, "PYTHONPATH": str(checkout)},
        capture_output=True,
        check=True,
    )
    return sum(os.times()[2:4]) - start


def measure(checkout, collections):
    with tempfile.TemporaryDirectory(dir="/tmp") as library:
        small = [ROOT / "samples" / "handbook.pdf"]
        seconds_to_add(checkout, library, small)  # this also makes the database
        copy = Path(library) / "copy.pdf"
        copy.write_bytes(small[0].read_bytes() + b"\n")
        starting = seconds_to_add(checkout, library, [copy])
        return [seconds_to_add(checkout, library, paths) - starting for paths in collections]


def main():
    data = Path(os.environ["BENCHMARK_DATA"])
    collections = {
        "Guideline": list((data / "mydata" / "pdfs").glob("*2022.10*.pdf")),
        "financebench": sorted((data / "financebench" / "pdfs").glob("*.pdf"))[::EVERY_NTH_FILING],
    }
    with released_checkout() as released:
        before, now = (measure(checkout, collections.values()) for checkout in (released, ROOT))
    print("| Documents | First release | Now | Ratio |\n|---|---|---|---|")
    for name, old, new in zip(collections, before, now, strict=True):
        print(f"| {name} | {old:.1f} s | {new:.1f} s | {new / old:.2f} |")


if __name__ == "__main__":
    main()
