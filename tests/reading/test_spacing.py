"""Words, lines and cells are joined and parted as the page shows them."""

import pytest

from tests.reading.drawing import put


async def test_identifiers_that_wrap_in_a_cell_are_whole(read):
    names = ["/accounts/deposit/transactions/scheduled", "customerAccountNumberOfTheSecondHolder"]
    names += ["MAXIMUM_RETRY_ATTEMPTS_IN_TOTAL", "plain words that merely wrap in their cell"]
    [page] = (await read(["\n".join(f"{name} | a | b | c" for name in ["Name", *names])])).pages
    assert [block.text.partition(" | ")[0] for block in page.blocks[1:]] == names


async def test_what_is_painted_after_its_line_is_read_in_its_place(document, read_quickly):
    page = document.new_page()
    fee = put(page, 60, 200, "The fee is $25")
    put(page, fee.x1 + 4, 200, " a month.")
    put(page, fee.x1, 196, "1", 7)
    for x, word in ((60, "기간은"), (96.5, "오년으로"), (144, "한다")):
        put(page, x, 300, word, font="korea")
    for x in (93, 140.5):
        put(page, x, 300, " ")
    assert (await read_quickly(document)).pages[0].text.split("\n") == [
        "The fee is $25¹ a month.",
        "기간은 오년으로 한다",
    ]


async def test_a_figure_that_wraps_in_a_cell_is_whole(document, read_quickly):
    page = document.new_page()
    rows = [(["Item"], ["Sum"]), (["Rent of the", "main office"], ["1,234,567,8", "90"])]
    for top, cells in zip((100, 135), rows, strict=True):
        for left, lines in zip((60, 124), cells, strict=True):
            page.draw_rect((left, top, left + 64, top + 35))
            for number, line in enumerate(lines):
                put(page, left + 4, top + 14 + 13 * number, line)
    [_, row] = (await read_quickly(document)).pages[0].blocks
    assert row.text == "Rent of the main office | 1,234,567,890"


async def test_gaps_that_are_not_spaces_are_closed(document, read_quickly):
    page = document.new_page()
    for y, text in ((100, "ANNUAL REPORT 2024"), (200, "2024")):
        x = 60
        for letter in text:
            x = put(page, x, y, letter).x1 + 2.4
    for y, gap in ((300, 2.2), (400, 4)):
        x = put(page, 60, y, "ISO 27001").x1
        page.insert_text((x + gap, y), "인증", fontname="korea", fontsize=11)
    [read] = (await read_quickly(document)).pages
    assert read.text.split("\n") == [
        "ANNUAL REPORT 2024",
        "2024",
        "ISO 27001인증",
        "ISO 27001 인증",
    ]


@pytest.mark.parametrize(("font", "word"), [("korea", "년 동안"), ("japan", "円とする")])
async def test_the_thin_gap_after_a_figure_is_no_space(document, read_quickly, font, word):
    page = document.new_page()
    page.insert_text((60, 100), "5", fontname=font, fontsize=11)
    page.insert_text((page.search_for("5")[0].x1 + 2.7, 100), word, fontname=font, fontsize=11)
    assert (await read_quickly(document)).pages[0].text == f"5{word}"


async def test_a_stamp_is_read_apart_from_the_line_under_it(document, read_quickly):
    page = document.new_page()
    put(page, 60, 100, "Late delivery costs 300 euros for each week.")
    put(page, 150, 104, "APPROVED", 22, color=(1, 0, 0))
    [read] = (await read_quickly(document)).pages
    assert read.text == "Late delivery costs 300 euros for each week.\nAPPROVED"


async def test_stretched_spaces_that_line_up_are_no_table(document, read_quickly):
    page = document.new_page()
    for y, line in ((100, "these rules apply alike"), (113, "those banks in town")):
        x = 60
        for word in line.split():
            x = put(page, x, y, word + " ").x1 + 9
    [read] = (await read_quickly(document)).pages
    assert read.text.replace("\n", " ") == "these rules apply alike those banks in town"


async def test_a_last_row_keeps_the_cell_that_it_is_centred_on(document, read_quickly):
    page = document.new_page()
    for y, row in ((100, ("E1", "Short", "5")), (120, ("E2", "Brief", "7"))):
        for x, cell in zip((60, 120, 300), row, strict=True):
            put(page, x, y, cell)
    for x, y, cell in ((120, 140, "A cell that"), (60, 147, "E3"), (300, 147, "9")):
        put(page, x, y, cell)
    put(page, 120, 154, "wraps")
    [read] = (await read_quickly(document)).pages
    assert read.blocks[-1].text == "E3 | A cell that wraps | 9"
