"""Scanned pages, read by the real Tesseract."""

import pymupdf
import pytest

from core.changes.listing import list_changes
from core.changes.text import sheets_of
from infra.children import shared_file
from infra.settings import Settings
from ingestion.reading.page.extraction import read_pages
from ingestion.reading.reader import PdfReader
from tests.pdfs import Sheet, make_pdf, save, scan, wrap

ENGLISH = "Visitors must sign the book at the front desk and wear a badge at all times."
KOREAN = "방문객은 안내 데스크에서 방명록을 작성하고 출입증을 받아야 합니다."


def slip(text, rotate=0):
    """A small page, since Tesseract's time grows with the area."""
    sheet, document = Sheet(300, 150), pymupdf.open()
    sheet.paragraph(20, 10, text, 260, size=12)
    sheet.add_to(document).set_rotation(rotate)
    return document


async def test_a_scan_is_read_at_every_turn_and_its_lines_are_placed(read):
    document = pymupdf.open()
    for turn in (0, 90, 180, 270):
        document.insert_pdf(scan(slip(ENGLISH, turn)))
    reading = await read(document)
    assert [page.text for page in reading.pages] == [ENGLISH] * 4
    assert reading.report.ocr_pages == (1, 2, 3, 4)
    upright, right, upside_down, left = (page.boxes(0, 8)[0] for page in reading.pages)
    assert upright[3] < 0.3 and left[2] < 0.3
    assert right[0] > 0.7 and upside_down[1] > 0.7


async def test_only_pages_without_text_are_recognised(read):
    document = slip(ENGLISH)
    document.insert_pdf(scan(slip(KOREAN)))
    document.insert_pdf(scan(slip("")))
    reading = await read(document)
    assert [page.ocr for page in reading.pages] == [False, True, False]
    assert "안내 데스크에서 방명록을 작성하고" in reading.pages[1].text
    assert reading.report.unreadable_pages == ()


async def test_a_huge_scan_is_read(read):
    document = pymupdf.open()
    page = document.new_page(width=14000, height=7000)
    page.show_pdf_page(pymupdf.Rect(0, 0, 3500, 1750), scan(slip(ENGLISH)))
    assert "front desk" in (await read(document)).pages[0].text


@pytest.mark.parametrize(
    ("options", "named"), [({"offline": True}, "OFFLINE"), ({"ocr_languages": "none"}, "OCR_LANG")]
)
async def test_without_tesseract_the_unread_pages_are_named(
    children, tmp_path, monkeypatch, options, named
):
    monkeypatch.setattr("shutil.which", lambda name: None)
    document = pymupdf.open(stream=make_pdf(["Typed."]))
    document.insert_pdf(scan(slip(ENGLISH)))
    reader = PdfReader(Settings(cache_dir=tmp_path, **options), children)
    reading = await reader.read(save(document))
    assert reading.pages[0].text == "Typed."
    assert reading.report.unreadable_pages == (2,)
    assert named in reading.report.warning


async def test_words_in_a_picture_follow_later_and_change_nothing(reader):
    document = pymupdf.open(stream=make_pdf(["# Visits\nThe notice at the door says this:"]))
    notice = slip(ENGLISH)[0].get_pixmap(dpi=150)
    document[0].insert_image((56, 200, 356, 350), pixmap=notice)
    document[0].insert_image((500, 700, 560, 730), pixmap=notice)  # as small as a logo
    first, second = [await reader.read(save(document), pictures=on) for on in (False, True)]
    assert (first.report.pending_pages, second.report.pending_pages) == ((1,), ())
    [page] = second.pages
    assert page.text == f"{first.pages[0].text}\n{ENGLISH}"
    start = page.text.index("Visitors")
    assert page.is_by_ocr(start, start + 8) and not page.is_by_ocr(0, 6)
    assert 200 / 842 < page.boxes(start, start + 8)[0][1] < 230 / 842
    assert list_changes(sheets_of(first.pages), sheets_of(second.pages)) == []


async def test_a_long_file_is_not_read_twice_for_the_sake_of_one_picture(reader):
    await reader.read(save(scan(slip(""))))  # which installs Tesseract
    document = pymupdf.open(stream=make_pdf([f"Rule {n} stands." for n in range(30)]))
    document[3].insert_image((56, 200, 356, 350), pixmap=slip(ENGLISH)[0].get_pixmap(dpi=150))
    told = []
    reading = await reader.read(
        save(document), pictures=False, progress=lambda n, _: told.append(n)
    )
    assert ENGLISH in reading.pages[3].text and reading.report.pending_pages == ()
    assert told == sorted(told) and told[-1] == 30


async def test_a_text_layer_gives_way_to_ocr_only_where_it_lies(read):
    document = pymupdf.open()
    # A scanner's own reading: right, in nonsense, and in other words than the scan's.
    for layer in (
        ENGLISH,
        "Wjtjupst nvtu tjho uif cppl bu",
        "Parking is free for everyone all day",
    ):
        document.insert_pdf(scan(slip(ENGLISH)))
        for row, line in enumerate(wrap(layer, 260, 12), 1):
            document[-1].insert_text((20, 10 + 16.8 * row), line, fontsize=12, render_mode=3)
    reading = await read(document)
    assert [page.text for page in reading.pages] == [ENGLISH] * 3
    assert reading.report.ocr_pages == (2, 3)


async def test_a_scanners_slips_and_gaps_and_a_stamp_cost_no_words(read):
    lines = [line.strip() for line in wrap(ENGLISH, 260, 12)]
    lines += ["Guests leave by six.", "Dogs stay outside.", "Keys go back."]
    typed = pymupdf.open()
    typed.new_page(width=300, height=150).insert_text((20, 40), lines, fontsize=12, lineheight=1.5)
    slips = [line.replace("h", "li").replace("m", "rn").replace("a", "o") for line in lines]
    document = pymupdf.open()
    for layer in (slips, lines[:-1], []):
        document.insert_pdf(scan(typed))
        document[-1].insert_text((20, 40), layer, fontsize=12, lineheight=1.5, render_mode=3)
    document[-1].insert_text((30, 80), "APPROVED", fontsize=22, color=(1, 0, 0))
    texts = [page.text.replace("\n", " ") for page in (await read(document)).pages]
    assert texts == [" ".join(lines), " ".join(lines), " ".join([*lines, "APPROVED"])]


async def test_glyphs_that_are_numbered_by_first_use_are_sent_to_ocr():
    signs = {letter: chr(33 + number) for number, letter in enumerate(dict.fromkeys(ENGLISH))}
    content = save(slip("".join(map(signs.get, ENGLISH[:40]))))
    async with shared_file(content) as path:
        assert read_pages(path, [1])[0].needs_ocr


@pytest.mark.parametrize(("inside", "title"), [("Visitor Rules", "Visitor Rules"), ("Hello", "")])
async def test_a_scanned_title_counts_only_if_another_page_bears_it_out(read, inside, title):
    cover, document = Sheet(300, 200), pymupdf.open()
    cover.write(20, 50, "Visitor Rules", 30)
    cover.paragraph(20, 90, ENGLISH, 260, size=12)
    cover.add_to(document)
    document = scan(document)
    document.insert_pdf(slip(f"{inside}. {ENGLISH}"))
    assert (await read(document)).title == title


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        (["Customer,Provider,Operator", "Request,Verify,Forward", "Consent,Issue,Store"], "text"),
        (["Region,Spring,Autumn", "North,1200,3400", "South,5600,7800"], "row"),
    ],
)
async def test_the_labels_of_a_diagram_are_not_a_table(read, lines, kind):
    drawn, picture = Sheet(400, 120), pymupdf.open()
    for y, line in zip((30, 60, 90), lines, strict=True):
        for x, label in zip((20, 150, 280), line.split(","), strict=True):
            drawn.write(x, y, label, 14)
    document = pymupdf.open(stream=make_pdf([ENGLISH]))
    document[0].insert_image((56, 200, 456, 320), pixmap=drawn.add_to(picture).get_pixmap(dpi=200))
    [page] = (await read(document)).pages
    assert {block.kind for block in page.blocks if block.in_picture} == {kind}
