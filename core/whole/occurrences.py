"""What counts as an occurrence of a word.

Text and term are rewritten alike, so that an occurrence is a plain substring, which Postgres
counts quickly. A change here needs a migration that empties the table `stretches`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.library.document_names import UNSPACED
from core.library.shelf import Edition
from core.search.terms import clean
from infra.errors import UserError

MAX_TERM_CHARACTERS = 200
# Up to this length, other capitals or spacing make another word: "aN" is not "an", and "동의"
# does not occur in "이동 의무".
SHORT_TERM = 3

# Korean takes particles and Chinese has no spaces, so only other scripts have edges to a word.
_WORD = re.compile(rf"[^\W{UNSPACED}]+")
_OPENS, _CLOSES = "\x02", "\x03"


@dataclass(frozen=True)
class Term:
    needle: str
    is_exact: bool
    """It is looked for in `as_printed` text, and not in `folded` text."""


@dataclass(frozen=True)
class Place:
    """A section in which a term occurs."""

    edition: Edition
    headings: tuple[str, ...]
    role: str
    """That of its pages: a table of contents and a revision history are not the rule."""
    pages: Sequence[int]
    count: int


def as_printed(text: str) -> str:
    """With marks around each word, so that `user_id` is no substring of `old_user_id`."""
    return _WORD.sub(rf"{_OPENS}\g<0>{_CLOSES}", " ".join(clean(text).split()))


def folded(printed: str) -> str:
    """Without capitals and spaces, which writers and line breaks put almost anywhere in Korean."""
    return printed.casefold().replace(" ", "")


def term_of(text: str) -> Term:
    """A final * stands for the rest of a word."""
    word = clean(text).strip().removesuffix("*")
    if not re.search(r"\w", word) or len(word) > MAX_TERM_CHARACTERS:
        raise UserError(f"Give a word or phrase of up to {MAX_TERM_CHARACTERS} characters")
    needle = as_printed(word)
    if text.strip().endswith("*"):
        needle = needle.removesuffix(_CLOSES)
    is_plain_word = _WORD.fullmatch(word) and word[1:] == word[1:].lower()
    is_exact = len(word) <= SHORT_TERM and not is_plain_word and " " not in word
    return Term(needle if is_exact else folded(needle), is_exact)


def unread_pages(editions: Sequence[Edition]) -> int:
    """How many of their pages may show words that were not read, or not yet."""
    reports = (edition.report for edition in editions)
    return sum(len({*r.unreadable_pages, *r.partly_read_pages, *r.pending_pages}) for r in reports)
