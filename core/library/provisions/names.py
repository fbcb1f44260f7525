"""The names by which one document of rules cites another."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from core.library.pages import Page
from core.library.provisions.numbers import head_of
from core.library.shelf import Edition

# A title stands among the first blocks, after any lines of a publisher's.
OPENING_BLOCKS = 30
# What any document that consists of definitions answers to.
A_GLOSSARY = "Glossary"

_TITLE = re.compile(
    r"(?i:(?:regulation|directive) (?:\(E[UC]\) )?(?:No )?\d+/\d+(?:/E[UC])?)|"
    r"[가-힣][가-힣ㆍ·, ]{1,60}(?:법|법률|령|규정|규칙|세칙|고시|지침|기준|약관|정관)"
    r"(?= ?(?:\(|\[|$))"
    r"|[A-Z][^.:|]{0,80} (?i:act|regulations?|rules|rulebook|code|law|policy)"
    r"(?: \d{4})?(?= ?(?:\(|$))"
)
_SHORT_TITLE = re.compile(
    r"약칭 ?: ?([가-힣 ]+)|^[^.]{1,80}\([\"“]?([A-Z]{3,6})[\"”]?\)$"
    r"|\(((?:[A-Z][a-z]+ )+(?:Regulation|Directive|Act))\)"
)
_AFTER_A_NAME = re.compile(
    r"[(\[].*|[ _-]+(?:v|ver|version)[ .]?\d.*|[ _-]+\d{4}[\d.-]+.*", re.IGNORECASE
)
_NO_PART_OF_A_NAME = re.compile(r"\b(?:the|rulebook|rules|module|no)\b|[\W_]")
_YEAR = re.compile(r"(?:19|20)\d\d$")
_WITH_INITIALS = re.compile(r"(.+) \((?:the )?[\"“]?([A-Z]{2,6})[\"”]?\)")
_UNDER_AN_ACT = re.compile(r"시행(?:령|규칙)$")


@dataclass(frozen=True)
class Card:
    """What is known of a reading without loading its tree."""

    names: Sequence[str]
    bears_on: Sequence[str]
    """The documents that it fills in or makes exceptions to, as it names them. A glossary
    bears on all that it cites."""


def names_in(pages: Sequence[Page]) -> list[str]:
    """What the document calls itself, above its first number."""
    names: list[str] = []
    for block in [block for page in pages[:2] for block in page.blocks][:OPENING_BLOCKS]:
        if head_of(block.text):
            break
        if not names and (title := _TITLE.match(block.text)):
            names.append(title[0])
        if names and (short := _SHORT_TITLE.search(block.text)):
            names.append(short[1] or short[2] or short[3])
    return names


class Catalogue:
    """Some editions by their names. Only these can be reached by a reference."""

    def __init__(self, editions: Iterable[Edition], cards: Mapping[int, Card]) -> None:
        self._cards = cards
        self.editions = list(editions)
        self._by_key: dict[str, list[Edition]] = {}
        for edition in self.editions:
            for key in self._keys(edition):
                self._by_key.setdefault(key, []).append(edition)

    def cited_as(self, name: str, by: Edition) -> Edition | None:
        """The edition that `by` means. Nobody's own file is taken for a rule of the library."""
        if (initials := _WITH_INITIALS.fullmatch(name)) is not None:
            return self.cited_as(initials[1], by) or self.cited_as(initials[2], by)
        words = name.split()
        # A Korean name without its brackets comes with the words that stood before it.
        keys = [_key(" ".join(words[n:])) for n in range(1 if name.isascii() else len(words))]
        acts = [_UNDER_AN_ACT.sub("", key) for key in self._keys(by)]
        if words and words[0] == "법":
            keys = [act + "".join(words[1:]) for act in acts if act.endswith(("법", "법률"))]
        elif name in ("영", "시행령", "시행규칙"):
            keys = [act + name.replace("영", "시행령") for act in acts]
        found = next((self._by_key[key] for key in keys if key in self._by_key), [])
        if not found and keys and (year := _YEAR.search(keys[0])):
            namesakes = self._by_key.get(keys[0][: year.start()], [])
            found = [e for e in namesakes if not any(map(_YEAR.search, self._keys(e)))]
        found = found or self.with_initials(name)
        found = [each for each in found if each.id == by.id or not each.is_attachment]
        return max(
            found, key=lambda e: (e.id == by.id, e.collection == by.collection, e.id), default=None
        )

    def with_initials(self, name: str) -> list[Edition]:
        """GDPR is the General Data Protection Regulation, unless two documents could be meant."""
        found = [
            edition
            for edition in (self.editions if name.isupper() and len(name) > 3 else ())
            if any(
                "".join(re.findall(r"\b(?!The )([A-Z])(?=[a-z])", title)) == name
                for title in self._cards[edition.reading_id].names
            )
        ]
        return found if len(found) == 1 else []

    def glossary_for(self, edition: Edition, *, is_named: bool) -> Edition | None:
        """The only one of its collection, if it speaks of one, or else the one that cites it."""
        found = [
            other
            for other in self.editions
            if A_GLOSSARY in self._cards[other.reading_id].names and not other.is_attachment
            if other.document_id != edition.document_id and other.collection == edition.collection
        ]
        if len(found) > 1 or not is_named:
            found = [other for other in found if self._bears_on(other, edition)]
        return found[0] if len(found) == 1 else None

    def bearing_on(self, edition: Edition) -> list[Edition]:
        """The other documents that fill this one in, or make exceptions to it."""
        return [
            other
            for other in self.editions
            if other.document_id != edition.document_id and not other.is_attachment
            if A_GLOSSARY not in self._cards[other.reading_id].names
            if self._bears_on(other, edition)
        ]

    def _bears_on(self, one: Edition, other: Edition) -> bool:
        return any(self.means(name, one, other) for name in self._cards[one.reading_id].bears_on)

    def means(self, name: str, by: Edition, edition: Edition) -> bool:
        cited = self.cited_as(name, by) if name else by
        return cited is not None and cited.document_id == edition.document_id

    def named_in(self, text: str) -> tuple[list[Edition], str]:
        """Those with the longest name that the text has, and the text without that name."""
        for key in sorted(
            (key for key in self._by_key if key in _key(text)), key=len, reverse=True
        ):
            spelled = r"[\W_]*".join(map(re.escape, key))
            rest, count = re.subn(
                rf"(?i)(?<![a-z]){spelled}(?![a-z])(?:\.[a-z]{{2,4}}\b)?", " ", text
            )
            if count:
                return self._by_key[key], rest
        return [], text

    def _keys(self, edition: Edition) -> tuple[str, ...]:
        card = self._cards.get(edition.reading_id)
        return _keys_of(edition.document, edition.title, *(card.names if card else ()))


@lru_cache(maxsize=20_000)
def _keys_of(file: str, *titles: str) -> tuple[str, ...]:
    stem = PurePosixPath(file).stem
    keys = [_key(name) for name in (stem, _AFTER_A_NAME.sub("", stem), *titles)]
    return tuple(
        key for key in dict.fromkeys([*keys, *(_YEAR.sub("", key) for key in keys)]) if key[1:]
    )


@lru_cache(maxsize=20_000)
def _key(name: str) -> str:
    return _NO_PART_OF_A_NAME.sub("", unicodedata.normalize("NFC", name).lower().replace("ㆍ", ""))
