"""A reading's provisions. They hold places and labels; the words stay on the pages."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, takewhile
from typing import Literal, NamedTuple

from core.library.pages import Page

# A division is a part, a chapter or an annex. An article is whatever is cited without its parent:
# 제3조, Article 5, 3.2 or 3.2.1. A note is guidance that is numbered under a rule.
Kind = Literal["division", "article", "paragraph", "item", "note"]
# What a provision does to the one that it names. It overrides with "notwithstanding" and yields
# with "subject to". A decree fills in the words that it quotes from its act, or else applies it.
Bearing = Literal["refers", "overrides", "yields", "fills", "applies"]
# What a heading has beside its label and its title: brackets, and a note such as <개정 2020.2.4>.
_BESIDE_A_TITLE = 24

_NOT_IN_A_KEY = re.compile(r"\b(?:article|section|rule|clause|regulation|paragraph)\b|[\s§,]")
# Where rules are numbered 7.1, "Chapter 7" is printed as a bare 7.
_PART = re.compile(r"\bPart \w+ |제\d+장\S* ")
_LETTER = re.compile(r"(?<=\d)([a-z])$")
_CHAPTER = re.compile(r"^chapter(?=\d)")


class Span(NamedTuple):
    """`text[start:end]` of the page with this number."""

    page: int
    start: int
    end: int

    def holds(self, other: "Span") -> bool:
        return self.page == other.page and self.start <= other.start and other.end <= self.end


@dataclass(frozen=True)
class Provision:
    number: int
    """Its place in `Tree.provisions`."""
    label: str
    """As it is cited: `제33조의2 제1항`, `3.2.1(a)`, `Article 5(2)`, `부칙 제1조`."""
    kind: Kind
    own: tuple[Span, ...]
    """Its words without those of the provisions under it: a lead-in, and what follows its list."""
    parent: int | None = None
    title: str = ""
    is_deleted: bool = False
    """Only its number is left: `삭제 <2020.2.4>`, `[Deleted]`."""
    is_history: bool = False
    """It is in the addenda (부칙), which tell how the rules were brought in and amended."""


@dataclass(frozen=True)
class Reference:
    """One provision that another names. "Rules 3.1 and 3.2" makes two."""

    source: int | None
    """The provision that it stands in, if any."""
    at: Span
    label: str
    """Of the target, in full: "같은 조 제2항" has become `제34조 제2항`."""
    document: str = ""
    """As the text names it. Empty for this one."""
    bearing: Bearing = "refers"


@dataclass(frozen=True)
class Definition:
    term: str
    at: Span
    within: int | None = None
    """The provision to which it is limited ("in this section")."""


@dataclass(frozen=True)
class Tree:
    provisions: tuple[Provision, ...] = ()
    """In the document's order, so each comes after its parent. Empty if it has no numbers."""
    references: tuple[Reference, ...] = ()
    definitions: tuple[Definition, ...] = ()
    has_glossary: bool = False
    """It speaks of a glossary, where its terms may be defined."""

    def parent(self, provision: Provision) -> Provision | None:
        return None if provision.parent is None else self.provisions[provision.parent]

    def lineage(self, provision: Provision) -> list[Provision]:
        """The provision and all above it, innermost first."""
        parent = self.parent(provision)
        return [provision, *(self.lineage(parent) if parent else ())]

    def children(self, provision: Provision) -> list[Provision]:
        return [each for each in self.family(provision) if each.parent == provision.number]

    def family(self, provision: Provision) -> list[Provision]:
        """The provision and all under it, in order."""
        last = provision.number + 1
        while last < len(self.provisions):
            parent = self.provisions[last].parent
            if parent is None or parent < provision.number:
                break
            last += 1
        return list(self.provisions[provision.number : last])

    def article(self, provision: Provision) -> Provision:
        """The article that it is, or is part of. Failing that, the provision itself."""
        return next((p for p in self.lineage(provision) if p.kind == "article"), provision)

    def whole(self, provision: Provision) -> list[Span]:
        """All its words, with those of the provisions under it: one span for each page."""
        return joined(span for each in self.family(provision) for span in each.own)

    def lead_in(self, provision: Provision) -> list[Span]:
        """The own words of those above it, from its article down, in the document's order."""
        article = self.article(provision)
        above = (p for p in self.lineage(provision)[1:] if p.number >= article.number)
        return sorted(span for each in above for span in each.own)

    def opening(self, provision: Provision, length: int) -> list[Span]:
        """As much of `whole` as fits in so many characters, without cutting a provision's words."""
        family = self.family(provision)
        spans = sorted(span for each in family for span in each.own)
        headings = sum(len(each.own) for each in takewhile(self.is_heading, family))
        sizes = accumulate(span.end - span.start for span in spans)
        return joined(spans[: max(sum(size <= length for size in sizes), headings + 1)])

    def is_heading(self, provision: Provision) -> bool:
        """Its own words are only its number and its title, above other provisions."""
        number = provision.label.rpartition(" 제")[2]
        room = len(provision.title) + _BESIDE_A_TITLE * bool(provision.title) + len(number)
        following = self.provisions[provision.number + 1 : provision.number + 2]
        return size_of(provision.own) <= room + 2 and any(
            each.parent == provision.number for each in following
        )

    def label_at(self, page: int, start: int, end: int) -> str:
        """What to cite `text[start:end]` of that page by. Several articles make a range."""
        touched = [each for each in self.touching(page, start, end) if not self.is_heading(each)]
        provision = self._around(touched) or self.at(page, start, end)
        if touched and self.article(touched[0]) != self.article(touched[-1]):
            is_all = provision and self.whole(provision) == [Span(page, start, end)]
            if not is_all:
                return f"{touched[0].label}–{touched[-1].label}"
        return provision.label if provision else ""

    def references_on(self, pages: Iterable[int]) -> list[Reference]:
        return [each for page in pages for each in self._references_by_page.get(page, ())]

    def references_to(self, key: str) -> list[Reference]:
        """To the provision whose label has this `key_of`, in whichever document."""
        return self._references_by_key.get(key, [])

    def at(self, page: int, start: int, end: int) -> Provision | None:
        """The smallest provision that holds all of `text[start:end]` of that page."""
        return self._around(self.touching(page, start, end))

    def touching(self, page: int, start: int, end: int) -> list[Provision]:
        """Each provision that has own words in `text[start:end]` of that page."""
        first = max(bisect_right(self._places, (Span(page, start, 0), 0)) - 1, 0)
        last = bisect_right(self._places, (Span(page, end, 0), 0))
        found = (
            n for span, n in self._places[first:last] if span.page == page and span.end > start
        )
        return [self.provisions[number] for number in dict.fromkeys(found)]

    def labelled(self, label: str) -> Provision | None:
        """Spaces, case and words such as "Rule" do not count."""
        key = key_of(label)
        # "12b" is an inserted article, or else 12(b).
        keys = (key, _CHAPTER.sub("", key), _LETTER.sub(r"(\1)", key))
        namesakes = next((self._by_key[each] for each in keys if each in self._by_key), [])
        if len(namesakes) < 2 or namesakes[0].is_history:  # of the addenda, the latest
            return next(reversed(namesakes), None)
        # A list of contents, or a form in an annex, repeats the numbers with fewer words.
        return max(namesakes, key=lambda p: size_of(self.whole(p)))

    def _around(self, provisions: Sequence[Provision]) -> Provision | None:
        lineages = [{above.number for above in self.lineage(each)} for each in provisions]
        shared = set.intersection(*lineages) if lineages else set()
        return self.provisions[max(shared)] if shared else None

    @cached_property
    def _places(self) -> list[tuple[Span, int]]:
        return sorted((span, each.number) for each in self.provisions for span in each.own)

    @cached_property
    def _by_key(self) -> dict[str, list[Provision]]:
        by_key: dict[str, list[Provision]] = {}
        for each in self.provisions:
            by_key.setdefault(key_of(each.label), []).append(each)
        # A chapter is cited without its part where no other part has its number.
        divisions = [each for each in self.provisions if each.kind == "division"]
        short = [key_of(_PART.sub("", each.label)) for each in divisions]
        counts = Counter(short)
        alone = {
            key: [each] for key, each in zip(short, divisions, strict=True) if counts[key] == 1
        }
        return alone | by_key

    @cached_property
    def _references_by_page(self) -> dict[int, list[Reference]]:
        by_page: dict[int, list[Reference]] = {}
        for each in self.references:
            by_page.setdefault(each.at.page, []).append(each)
        return by_page

    @cached_property
    def _references_by_key(self) -> dict[str, list[Reference]]:
        by_key: dict[str, list[Reference]] = {}
        for each in self.references:
            by_key.setdefault(key_of(each.label), []).append(each)
        return by_key


def key_of(label: str) -> str:
    """Case counts only in brackets, where (a) and (A) are different levels."""
    number, bracket, rest = label.partition("(")
    return (
        _NOT_IN_A_KEY.sub("", number.lower().replace("appendix", "app").replace("-", "."))
        + bracket
        + rest.replace(" ", "")
    )


def joined(spans: Iterable[Span]) -> list[Span]:
    """From the first to the last of them on each page."""
    by_page: dict[int, Span] = {}
    for span in sorted(spans):
        first = by_page.get(span.page, span)
        by_page[span.page] = Span(span.page, first.start, max(first.end, span.end))
    return list(by_page.values())


def size_of(spans: Iterable[Span]) -> int:
    return sum(span.end - span.start for span in spans)


def texts_of(spans: Iterable[Span], pages: Mapping[int, Page]) -> Iterator[str]:
    """`pages` are by their numbers."""
    return (pages[span.page].text[span.start : span.end] for span in spans)
