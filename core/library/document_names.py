"""Which document someone means, when they name it loosely."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from rank_bm25 import BM25Plus

from core.library.shelf import Edition, Shelf

# The best match must lead the next by this factor to be taken without asking.
CLEAR_LEAD = 1.3
_FILLER = ("the", "this", "our", "to", "since", "document", "editions", "문서", "문서에서", "이번")

# Loanwords keep their consonants across scripts, so "manual" can find 매뉴얼.
_LATIN_SOUNDS = str.maketrans("rvfcqxzh", "lbpkksj ", "aeiouwy")
_HANGUL_INITIALS = "gkndtlmbpss jjjktp "
_HANGUL_FINALS = {1: "k", 4: "n", 8: "l", 16: "m", 17: "p", 19: "t", 21: "n"}


def documents_meant(name: str, shelf: Shelf) -> list[Edition]:
    """The one document meant; several if it is unclear which; none if nothing matches."""
    if exact := shelf.named(name) or shelf.named(f"{name}.pdf"):
        return [exact]
    editions = shelf.current
    if not editions:
        return []
    scores = _scores(name, [_description(edition, shelf) for edition in editions])
    ranked = sorted(zip(scores, editions, strict=True), key=lambda pair: -pair[0])
    return [edition for score, edition in ranked if score * CLEAR_LEAD > ranked[0][0]]


def names_a_document(text: str, shelf: Shelf) -> bool:
    """Whether `text` is a document's name, rather than a question that shares a word with one."""
    known = {term for edition in shelf.current for term in _terms(_description(edition, shelf))}
    words = [word for word in text.split() if word.lower() not in _FILLER]
    matched = sum(bool(known.intersection(_terms(word))) for word in words)
    return text.lower().endswith(".pdf") or 2 * matched >= len(words)


def _description(edition: Edition, shelf: Shelf) -> str:
    names = {other.document.removesuffix(".pdf") for other in shelf.history(edition)}
    return " ".join([*names, edition.title])


def _scores(name: str, descriptions: Sequence[str]) -> list[float]:
    # Unlike Okapi's, this idf stays positive in a library of two. With b=0 a long name is not
    # held against a document, so equal matches tie and the asker gets to choose.
    index = BM25Plus([_terms(text) or [""] for text in descriptions], b=0, delta=0)
    return list(index.get_scores(_terms(name)))


def _terms(text: str) -> list[str]:
    terms: set[str] = set()
    for word in re.findall(r"[a-z]+|\d+|[^\W\da-z_]+", unicodedata.normalize("NFKC", text).lower()):
        if word.isascii():
            terms |= {word, word[:4]} if word.isalpha() else {word}
        else:
            terms |= {"".join(pair) for pair in pairwise(word)}
        if len(consonants := _consonants(word)) >= 3:
            terms.add(f"~{consonants}")
    return sorted(terms)


def _consonants(word: str) -> str:
    if word.isascii():
        sounds = word.removesuffix("s").translate(_LATIN_SOUNDS) if word.isalpha() else ""
    else:
        syllables = (ord(c) - ord("가") for c in word if "가" <= c <= "힣")
        sounds = "".join(
            _HANGUL_INITIALS[code // 588] + _HANGUL_FINALS.get(code % 28, "") for code in syllables
        )
    return re.sub(r"(.)\1+", r"\1", sounds.replace(" ", ""))
