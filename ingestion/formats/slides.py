"""PowerPoint. Page N is slide N, hidden slides included, with its speaker notes printed below."""

from typing import Literal

import pymupdf
from lxml import etree

from core.library.pages import Block, Line
from ingestion.formats import kinds
from ingestion.formats.lettering import LINE_HEIGHT, compact, font, width_of, wrap
from ingestion.formats.office import typeset
from ingestion.formats.packages import Element, Package, remove
from ingestion.formats.rendition import Conversion, Printed, Rendition
from ingestion.formats.slide_text import A, P, blocks_of, text_of
from ingestion.formats.styled_text import as_shown
from ingestion.refusals import RefusedError

_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_PRESENTATION = "ppt/presentation.xml"
_HOLLOW = ("frame", "halfFrame", "corner", "donut", "noSmoking", "blockArc", "circularArrow")
NOTES_TITLE = "Speaker notes · 발표자 노트"
HIDDEN_TITLE = "Hidden slide · 숨긴 슬라이드"
SIZE = 12
MARGIN = 30


def render(content: bytes, conversion: Conversion) -> Rendition:
    package = Package(content)
    parts = {link: name for link, _, name in package.links(_PRESENTATION)}
    names = [parts[e.attrib[_LINK]] for e in package.tree(_PRESENTATION).iter(f"{P}sldId")]
    if not names:
        raise RefusedError("empty")
    if len(names) > conversion.max_pages:
        raise RefusedError("too_many_pages", conversion.max_pages)
    hidden = {name for name in names if package.tree(name).get("show") in ("0", "false")}
    for name in names:
        _prepare(package.tree(name), name in hidden)
    printed = {}
    with pymupdf.open(stream=typeset(kinds.PPTX, package, conversion)) as document:
        if document.page_count != len(names):
            # A slide was lost, and every later one would be cited by the wrong number.
            raise RefusedError("damaged")
        for number, name in enumerate(names, 1):
            page = document[number - 1]
            if name in hidden:
                _print_below(page, [HIDDEN_TITLE])
                printed[number] = Printed()
                continue
            notes = _notes(package, name)
            below = _print_below(page, [NOTES_TITLE, *notes]) if notes else []
            blocks = blocks_of(package.tree(name), page)
            printed[number] = Printed((*blocks, *below), is_whole_page=False)
        return Rendition(compact(document), printed)


def _prepare(slide: Element, hidden: bool) -> None:
    slide.attrib.pop("show", "")
    for properties in slide.findall(f".//{P}spTree/*//{P}cNvPr"):
        shape = properties.find("../..")
        unseen = hidden or properties.get("hidden") in ("1", "true")
        if unseen and shape is not None and shape.tag != f"{P}spTree":
            remove(shape)
    _uncover(slide)
    _spell_out(slide)


def _uncover(slide: Element) -> None:
    """office2pdf fills the hole of a frame or a ring, which would hide the words inside."""
    for shape in slide.findall(f".//{P}sp"):
        outline = shape.find(f"{P}spPr/{A}prstGeom")
        if outline is not None and outline.get("prst") in _HOLLOW and not text_of(shape):
            for fill in shape.findall(f"{P}spPr/*"):
                if etree.QName(fill).localname.endswith("Fill"):
                    remove(fill)
            outline.addnext(outline.makeelement(f"{A}noFill"))


def _spell_out(part: Element) -> Element:
    for properties in part.findall(f".//{A}r/{A}rPr"):
        if (text := properties.find(f"../{A}t")) is None or not text.text:
            continue
        # A slide keeps a second font for the signs that were picked from a table of symbols.
        font = properties.find(f"{A}sym" if "\uf000" <= text.text[0] <= "\uf0ff" else f"{A}latin")
        shown = as_shown(
            text.text,
            "" if font is None else font.get("typeface", ""),
            struck=properties.get("strike") in ("sngStrike", "dblStrike"),
            rise=float(properties.get("baseline", "0").rstrip("%")),
        )
        if shown != text.text:
            text.text = shown
            properties.set("baseline", "0")
            etree.strip_elements(properties, f"{A}latin", f"{A}sym")
    return part


def _notes(package: Package, slide: str) -> list[str]:
    """The paragraphs of the notes. Their page's other shapes are its number, date and footer."""
    texts = (
        text_of(paragraph)
        for _, kind, name in package.links(slide)
        if kind == "notesSlide" and name in package.parts
        for shape in _spell_out(package.tree(name)).findall(f".//{P}ph[@type='body']/../../..")
        for paragraph in shape.iter(f"{A}p")
    )
    return list(filter(None, texts))


def _print_below(page: pymupdf.Page, paragraphs: list[str]) -> list[Block]:
    """Lengthen the page for a title and the paragraphs after it."""
    width, top = page.rect.width, page.rect.height
    step = SIZE * LINE_HEIGHT
    wrapped = [wrap(paragraph, SIZE, width - 2 * MARGIN) for paragraph in paragraphs]
    height = top + MARGIN + step * sum(len(lines) + 0.5 for lines in wrapped)
    page.set_mediabox(pymupdf.Rect(0, top - height, width, top))
    page.draw_rect((0, top, width, height), color=None, fill=(0.95, 0.95, 0.95))
    writer = pymupdf.TextWriter(page.rect)
    blocks: list[Block] = []
    y = top + MARGIN / 2
    for paragraph, texts in zip(paragraphs, wrapped, strict=True):
        lines: list[Line] = []
        for text in texts:
            writer.append((MARGIN, y + SIZE), text, font(), SIZE)
            start, right = lines[-1].end if lines else 0, MARGIN + width_of(text, SIZE)
            box = (MARGIN / width, y / height, right / width, (y + step) / height)
            lines.append(Line(start, start + len(text), box))
            y += step
        y += step / 2
        section = (NOTES_TITLE,) if blocks else ()
        kind: Literal["text", "heading"] = "text" if blocks else "heading"
        blocks.append(Block(kind, paragraph, tuple(lines), section, aside="speaker_notes"))
    writer.write_text(page)
    return blocks
