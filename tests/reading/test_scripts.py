"""Scripts that run downwards or from the right."""


async def test_columns_of_japanese_are_read_downwards_from_the_right(document, read_quickly):
    page = document.new_page()
    columns = ["休暇は二十日とする。", "日当は三千円とする。"]
    for x, column in zip((400, 360), columns, strict=True):
        for row, character in enumerate(column):
            page.insert_text((x, 100 + 12 * row), character, fontname="japan", fontsize=12)
    [read] = (await read_quickly(document)).pages
    assert read.text.split("\n") == columns
    left, top, right, bottom = read.boxes(0, 2)[0]
    assert left < 406 / 595 < right < 420 / 595 and top < 100 / 842 < 200 / 842 < bottom


async def test_arabic_and_hebrew_are_read_from_the_right(document, read_quickly):
    lines = [
        "لا تزيد الإجازة عن 30 ساعة في نظام SAP ERP أبدا",
        "העובד זכאי 14 ימי חופשה (בתשלום) בשנה",
    ]
    for line in lines:
        document.new_page().insert_htmlbox((50, 200, 550, 300), f'<p dir="rtl">{line}</p>')
    pages = (await read_quickly(document)).pages
    assert pages[1].text == lines[1]
    assert "30" in pages[0].text and "SAP ERP" in pages[0].text
    printed = document[1].search_for("14")[0]
    left, _, right, _ = pages[1].boxes(0, 5)[0]
    assert left < printed.x0 / 595 < right


async def test_an_english_line_may_quote_hebrew(document, read_quickly):
    line = "The greeting שלום עולם is printed on all 25 cards."
    document.new_page().insert_htmlbox((50, 200, 550, 300), line)
    assert (await read_quickly(document)).pages[0].text == line
