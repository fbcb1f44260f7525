import io
import textwrap
from email.message import EmailMessage

import pymupdf
import pytest
from PIL import Image

from ingestion.formats import images
from ingestion.formats.rendition import Conversion
from ingestion.refusals import RefusedError
from tests.formats.samples import lines_of, read, rows_of, text_of
from tests.pdfs import make_pdf


async def test_html_keeps_its_words_and_rows_but_nothing_hidden(reader):
    html = """<title>Fee rules</title><style>.old { display: none }
    td { color: white; background: navy }</style>
    <script>secret()</script><p class=old>secret</p><p hidden>secret</p><!-- secret -->
    <p>Keep it <del>secret</del> for <span style="DISPLAY:none">secret</span>five years.</p>
    <table><tr><th>구분<th>항목<tr><td rowspan=2>보안<td>암호<tr><td>접근</table>"""
    reading = await reader.read("rules.html", html.encode())
    assert text_of(reading).splitlines() == [
        "Keep it for five years.",
        "구분 | 항목",
        "보안 | 암호",
        "보안 | 접근",
    ]
    assert reading.title == "Fee rules"


async def test_nothing_runs_off_a_page(reader):
    tall = "<br>".join(f"clause{n}" for n in range(120))
    wide = "".join(f"<td>Heading{n}" for n in range(25))
    html = (
        f"<table><tr><td>a<td>{tall}</table><p>{'x' * 300}</p><table><tr>{wide}<tr>{wide}</table>"
    )
    text = text_of(await reader.read("big.html", html.encode()))
    assert "clause119" in text
    assert text.count("x") == 300
    assert " | ".join(f"Heading{n}" for n in range(25)) in text


async def test_markdown_is_rendered_and_text_is_not(reader):
    source = "# Fees\n\nPay **soon**.\n\n| Plan | Fee |\n|--|--|\n| Small | 10 |\n\n<b>a & b</b>"
    reading = await reader.read("fees.md", source.encode())
    assert "Pay soon." in text_of(reading)
    assert [(row.text, row.section) for row in rows_of(reading)][1] == ("Small | 10", ("Fees",))
    assert "<b>a & b</b>" in text_of(await reader.read("fees.txt", source.encode()))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("백업 파일은 3년 동안 보관한다.", "cp949"),
        ("백업 파일은 3년 동안 보관한다.", "utf-16"),
        ("The room has 50 ㎡.", "utf-8-sig"),
        ("The café’s fee is £5.", "cp1252"),
    ],
)
async def test_text_is_read_in_the_encodings_that_people_save(reader, text, encoding):
    assert text_of(await reader.read("note.txt", text.encode(encoding))) == text


async def test_a_photograph_is_turned_upright_and_read(reader):
    page = pymupdf.open(stream=make_pdf(["Visitors must wear a badge at all times."]))[0]
    picture = page.get_pixmap(dpi=150).pil_image()
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).save(photo, "JPEG", exif=exif)
    reading = await reader.read("sign.jpg", photo.getvalue())
    assert "Visitors must wear a badge" in text_of(reading)
    assert reading.pages[0].ocr
    assert reading.media_type == "image/jpeg"


def test_each_frame_of_a_tiff_is_a_page_and_clear_parts_are_white(tmp_path):

    frames, output = [Image.new("RGBA", (40, 60)) for _ in range(3)], io.BytesIO()
    frames[0].save(output, "TIFF", save_all=True, append_images=frames[1:])
    document = pymupdf.open(stream=images.render(output.getvalue(), Conversion(tmp_path, 9)).pdf)
    assert [page.get_pixmap().pixel(50, 50) for page in document] == [(255, 255, 255)] * 3


async def test_styles_that_hide_strike_or_raise_words_are_obeyed(reader):
    hiding = [
        "color: #fff",
        "opacity: .01",
        "font-size: 1px",
        "position: absolute; left: -9999px",
        "clip: rect(0, 0, 0, 0)",
        "height: 0; overflow: hidden",
        "text-decoration: red line-through",
    ]
    html = "".join(f'<p style="{style}">secret</p>' for style in hiding)
    html += """<style>.up { vertical-align: super }
    ul { font-size: 0 } li { font-size: 9pt }</style>
    <p>10<span class=up>6</span> rows <input type=checkbox checked> yes <input type=checkbox> no
    <p style="background: navy"><b style="color: white">light</b>
    <p style="opacity: 0.8; font-size: 12px; line-height: 0; overflow: hidden">plain
    <ul><li>item</ul>"""
    text = text_of(await reader.read("styles.html", html.encode()))
    assert " ".join(text.split()) == "10⁶ rows ☑ yes ☐ no light plain • item"


async def test_figures_stay_apart_and_clauses_keep_their_letters(reader):
    html = """<div style="display: flex"><span>10</span><span>20</span></div>
    <p><math><mfrac><mn>2</mn><mn>3</mn></mfrac></math></p>
    <ol type=a><li>one<li>two</ol><ol style="list-style: none"><li>Article 7</ol>"""
    text = text_of(await reader.read("terms.html", html.encode()))
    assert " ".join(text.split()) == "10 20 2/3 a. one b. two Article 7"


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<details><summary>Cancel?</summary>Yes.</details>", ["Cancel?", "Yes."]),
        (
            "<ol><li>a<li value=9>b<li>c</ol><ol reversed><li>d<li>e",
            ["1. a", "9. b", "10. c", "2. d", "1. e"],
        ),
        (
            "<style>.tab{display:none}.on{display:block}@media print{.on{display:none}}</style>"
            "<p class='tab on'>shown<p class=tab>secret",
            ["shown"],
        ),
        ("<p style='visibility:hidden'>secret <b style='visibility:visible'>shown</b>", ["shown"]),
        (
            "<p>Data may <select><option>always<option selected>never</select> go",
            ["Data may never go"],
        ),
        (
            "<table><tr><td>SSO<td><img src=x.png alt=No><td><img src=y.png></table>",
            ["SSO | [No] | [picture not read]"],
        ),
        (
            "<table><tr><td><h1>Fees</h1><p>Pay soon.<td><p>Menu</table>",
            ["Fees", "Pay soon.", "Menu"],
        ),
        ("<table><tr><td>SSO<td><i class='fa fa-check'></i></table>", ["SSO | [picture not read]"]),
        (
            "<style>p{display:none}:checked+p{display:block}</style><input hidden checked><p>a<p>b",
            ["a"],
        ),
        ("<table><form><tr><td>a<td>1</tr></form></table>", ["a | 1"]),
        (
            "<style>.no:before{content:'Not '}</style><p class=no>included",
            ["Not included"],
        ),
        (
            "<style>ol{counter-reset:n}li{display:block}"
            "li::before{counter-increment:n;content:counters(n,'.')}</style>"
            "<ol><li>a<li>b<ol><li>c</ol><li>d</ol>",
            ["1 a", "2 b", "2.1 c", "3 d"],
        ),
        (
            "<div role=table><p role=row><b role=cell>Fee</b><b role=cell>5</b></p></div>",
            ["Fee | 5"],
        ),
    ],
)
def test_html_reads_as_a_browser_shows_it(html, lines):
    assert lines_of("a.html", html.encode()) == lines


@pytest.mark.parametrize("name", ["export.doc", "export.xls", "export.mht"])
def test_a_web_page_opens_under_the_name_that_it_was_exported_with(name):
    archive = EmailMessage()
    archive.add_related(
        f"<p>{'The allowance is €150 a week. ' * 4}", "html", cte="quoted-printable"
    )
    assert lines_of(name, archive.as_bytes()) == [("The allowance is €150 a week. " * 4).strip()]
    assert lines_of(name, "<table><tr><td>수수료<td>5".encode("cp949")) == ["수수료 | 5"]


def test_numbered_clauses_are_no_table_and_a_very_tall_row_ends():
    clauses = ["1.1\tScope", "1.2\tIt applies.  It binds.", "(a)\tto ships"]
    assert lines_of("a.txt", "\n".join(clauses).encode()) == [" ".join(c.split()) for c in clauses]
    rows = f"Term\tKind\tMeaning\nShip\tnoun\t{'any vessel ' * 3000}\nTug\tnoun\ta small one"
    reading = read("a.txt", rows.encode())
    assert text_of(reading).count("vessel") == 3000
    assert rows_of(reading)[-1].text == "Tug | noun | a small one"
    assert len(reading.pages) < 12


def test_numbered_titles_in_a_text_file_head_what_follows_and_a_list_heads_nothing():
    def sections(*lines):
        [page] = read("a.txt", "\n".join(lines).encode()).pages
        return [block.section for block in page.blocks if block.kind != "heading"]

    rules = ["1. FEES", "1.1\tLate fees", "1.1.1\tA fee is due.", "1.2\t환불", "전액 돌려준다."]
    assert sections(*rules, "2. SHIPS", "Each has a name.") == [
        ("1. FEES", "1.1 Late fees"),
        ("1. FEES", "1.2 환불"),
        ("2. SHIPS",),
    ]
    assert sections("Bring:", "1. Boots", "2. Gloves", "3. Rope", "Then sign in.") == [()] * 5
    assert sections("1.1 Scope", "All ships.", "1.2 Tugs pay half.", "1.3 Fees", "Ten.") == [()] * 5


def test_wrapped_text_is_joined_and_columns_are_rows():
    clause = "The keeper must register the cargo of each ferry, unless it is empty. " * 3
    table = "Plan     Seats   Fee\n-----    -----   ---\n기본             9\nTeam     50      15"
    text = f"{textwrap.fill(clause, 60)}\n\n1. Sign in\n2. Sign out\n\n{table}"
    assert lines_of("a.txt", text.encode()) == [
        clause.strip(),
        *("1. Sign in", "2. Sign out"),
        *("Plan | Seats | Fee", "기본 |  | 9", "Team | 50 | 15"),
    ]


def test_tags_that_are_never_closed_lose_nothing():
    html = "".join(f"<font size=2>Rule {n}.<br>" for n in range(1500))
    assert lines_of("a.html", html.encode()) == [f"Rule {n}." for n in range(1500)]
    with pytest.raises(RefusedError):
        read("a.html", html.encode() * 2)
