"""Our reading of sampled pages, held against what Tesseract sees in pictures of them.

    BENCHMARK_DATA=folder python -m benchmarks.against_tesseract [--pages N] [--cache FOLDER]

The folder holds `mixed/pdfs`, `mydata/pdfs` and `financebench/pdfs`. Tesseract is no oracle: it
misses words and invents some. But it sees only the page, and errs alike for every reader.
"""

import argparse
import asyncio
import csv
import os
import pickle
import random
import re
import subprocess
import tempfile
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import pymupdf
import pymupdf4llm

from infra.settings import Settings
from ingestion.reading.characters import squeezed
from ingestion.reading.ocr import find_tesseract
from ingestion.reading.opening import survey
from ingestion.reading.page.extraction import read_pages
from ingestion.reading.recognition.scans import read_scan
from ingestion.reading.recognition.tesseract import Tesseract
from ingestion.reading.structure.assembly import assemble

# Of every five pages. The brochures and slides vary the most.
SHARES = {"mixed": 3, "mydata": 1, "financebench": 1}
SURE = 85
WORST_SHOWN = 6


def sampled_pages(data, seed, pages):
    """A file is chosen first and then a page of it, so that long files do not crowd others out."""
    chance = random.Random(seed)
    for collection, share in SHARES.items():
        count = share * pages // 5
        for path in chance.choices(sorted((data / collection / "pdfs").glob("*.pdf")), k=count):
            yield collection, path, chance.randrange(pymupdf.open(path).page_count)


def seen_by_tesseract(program, path, language, cached):
    """All that it reads, and the part of that of which it is sure."""
    if not cached.exists():
        page = pymupdf.open(path)[0]
        zoom = min(300 / 72, 3500 / max(page.rect.br))
        cached.write_bytes(
            subprocess.run(
                [program, "-", "-", "-l", language, "--psm", "11", "-c", "tessedit_create_tsv=1"],
                input=page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom)).tobytes("ppm"),
                capture_output=True,
                check=True,
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            ).stdout
        )
    rows = list(
        csv.DictReader(cached.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    )
    everything = " ".join(row["text"] for row in rows)
    return everything, " ".join(row["text"] for row in rows if float(row["conf"]) >= SURE)


def ours(path, tesseract, pictures):
    [page] = read_pages(path, [1])
    layout = page.pickled
    if page.needs_ocr or (pictures and page.awaits_ocr):
        layout = read_scan(path, layout, tesseract)
    return pickle.loads(assemble([layout], survey(path)).pages[0])[0].text


def missing_words(source, target):
    """Spaces are ignored in the target, since Tesseract and the readers divide Korean unalike."""
    words = re.findall(r"[a-z\d]{3,}|[가-힣]{2,}", unicodedata.normalize("NFKC", source).lower())
    letters = squeezed(unicodedata.normalize("NFKC", target))
    return [word for word in words if word not in letters], len(words)


def main(seed, pages, folder):
    settings = Settings()
    program = asyncio.run(find_tesseract(settings, install=True))
    tesseract = Tesseract(program, settings.ocr_languages)
    readers = {
        "Ours": lambda path: ours(path, tesseract, pictures=True),
        "Ours, before pictures": lambda path: ours(path, tesseract, pictures=False),
        "pymupdf4llm, without OCR": lambda path: re.sub(
            r"<[^<>\n]*>", " ", pymupdf4llm.to_markdown(path, use_ocr=False)
        ),
        "PyMuPDF": lambda path: pymupdf.open(path)[0].get_text(),
    }
    totals, worst = defaultdict(Counter), []
    for collection, source, index in sampled_pages(Path(os.environ["BENCHMARK_DATA"]), seed, pages):
        path = folder / f"{source.stem}-{index + 1}.pdf"
        with pymupdf.open(source) as document:
            document.select([index])
            document.save(path, garbage=1)
        language = "kor+eng" if collection == "mydata" else "eng"
        seen, sure = seen_by_tesseract(program, path, language, path.with_suffix(".tsv"))
        for name, read in readers.items():
            start = sum(os.times()[:4])
            text = read(str(path))
            seconds = sum(os.times()[:4]) - start
            (missed, theirs), (unseen, own) = missing_words(sure, text), missing_words(text, seen)
            totals[collection, name].update(
                missed=len(missed),
                theirs=theirs,
                unseen=len(unseen),
                own=own,
                seconds=seconds,
                pages=1,
            )
            if name == "Ours":
                worst += [
                    (len(missed), "missed", path.name, missed),
                    (len(unseen), "unseen", path.name, unseen),
                ]
    print("| Pages | Reader | Its words that are missed | Words that it cannot see | A page |")
    print("|---|---|---|---|---|")
    for (collection, name), total in totals.items():
        print(
            f"| {collection} | {name} | {total['missed'] / total['theirs']:.1%} "
            f"| {total['unseen'] / total['own']:.1%} "
            f"| {1000 * total['seconds'] / total['pages']:,.0f} ms |"
        )
    for count, kind, name, words in sorted(worst, reverse=True)[: 2 * WORST_SHOWN]:
        print(f"{name}: {count} {kind}: {' '.join(words[:15])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--pages", type=int, default=40)
    parser.add_argument("--cache", type=Path, help="keep Tesseract's readings here for next time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments.seed, arguments.pages, arguments.cache or Path(temporary))
