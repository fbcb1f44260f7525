"""Word. The package is first made to say only what its reader sees, with its changes accepted."""

from lxml import etree

from ingestion.formats import kinds
from ingestion.formats.office import typeset
from ingestion.formats.packages import Element, Package, remove
from ingestion.formats.rendition import Conversion, Rendition

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STORIES = r"word/(?:document|header|footer|footnotes|endnotes)\d*\.xml"
_SIDES = ("top", "left", "bottom", "right")
_FAINT_LINE = {f"{W}val": "single", f"{W}sz": "2", f"{W}space": "0", f"{W}color": "C8C8C8"}


def render(content: bytes, conversion: Conversion) -> Rendition:
    package = Package(content)
    styles = {
        style.get(f"{W}styleId", ""): style
        for tree in package.trees(r"word/styles\d*\.xml")
        for style in tree.iter(f"{W}style")
    }
    for story in package.trees(_STORIES):
        _accept_changes(story)
        for run in list(story.iter(f"{W}r")):
            if _is_hidden(run, styles):
                remove(run)
        for paragraph in story.iter(f"{W}p"):
            _close_up(paragraph)
        for table in story.iter(f"{W}tbl"):
            _keep_rows_whole(table)
    return Rendition(typeset(kinds.DOCX, package, conversion))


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
    """Word's thin gap between figures and Korean would be read as a space: "15 일" for "15일"."""
    for name in ("autoSpaceDE", "autoSpaceDN"):
        _child(_child(paragraph, "pPr"), name, last=True).set(f"{W}val", "0")


def _keep_rows_whole(table: Element) -> None:
    """The reader finds cells by their lines, so a table without lines is given faint ones."""
    for row in table.iterfind(f"{W}tr"):
        _child(_child(row, "trPr"), "cantSplit").attrib.clear()
    for cell in table.iterfind(f"{W}tr/{W}tc"):
        borders = _child(_child(cell, "tcPr"), "tcBorders", last=True)
        for side in _SIDES:
            line = _child(borders, side, last=True)
            if line.get(f"{W}val") in (None, "nil", "none"):
                line.attrib.update(_FAINT_LINE)


def _child(parent: Element, name: str, *, last: bool = False) -> Element:
    """The child of this name, added if there is none."""
    child = parent.find(f"{W}{name}")
    if child is None:
        child = parent.makeelement(f"{W}{name}")
        parent.insert(len(parent) if last else 0, child)
    return child
