"""The keyword stage: from one phrasing to scored pages."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from core.search import abbreviations
from core.search.definitions import Strength, subject_of
from core.search.index import KeywordIndex, Place
from core.search.naming import DocumentNames
from core.search.query import weigh
from core.search.terms import fold, korean_words

DEPTH = 100
# Documents less likely than this are searched only if the others cannot fill the results.
LIKELY = 0.15
# What a page counts if it is a table of contents or a revision history, or if it fits only the
# question before a follow-up.
ASIDE = 0.6
ANSWERED_ALREADY = 0.4
# What a term counts when it is not simply part of the question.
NAMES_THE_DOCUMENT = 0.2
SPELLED_OUT = 0.7
EARLIER_QUESTION = 0.6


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
    """That each file is the one meant."""
    subject: str
    """The term whose definition is asked for, if any."""
    defining: dict[Strength, list[Place]]
    new_terms: frozenset[str]
    """What a follow-up adds to the question before it."""

    @cached_property
    def total_worth(self) -> float:
        return sum(self.terms.values())

    def worth_of(self, terms: set[str]) -> float:
        return sum(self.terms.get(term, 0) for term in terms)


def match(index: KeywordIndex, names: DocumentNames, phrasing: str, earlier: str = "") -> Matches:
    """`earlier` is the question before, if this one may be a follow-up."""
    subject = subject_of(phrasing)
    if earlier and _is_an_entry(index, subject, names.keys):
        earlier = ""
    text = f"{earlier} {phrasing}".strip()
    named = names.named_in(text)
    likely = [key for key, likelihood in named.likelihood.items() if likelihood >= LIKELY]
    own = weigh(phrasing, named.words)
    weights = (
        weigh(text, (), NAMES_THE_DOCUMENT)
        | weigh(earlier, named.words, EARLIER_QUESTION)
        | weigh(" | ".join(_spelled_out(index, text, likely)), (), SPELLED_OUT)
        | own
    )
    counts = {term: index.pages_with(term) for term in weights}
    present = {term: weight for term, weight in weights.items() if counts[term]}

    found = index.search(present, likely, DEPTH)
    if len(found) < DEPTH // 2 and (others := named.likelihood.keys() - set(likely)):
        found += index.search(present, others, DEPTH)
    scores = {
        place: score * named.likelihood[place[0]] * (ASIDE if is_aside else 1)
        for place, score, is_aside in found
    }
    if earlier:
        new = {place for place, _, _ in index.search(own, likely, 10 * DEPTH)}
        scores = {p: score * (1 if p in new else ANSWERED_ALREADY) for p, score in scores.items()}
    best = max(scores.values(), default=1) or 1
    pages = index.page_count()
    worth = {term: weight * _rarity(counts[term], pages) for term, weight in weights.items()}
    return Matches(
        text=text,
        terms=worth,
        known=sum(worth[term] for term in present) / (sum(worth.values()) or 1),
        pages={place: score / best for place, score in scores.items()},
        likelihood=named.likelihood,
        subject=subject,
        defining=index.defining(subject, likely) if subject and not earlier else {},
        new_terms=frozenset(own if earlier else ()),
    )


def _is_an_entry(index: KeywordIndex, subject: str, keys: Collection[int]) -> bool:
    """A term that a page or two define needs no question before it."""
    defining = index.defining(subject, keys)
    clearest = defining[Strength.STATED] or defining[Strength.TITLE] or defining[Strength.ROW]
    return 0 < len(clearest) <= 2


def _rarity(pages_with: int, pages: int) -> float:
    return math.log(1 + (pages + 1) / (pages_with + 1))


def _spelled_out(index: KeywordIndex, text: str, keys: Collection[int]) -> list[str]:
    words = [word.removeprefix("=") for word in korean_words(fold(text))]
    found = [
        abbreviations.spelled_out(index.terms_from("abbreviations", f"{short}=", keys))
        for short in abbreviations.acronyms_in(text)
    ]
    for word in words:
        if len(word) in abbreviations.CLIPPED_LENGTHS and not index.pages_with(f"={word}"):
            known = index.terms_from("text", f"={word[0]}", keys)
            found.append(abbreviations.unclipped(word, ((w[1:], n) for w, n in known)))
    return [full for full in found if full]
