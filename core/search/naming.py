"""Which documents a question is about. "Acme's revenue in 2022" is on a page that says neither."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from core.library.document_names import NameMatcher, name_words
from core.library.shelf import Edition
from core.search.index import KeywordIndex, Place
from core.search.korean import content_of
from core.search.references import LAST_PAGE
from core.search.terms import STOP_WORDS, fold, korean_words, stems
from core.search.weights import NAMES

_YEAR = re.compile(r"(?:19|20)\d\d")
_DATE_OR_VERSION = re.compile(r"[a-z]?\d+")


@dataclass(frozen=True)
class Named:
    likelihood: dict[int, float]
    """For each reading's index key, up to 1 for those that the question names best."""
    words: frozenset[str]
    """The question's words that named the best one, which say little about the page."""


class DocumentNames:
    def __init__(self, files: Mapping[int, Edition], index: KeywordIndex) -> None:
        self.keys = files.keys()
        self._editions = files
        self._index = index
        self._matcher = NameMatcher({key: (e.document, e.title) for key, e in files.items()})

    def named_in(self, question: str) -> Named:
        """Names pick some documents. Years and other words then tell those apart."""
        documents = self._matcher.documents
        mentioned = self._mentioned(question)
        names = self._whole_names(mentioned) | set(filter(self._is_a_name, mentioned))
        named = {key for name in names for key in documents[name]}
        scores = dict.fromkeys(self._editions, 0.0)
        for key in named:
            scores[key] = math.log(len(scores) / len(named))
        # A report also covers the years before its own, so the last year counts most.
        years = sorted(filter(_YEAR.fullmatch, mentioned))
        worths = dict.fromkeys(years, NAMES.earlier_year) | dict.fromkeys(years[-1:], NAMES.year)
        for word in mentioned:
            keys = documents[word] & named
            for key in keys:
                narrowing = math.log(len(named) / len(keys)) if word in names else 0
                scores[key] += worths.get(word, NAMES.other_word) + narrowing
        best = max(scores, key=scores.__getitem__)
        spent = (
            written
            for word in mentioned
            if len(named) < len(scores) and best in named and best in documents[word]
            if word in names or word.isdigit()
            for written in mentioned[word]
        )
        likelihood = {key: math.exp(score - scores[best]) for key, score in scores.items()}
        return Named(likelihood, frozenset(spent))

    def pages_numbered(self, number: int, keys: Collection[int]) -> list[Place]:
        """That page of each of these documents that has it."""
        counts = {key: self._editions[key].page_count for key in keys}
        if number == LAST_PAGE:
            return list(counts.items())
        return [(key, number) for key, count in counts.items() if 1 <= number <= count]

    def _mentioned(self, question: str) -> dict[str, list[str]]:
        """Each word of a document's name that the question has, with how it is written there."""
        spelled = self._matcher.spelled_in(question)
        # "IT" can name a folder, and "it" cannot.
        found = {w: s for w, s in spelled.items() if w not in STOP_WORDS or w.upper() in question}
        for short, words in self._matcher.shortened_in(content_of(question)).items():
            keys = {key for word in words for key in self._matcher.documents[word]}
            if short not in STOP_WORDS and not self._is_common(short, keys):
                found = {word: [short] for word in words} | found
        return found

    def _whole_names(self, mentioned: Mapping[str, list[str]]) -> set[str]:
        """The rarest word of each file or folder name that is said in full.

        Such a name counts even where other documents cite it.
        """
        documents = self._matcher.documents
        keys = {key for word in mentioned for key in documents[word]}
        names = {part for key in keys for part in self._editions[key].document.split("/")}
        return {
            min(words, key=lambda word: len(documents[word]))
            for words in map(name_words, names)
            if words and mentioned.keys() >= set(words)
            if not all(map(_DATE_OR_VERSION.fullmatch, words))
        }

    def _is_a_name(self, word: str) -> bool:
        keys = self._matcher.documents[word]
        return not _DATE_OR_VERSION.fullmatch(word) and not self._is_common(word, keys)

    def _is_common(self, word: str, keys: set[int]) -> bool:
        """Whether the documents other than `keys` use the word freely, so that it is a topic."""
        term = "".join(korean_words(fold(word)) or stems(word)) if word.isalpha() else word
        others = self.keys - keys
        pages = sum(self._editions[key].page_count for key in others)
        return self._index.pages_with(term or word, others) > NAMES.topic_share * pages
