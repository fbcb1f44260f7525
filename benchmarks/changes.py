"""Comparing editions: what is found, and how long it takes beside ingesting one edition.

    BENCHMARK_DATA=folder python -m benchmarks.changes

The folder holds `mydata`, `autorag-ko/pdfs` and `financebench/pdfs`. OCR, vectors and the reranker
are off, which makes ingesting as quick as it can be.
"""

import asyncio
import os
import random
import re
import tempfile
import time
from pathlib import Path

# The five revisions of substance between the guidelines of 2022.10 and 2024.9 (model-labelled),
# each with the pages, old and new, that state it. None: the passage is in one edition only.
KNOWN = {
    "Longest transfer request": [(19, 20), (26, 27)],
    "Scheduled transfer cycle": [(19, 20), (27, 28), (107, 115)],
    "Inactive customers": [(None, 65), (28, 29)],
    "Selecting providers in bulk": [(76, None), (111, None), (None, 77)],
    "Vulnerability check": [(102, 109), (None, 109)],
}
STYLES = [{}, {"width": 420, "height": 595, "size": 12, "bold": True}]
PARAGRAPHS = 150
FIGURE = re.compile(r"(?<= )\d\d?(?=%|[년일회개]| (?:days|years|million))")
DENIAL = re.compile(r"(?<= )not |(?<=수 )없(?=다|습)")


async def timed(work):
    start = time.perf_counter()
    return await work, time.perf_counter() - start


def table(header, rows):
    for cells in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, cells)), "|")
    print(flush=True)


def marked(wording):
    return " ".join(wording.text[start:end] for start, end in wording.marks) if wording else ""


async def add(documents, name, content):
    result = await documents.ingestor.add(name, content, actor="benchmark")
    if result.error:
        raise result.error
    return result.edition


async def guidelines(documents, data):
    [old_path] = (data / "mydata/pdfs").glob("*2022*")
    [new_path] = (data / "mydata/editions").glob("*.pdf")
    old = await add(documents, old_path.name, old_path.read_bytes())
    new, ingesting = await timed(add(documents, new_path.name, new_path.read_bytes()))
    changes, comparing = await timed(documents.comparer.changes(old, new))

    rows, claimed = [], set()
    for topic, places in KNOWN.items():
        found = (
            (rank, change, place)
            for rank, change in enumerate(changes, 1)
            if (place := tuple(side and side.page for side in (change.old, change.new))) in places
            and rank not in claimed
        )
        rank, change, place = next(found, ("missed", None, (None, None)))
        claimed.add(rank)
        sides = (change.old, change.new) if change else (None, None)
        lengths = (len(marked(side).split()) for side in sides)
        rows.append([topic, rank, *(page or "–" for page in place), "{} → {}".format(*lengths)])
    table(["Change", "Entry", "Old page", "New page", "Words marked"], rows)
    important = sum(change.important for change in changes)
    seconds = f"{comparing:.2f} s", f"{ingesting:.2f} s", f"{comparing / ingesting:.2f}"
    table(
        ["Entries", "Important", "Comparing", "Ingesting one edition", "Ratio"],
        [[len(changes), important, *seconds]],
    )
    return old


def revised(paragraphs, chance):
    """Five paragraphs moved and up to ten altered; also the words that each alteration marks."""
    paragraphs, edits = list(paragraphs), []
    untouched = chance.sample(range(len(paragraphs)), len(paragraphs))
    for pattern in (FIGURE, DENIAL):
        for n in [n for n in untouched if pattern.search(paragraphs[n])][:5]:
            went = pattern.search(paragraphs[n])[0]
            came = {"not ": "", "없": "있"}.get(went, str(700 + len(edits)))
            paragraphs[n] = pattern.sub(came, paragraphs[n], 1)
            edits.append((went.strip(), came))
            untouched.remove(n)
    for _ in range(5):
        paragraph = paragraphs.pop(chance.randrange(len(paragraphs)))
        paragraphs.insert(chance.randrange(len(paragraphs)), paragraph)
    return paragraphs, edits


async def made_pairs(documents, editions):
    """Real paragraphs, set as A4 in 10 point and again as A5 in 12 point bold."""
    from tests.changes.editions import typeset

    rows = []
    for n, edition in enumerate(editions):
        paragraphs = [
            # The fonts that need no embedding have these characters only.
            re.sub(r"[^ -~가-힣]", "", block.text).strip()
            for page in await documents.library.pages(edition)
            for block in page.blocks
            if page.role == "content" and block.kind == "text" and len(block.text) > 80
        ][:PARAGRAPHS]
        altered, edits = revised(paragraphs, random.Random(n))
        first = await add(documents, f"{n}.pdf", typeset(paragraphs, **STYLES[0]))
        same = await add(documents, f"{n}.pdf", typeset(paragraphs, **STYLES[1]))
        other = await add(documents, f"{n}.pdf", typeset(altered, **STYLES[1]))
        spurious = len(await documents.comparer.changes(first, same))
        left = await documents.comparer.changes(first, other)
        found = 0
        for went, came in edits:
            hits = (c for c in left if c.old and c.new and c.important)
            if hit := next((c for c in hits if went in marked(c.old) and came in marked(c.new)), 0):
                left.remove(hit)
                found += 1
        rows.append([edition.document, spurious, f"{found} of {len(edits)}", len(left)])
    header = ["Paragraphs from", "Entries for layout alone", "Edits found", "Other entries"]
    table(header, rows)


async def main():
    # Child processes import this module, and need none of these.
    from bots.app.wiring import open_documents
    from infra.settings import Settings

    data = Path(os.environ["BENCHMARK_DATA"])
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        off = dict.fromkeys(["rerank_model", "embedding_model", "ocr_languages"], "none")
        settings = Settings(data_dir=Path(folder), database_url=None, postgres_host=None, **off)
        async with open_documents(settings) as documents:
            old = await guidelines(documents, data)
            filings = ["NIKE_2019_10K", "COSTCO_2021_10K", "NETFLIX_2017_10K"]
            paths = [data / f"financebench/pdfs/{name}.pdf" for name in filings]
            laws = sorted((data / "autorag-ko/pdfs").glob("law_*.pdf"))[1:3]
            others = [await add(documents, path.name, path.read_bytes()) for path in laws + paths]
            await made_pairs(documents, [old, *others])


if __name__ == "__main__":
    asyncio.run(main())
