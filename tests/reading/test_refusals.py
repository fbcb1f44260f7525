"""Files that cannot be read, passwords, and pages that cost only themselves."""

import io
import os
import signal
import zipfile

import pymupdf
import pytest

from infra.children import cpu_limit
from infra.settings import Settings
from ingestion.reading.page import extraction
from ingestion.reading.reader import PdfReader
from ingestion.refusals import RefusedError
from tests.pdfs import make_pdf, save

PDF = make_pdf([f"Rule number {number} applies." for number in range(20)])


def zipped(name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), PDF)
    return buffer.getvalue()


BAD_FILES = {
    "nothing": (b"", "empty"),
    "web page": (b"<html>Please sign in</html>", "not_pdf"),
    "archive": (zipped("rules.pdf"), "not_pdf"),
    "docx": (zipped("[Content_Types].xml"), "office"),
    "hwp": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "office"),
    "only a signature": (b"%PDF-1.7\nnothing else\n%%EOF", "damaged"),
    "half": (PDF[: len(PDF) // 2], "damaged"),
    "most": (PDF[: len(PDF) * 9 // 10], "damaged"),
    "locked": (make_pdf(["Secret"], password="sesame"), "password"),
}


@pytest.mark.parametrize("name", BAD_FILES)
async def test_a_bad_file_is_refused_with_its_cause(reader, name):
    content, cause = BAD_FILES[name]
    with pytest.raises(RefusedError) as refusal:
        await reader.read(content)
    assert refusal.value.cause == cause


async def test_limits_are_named(children):
    reader = PdfReader(Settings(max_pdf_mb=1, max_pdf_pages=19), children)
    with pytest.raises(RefusedError, match="19 pages"):
        await reader.read(PDF)
    with pytest.raises(RefusedError, match="1 MB"):
        await reader.read(PDF + bytes(2**20))


@pytest.mark.parametrize(
    "before, after", [(b"\xef\xbb\xbf\r\n", b""), (b"", b"\r\n" + bytes(3000))]
)
async def test_stray_bytes_around_a_whole_file_are_forgiven(reader, before, after):
    assert (await reader.read(before + PDF + after)).pages == (await reader.read(PDF)).pages


@pytest.mark.parametrize("cipher", [pymupdf.PDF_ENCRYPT_RC4_128, pymupdf.PDF_ENCRYPT_AES_256])
async def test_a_password_opens_the_file_and_is_not_kept(reader, cipher):
    locked = pymupdf.open(stream=PDF).tobytes(encryption=cipher, user_pw="sesame", owner_pw="own")
    reading = await reader.read(locked, password="sesame")
    assert reading.content == await reader.unlock(locked, "sesame")
    assert (await reader.read(reading.content)).pages[0].text == "Rule number 0 applies."
    with pytest.raises(RefusedError) as refusal:
        await reader.read(locked, password="barley")
    assert refusal.value.cause == "wrong_password"


async def test_a_file_that_opens_without_a_password_needs_none(reader):
    restricted = make_pdf(["No copying."], owner_password="own")
    assert await reader.unlock(restricted, "anything") == restricted
    assert (await reader.read(restricted, password="anything")).pages[0].text == "No copying."


async def test_progress_rises_to_the_total(reader):
    seen = []
    await reader.read(PDF, progress=lambda done, total: seen.append((done, total)))
    assert len(seen) > 1
    assert seen == sorted(seen)
    assert seen[-1] == (20, 20)


async def test_a_blank_page_is_not_reported_but_a_corrupt_one_is(reader):
    document = pymupdf.open(stream=make_pdf(["Fine.", "", "Lost."]))
    (stream,) = document[2].get_contents()
    document.update_stream(stream, b"not deflated at all", compress=False)
    document.xref_set_key(stream, "Filter", "/FlateDecode")
    assert (await reader.read(save(document))).report.unreadable_pages == (3,)


def crash_on_page_2_and_hang_on_3(path, numbers):
    if 2 in numbers:
        os.kill(os.getpid(), signal.SIGKILL)
    if 3 in numbers:
        with cpu_limit(0.1):
            sum(range(10**12))
    return extraction.read_pages(path, numbers)


async def test_a_crash_or_a_hang_costs_only_its_page(reader, monkeypatch):
    monkeypatch.setattr("ingestion.reading.reader.read_pages", crash_on_page_2_and_hang_on_3)
    reading = await reader.read(make_pdf(["One.", "Two.", "Three.", "Four."]))
    assert [page.text for page in reading.pages] == ["One.", "", "", "Four."]
    assert reading.report.unreadable_pages == (2, 3)
