"""Small files of each format, made by the libraries and programs that people make them with."""

import io
import json
import subprocess
import tempfile
import zipfile
from pathlib import Path

import docx
import openpyxl
import pptx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.util import Inches

from infra import programs
from infra.settings import Settings
from ingestion.formats.files import own_reading
from ingestion.formats.kinds import identify
from ingestion.formats.rendition import Conversion

FEES = [("구분", "기간", "수수료"), ("일반", "3일", "1,000원"), ("긴급", "1일", "5,000원")]
FEE_ROWS = [" | ".join(row) for row in FEES]

_HWP_SCRIPT = """
import { readFileSync } from "node:fs";
const [rhwp, request] = process.argv.slice(1);
const { initSync, HwpDocument } = await import(`${rhwp}/rhwp.js`);
initSync({ module: readFileSync(`${rhwp}/rhwp_bg.wasm`) });
const { text, rows, password } = JSON.parse(request);
const file = HwpDocument.createEmpty();
file.createBlankDocument();
const lines = text.split("\\n"), last = lines.length - 1;
lines.forEach((line, at) => {
  file.insertText(0, at, 0, line);
  if (at < last) file.splitParagraph(0, at, line.length);
});
const size = [rows.length, rows[0].length];
const table = JSON.parse(file.createTable(0, last, lines[last].length, ...size));
rows.flat().forEach((words, cell) =>
  file.insertTextInCell(0, table.paraIdx, table.controlIdx, cell, 0, 0, words));
const files = {
  hwp: file.exportHwp(), hwpx: file.exportHwpx(),
  "locked.hwp": file.exportHwpWithPassword(password),
  "locked.hwpx": file.exportHwpxWithPassword(password),
};
console.log(JSON.stringify(files, (_, v) => v.buffer ? Buffer.from(v).toString("hex") : v));
"""


async def hwp_files(text, password="secret"):
    """The text and a table of fees, as `hwp`, `hwpx`, `locked.hwp` and `locked.hwpx`."""
    folder = await programs.install(Settings(), programs.RHWP)
    request = json.dumps({"text": text, "rows": FEES, "password": password})
    node = [folder / "bin" / "node", "--liftoff-only", "--input-type=module"]
    output = subprocess.check_output([*node, "-e", _HWP_SCRIPT, folder / "package", request])
    return {kind: bytes.fromhex(content) for kind, content in json.loads(output).items()}


def saved(document):
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def word(*paragraphs, rows=()):
    """A paragraph is text, or Word's own XML. The table has no lines."""
    document = docx.Document()
    for paragraph in paragraphs:
        if paragraph.startswith("<"):
            xml = paragraph.replace(">", f" {nsdecls('w')}>", 1)
            document.element.body.sectPr.addprevious(parse_xml(xml))
        else:
            document.add_paragraph(paragraph)
    if rows:
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    return document


def deck():
    """Slide 1 has two text boxes, slide 2 is hidden, and slide 3 has a table and notes."""
    presentation = pptx.Presentation()
    first, hidden, last = (
        presentation.slides.add_slide(presentation.slide_layouts[layout]) for layout in (3, 1, 5)
    )
    first.shapes.title.text = "Two plans"
    first.placeholders[1].text = "The small plan serves ten people in one office\nIt is monthly"
    first.placeholders[2].text = "The large plan serves any number of people\nIt is yearly"
    hidden.shapes.title.text = "Layoffs"
    hidden.notes_slide.notes_text_frame.text = "Layoffs are secret"
    hidden.element.set("show", "0")
    last.shapes.title.text = "수수료 안내"
    table = last.shapes.add_table(3, 3, Inches(1), Inches(2), Inches(8), Inches(2)).table
    for row, texts in zip(table.rows, FEES, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    last.notes_slide.notes_text_frame.text = "The discount for students ends in March."
    return presentation


def workbook(rows, title="Codes"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    return book


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read(name, content):
    """In this process, which is quicker than in a child. Pictures are not read."""
    fetched = {program: programs.installed(Settings(), program) for program in programs.CONVERTERS}
    with tempfile.TemporaryDirectory() as scratch:
        conversion = Conversion(Path(scratch), 100, fetched)
        return own_reading(identify(name, content), content, conversion).unpacked()


def lines_of(name, content):
    return text_of(read(name, content)).splitlines()


def hwpx_with(blank, body, **definitions):
    """`body` takes the place of the file's text. `definitions` are added to the header's lists."""
    parts = unzipped(blank)
    section = parts["Contents/section0.xml"].decode()
    start = section[: section.index("</hp:secPr>")] + "</hp:secPr></hp:run></hp:p>"
    header = parts["Contents/header.xml"].decode()
    for name, added in definitions.items():
        header = header.replace(f"</hh:{name}>", f"{added}</hh:{name}>")
    changed = {"Contents/section0.xml": f"{start}{body}</hs:sec>", "Contents/header.xml": header}
    return zipped(parts | changed)


def hwp_paragraph(*parts, look=0, style=0):
    """A part is text, or Hancom's own XML."""
    run = "".join(part if part.startswith("<") else f"<hp:t>{part}</hp:t>" for part in parts)
    return f'<hp:p paraPrIDRef="{style}"><hp:run charPrIDRef="{look}">{run}</hp:run></hp:p>'


def hwp_table(rows):
    """Each cell is its column, its XML, and the columns and rows that it spans."""
    lines = (
        "".join(
            f'<hp:tc borderFillIDRef="1"><hp:subList>{content}</hp:subList>'
            f'<hp:cellAddr colAddr="{column}" rowAddr="{number}"/>'
            f'<hp:cellSpan colSpan="{across}" rowSpan="{down}"/>'
            f'<hp:cellSz width="{8000 * across}" height="{1500 * down}"/></hp:tc>'
            for column, content, across, down in row
        )
        for number, row in enumerate(rows)
    )
    width = sum(across for _, _, across, _ in rows[0])
    return (
        f'<hp:tbl rowCnt="{len(rows)}" colCnt="{width}" pageBreak="CELL" textWrap="TOP_AND_BOTTOM">'
        f'<hp:sz width="{8000 * width}" height="{1500 * len(rows)}"/><hp:pos treatAsChar="0"/>'
        f"<hp:tr>{'</hp:tr><hp:tr>'.join(lines)}</hp:tr></hp:tbl>"
    )


def text_of(reading):
    return "\n".join(page.text for page in reading.pages)


def rows_of(reading):
    return [block for page in reading.pages for block in page.blocks if block.kind == "row"]
