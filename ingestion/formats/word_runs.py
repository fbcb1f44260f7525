"""Making each run of Word's text say what it shows, where office2pdf would print it otherwise."""

import re

from lxml import etree

from ingestion.formats.packages import Element, remove
from ingestion.formats.word_xml import W, child
from ingestion.reading.characters import PLAIN_TICKS, TO_LOWERED, TO_RAISED
from ingestion.reading.page.symbols import in_symbols

Styles = dict[str, Element]

_OFF = ("0", "false", "off")
_BOXES = {("Wingdings", code): "☐" for code in "pqr"}
_FORMS = {"superscript": TO_RAISED, "subscript": TO_LOWERED}
_COLOUR = re.compile(r"[0-9A-Fa-f]{6}")
# In half points. Text that is moved up by less is only being lined up with its neighbours.
MIN_RISE = 6
# Of 255. On a ground darker than this, Word prints its automatic colour as white.
DARK = 75


def prepare_run(run: Element, styles: Styles) -> None:
    sources = _sources(run, styles)
    if _is_on(sources, "vanish"):
        remove(run)
        return
    if _is_on(sources, "dstrike"):
        etree.strip_elements(run, f"{W}dstrike")
        _set(run, "strike", "1")
    place = "superscript" if _is_moved_up(run, sources) else _value(sources, "vertAlign")
    if place in _FORMS:
        _shift(run, place)
    _keep_legible(run, sources)
    _spell_out(run, _value(sources, "rFonts", "ascii"))


def _sources(run: Element, styles: Styles) -> list[Element]:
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
    return [found for source in sources if (found := source.find(f"{W}rPr")) is not None]


def _value(sources: list[Element], name: str, attribute: str = "val", unsaid: str = "") -> str:
    """`unsaid` stands for a property that is there but lacks the attribute."""
    for source in sources:
        if (found := source.find(f"{W}{name}")) is not None:
            return found.get(f"{W}{attribute}", unsaid)
    return ""


def _is_on(sources: list[Element], name: str) -> bool:
    return _value(sources, name, unsaid="1") not in ("", *_OFF)


def _set(run: Element, name: str, value: str) -> None:
    properties = child(child(run, "rPr"), name)
    properties.attrib.clear()
    properties.set(f"{W}val", value)


def _is_moved_up(run: Element, sources: list[Element]) -> bool:
    """Some footnote marks and powers are raised by hand."""
    rise = _value(sources, "position")
    return rise.isdecimal() and int(rise) >= MIN_RISE and len(run.findtext(f"{W}t", "")) <= 3


def _shift(run: Element, place: str) -> None:
    """A figure in small print would be moved too little for the reader to be sure of it."""
    text = run.find(f"{W}t")
    if text is not None and text.text and text.text.isdecimal():
        text.text, place = text.text.translate(_FORMS[place]), "baseline"
    _set(run, "vertAlign", place)


def _keep_legible(run: Element, sources: list[Element]) -> None:
    """office2pdf paints no shading behind a run, and takes the automatic colour to be black."""
    colour, shade = _value(sources, "color"), _value(sources, "shd", "fill")
    if _COLOUR.fullmatch(shade):
        if _COLOUR.fullmatch(colour) and _lightness(colour) > _lightness(shade) + DARK / 2:
            _set(run, "color", "000000")
    elif not _COLOUR.fullmatch(colour):
        around = run.iterancestors(f"{W}p", f"{W}tc")
        shadings = (found for part in around for found in part.iterfind(f"*/{W}shd"))
        fills = filter(_COLOUR.fullmatch, (found.get(f"{W}fill", "") for found in shadings))
        if _lightness(next(fills, "FFFFFF")) < DARK:
            _set(run, "color", "FFFFFF")


def _lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _spell_out(run: Element, font: str) -> None:
    """office2pdf drops signs that are not text, and notes whose mark lacks the English style."""
    for part in list(run):
        name = etree.QName(part).localname
        if name in ("footnoteReference", "endnoteReference"):
            _set(run, "rStyle", name[0].upper() + name[1:])
        elif name == "cr":
            part.tag = f"{W}br"
        elif name == "t":
            # Our fonts have only the plainest tick and cross.
            shown = in_symbols(part.text or "", font).translate(PLAIN_TICKS)
            if shown != (part.text or ""):
                part.text = shown
                etree.strip_elements(run, f"{W}rFonts")
        elif (box := part.find(f"{W}ffData/{W}checkBox")) is not None:
            state = "default" if box.find(f"{W}checked") is None else "checked"
            before = run.makeelement(f"{W}r")
            child(before, "t").text = "☑" if _is_on([box], state) else "☐"
            run.addprevious(before)
        elif sign := "-" if name == "noBreakHyphen" else _symbol(part) if name == "sym" else "":
            part.clear()
            part.tag, part.text = f"{W}t", sign


def _symbol(part: Element) -> str:
    """Empty for an ornament."""
    font, digits = part.get(f"{W}font", ""), part.get(f"{W}char", "")
    if not re.fullmatch(r"(?:[Ff]0|00)?[0-9A-Fa-f]{2}", digits):
        return ""
    code = int(digits[-2:], 16)
    private = chr(0xF000 | code)
    return _BOXES.get((font, chr(code))) or in_symbols(private, font).replace(private, "")
