"""HTML. Its words and structure are kept; its scripts, styles and links to other files are not."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from itertools import zip_longest

import lxml.html
import tinycss2
from cssselect import SelectorError
from lxml.html import HtmlElement

from ingestion.formats.decoding import decode
from ingestion.formats.flowing import flow
from ingestion.formats.lettering import width_of
from ingestion.formats.rendition import Conversion, Rendition
from ingestion.refusals import RefusedError

_UNSEEN = (
    "//script | //style | //template | //noscript | //iframe | //object | //svg | //del | //nav"
    " | //s | //strike | //select | //dialog[not(@open)] | //*[@hidden]"
    " | //img[not(starts-with(@src, 'data:image/'))]"
)
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all"
    r"|opacity\s*:\s*0?(?:\.0\d*|0)(?![.\d])"
    r"|text-decoration(?:-line)?\s*:[^;]*line-through"
    r"|(?<![\w-])(?:left|top|text-indent)\s*:\s*-\d{4}|clip\s*:\s*rect\((?:[01](?:px)?[ ,]*){4}\)"
    r"|\A(?=[\s\S]*overflow\s*:\s*hidden)(?![\s\S]*(?:padding|transition))"
    r"[\s\S]*(?<![\w-])(?:max-)?height\s*:\s*0(?![.\d])",
    re.IGNORECASE,
)
_TINY = re.compile(r"font-size\s*:\s*(?:0(?![.\d])|[0-2]?(?:\.\d+)?p[xt])", re.IGNORECASE)
_SIZED = re.compile(r"font(?:-size)?\s*:", re.IGNORECASE)
_BOXED = re.compile(r"display\s*:\s*(?:block|table-cell)|float\s*:\s*right", re.IGNORECASE)
_ARRANGING = re.compile(r"display\s*:\s*(?:flex|grid)", re.IGNORECASE)
_MARKERS = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_RAISING = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
_WHITE = re.compile(
    r"(?<![\w-])color\s*:\s*(?:white|#fff(?:fff)?\b|transparent|rgb\((?:255[ ,]*){3}\))",
    re.IGNORECASE,
)
_GROUND = re.compile(r"background|text-stroke|text-shadow", re.IGNORECASE)
# With room to spare for bold print, and so that a column of sentences is not one word wide.
LARGEST_SIZE, CELL_PADDING = 12, 20
_KEPT_ATTRIBUTES = ("colspan", "rowspan", "start", "src")


def render(content: bytes, conversion: Conversion) -> Rendition:
    return render_html(decode(content), conversion)


def render_html(html: str, conversion: Conversion) -> Rendition:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = lxml.html.document_fromstring(f"{html}<p>".encode(), parser)
    title = " ".join(page.findtext(".//title", "").split())
    unseen = _unseen(page)
    _keep_apart(page)
    markers = _list_markers(page)
    for element in unseen:
        # Some pages hide all of themselves until a script has run.
        if element.tag not in ("html", "body"):
            element.drop_tree()
    for box in page.xpath("//input[@type='checkbox' or @type='radio']"):
        box.tag, box.text = "span", "☐" if box.get("checked") is None else "☑"
    if (body := page.body) is None:
        raise RefusedError("empty")
    for element in body.iter("*"):
        for name in set(element.keys()).difference(_KEPT_ATTRIBUTES):
            del element.attrib[name]
    for numbered, kind in markers.items():
        numbered.set("style", f"list-style-type: {kind}")
    for table in page.xpath("//table[.//table]"):
        _unframe(table)
    for table in page.iter("table"):
        _repeat_tall_cells(table)
    width = max(map(_least_width, page.iter("table")), default=0)
    plain = lxml.html.tostring(body, encoding="unicode")
    return Rendition(flow(plain, conversion.max_pages, title, width))


def _keep_apart(page: HtmlElement) -> None:
    """Without their styles, 10 and 6 would run together as 106."""
    boxes = _styled(page, _BOXED) + page.xpath("//button")
    boxes += [item for row in _styled(page, _ARRANGING) for item in row.iterchildren("*")]
    for element in _styled(page, _RAISING):
        element.tag = "sup" if element.tag in ("span", "a", "font") else element.tag
    for box in set(boxes):
        if box.tag not in ("sup", "sub"):
            box.text, box.tail = f" {box.text or ''}", f" {box.tail or ''}"
    for numerator in page.xpath("//mfrac/*[1]"):
        numerator.tail = "/"
    for tag, script in (("sup", "//msup/*[2]"), ("sub", "//msub/*[2]")):
        for element in page.xpath(script):
            element.tag = tag


def _list_markers(page: HtmlElement) -> dict[HtmlElement, str]:
    """Clause (b) must not be cited as 2, nor be given a number that it does not show."""
    markers = {e: _MARKERS.get(e.get("type"), "decimal") for e in page.xpath("//ol[@type]")}
    for kind in (*_MARKERS.values(), "none"):
        declaration = re.compile(rf"list-style(?:-type)?\s*:\s*{kind}", re.IGNORECASE)
        markers |= {e: kind for e in _styled(page, declaration) if e.tag in ("ol", "li")}
    return markers


def _unseen(page: HtmlElement) -> list[HtmlElement]:
    found = page.xpath(_UNSEEN) + _styled(page, _HIDING) + _tiny(page) + _white_on_white(page)
    return list(dict.fromkeys(found))


def _tiny(page: HtmlElement) -> list[HtmlElement]:
    """A list may have no size only to close the gaps between its items, which have their own."""
    tiny = _styled(page, _TINY)
    sized = set(_styled(page, _SIZED)).difference(tiny) if tiny else set()
    return [element for element in tiny if sized.isdisjoint(element.iterdescendants())]


def _white_on_white(page: HtmlElement) -> list[HtmlElement]:
    """Only where the colour is set on the words themselves, and all styles are in the file."""
    white = [e for e in page.xpath("//*[@style]") if _WHITE.search(e.get("style"))]
    if not white or page.xpath("//link[contains(@rel, 'stylesheet')]"):
        return []
    grounds = {*_styled(page, _GROUND), *page.xpath("//*[@bgcolor or @background or img]")}
    return [e for e in white if grounds.isdisjoint((*e.iterancestors(), *e.iter()))]


def _styled(page: HtmlElement, declaration: re.Pattern[str]) -> list[HtmlElement]:
    found = [e for e in page.xpath("//*[@style]") if declaration.search(e.get("style"))]
    for style in page.iter("style"):
        for selector in _selectors(style.text or "", declaration):
            with suppress(SelectorError):
                found += page.cssselect(selector)
    return found


def _selectors(css: str, declaration: re.Pattern[str]) -> Iterator[str]:
    """Rules inside `@media` are passed over: what one screen hides, another shows."""
    return (selector for selector, content in _rules(css) if declaration.search(content))


@lru_cache(maxsize=32)
def _rules(css: str) -> list[tuple[str, str]]:
    return [
        (tinycss2.serialize(rule.prelude).strip(), tinycss2.serialize(rule.content))
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
        if rule.type == "qualified-rule"
    ]


def _unframe(table: HtmlElement) -> None:
    """A table around other tables only arranges the page."""
    for part in table.xpath(". | ./tr | ./tr/* | ./*[tr] | ./*/tr | ./*/tr/*"):
        part.tag = "div"


def _repeat_tall_cells(table: HtmlElement) -> None:
    """A cell that spans rows is said in each of them, so that each row can be quoted alone."""
    hanging: dict[int, tuple[HtmlElement, int]] = {}
    for row in table.iter("tr"):
        own = deque(row.xpath("td | th"))
        column = 0
        while own or column in hanging:
            if column in hanging:
                above, rows = hanging.pop(column)
                cell = deepcopy(above)
            else:
                cell = own.popleft()
                rows = _span(cell, "rowspan")
                cell.attrib.pop("rowspan", "")
            row.append(cell)
            if rows > 1:
                hanging[column] = cell, rows - 1
            column += _span(cell, "colspan")


def _least_width(table: HtmlElement) -> float:
    """How wide it must be for no word to be cut or to run off the page."""
    rows = (
        [max(map(_word_width, cell.itertext()), default=0) + CELL_PADDING for cell in row]
        for row in table.iter("tr")
    )
    return sum(map(max, zip_longest(*rows, fillvalue=0)))


def _word_width(text: str) -> float:
    return max((width_of(word, LARGEST_SIZE) for word in text.split()), default=0)


def _span(cell: HtmlElement, name: str) -> int:
    digits = re.match(r"[1-9]\d{0,3}", cell.get(name, "").strip())
    return int(digits[0]) if digits else 1
