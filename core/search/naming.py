"""Which documents a question names. "Acme's revenue in 2022" is on a page that says neither."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath

from core.library.shelf import Edition
from core.search.index import KeywordIndex
from core.search.terms import STOP_WORDS, clean, fold, stems

# Words, numbers, and short codes such as Q2 and 5G.
_WORD = re.compile(r"\b[qh][1-4]|(?<=\d)[qh][1-4]|(?<!\d)\d{1,2}[a-z]\b|\d+|[a-z]+")
_SHORT_YEAR = re.compile(r"\bfy ?'?(\d\d)\b")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]{2,}")
_TWO_INITIALS = re.compile(r"\b([A-Z])[&n]([A-Z])\b")

# A word on more than this share of the other documents' pages is a topic, not a name.
COMMON = 0.03
# Log-odds by which further matches tell apart the documents that a name has picked. A report
# covers the years before its own.
YEAR = 2.0
EARLIER_YEAR = 1.0
DETAIL = 0.3


@dataclass(frozen=True)
class Named:
    likelihood: dict[int, float]
    """For each file, up to 1 for those that the question names best."""
    words: frozenset[str]
    """The question's words that named the best file, which say little about the page."""


class DocumentNames:
    def __init__(self, files: Mapping[int, Edition], index: KeywordIndex) -> None:
        self.keys = files.keys()
        self._files = files
        self._index = index
        self._by_word: defaultdict[str, set[int]] = defaultdict(set)
        for key, edition in files.items():
            for word in _name_words(edition.document, edition.title):
                self._by_word[word].add(key)

    def named_in(self, question: str) -> Named:
        matches = self._matches(question)
        names = set(filter(self._is_a_name, matches))
        named = {key for name in names for key in self._by_word[name]}
        last_year = max(filter(_YEAR.fullmatch, matches), default="")
        scores = dict.fromkeys(self._files, 0.0)
        for key in named:
            scores[key] = math.log(len(scores) / len(named))
        for word in matches:
            is_year = _YEAR.fullmatch(word)
            worth = YEAR if word == last_year else EARLIER_YEAR if is_year else DETAIL
            for key in self._by_word[word] & named:
                scores[key] += worth
        best = max(scores, key=scores.__getitem__)
        spent = (
            written
            for word in matches
            if len(named) < len(scores) and best in named & self._by_word[word]
            if word in names or word.isdigit()
            for written in matches[word]
        )
        likelihood = {key: math.exp(score - scores[best]) for key, score in scores.items()}
        return Named(likelihood, frozenset(spent))

    def _matches(self, question: str) -> dict[str, list[str]]:
        """Each word of a document's name that the question has, with how it is written there."""
        words = _words(question)
        # File names run words together, and people shorten them.
        runs = (words[i : i + count] for count in (1, 2, 3) for i in range(len(words)))
        found = {"".join(run): run for run in runs}
        for start in set(map(str.lower, _CAPITALISED.findall(clean(question)))) - STOP_WORDS:
            longer = [word for word in self._by_word if word.startswith(start)]
            keys = {key for word in longer for key in self._by_word[word]}
            if longer and not self._is_common(start, keys):
                found |= {word: [start] for word in longer if word not in found}
        for initials in _TWO_INITIALS.finditer(question):
            found["&".join(initials.groups()).lower()] = [initials[0].lower()]
        return {word: written for word, written in found.items() if word in self._by_word}

    def _is_a_name(self, word: str) -> bool:
        is_a_date = word.isdigit() or re.fullmatch(r"[qh]\d", word)
        return not is_a_date and not self._is_common(word, self._by_word[word])

    def _is_common(self, word: str, keys: set[int]) -> bool:
        """Whether the files other than `keys` use the word freely."""
        term = "".join(stems(word)) if word.isalpha() else word
        others = self.keys - keys
        pages = sum(self._files[key].page_count for key in others)
        return self._index.pages_with(term, others) > COMMON * pages


@lru_cache(maxsize=20_000)
def _name_words(document: str, title: str) -> frozenset[str]:
    words = _words(PurePath(document).stem.replace("_", " "))
    initials = "&".join(word[0] for word in words[:2])
    return frozenset([*words, *_words(title), initials])


def _words(text: str) -> list[str]:
    words = _WORD.findall(_SHORT_YEAR.sub(r"20\1", fold(text)))
    return [word for word in words if len(word) > 1 and word not in STOP_WORDS]
