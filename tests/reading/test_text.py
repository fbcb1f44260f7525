"""Reading order, paragraphs and words."""

import random
import unicodedata

import pymupdf
import pytest

from ingestion.reading.characters import clean
from tests.pdfs import Sheet, make_pdf

PROSE = (
    "The committee meets on the first working day of each month and reviews every request that "
    "has arrived since its last meeting, in the order in which the requests were received by "
    "the office, unless the chair decides that one of them cannot wait for its turn."
)


def lines(*texts, step=14):
    sheet = Sheet()
    for index, text in enumerate(texts):
        sheet.write(56, 120 + step * index, text)
    return sheet


async def test_a_paragraph_is_one_line_of_text_and_knows_its_printed_lines(read):
    korean = "회의실은 하루 전까지 예약하고 사용한 뒤에는 반드시 정리한다. " * 4
    (page,) = (await read([f"{PROSE}\n{korean}\nShort."])).pages
    assert page.text == f"{PROSE}\n{korean.strip()}\nShort."
    first, last = page.boxes(0, 3), page.boxes(len(PROSE) - 3, len(PROSE))
    assert len(first) == len(last) == 1
    assert first[0][3] <= last[0][1]


@pytest.mark.parametrize("count", [2, 3])
async def test_columns_are_read_one_after_another(read, count):
    sheet, width = Sheet(), 483 / count
    sheet.write(56, 80, "A title that runs across all of the columns on this page", 18)
    texts = [f"Column {number}. {PROSE}" for number in range(count)]
    for number, text in enumerate(texts):
        sheet.paragraph(56 + width * number, 100, text, width - 20)
    (page,) = (await read([sheet])).pages
    assert page.text.splitlines()[1:] == texts


async def test_hyphens_go_from_broken_words_and_stay_in_compounds(read):
    sheet = lines(
        "Our long-term plan gives every team a budget for its equip-",
        "ment, which is reviewed together with the rest of the long-",
        "term plan.",
    )
    (page,) = (await read([sheet])).pages
    assert "its equipment, which" in page.text
    assert page.text.endswith("the long-term plan.")


async def test_korean_words_are_rejoined_and_real_spaces_stay(read):
    sheet = lines(
        "모든 직원은 출장을 다녀온 뒤 일주일 안에 결과 보고",
        "서를 작성하여 팀장에게 제출하고 영수증을 빠짐없이 ",
        "첨부한다.",
    )
    (page,) = (await read([sheet])).pages
    assert "결과 보고서를 작성하여" in page.text
    assert page.text.endswith("빠짐없이 첨부한다.")


async def test_without_kept_spaces_the_documents_own_spelling_decides(read):
    sheet = lines(
        "모든 직원은 출장을 다녀온 뒤 일주일 안에 결과 보고",
        "서를 작성하여 팀장에게 제출하고 영수증을 빠짐없이",
        "첨부한다.",
    )
    sheet.write(56, 300, "보고서를 낼 때에는 자료를 빠짐없이 첨부한다.")
    (page,) = (await read([sheet])).pages
    assert "보고서를 작성하여" in page.text
    assert "영수증을 빠짐없이 첨부한다." in page.text


async def test_chinese_lines_are_joined_without_a_space(read):
    document = pymupdf.open()
    text = "本公司每年对所有供应商进行一次全面的质量\n检查并公布结果。"
    document.new_page().insert_text((56, 100), text, fontname="china-s")
    assert (await read(document)).pages[0].text == text.replace("\n", "")


async def test_ligatures_are_undone(read):
    document = pymupdf.open()
    document.new_page().insert_htmlbox((56, 56, 500, 200), "O\ufb03ce sta\ufb00 \ufb01les")
    assert (await read(document)).pages[0].text == "Office staff files"


async def test_list_items_stay_apart_and_keep_their_markers(read):
    sheet = Sheet()
    for index, marker in enumerate(["1.", "2."]):
        sheet.write(56, 100 + 14 * index, marker)
        sheet.write(84, 100 + 14 * index, "Bring the signed form to the front desk before noon")
    (page,) = (await read([sheet])).pages
    assert [(block.kind, block.text[:8]) for block in page.blocks] == [
        ("text", "1. Bring"),
        ("text", "2. Bring"),
    ]


async def test_a_filled_in_field_is_read_beside_its_label(read):
    document = pymupdf.open(stream=make_pdf(["Applicant:"]))
    field = pymupdf.Widget()
    field.field_type, field.field_name = pymupdf.PDF_WIDGET_TYPE_TEXT, "name"
    field.rect, field.field_value, field.text_fontsize = pymupdf.Rect(120, 59, 300, 74), "Rowan", 10
    document[0].add_widget(field)
    assert (await read(document)).pages[0].text == "Applicant: Rowan"


async def test_tick_boxes_say_whether_they_are_ticked(read):
    document = pymupdf.open(stream=make_pdf(["Tea\nCoffee"]))
    for top, ticked in ((61, True), (85, False)):
        field = pymupdf.Widget()
        field.field_type, field.field_name = pymupdf.PDF_WIDGET_TYPE_CHECKBOX, str(top)
        field.rect, field.field_value = pymupdf.Rect(40, top, 51, top + 11), ticked
        document[0].add_widget(field)
    assert (await read(document)).pages[0].text == "☑ Tea\n☐ Coffee"


async def test_words_printed_twice_for_boldness_are_read_once(read):
    sheet = lines("Keep this door shut.", "Keep this door shut.", step=0.2)
    assert (await read([sheet])).pages[0].text == "Keep this door shut."


def test_any_characters_become_one_storable_line():
    chance = random.Random(5)
    alphabet = "a 가\x00\n\r\t\x0c\x1c\x85\u2028\ud800\udfff\ufeff\xad\xa0\ue000\ufb01\u1100\u1161"
    for _ in range(2000):
        text = clean("".join(chance.choices(alphabet, k=chance.randrange(12))))
        assert text.isprintable()
        assert text == unicodedata.normalize("NFC", text) == " ".join(text.split())


def scattered(chance, page):
    """Words, figures, marks and frames anywhere on a coarse grid, and the words that are unique."""
    sheet, words = Sheet(), []
    extras = [
        "$",
        "%",
        "•",
        "1.",
        "(12)",
        "2031",
        "3,400",
        "-",
        "Item 2.",
        "제1장",
        "가나",
        PROSE[:25],
    ]
    places = [(40 + 130 * column, 130 + 13 * row) for column in range(4) for row in range(14)]
    for x, y in chance.sample(places, chance.randrange(1, 50)):
        text = chance.choice(extras)
        if chance.random() < 0.5:
            words.append(text := f"W{page}x{len(words)}y")
        sheet.write(x + chance.choice([0, 0, 9]), y, text, chance.choice([7, 10]), y % 3 == 0)
        if page % 2 and chance.random() < 0.7:
            sheet.frame(x - 4, y - 10, x - 4 + 130 * chance.randint(1, 2), y + 3)
    return sheet, words


async def test_no_layout_loses_a_word(read):
    chance = random.Random(3)
    sheets, words = zip(*(scattered(chance, page) for page in range(150)), strict=True)
    reading = await read(sheets)
    assert reading.report.unreadable_pages == ()
    for page, expected in zip(reading.pages, words, strict=True):
        assert [word for word in expected if word not in page.text] == []
        assert all(page.boxes(page.text.index(word), len(page.text)) for word in expected)
