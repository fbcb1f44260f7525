"""Our reading of other formats beside LibreOffice's and Chromium's.

    python -m benchmarks.formats FOLDER...

Each Office file is also saved by LibreOffice in its older formats and as HTML, and those are
compared too.
"""

import asyncio
import re
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from infra.children import ChildProcesses
from infra.errors import UserError
from infra.settings import Settings
from ingestion.formats.files import FileReader
from ingestion.formats.model import GAP_MARK
from ingestion.reading.reader import PdfReader

SAVED_AS = {".docx": ("doc", "odt", "rtf", "html"), ".pptx": ("ppt",), ".xlsx": ("xls", "html")}
WORST = 12


async def read_all(paths):
    """For each file its reading, the names in it if it is an archive, or why it was refused."""
    results = {}
    async with ChildProcesses(1) as children:
        settings = Settings(ocr_languages="none")
        reader = FileReader(settings, children, PdfReader(settings, children))
        for path in paths:
            file = path.name, path.read_bytes()
            try:
                results[path] = await reader.members(*file) or await reader.read(*file)
            except UserError as error:
                results[path] = error
    return results


def blocks_of(reading):
    return [block for page in getattr(reading, "pages", ()) for block in page.blocks]


def words(text):
    return re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", text).casefold())


def lacking(these, those):
    """The words of one text that the other lacks. One that a line's end has cut is not lacking."""
    known, run_together = set(those), "".join(those)
    return [w for w in these if w not in known and (w.isdecimal() or w not in run_together)]


def compare(reading, reference):
    blocks = [block for block in blocks_of(reading) if not block.aside]
    ours = words(GAP_MARK.sub("", " ".join(block.text for block in blocks)))
    theirs = words(reference.text)
    lines = [set(words(block.text)) for block in blocks]
    rows = [
        list(filter(None, row))
        for row in reference.rows
        if sum(bool(words(cell)) for cell in row) > 1
    ]
    broken = [r for r in rows if not any(map(set(words(" ".join(r))).issubset, lines))]
    found = {"missed": lacking(theirs, ours), "invented": lacking(ours, theirs), "broken": broken}
    return Counter(files=1, words=len(theirs), rows=len(rows)), found


def report(results, references):
    totals, worst = defaultdict(Counter), []
    for path, reference in references.items():
        counts, found = compare(results[path], reference)
        totals[path.suffix] += counts + Counter({name: len(each) for name, each in found.items()})
        worst.append((sum(map(len, found.values())), path.name, found))
    columns = ("files", "words", "missed", "invented", "rows", "broken")
    print("\n| Format |", " | ".join(columns), "|\n" + "|---" * 7 + "|")
    for suffix, counts in [*sorted(totals.items()), ("all", sum(totals.values(), Counter()))]:
        print(f"| {suffix} |", " | ".join(str(counts[column]) for column in columns), "|")
    for count, name, found in sorted(worst, key=lambda entry: -entry[0])[:WORST]:
        shown = (f"{kind}: {str(each)[:160]}" for kind, each in found.items() if each)
        print(f"\n{name} ({count})", *shown, sep="\n  ")


def main(folders):
    # Child processes import this module, and need none of these.
    from benchmarks.formats_references import by_libreoffice, chromium, save_as

    paths = [
        path for folder in folders for path in sorted(folder.iterdir()) if path.suffix != ".jsonl"
    ]
    with tempfile.TemporaryDirectory() as scratch:
        for suffix, targets in SAVED_AS.items():
            originals = [path for path in paths if path.suffix == suffix]
            for target in targets:
                paths += save_as(originals, target, Path(scratch, "made"))
        results = asyncio.run(read_all(paths))
        references = by_libreoffice(paths, Path(scratch))
        with chromium() as shown:
            references |= {path: shown(path) for path in paths if path.suffix == ".html"}
    report(results, references)


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
