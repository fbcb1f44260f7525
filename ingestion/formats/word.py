"""Word. The package is first made to say only what its reader sees, with its changes accepted."""

import re
from collections import Counter

import pymupdf
from lxml import etree

from ingestion.formats import kinds
from ingestion.formats.office import typeset
from ingestion.formats.packages import Element, Package, remove
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.formats.word_rows import room_on_page
from ingestion.formats.word_tables import complete_walls, prepare_table
from ingestion.formats.word_xml import W, child, text_of
from ingestion.reading.characters import squeezed

_BODY = r"word/document\d*\.xml"
_STORIES = r"word/(?:document|header|footer|footnotes|endnotes)\d*\.xml"
_EASTERN, _WESTERN = "[\u3040-\u9fff가-힣]", "[A-Za-z0-9]"
_SCRIPT_CHANGE = re.compile(f"(?<={_EASTERN})(?={_WESTERN})|(?<={_WESTERN})(?={_EASTERN})")
_SIGNS: dict[tuple[str, str | None, str], str] = {
    ("noBreakHyphen", None, ""): "-",
    **{("sym", "Wingdings", code): "☐" for code in ("6F", "70", "71", "72", "A8")},
    **{("sym", "Wingdings", code): sign for code, sign in (("FC", "✓"), ("FD", "☒"), ("FE", "☑"))},
    **{("sym", "Symbol", code): sign for code, sign in (("A3", "≤"), ("B1", "±"), ("B3", "≥"))},
}
LOST_WORDS = "Some of its text could not be laid out and was not read: export it as PDF instead"
MAX_LOST_LETTERS = 20
WORD_JOINER = "\u2060"


def render(content: bytes, conversion: Conversion) -> Rendition:
    package = Package(content)
    styles = {
        style.get(f"{W}styleId", ""): style
        for tree in package.trees(r"word/styles\d*\.xml")
        for style in tree.iter(f"{W}style")
    }
    for story in package.trees(_STORIES):
        _accept_changes(story)
        _unwrap_controls(story)
        for run in list(story.iter(f"{W}r")):
            if _is_hidden(run, styles):
                remove(run)
            else:
                _spell_out(run)
        for body in story.iterfind(f"{W}body"):
            _unbox(body)
        for paragraph in story.iter(f"{W}p"):
            _close_up(paragraph)
        room = room_on_page(story)
        # A table inside another comes first, so that the outer one is cut around the result.
        for table in reversed(list(story.iter(f"{W}tbl"))):
            prepare_table(table, room)
    pdf = complete_walls(typeset(kinds.DOCX, package, conversion))
    return Rendition(pdf, warning=LOST_WORDS if _loses_words(package, pdf) else None)


def _loses_words(package: Package, pdf: bytes) -> bool:
    """office2pdf passes over what it cannot lay out without a word, so the letters are counted."""
    written: Counter[str] = Counter()
    for body in package.trees(_BODY):
        written.update(squeezed(text_of(body)))
    with pymupdf.open(stream=pdf) as document:
        printed = Counter(squeezed("".join(page.get_text() for page in document)))
    return (written - printed).total() > MAX_LOST_LETTERS


def _unbox(body: Element) -> None:
    """Text boxes become paragraphs. office2pdf prints them over one another and over the text."""
    # Each is stored a second time, for older programs.
    for choice in body.findall(f".//{{*}}Choice//{W}txbxContent"):
        for wrapper in choice.iterancestors("{*}AlternateContent"):
            etree.strip_elements(wrapper, "{*}Fallback")
    boxes = list(body.iter(f"{W}txbxContent"))
    for box in reversed(boxes):
        anchor = next(box.iterancestors(f"{W}p"))
        for block in reversed(box):
            anchor.addnext(block)
    # The emptied boxes go, and so do arrows between them, which would now cross out words.
    for shape in [*boxes, *body.findall(".//{*}anchor//{*}wsp")]:
        run = next(shape.iterancestors(f"{W}r"), shape)
        if next(run.iter("{*}blip", "{*}imagedata"), None) is None:
            etree.strip_elements(run, f"{W}drawing", f"{W}pict", "{*}AlternateContent")


def _accept_changes(story: Element) -> None:
    for row in story.findall(f".//{W}trPr/{W}del/../.."):
        remove(row)
    for table in list(story.iter(f"{W}tbl")):
        if table.find(f".//{W}tr") is None:
            remove(table)
    # A record of earlier formatting holds properties that would be taken for the present ones.
    gone = ("del", "moveFrom", "rPrChange", "pPrChange", "tblPrChange", "tcPrChange")
    etree.strip_elements(story, *(f"{W}{name}" for name in gone))
    etree.strip_tags(story, f"{W}ins", f"{W}moveTo", f"{W}smartTag", f"{W}customXml")


def _unwrap_controls(story: Element) -> None:
    """A form's controls may stand around rows and cells. An unfilled one shows only a prompt."""
    for control in story.findall(f".//{W}sdtPr/{W}showingPlcHdr/../.."):
        etree.strip_elements(control, f"{W}t")
    etree.strip_elements(story, f"{W}sdtPr", f"{W}sdtEndPr")
    etree.strip_tags(story, f"{W}sdt", f"{W}sdtContent")


def _spell_out(run: Element) -> None:
    """office2pdf drops signs that are not text, and notes whose mark lacks the English style."""
    for part in list(run):
        name = etree.QName(part).localname
        if name in ("footnoteReference", "endnoteReference"):
            child(child(run, "rPr"), "rStyle").set(f"{W}val", name[0].upper() + name[1:])
        elif sign := _SIGNS.get(
            (name, part.get(f"{W}font"), part.get(f"{W}char", "")[-2:].upper())
        ):
            part.clear()
            part.tag, part.text = f"{W}t", sign


def _is_hidden(run: Element, styles: dict[str, Element]) -> bool:
    """The run's own word comes first, then its style's, then its paragraph's style's."""
    paragraph = next(run.iterancestors(f"{W}p"), run)
    sources = [run]
    for reference in (run.find(f"{W}rPr/{W}rStyle"), paragraph.find(f"{W}pPr/{W}pStyle")):
        while reference is not None:
            style = styles.get(reference.get(f"{W}val", ""))
            if style is None or style in sources:
                break
            sources.append(style)
            reference = style.find(f"{W}basedOn")
    for source in sources:
        if (vanish := source.find(f"{W}rPr/{W}vanish")) is not None:
            return vanish.get(f"{W}val") not in ("0", "false", "off")
    return False


def _close_up(paragraph: Element) -> None:
    """The thin gap left between figures and Korean would be read as a space: "15 일" for "15일"."""
    before = ""
    for piece in paragraph.iterfind(f".//{W}t"):
        if text := piece.text:
            piece.text = _SCRIPT_CHANGE.sub(WORD_JOINER, before + text)[len(before) :]
            before = text[-1]
