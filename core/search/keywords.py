"""The keyword stage: from one phrasing to the pages that have its words, or that it names."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from core.search.asked_figures import Kind, kind_asked
from core.search.definitions import Strength, subject_of
from core.search.follow_ups import asks_the_same, points_back
from core.search.index import KeywordIndex, Place
from core.search.message_parts import parts_of
from core.search.naming import DocumentNames
from core.search.query import WORDS_OF_ASKING, tidy, weigh
from core.search.references import codes_in, labels_named, pages_named
from core.search.terms import fold, is_word_pair, stems, topics
from core.search.weights import CONFIDENCE, LABELS, NAMES, TERMS
from core.text.korean import content_of
from core.text.words import is_korean

DEPTH = 100

_LATIN_WORD = re.compile(r"[A-Za-z]{3,}")
_PREFIX = re.compile(r"^[a-z](?=[A-Z]{2})")
_ACRONYM = re.compile(r"\b[A-Z][A-Za-z]+[A-Z]\b")


@dataclass(frozen=True)
class Matches:
    text: str
    """The phrasing as the models read it."""
    terms: dict[str, float]
    """What each of its terms is worth, by its kind and its rarity."""
    known: float
    """The share of that worth that the library has at all: how far to trust keywords."""
    pages: dict[Place, float]
    """Up to 1 for the best."""
    likelihood: dict[int, float]
    """That each reading is the one meant."""
    subject: str
    """The term whose definition is asked for, if any."""
    defining: dict[Strength, list[Place]]
    new_terms: frozenset[str]
    """What a follow-up adds to the question before it."""
    asked: str = ""
    """The part of the phrasing that asks."""
    named_pages: Collection[Place] = ()
    named_parts: Mapping[str, float] = field(default_factory=dict)
    """The numbered parts and the codes that it names, and how much of the question each is."""
    beginnings: Mapping[str, list[Place]] = field(default_factory=dict)
    """The pages on which each of those begins."""
    new_pages: Collection[Place] = ()
    """The pages that have some of `new_terms`."""
    figure: Kind | None = None
    """What kind of figure it asks for, if any."""
    unknown_names: Collection[str] = ()

    @cached_property
    def total_worth(self) -> float:
        return sum(self.terms.values())

    def worth_of(self, terms: set[str]) -> float:
        return sum(map(self.terms.__getitem__, self.terms.keys() & terms))

    def share_of_words(self, terms: set[str]) -> float:
        return self.worth_of(terms & self._words) / (self._worth_of_words or 1)

    def has_new_words(self, terms: set[str]) -> bool:
        """Whether `terms` have what a follow-up adds. The question before finds its old answer."""
        new = self._words & self.new_terms
        return not new or self.worth_of(new & terms) >= CONFIDENCE.follow_up * self.worth_of(new)

    @cached_property
    def _words(self) -> set[str]:
        return {term for term in self.terms if not is_word_pair(term)}

    @cached_property
    def _worth_of_words(self) -> float:
        return self.worth_of(self._words)


def match(index: KeywordIndex, names: DocumentNames, phrasing: str, earlier: str = "") -> Matches:
    """`earlier` is the question before, if this one may be a follow-up."""
    parts = parts_of(phrasing)
    subject = subject_of(parts.asked)
    if earlier and not points_back(phrasing) and _is_an_entry(index, subject, names.keys):
        earlier = ""
    text = tidy(f"{earlier} {parts.own_words}")
    named = names.named_in(text)
    likely = {key for key, likelihood in named.likelihood.items() if likelihood >= NAMES.likely}
    own = weigh(parts.asked, named.words | WORDS_OF_ASKING)
    weights = (
        weigh(parts.pasted, (), TERMS.pasted)
        | weigh(text, (), TERMS.names_the_document)
        | weigh(f"{earlier} | {parts.background}", named.words, TERMS.background)
        | own
    )
    counts = {term: index.pages_with(term) for term in weights}
    present = {term: weight for term, weight in weights.items() if counts[term]}
    found = index.search(present, likely, DEPTH)
    if len(found) < DEPTH // 2 and (others := names.keys - likely):
        found += index.search(present, others, DEPTH)
    scores = {place: score for place, score, _ in found}
    best = max((scores[place] for place in scores if place[0] in likely), default=0)
    best = best or max(scores.values(), default=1) or 1

    pages = index.page_count()
    worth = {
        term: weight * _rarity(counts[term], pages)
        for term, weight in weights.items()
        if counts[term] or weight > TERMS.pasted * TERMS.identifier  # a log's noise is not missed
    }
    named_parts = _named_parts(parts.asked)
    new_terms = frozenset(_subject_terms(parts.asked, own) if earlier else ())
    return Matches(
        text=text,
        terms=worth,
        known=sum(worth[term] for term in present) / (sum(worth.values()) or 1),
        pages={place: min(score / best, 1) for place, score in scores.items()},
        likelihood=named.likelihood,
        subject=subject,
        defining=index.defining(subject, likely) if subject and not earlier else {},
        new_terms=new_terms,
        asked=parts.asked,
        named_pages=_named_pages(index, names, parts.asked, likely),
        named_parts=named_parts,
        beginnings={name: index.beginning(name, likely) for name in named_parts},
        new_pages={hit[0] for hit in index.search(own, likely, 10 * DEPTH)} if new_terms else (),
        figure=kind_asked(earlier if earlier and asks_the_same(parts.asked) else parts.asked),
        unknown_names=_unknown_names(index, parts.asked, names.keys) - named.words,
    )


def _subject_terms(asked: str, own: Collection[str]) -> list[str]:
    """Without grammar, such as "그럼 …는요?", which no page has and which would count as missed."""
    terms = weigh(content_of(fold(asked)), ())
    return [term for term in terms if term in own and (term.isascii() or term.lstrip("=")[1:])]


def _unknown_names(index: KeywordIndex, asked: str, keys: Collection[int]) -> set[str]:
    """Acronyms and products, such as "PKCE" or "Kong", that none of the documents mentions."""

    def is_known(name: str) -> bool:
        return all(index.pages_with(stem, keys) for stem in stems(fold(name)))

    names = (_LATIN_WORD if is_korean(asked) else _ACRONYM).findall(asked)
    # "eKYC" is a kind of "KYC".
    return {fold(n) for n in names if not is_known(n) and not is_known(_PREFIX.sub("", n))}


def _named_parts(asked: str) -> dict[str, float]:
    """The more else a question says, the less it is about the place where a part begins."""
    codes = codes_in(asked)
    other_words = topics(asked).difference(*map(topics, codes))
    # In "status_code 71002", the field only says where the value was seen.
    codes = [code for code in codes if code.isdigit()] or codes
    about_codes = 1 / max(len(other_words) + len(codes) - 2, 1)
    about_labels = min(1, LABELS.usual_words / max(len(other_words), 1)) ** 2
    return dict.fromkeys(codes, about_codes) | dict.fromkeys(labels_named(asked), about_labels)


def _named_pages(
    index: KeywordIndex, names: DocumentNames, asked: str, keys: Collection[int]
) -> set[Place]:
    """A number may be the printed one, or the one that a viewer shows."""
    numbers = pages_named(asked)
    printed = {place for number in numbers for place in index.beginning(f"page:{number}", keys)}
    return printed | {place for number in numbers for place in names.pages_numbered(number, keys)}


def _is_an_entry(index: KeywordIndex, subject: str, keys: Collection[int]) -> bool:
    """A term that a page or two define needs no question before it."""
    defining = index.defining(subject, keys)
    clearest = defining[Strength.STATED] or defining[Strength.TITLE] or defining[Strength.ROW]
    return 0 < len(clearest) <= 2


def _rarity(pages_with: int, pages: int) -> float:
    return math.log(1 + (pages + 1) / (pages_with + 1))
