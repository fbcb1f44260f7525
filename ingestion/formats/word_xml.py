"""The few things about Word's XML that its modules share."""

from ingestion.formats.packages import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
USUAL_TEXT_WIDTH = 450


def child(parent: Element, name: str) -> Element:
    """The child of this name, added first if there is none."""
    found = parent.find(f"{W}{name}")
    if found is None:
        found = parent.makeelement(f"{W}{name}")
        parent.insert(0, found)
    return found


def text_of(paragraph: Element) -> str:
    pieces = paragraph.iter(f"{W}t", f"{W}br")
    return "".join("\n" if piece.tag == f"{W}br" else piece.text or "" for piece in pieces)


def cell_width(cell: Element) -> float:
    """In points: as the cell declares it, or else an even share of the page."""
    declared = cell.find(f"{W}tcPr/{W}tcW[@{W}type='dxa']")
    twentieths = "" if declared is None else declared.get(f"{W}w", "")
    if twentieths.isdigit() and int(twentieths):
        return int(twentieths) / 20
    return USUAL_TEXT_WIDTH / len(cell.findall(f"../{W}tc"))
