"""Word. The package is first made to say only what its reader sees, with its changes accepted."""

import re
from collections import Counter

import pymupdf
from lxml import etree

from ingestion.formats import kinds
from ingestion.formats.office import typeset
from ingestion.formats.packages import Element, Package, remove
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.formats.word_equations import flatten_equations
from ingestion.formats.word_rows import room_on_page
from ingestion.formats.word_runs import prepare_run
from ingestion.formats.word_tables import complete_walls, prepare_table
from ingestion.formats.word_xml import W, text_of
from ingestion.reading.characters import squeezed

_BODY = r"word/document\d*\.xml"
_STORIES = r"word/(?:document|header|footer|footnotes|endnotes)\d*\.xml"
_EASTERN, _WESTERN = "[\u3040-\u9fff가-힣]", "[A-Za-z0-9]"
_SCRIPT_CHANGE = re.compile(f"(?<={_EASTERN})(?={_WESTERN})|(?<={_WESTERN})(?={_EASTERN})")
_NAMES = {"w": W.strip("{}")}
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
        flatten_equations(story)
        etree.strip_elements(story, f"{W}rt")  # the reading that is printed above a word
        for run in list(story.iter(f"{W}r")):
            prepare_run(run, styles)
        _drop_emptied(story)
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
    # `_drop_emptied` must still be able to tell that a paragraph's end was deleted.
    for mark in story.xpath("//w:pPr/w:rPr/*[self::w:del or self::w:moveFrom]", namespaces=_NAMES):
        mark.tag = f"{W}vanish"
    # A record of earlier formatting holds properties that would be taken for the present ones.
    gone = ("del", "moveFrom", "rPrChange", "pPrChange", "tblPrChange", "tcPrChange")
    etree.strip_elements(story, *(f"{W}{name}" for name in gone))
    etree.strip_tags(story, f"{W}ins", f"{W}moveTo", f"{W}smartTag", f"{W}customXml")


def _drop_emptied(story: Element) -> None:
    """A paragraph that is wholly deleted or hidden takes no number in its list."""
    for paragraph in story.findall(f".//{W}pPr/{W}rPr/{W}vanish/../../.."):
        has_content = paragraph.xpath(".//w:r | .//w:sectPr", namespaces=_NAMES)
        # A cell must end in a paragraph.
        if not has_content and paragraph.getnext() is not None:
            remove(paragraph)


def _unwrap_controls(story: Element) -> None:
    """A form's controls may stand around rows and cells. An unfilled one shows only a prompt."""
    for control in story.findall(f".//{W}sdtPr/{W}showingPlcHdr/../.."):
        etree.strip_elements(control, f"{W}t")
    etree.strip_elements(story, f"{W}sdtPr", f"{W}sdtEndPr")
    etree.strip_tags(story, f"{W}sdt", f"{W}sdtContent")


def _close_up(paragraph: Element) -> None:
    """The thin gap left between figures and Korean would be read as a space: "15 일" for "15일"."""
    before = ""
    for piece in paragraph.iterfind(f".//{W}t"):
        if text := piece.text:
            piece.text = _SCRIPT_CHANGE.sub(WORD_JOINER, before + text)[len(before) :]
            before = text[-1]
