"""Word. The package is first made to say only what its reader sees, with its changes accepted."""

import re

from lxml import etree

from ingestion.formats import kinds
from ingestion.formats.office import typeset
from ingestion.formats.packages import Element, Package, remove
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.formats.word_tables import W, child, complete_walls, prepare_table

_STORIES = r"word/(?:document|header|footer|footnotes|endnotes)\d*\.xml"
_EASTERN, _WESTERN = "[\u3040-\u9fff가-힣]", "[A-Za-z0-9]"
_SCRIPT_CHANGE = re.compile(f"(?<={_EASTERN})(?={_WESTERN})|(?<={_WESTERN})(?={_EASTERN})")
_SIGNS = {
    ("noBreakHyphen", None, ""): "-",
    **{("sym", "Wingdings", code): "☐" for code in ("6F", "70", "71", "72", "A8")},
    **{("sym", "Wingdings", code): sign for code, sign in (("FC", "✓"), ("FD", "☒"), ("FE", "☑"))},
    **{("sym", "Symbol", code): sign for code, sign in (("A3", "≤"), ("B1", "±"), ("B3", "≥"))},
}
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
        for paragraph in story.iter(f"{W}p"):
            _close_up(paragraph)
        for table in story.iter(f"{W}tbl"):
            prepare_table(table)
    return Rendition(complete_walls(typeset(kinds.DOCX, package, conversion)))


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
