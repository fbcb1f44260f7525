"""Headings, running lines, printed page numbers, roles and titles."""

from pathlib import Path

import pymupdf
import pytest

from tests.pdfs import make_pdf

BODIES = [
    f"The rule about {topic} is short and clear." for topic in ("pay", "leave", "desks", "keys")
]


async def test_each_block_knows_the_headings_above_it(read):
    first = f"# 1. Money\n## 1.1 Pay\n{BODIES[0]}\n### Overtime\n{BODIES[1]}"
    second = f"{BODIES[2]}\n## 1.2 Loans\n{BODIES[3]}\n# 2. Rooms\n{BODIES[0]}"
    pages = (await read([first, second])).pages
    assert [b.section for page in pages for b in page.blocks if b.kind == "text"] == [
        ("1. Money", "1.1 Pay"),
        ("1. Money", "1.1 Pay", "Overtime"),
        ("1. Money", "1.1 Pay", "Overtime"),
        ("1. Money", "1.2 Loans"),
        ("2. Rooms",),
    ]


async def test_the_outline_finds_headings_in_plain_type(read):
    document = pymupdf.open(stream=make_pdf([f"Money\nPay\n{BODIES[0]}", f"Loans\n{BODIES[1]}"]))
    document.set_toc([[1, "Money", 1], [2, "Pay", 1], [2, "Loans", 2]])
    assert (await read(document)).pages[1].blocks[-1].section == ("Money", "Loans")


async def test_a_chapter_label_and_its_title_are_one_heading(read):
    (page,) = (await read([f"제2장\n근무 시간\n{BODIES[0]}"])).pages
    assert page.blocks[-1].section == ("제2장 근무 시간",)


@pytest.mark.parametrize("footer", ["{}", "- {} -", "Page {} of 40", "Staff rules {}"])
async def test_running_lines_are_dropped_and_give_the_printed_number(read, footer):
    pages = (await read(BODIES, header="Staff rules", footer=footer, first_number=17)).pages
    assert [page.text for page in pages] == BODIES
    assert [page.label for page in pages] == ["17", "18", "19", "20"]


async def test_a_title_stays_although_the_running_header_repeats_it(read):
    pages = (await read([f"# Staff rules\n{BODIES[0]}", *BODIES], header="Staff rules")).pages
    assert [page.text for page in pages] == [f"Staff rules\n{BODIES[0]}", *BODIES]


@pytest.mark.parametrize("text", ["This is page {}", "Same words.", "Rule {}\nSame words."])
async def test_pages_that_look_alike_keep_their_text(read, text):
    texts = [text.format(number) for number in range(1, 31)]
    pages = (await read(texts)).pages
    assert [page.text for page in pages] == texts
    assert {page.label for page in pages} == {None}


async def test_declared_labels_are_kept_even_where_they_repeat(read):
    document = pymupdf.open(stream=make_pdf(BODIES))
    styles = {0: "D", 1: "r", 3: "D"}
    document.set_page_labels(
        [{"startpage": page, "style": style, "firstpagenum": 1} for page, style in styles.items()]
    )
    assert [page.label for page in (await read(document)).pages] == ["1", "i", "ii", "1"]


async def test_contents_and_history_are_told_from_content(read):
    pages = [
        "# 목차\n1. 급여 ........ 4\n2. 휴가 ........ 5\n3. 보안 ........ 5",
        "# 개정 이력\n버전 | 내용\n1.0 | 처음 배포",
        "1.1 | 휴가 일수 변경\n1.2 | 오타 수정",
        "# 1. 급여\n급여는 2031.1.1.부터 매월 25일에 지급한다.",
        "Colour | Code\nRed | 1\nGreen | 2\nBlue | 3\nGrey | 4\nPink | 5\nTeal | 5",
    ]
    reading = await read(pages)
    roles = ["contents", "history", "history", "content", "content"]
    assert [page.role for page in reading.pages] == roles
    assert reading.pages[3].blocks[-1].section == ("1. 급여",)


@pytest.mark.parametrize(
    ("declared", "first_line", "title"),
    [
        ("Staff rules", "# Welcome", "Staff rules"),
        ("Microsoft Word - draft3.docx", "# Welcome", "Welcome"),
        ("0001-23-000045", "Welcome", ""),
    ],
)
async def test_the_title_is_a_real_one_or_none(read, declared, first_line, title):
    assert (await read([f"{first_line}\n{BODIES[0]}"], title=declared)).title == title


async def test_the_sample_handbook(reader):
    reading = await reader.read((Path(__file__).parents[2] / "samples/handbook.pdf").read_bytes())
    assert [page.label for page in reading.pages] == [None, "1", "2", "3", "4"]
    assert reading.pages[1].text.startswith("1. Working together")
    assert "공휴일 전날에는" in reading.pages[2].text
    assert reading.pages[4].blocks[-1].text == "접근 권한 점검 |  |  | O"
