import io
import subprocess

import pymupdf
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from msoffcrypto.format.ooxml import OOXMLFile

from ingestion.formats import kinds, libreoffice
from ingestion.formats.rendition import Conversion
from ingestion.refusals import RefusedError
from tests.formats.samples import FEE_ROWS, FEES, deck, rows_of, saved, text_of, word

needs_libreoffice = pytest.mark.skipif(not libreoffice.find_libreoffice(), reason="not installed")
CHANGED = (
    '<w:p><w:r><w:t xml:space="preserve">보관 기간은 </w:t></w:r>'
    '<w:del w:id="1" w:author="a"><w:r><w:delText>3년</w:delText></w:r></w:del>'
    '<w:ins w:id="2" w:author="a"><w:r><w:t>5년</w:t></w:r></w:ins>'
    "<w:r><w:rPr><w:vanish/></w:rPr><w:t>비밀</w:t></w:r><w:r><w:t>이다.</w:t></w:r></w:p>"
)


async def test_word_reads_as_its_reader_sees_it_in_legible_korean(reader):
    document = word(
        CHANGED,
        "수수료는 120,000원이며 API를 쓴다.",
        "<w:sdt><w:sdtContent><w:p><w:r><w:t>PAY</w:t><w:noBreakHyphen/><w:t>12</w:t></w:r>"
        '<w:r><w:footnoteReference w:id="2"/></w:r></w:p></w:sdtContent></w:sdt>',
    )
    document.styles["Quote"].font.hidden = True
    document.add_paragraph("Hidden by its style", "Quote")
    note = '<w:footnote w:id="2"><w:p><w:r><w:t>See the annex</w:t></w:r></w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)

    reading = await reader.read("rules.docx", saved(document))

    lines = text_of(reading).splitlines()
    assert lines[:2] == ["보관 기간은 5년이다.", "수수료는 120,000원이며 API를 쓴다."]
    assert lines[2].startswith("PAY-12")
    assert "See the annex" in lines[3]
    assert len(lines) == 4
    assert reading.media_type == kinds.DOCX.media_type
    spans = pymupdf.open(stream=reading.content)[0].get_texttrace()
    assert all(glyph for span in spans for code, glyph, *_ in span["chars"] if code >= ord("가"))


async def test_text_boxes_are_read_apart_unless_they_were_deleted(reader):
    def box(text):
        content = f"<w:txbxContent><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:txbxContent>"
        return f'<shape xmlns="urn:schemas-microsoft-com:vml"><textbox>{content}</textbox></shape>'

    kept = f"<w:r><w:pict>{box('Tell the office.')}{box('Then wait.')}</w:pict></w:r>"
    deleted = f'<w:del w:id="1" w:author="a"><w:r><w:pict>{box("Panic.")}</w:pict></w:r></w:del>'
    reading = await reader.read("steps.docx", saved(word(f"<w:p>{kept}{deleted}</w:p>")))
    assert text_of(reading).split() == ["Tell", "the", "office.", "Then", "wait."]


async def test_rows_of_a_word_table_stay_whole_over_pages_and_in_narrow_cells(reader):
    question = "개인신용정보를 암호화하여 저장하고 그 접근 기록을 보관하고 있습니까?"
    rows = [("번호", "질문", "답변"), *((str(n), question, "예") for n in range(1, 16))]
    reading = await reader.read("form.docx", saved(word(rows=rows)))
    assert len(reading.pages) > 1
    assert [row.text for row in rows_of(reading)] == [" | ".join(row) for row in rows]
    assert {row.table_header for row in rows_of(reading)} == {"번호 | 질문 | 답변"}

    wide = [[f"Month{n}" for n in range(12)], [f"{n + 10**6:,}" for n in range(12)]]
    reading = await reader.read("wide.docx", saved(word(rows=wide)))
    assert [row.text for row in rows_of(reading)] == [" | ".join(row) for row in wide]

    tall = [("Terms", gap.join(["a clause applies"] * 120)) for gap in ("\n", ", and after it ")]
    reading = await reader.read("tall.docx", saved(word(rows=tall)))
    assert text_of(reading).count("clause") == 240
    assert reading.report.warning is None


async def test_each_slide_keeps_its_number_and_its_notes_are_marked(reader):
    reading = await reader.read("plans.pptx", saved(deck()))
    first, hidden, last = reading.pages
    assert first.text.splitlines() == [
        "Two plans",
        "The small plan serves ten people in one office",
        "It is monthly",
        "The large plan serves any number of people",
        "It is yearly",
    ]
    assert all(box[0] > 0.5 for box in first.boxes(len(first.text) - 20, len(first.text)))
    assert hidden.text == ""
    assert "Layoffs" not in pymupdf.open(stream=reading.content)[1].get_text()
    assert [row.text for row in rows_of(reading)] == FEE_ROWS
    assert [block.text for block in last.blocks if block.aside][1:] == [
        "The discount for students ends in March."
    ]
    [chunk] = [chunk for chunk in reading.chunks if "discount" in chunk.text]
    assert "Speaker notes" in chunk.context
    assert "수수료" not in chunk.text


async def test_a_locked_file_opens_with_its_password(reader, cause):
    plain, locked = saved(word("The vault opens at nine.")), io.BytesIO()
    OOXMLFile(io.BytesIO(plain)).encrypt("암호", locked)
    assert await cause("vault.docx", locked.getvalue()) == "password"
    assert await reader.unlock(locked.getvalue(), "암호") == plain
    assert await reader.unlock(plain, "암호") == plain
    with pytest.raises(RefusedError, match="does not open it"):
        await reader.unlock(locked.getvalue(), "other")


@needs_libreoffice
async def test_an_old_word_file_takes_the_same_path(reader, tmp_path):
    document = word(CHANGED, rows=FEES)
    document.add_paragraph()  # Word ends every file with one
    (tmp_path / "rules.docx").write_bytes(saved(document))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [libreoffice.find_libreoffice(), profile, "--convert-to", "doc", "rules.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    reading = await reader.read("rules.doc", (tmp_path / "rules.doc").read_bytes())
    assert text_of(reading).splitlines() == ["보관 기간은 5년이다.", *FEE_ROWS]
    assert reading.media_type == "application/msword"


def test_without_libreoffice_the_refusal_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: None)
    with pytest.raises(RefusedError, match=r"\.rtf file needs LibreOffice"):
        libreoffice.convert(kinds.RTF, rb"{\rtf1 Hello}", kinds.DOCX, Conversion(tmp_path, 10))
