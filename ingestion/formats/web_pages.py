"""HTML. Its words and structure are kept; its scripts, styles and links to other files are not."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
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
    r"|(?:font-size|opacity)\s*:\s*0(?![.\d])",
    re.IGNORECASE,
)
# With room to spare for bold print, and so that a column of sentences is not one word wide.
LARGEST_SIZE, CELL_PADDING = 12, 20
_KEPT_ATTRIBUTES = ("colspan", "rowspan", "start", "src")


def render(content: bytes, conversion: Conversion) -> Rendition:
    return render_html(decode(content), conversion)


def render_html(html: str, conversion: Conversion) -> Rendition:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = lxml.html.document_fromstring(f"{html}<p>".encode(), parser)
    title = " ".join(page.findtext(".//title", "").split())
    for element in _unseen(page):
        # Some pages hide all of themselves until a script has run.
        if element.tag not in ("html", "body"):
            element.drop_tree()
    if (body := page.body) is None:
        raise RefusedError("empty")
    for element in body.iter("*"):
        for name in set(element.keys()).difference(_KEPT_ATTRIBUTES):
            del element.attrib[name]
    for table in page.xpath("//table[.//table]"):
        _unframe(table)
    for table in page.iter("table"):
        _repeat_tall_cells(table)
    width = max(map(_least_width, page.iter("table")), default=0)
    plain = lxml.html.tostring(body, encoding="unicode")
    return Rendition(flow(plain, conversion.max_pages, title, width))


def _unseen(page: HtmlElement) -> list[HtmlElement]:
    found = page.xpath(_UNSEEN)
    found += [e for e in page.xpath("//*[@style]") if _HIDING.search(e.get("style"))]
    for style in page.iter("style"):
        for selector in _hiding_selectors(style.text or ""):
            with suppress(SelectorError):
                found += page.cssselect(selector)
    return list(dict.fromkeys(found))


def _hiding_selectors(css: str) -> Iterator[str]:
    """Rules inside `@media` are passed over: what one screen hides, another shows."""
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and _HIDING.search(tinycss2.serialize(rule.content)):
            yield tinycss2.serialize(rule.prelude).strip()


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
