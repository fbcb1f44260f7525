"""A document's sections, and which of them someone means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.library.shelf import Edition
from core.search.terms import fold
from core.whole.occurrences import as_printed, folded
from infra.errors import NotFoundError

MAX_NAMED = 20

# The words for one kind of division, so that "chapter 3" finds "제3장".
_DIVISIONS = {
    "part": "part|편|부",
    "chapter": "chapter|장",
    "section": "section|clause|§|섹션|절|항",
    "article": "article|조",
    "appendix": "appendix|annex|attachment|부록|첨부|별첨|붙임|별표",
    "item": "item",
    "note": "note",
}
_DIVISION = "|".join(_DIVISIONS.values())
_NUMBER = r"\d+(?:[.-]\d+)*[a-c]?"
_NUMBERING = re.compile(
    rf"[\[<(]?(?:(?P<before>{_DIVISION}) ?(?P<number>{_NUMBER}|[ivx]+|[a-z])"
    rf"|제? ?(?P<korean>{_NUMBER}) ?(?P<after>[편부장절항조])(?P<branch>의 ?\d+)?"
    rf"|(?P<bare>{_NUMBER}|[ivx]+(?=\.)))(?!\w|\.\d)[\]>).:\s-]*"
)
_CODE = re.compile(r"\w+(?:-\w+)*-\d+")
_LAST_BRACKETS = re.compile(r" ?\([^()]*\)$")


@dataclass(frozen=True)
class Section:
    edition: Edition
    headings: tuple[str, ...]
    """Those above it, and then its own."""
    role: str
    first_page: int
    label: str | None
    """The number printed on its first page."""
    last_page: int
    """Its subsections are counted in."""
    members: tuple[int, ...]
    """What the table `stretches` calls it and its subsections."""

    @property
    def title(self) -> str:
        return self.headings[-1]

    @property
    def id(self) -> int:
        """Tells it from a namesake on the same page."""
        return self.members[0]

    @property
    def unread_pages(self) -> list[int]:
        """The page after its last counts too: the section may go on there."""
        unread = self.edition.report.unreadable_pages
        return [page for page in unread if self.first_page <= page <= self.last_page + 1]


@dataclass(frozen=True)
class _Title:
    division: str
    number: str
    words: str


def is_numbered(name: str) -> bool:
    """Whether it is such as "section 3.2" or "제3장", and nothing more."""
    title = _parsed(name)
    return bool(title.division) and not title.words


def sections_meant(name: str, sections: Sequence[Section], *, loosely: bool) -> list[Section]:
    """Those that fit best: by number, code or title and, if `loosely`, by a part of the title."""
    wanted = _parsed(name)
    fits = [(_fit(wanted, fold(name), section), section) for section in sections]
    # A revision history has headings that name the sections which it is about.
    ranks = [((s.role == "content", fit), s) for fit, s in fits if fit > (0 if loosely else 1)]
    best = max((rank for rank, _ in ranks), default=None)
    return [section for rank, section in ranks if rank == best]


def the_one(name: str, sections: Sequence[Section]) -> Section:
    """For a program, which is told what there is to choose from."""
    if not sections:
        raise NotFoundError(f"No section is called {name!r}. The outline has every heading")
    if len(sections) > 1:
        listed = "; ".join(
            f"{section.title} ({section.edition.document}, page {section.first_page})"
            for section in sections[:MAX_NAMED]
        )
        raise NotFoundError(f"{len(sections)} sections fit. Give the page of one, such as {listed}")
    return sections[0]


def _fit(wanted: _Title, name: str, section: Section) -> int:
    """From 0 for not at all, and 1 for a part of the title, to 3."""
    title = _parsed(section.title)
    if wanted.number and wanted.number == title.number and _is_in(wanted.words, title.words):
        if wanted.division == title.division:
            return 3
        # People say "section 3" of whatever is numbered 3, and "chapter 3" of a bare "3.".
        is_vague = wanted.division in ("", "section") and title.division in ("", "chapter")
        if is_vague or (wanted.division == "chapter" and not title.division):
            return 2
    spellings = (fold(section.title), title.words, _LAST_BRACKETS.sub("", title.words))
    if _key(name) in map(_key, (*spellings, *_CODE.findall(title.words))):
        return 3
    return int(bool(wanted.words) and _is_in(name, title.words))


def _parsed(title: str) -> _Title:
    title = fold(title).strip()
    if not (match := _NUMBERING.match(title)):
        return _Title("", "", title)
    word = match["before"] or match["after"]
    division = next((kind for kind, words in _DIVISIONS.items() if word in words.split("|")), "")
    number = (match["number"] or match["korean"] or match["bare"]) + (match["branch"] or "")
    return _Title(division, number.replace(" ", ""), title[match.end() :])


def _key(text: str) -> str:
    return folded(as_printed(text))


def _is_in(part: str, whole: str) -> bool:
    return _key(part) in _key(whole)
