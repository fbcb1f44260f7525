"""Which document someone means, in a command ("remove the manual") or inside a question.

A document is known by the words of its folders, its file name and its title, in any script.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from rank_bm25 import BM25Plus

from core.library.shelf import Edition, Shelf

# The best match must lead the next by this factor to be taken without asking.
CLEAR_LEAD = 1.3
_FILLER = ("the", "this", "our", "to", "since", "document", "editions", "문서", "문서에서", "이번")

# Scripts whose words cannot be told by their spaces: Hangul, kana and Chinese characters.
UNSPACED = "가-힣\u3040-\u30ff\u4e00-\u9fff"
_UNSPACED_WORD = re.compile(f"[{UNSPACED}]+")
# A code such as 3M, Q2 or v1, a number, or a run of one kind of script.
_WORD = re.compile(
    rf"(?<![a-z])[a-z]\d(?!\d)|(?<!\d)\d\d?[a-z](?![a-z\d])|\d+|[{UNSPACED}]+|[^\W\d_{UNSPACED}]+"
)
_EXTENSION = re.compile(r"\.[a-z]{2,4}$", re.IGNORECASE)
_SHORT_YEAR = re.compile(r"(?:(?<=[a-z]{2})|(?<=['’]))\d\d\b|(?<!\d)\d\d(?=년)")
_CAPITALISED = re.compile(r"(?<![A-Za-z])[A-Z][A-Za-z&]+")

# Loanwords keep their consonants across scripts, so "manual" can find 매뉴얼.
_LATIN_SOUNDS = str.maketrans("rvfcqxzh", "lbpkksj ", "aeiouwy")
_HANGUL_INITIALS = "gkndtlmbpss jjjktp "
_HANGUL_FINALS = {1: "k", 4: "n", 8: "l", 16: "m", 17: "p", 19: "t", 21: "n"}


class NameMatcher:
    """Finds the words of documents' names in what someone wrote."""

    def __init__(self, names: Mapping[int, Sequence[str]]) -> None:
        """`names` has each document's file names and title, under any key."""
        self.words = {
            key: [word for name in its_names for word in name_words(name)]
            for key, its_names in names.items()
        }
        self.documents: defaultdict[str, set[int]] = defaultdict(set)
        """The documents that have each word."""
        for key, words in self.words.items():
            for word in words:
                self.documents[word].add(key)

    def spelled_in(self, text: str) -> dict[str, list[str]]:
        """The words that `text` has in full, each with the words that spell it there."""
        words = _words(text)
        # File names run words together, and Korean adds particles to them.
        runs = (words[i : i + count] for count in (3, 2, 1) for i in range(len(words)))
        found = {"".join(run): run for run in runs}
        joined = "".join(word if _UNSPACED_WORD.match(word) else " " for word in words)
        if joined.strip():
            inside = [word for word in self.documents if word in joined]
            found |= {w: [w] for w in inside if not any(w in o and w != o for o in inside)}
        found |= {f"20{year}": [year] for year in _SHORT_YEAR.findall(text.lower())}
        return {word: written for word, written in found.items() if word in self.documents}

    def shortened_in(self, text: str) -> dict[str, list[str]]:
        """Each word of `text` that may be short for a name, with the words that it may mean.

        "Zenith" begins "zenithlabs", and "S&W" has the initials of "Smith_Wesley".
        """
        found = {}
        for written in _CAPITALISED.findall(text) + _UNSPACED_WORD.findall(text):
            short, capitals = written.lower(), re.sub("[^A-Z]", "", written).lower()
            meant = []
            if len(short) > 2 or not short.isascii():
                meant = [word for word in self.documents if word.startswith(short) and short[1:]]
            if len(capitals) > 1 and len(written) - len(capitals) in (1, 2):
                starts = (words[: len(capitals)] for words in self.words.values())
                meant += [s[0] for s in starts if "".join(word[0] for word in s) == capitals]
            if meant and short not in self.documents:
                found[short] = list(dict.fromkeys(meant))
        return found


def documents_meant(name: str, shelf: Shelf) -> list[Edition]:
    """The one document meant; several if it is unclear which; none if nothing matches."""
    if exact := shelf.named(name) or shelf.named(f"{name}.pdf"):
        return [exact]
    editions, matcher = shelf.current, _matcher(shelf)
    if not editions:
        return []
    # Unlike Okapi's, this idf stays positive in a library of two. With b=0 a long name is not
    # held against a document, so equal matches tie and the asker gets to choose.
    names = [_traits_of_name(matcher.words[edition.document_id]) for edition in editions]
    name = " ".join(word for word in name.split() if word.lower() not in _FILLER)
    asked = _traits_of_name([*_words(_EXTENSION.sub("", name)), *matcher.spelled_in(name)])
    scores = BM25Plus([traits or [""] for traits in names], b=0, delta=0).get_scores(asked)
    ranked = sorted(zip(scores, editions, strict=True), key=lambda pair: -pair[0])
    return [edition for score, edition in ranked if score * CLEAR_LEAD > ranked[0][0]]


def names_a_document(text: str, shelf: Shelf) -> bool:
    """Whether `text` is a document's name, rather than a question that shares a word with one."""
    known = set(_traits_of_name(list(_matcher(shelf).documents)))
    words = [word for word in text.split() if word.lower() not in _FILLER]
    matched = sum(not known.isdisjoint(_traits_of_name(_words(word))) for word in words)
    endings = {found[0].lower() for e in shelf.current if (found := _EXTENSION.search(e.document))}
    return text.lower().endswith((".pdf", *endings)) or 2 * matched >= len(words)


@lru_cache(maxsize=50_000)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a title, or of a file name with its folders but without its ending."""
    return tuple(word for word in _words(_EXTENSION.sub("", name)) if word[1:] or word.isdigit())


def _matcher(shelf: Shelf) -> NameMatcher:
    """A document also answers to the names of its other editions."""
    names = defaultdict(list)
    for edition in shelf.editions:
        names[edition.document_id].append(edition.document)
        if edition.is_current:
            names[edition.document_id].append(edition.title)
    return NameMatcher(names)


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _traits_of_name(words: Sequence[str]) -> list[str]:
    return sorted({trait for word in words for trait in _traits(word)})


@lru_cache(maxsize=50_000)
def _traits(word: str) -> frozenset[str]:
    """What a word shares with its inflections, its parts and its spelling in another script."""
    if _UNSPACED_WORD.match(word):
        traits = {"".join(pair) for pair in pairwise(word)}
    else:
        traits = {word, word[:4]} if word.isalpha() else {word}
    if len(consonants := _consonants(word)) >= 3:
        traits.add(f"~{consonants}")
    return frozenset(traits)


def _consonants(word: str) -> str:
    if word.isascii():
        sounds = word.removesuffix("s").translate(_LATIN_SOUNDS) if word.isalpha() else ""
    else:
        syllables = (ord(c) - ord("가") for c in word if "가" <= c <= "힣")
        sounds = "".join(
            _HANGUL_INITIALS[code // 588] + _HANGUL_FINALS.get(code % 28, "") for code in syllables
        )
    return re.sub(r"(.)\1+", r"\1", sounds.replace(" ", ""))
