"""Files that readers get wrong, from BENCHMARK_DATA. They are other people's, so are not kept here.

Beside the files, `cases.jsonl` gives what each one's text must and must not hold.
"""

import json
import os
import unicodedata
from pathlib import Path

import pytest

from tests.web.client import serving_api

DATA = Path(os.environ.get("BENCHMARK_DATA", ""))
pytestmark = pytest.mark.skipif(not DATA.name, reason="BENCHMARK_DATA is not set")
# OCR is slow, and tests/reading/test_scans.py has cases like these.
NEED_OCR = ("no-tounicode.pdf", "wrong-tounicode.pdf", "scan-with-stamp.pdf", "bad-ocr-layer.pdf")


def cases(*folders):
    return [
        pytest.param(DATA / folder / case["file"], case, id=case["file"])
        for folder in folders
        if DATA.name
        for case in map(json.loads, (DATA / folder / "cases.jsonl").read_text().splitlines())
        if not case["file"].endswith(NEED_OCR)
    ]


def faults(case, text, tidy):
    needed = (*case.get("must", ()), *case.get("must_contain", ()))
    barred = (*case.get("must_not", ()), *case.get("must_not_contain", ()))
    lacking = [f"lacks {words}" for words in needed if tidy(words) not in tidy(text)]
    return lacking + [f"has {words}" for words in barred if tidy(words) in tidy(text)]


def unspaced(text):
    return "".join(text.split())


def single_spaced(text):
    return " ".join(unicodedata.normalize("NFC", text).split())


def share_a_block(blocks, cells):
    return any(all(unspaced(cell) in unspaced(block.text) for cell in cells) for block in blocks)


@pytest.mark.parametrize(("path", "case"), cases("office", "formats"))
async def test_a_file_says_what_its_own_program_shows(reader_with, path, case):
    reader, file = reader_with(ocr_languages="none"), (path.name, path.read_bytes())
    if "names" in case:
        names = {f"{path.stem}/{member.path}" for member in await reader.members(*file)}
        assert names >= set(case["names"])
        return
    blocks = [block for page in (await reader.read(*file)).pages for block in page.blocks]
    assert faults(case, "".join(block.text for block in blocks), unspaced) == []
    rows = case.get("same_row", [])
    for cells in [rows] if rows and isinstance(rows[0], str) else rows:
        assert share_a_block(blocks, cells), cells


@pytest.mark.parametrize(
    ("path", "case"), [each for each in cases("misread") if "question" not in each.values[1]]
)
async def test_a_pdf_says_what_its_page_shows(reader_with, path, case):
    reading = await reader_with(ocr_languages="none").read(path.name, path.read_bytes())
    assert faults(case, reading.pages[case["page"] - 1].text, single_spaced) == []


async def test_an_answer_quotes_what_the_page_shows(settings):
    asked = [each.values for each in cases("misread") if "question" in each.values[1]]
    async with serving_api(settings, ocr_languages="none", user_questions_per_minute=1000) as api:
        for path, case in asked:
            added = await api.bot.ingestor.add(path.name, path.read_bytes(), actor="test")
            answer = (await api.ask(case["question"]))["answer"].replace("\\", "")
            assert faults(case, answer, single_spaced) == [], path.name
            await api.bot.publisher.remove(added.edition, "test")


@pytest.mark.parametrize(
    ("name", "page", "together"),
    [
        ("owner-password-table", 1, ["Standard Variable Rate", "5.37%"]),
        ("rotated-table", 1, ["Alabama", "18,870", "23,022"]),
        ("two-column", 1, ["consectetuer adipiscing"]),
        ("two-column", 3, ["Belgium", "Brussels"]),
        ("chinese-tables", 1, ["信用评级"]),
        ("form", 1, ["Alice"]),
        ("hwp-korean", 4, ["last_offered_rate"]),
    ],
)
async def test_an_awkward_pdf_keeps_its_rows_and_columns(reader_with, name, page, together):
    content = (DATA / "awkward" / f"{name}.pdf").read_bytes()
    reading = await reader_with(ocr_languages="none").read(f"{name}.pdf", content)
    assert share_a_block(reading.pages[page - 1].blocks, together)
