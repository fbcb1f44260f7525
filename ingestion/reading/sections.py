"""Headings, from the outline or the typography, and which of them each block stands under."""

import re
from dataclasses import dataclass, replace

from ingestion.reading.characters import squeezed
from ingestion.reading.layout import BULLETS, Paragraph
from ingestion.reading.opening import Bookmark

MAX_HEADING_CHARACTERS = 140
MAX_DEPTH = 6
LARGER = 1.12
CAPTION = re.compile(
    r"[<〈＜\[【].*[>〉＞\]】]$|[<〈\[(]?(?:table|figure|fig\.|표|그림|表|图) ?\d", re.IGNORECASE
)
# Ways of numbering whose rank is known, outermost first. "1.2" and "1.2.3" follow them.
_DIVISIONS = (
    r"제 ?\d+ ?[편부]\b|(?:PART|Part) [IVX\d]+\b",
    r"제 ?\d+ ?장\b|第.{1,3}章|(?:CHAPTER|Chapter|APPENDIX|Appendix|ANNEX|Annex) [A-Z\d]+\b"
    r"|[\[<]?(?:부록|첨부|별첨|붙임|별표) ?\d+\b|(?:ITEM|Item) \d+[A-C]?\b",
    r"제 ?\d+ ?[절조]\b|第.{1,3}[节節条]|(?:NOTE|Note|ARTICLE|Article) \d+\b",
)
_DOTTED = re.compile(r"\d{1,2}((?:\.\d{1,2})+)\.?\s+(?=\D)")
# Ways of numbering that documents nest in any order.
_SERIES = (
    r"\d{1,2}\.\s",
    r"[IVXⅠ-Ⅻ]+\.",
    r"[A-Z]\.\s",
    r"[가나다라마바사아자차카타파하]\.\s",
    r"\(?\d{1,2}\)",
    r"[一二三四五六七八九十]+、",
)
_SENTENCE = re.compile(r"(?:[a-z]{2}|[다요음함됨임])[.,;]$|[。,]$")


@dataclass(frozen=True)
class Heading:
    text: str
    size: float
    style: tuple[object, ...]
    """Headings that look alike are of one level."""
    rank: int | None = None
    """Its level, where the numbering tells it."""
    outline_level: int | None = None


def as_heading(
    paragraph: Paragraph, text: str, body_size: float, bookmarks: list[Bookmark]
) -> Heading | None:
    first = paragraph.lines[0]
    if len(text) > MAX_HEADING_CHARACTERS or len(paragraph.lines) > 3 or first.sideways:
        return None
    size = max(first.size, body_size)
    rank = _rank(text)
    series = next((pattern for pattern in _SERIES if re.match(pattern, text)), None)
    style = (rank,) if rank is not None else (series, round(size), first.bold, text.isupper())
    title = squeezed(text)
    for bookmark in bookmarks:
        wanted = squeezed(bookmark.title)
        if wanted and title.endswith(wanted) and len(title) - len(wanted) < 10:
            return Heading(text, size, style, rank, bookmark.level)
    if sum(map(str.isalpha, text)) < 2 or (rank is None and CAPTION.match(text)):
        return None
    larger = first.size >= LARGER * body_size
    bold = all(line.bold for line in paragraph.lines)
    if rank is not None or series:
        chapter = rank is not None and rank < 2 and len(text) < 50 and not _SENTENCE.search(text)
        is_heading = larger or bold or chapter or (first.starts_bold and len(text) < 60)
    else:
        plain = text[0] in BULLETS + "(" or text[0].islower() or _SENTENCE.search(text)
        is_heading = not plain and (larger or (bold and first.size >= 0.8 * body_size))
    return Heading(text, size, style, rank) if is_heading else None


def _rank(text: str) -> int | None:
    if dotted := _DOTTED.match(text):
        return len(_DIVISIONS) + dotted[1].count(".")
    return next((rank for rank, form in enumerate(_DIVISIONS) if re.match(form, text)), None)


class Sections:
    """The headings that are open at one point of a document."""

    def __init__(self) -> None:
        self._open: list[Heading] = []
        self._fresh = 0
        """How many of them have had no text under them yet."""

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(heading.text for heading in self._open[-MAX_DEPTH:])

    def enter(self, heading: Heading) -> None:
        # Unnumbered titles straight after one another are lines of one title.
        numbered = heading.rank is not None or heading.outline_level or heading.style[0]
        closable = len(self._open) - (0 if numbered else self._fresh)
        closed = (i for i, other in enumerate(self._open[:closable]) if self._closes(heading, i))
        kept = next(closed, len(self._open))
        self._fresh = max(0, self._fresh - (len(self._open) - kept)) + 1
        self._open[kept:] = [heading]

    def saw_text(self) -> None:
        self._fresh = 0

    def leave_unnumbered(self) -> None:
        """The titles on a cover or a table of contents do not head what follows."""
        self._open = [h for h in self._open if h.rank is not None or h.outline_level]
        self._fresh = 0

    def identify(self, code: str) -> None:
        """Add the code by which a numbered section is cited to its heading."""
        for index, heading in reversed(list(enumerate(self._open))):
            if heading.rank is not None or heading.style[0] or index == 0:
                if code not in heading.text:
                    self._open[index] = replace(heading, text=f"{heading.text} ({code})")
                return

    def _closes(self, heading: Heading, index: int) -> bool:
        other = self._open[index]
        if heading.outline_level and other.outline_level:
            return heading.outline_level <= other.outline_level
        if other.outline_level and heading.rank is None:
            return False
        if heading.rank is not None:
            if other.rank is not None:
                return heading.rank <= other.rank
            # An unnumbered title stays open only above a subsection that it looks senior to.
            return heading.rank < 2 or other.size <= heading.size
        if other.rank is not None:
            return heading.size > 1.25 * other.size and other.rank >= 2
        return heading.style == other.style or heading.size > 1.05 * other.size
