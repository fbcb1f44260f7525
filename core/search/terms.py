"""Text as the terms that keyword search matches. A change here needs a new `index.VERSION`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import Stemmer

from core.library.document_names import UNSPACED
from core.text.korean import content_of

_RUN = re.compile(rf"[{UNSPACED}]+(?:\s+[{UNSPACED}]+)*")
_CHINESE_OR_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]{2}")
_HANGUL_WORD = re.compile("[가-힣]+")
_WORD = re.compile(rf"\d+(?:[.,]\d+)*|[^\W\d_{UNSPACED}]+")
_PHRASE = re.compile(r"[a-z]+(?:(?:[ '’-]|, )[a-z]+)+")
# user_id, /v1/orders, sha256, 10k, c++, a-, 주문-001, 제3조의2
_IDENTIFIER = re.compile(
    r"(?<![a-z0-9])(?:[a-z0-9]+(?:[-_./&][a-z0-9]+)+|(?:[a-z]+\d|\d+[a-z])[a-z0-9]*"
    r"|[a-z]{1,3}(?:\+\+|[+#-])(?![a-z0-9+-]))|[가-힣]{2}-\d+|제\d+조(?:의\d+)?"
)
_INVISIBLE = re.compile("[\x00\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_HYPHENS = re.compile("[\u2010-\u2013\u2212]")
# A footnote's mark would otherwise become part of the word or figure before it.
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ]+")

STOP_WORDS = frozenset(
    """a about above after again all also am an and answer any are as at be because been before
    being below between both but by can could describe did do does doing during each explain for
    from further had has have having he her here him his how i if in into is it its itself just
    like many me more most much must my no nor not of off on once only or other our out over own
    please question s same shall she should so some such t tell than that the their them then there
    these they this those through to too under until up us very was we were what when where whether
    which while who whom why will with would you your""".split()  # noqa: SIM905
)


def clean(text: str) -> str:
    """One spelling for what looks the same: composed, without ligatures or invisible marks."""
    text = _RAISED.sub(r" \g<0> ", _INVISIBLE.sub("", text))
    return _HYPHENS.sub("-", unicodedata.normalize("NFKC", text))


def fold(text: str) -> str:
    return clean(text).casefold()


def terms_of(text: str) -> list[str]:
    text = fold(text)
    terms = stems(text) + identifiers(text) + word_pairs(text)
    if _RUN.search(text):
        terms += character_pairs(text) + korean_words(text)
    return terms


class Wanted:
    """A question's terms, to be looked for in many texts without listing all the terms of each."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = set(terms)
        self._words = {term[1:] for term in self._terms if term.startswith("=")}
        self._pairs = {term for term in self._terms if _RUN.fullmatch(term)}
        self._has_others = len(self._terms) > len(self._words) + len(self._pairs)

    def found_in(self, text: str) -> set[str]:
        """The same as those of `terms_of(text)` that are wanted."""
        text, found = fold(text), set[str]()
        if self._has_others:
            found = self._terms.intersection(stems(text) + identifiers(text))
            found |= self._terms.intersection(word_pairs(text))
        if self._pairs:
            runs = ["".join(run.split()) for run in _RUN.findall(text)]
            joined = " ".join(runs)
            found.update(p for p in self._pairs if p in (joined if len(p) == 2 else runs))
        if self._words:
            holders = (word for word in text.split() if any(map(word.__contains__, self._words)))
            found |= self._terms.intersection(korean_words(" ".join(holders)))
        return found


def topics(text: str) -> set[str]:
    """About one term for each word that says what the text is about."""
    text = fold(text)
    return {*stems(text), *korean_words(text), *_CHINESE_OR_JAPANESE.findall(text)}


def stems(folded: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(folded) if word not in STOP_WORDS]


def identifiers(folded: str) -> list[str]:
    words = [word for word in folded.split() if not word.isalpha()]  # most need no closer look
    return _IDENTIFIER.findall(" ".join(words))


def word_pairs(folded: str) -> list[str]:
    """Neighbouring words in either order, so that "rate of tax" meets "tax rate"."""
    return [
        f"{a}+{b}" if a < b else f"{b}+{a}"
        for phrase in _PHRASE.findall(folded)
        for a, b in pairwise(stems(phrase))
    ]


def is_word_pair(term: str) -> bool:
    return "+" in term and not term.endswith("+")


def character_pairs(folded: str) -> list[str]:
    """Made across spaces and line breaks, which Korean writers and PDFs put almost anywhere."""
    runs = ("".join(run.split()) for run in _RUN.findall(folded))
    return [run[i : i + 2] for run in runs for i in range(max(len(run) - 1, 1))]


def korean_words(folded: str) -> list[str]:
    """Whole words without their particles, marked apart from character pairs."""
    return [f"={word}" for word in _HANGUL_WORD.findall(content_of(folded))]


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    # A stemmer may not be shared between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))
