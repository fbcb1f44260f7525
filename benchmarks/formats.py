"""Converting other formats: `python -m benchmarks.formats FOLDER`.

Times each docx and pptx file in the folder against LibreOffice. If the folder has a `cases.jsonl`,
each of its lines names a `file`, with texts that it `must_contain` and `must_not_contain` and texts
that must stand in the `same_row`, and those are checked too.
"""

import asyncio
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from infra import programs
from infra.children import ChildProcesses
from infra.settings import Settings
from ingestion.formats import kinds
from ingestion.formats.files import FileReader, render
from ingestion.formats.libreoffice import find_libreoffice
from ingestion.formats.rendition import Conversion
from ingestion.reading.reader import PdfReader


def processor_seconds(work, *arguments):
    def used():
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    before = used()
    work(*arguments)
    return used() - before


def compare_times(paths, fonts, scratch):
    def ours(path):
        content = path.read_bytes()
        conversion = Conversion(scratch, Settings().max_pdf_pages, {programs.KOREAN_FONTS: fonts})
        render(kinds.identify(path.name, content), content, conversion)

    def theirs(path):
        profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
        command = [find_libreoffice(), profile, "--convert-to", "pdf", path.resolve()]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)

    # Each is run once before it is timed: we load our modules, and LibreOffice makes its profile.
    print(f"First conversion, s: ours {processor_seconds(ours, paths[0]):.2f}", end=", ")
    print(f"LibreOffice {processor_seconds(theirs, paths[0]):.2f}\n")
    print("| File | Ours, s | LibreOffice, s | Ratio |\n|---|---|---|---|")
    times = {p.name: (processor_seconds(ours, p), processor_seconds(theirs, p)) for p in paths}
    times["all"] = tuple(map(sum, zip(*times.values(), strict=True)))
    for name, (our_time, their_time) in times.items():
        print(f"| {name} | {our_time:.2f} | {their_time:.2f} | {our_time / their_time:.2f} |")


def faults(case, reading):
    text = "\n".join(page.text for page in reading.pages)
    rows = [block.text for page in reading.pages for block in page.blocks if block.kind == "row"]
    yield from (f"lacks {words!r}" for words in case.get("must_contain", ()) if words not in text)
    yield from (f"has {words!r}" for words in case.get("must_not_contain", ()) if words in text)
    if (cells := case.get("same_row")) and not any(all(c in row for c in cells) for row in rows):
        yield f"has no row with {cells}"


async def check_cases(folder):
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]
    met = 0
    async with ChildProcesses(1) as children:
        reader = FileReader(Settings(), children, PdfReader(Settings(), children))
        for case in cases:
            reading = await reader.read(case["file"], (folder / case["file"]).read_bytes())
            if found := list(faults(case, reading)):
                print(case["file"], "; ".join(found))
            met += not found
    print(f"{met} of {len(cases)} files meet their cases\n")


def main(folder):
    if (folder / "cases.jsonl").exists():
        asyncio.run(check_cases(folder))
    if not find_libreoffice():
        sys.exit("The times are compared with LibreOffice's, and it is not installed")
    fonts = asyncio.run(programs.install(Settings(), programs.KOREAN_FONTS))
    with tempfile.TemporaryDirectory() as scratch:
        paths = sorted([*folder.glob("*.docx"), *folder.glob("*.pptx")])
        compare_times(paths, fonts, Path(scratch))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
