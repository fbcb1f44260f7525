"""Which documents a question names. "Acme's revenue in 2022" is on a page that says neither."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath

from core.search.korean import content_of
from core.search.terms import STOP_WORDS, UNSPACED, clean, fold
from core.shelf import Edition

_WORD = re.compile(rf"[qh][1-4](?=\D|$|20\d\d)|(?<!\d)\d{{1,2}}[a-z]\b|\d+|[{UNSPACED}]+|[a-z]+")
_SHORT_YEAR = re.compile(r"\bfy ?'?(\d\d)\b")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]{2,}")
_TWO_INITIALS = re.compile(r"\b([A-Z])[&n]([A-Z])\b")

# What a match is worth beside a word of the name. Numbers and Korean nouns are as often part of
# what is asked, and a report covers the years before its own.
NUMBER = 0.5
EARLIER_YEAR = 0.35
KOREAN_NOUN = 0.03
SHARPNESS = 0.8


@dataclass(frozen=True)
class Named:
    likelihood: dict[int, float]
    """For each file, up to 1 for those that the question names best."""
    words: frozenset[str]
    """The question's words that named the best file, which say nothing about the page."""


class DocumentNames:
    def __init__(self, files: Mapping[int, Edition]) -> None:
        self._keys = list(files)
        self._by_word: defaultdict[str, set[int]] = defaultdict(set)
        for key, edition in files.items():
            words = _words(PurePath(edition.document).stem.replace("_", " "))
            initials = "&".join(word[0] for word in words[:2])
            for word in (*words, *_words(edition.title), initials):
                self._by_word[word].add(key)

    def named_in(self, question: str) -> Named:
        scores = dict.fromkeys(self._keys, 0.0)
        matches = self._matches(question)
        for name, (worth, _) in matches.items():
            keys = self._by_word[name]
            for key in keys:
                scores[key] += worth * math.log(len(scores) / len(keys))
        best = max(scores, key=scores.__getitem__)
        return Named(
            {key: math.exp(SHARPNESS * (score - scores[best])) for key, score in scores.items()},
            frozenset(
                word
                for name, (worth, words) in matches.items()
                if best in self._by_word[name] and worth * math.log(len(scores)) > 1
                for word in words
            ),
        )

    def _matches(self, question: str) -> dict[str, tuple[float, list[str]]]:
        """For each word of a name that the question has: its worth, and how it was written."""
        words = _words(question)
        last_year = max(filter(_YEAR.fullmatch, words), default="")
        found = {word: (_worth(word, last_year), [word]) for word in words}
        # File names run words together, and people shorten them.
        for start in map(str.lower, _CAPITALISED.findall(clean(question))):
            if start not in STOP_WORDS:
                found |= {name: (1, [start]) for name in self._by_word if name.startswith(start)}
        for count in (2, 3):
            for i in range(len(words) - count + 1):
                run = words[i : i + count]
                found["".join(run)] = (_worth(run[0], last_year), run)
        for initials in _TWO_INITIALS.finditer(question):
            found["&".join(initials.groups()).lower()] = (1, [initials[0].lower()])
        return {name: match for name, match in found.items() if name in self._by_word}


def _words(text: str) -> list[str]:
    words = _WORD.findall(content_of(_SHORT_YEAR.sub(r"20\1", fold(text))))
    return [word for word in words if len(word) > 1 and word not in STOP_WORDS]


def _worth(word: str, last_year: str) -> float:
    if word.isdigit():
        return EARLIER_YEAR if _YEAR.fullmatch(word) and word != last_year else NUMBER
    return 1 if word.isascii() else KOREAN_NOUN
