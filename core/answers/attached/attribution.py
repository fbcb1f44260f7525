"""Holding each part of a claim to the side that it names: the library, or the asker's own file.

"The guideline allows 400 days" must not pass because a draft says so, nor the other way round.
"""

import re
from dataclasses import dataclass
from typing import Literal

from core.answers.answer import Passage
from core.answers.attached.mentions import Mentions, compares
from core.library.shelf import Shelf

Side = Literal["library", "file"]
SIDES: tuple[Side, ...] = ("library", "file")

_CONTRAST = re.compile(
    r",? (?:but|while|whereas|although|though) |, and |; "
    r"|(?:지만|으나|는데|인데|으며|인 반면|는 반면)에?,? |, 반면 |(?<=[하이있없])[고며], ",
    re.IGNORECASE,
)
_NAMED = "\0"
_SAYS = re.compile(
    rf"(?:\A|(?<=, ))(?:(?:according to|in|under|per) {_NAMED}, |{_NAMED}(?:['’]s text)? "
    r"(?:only |also |instead )?(?:says|states|notes|specifies|claims|shows)(?: that|:)? )"
    rf"|(?:(?:우리|저희|귀사의?) )?{_NAMED}(?:에 (?:따르면|의하면)|에서는|에는|상으로는),? ",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Clause:
    text: str
    """Without "your draft says that", which no page says of itself."""
    side: Side | None
    """Whose word it claims to be, if it says."""


def side_of(passage: Passage) -> Side:
    return "file" if passage.edition.is_attachment else "library"


class Attribution:
    def __init__(self, shelf: Shelf) -> None:
        self._mentions = Mentions(shelf.current)

    def clauses(self, claim: str) -> list[Clause] | None:
        """None if it speaks of both sides in one breath, so that neither can be held to it."""
        if len(self._sides(claim)) < 2:
            return [self._clause(claim)]
        parts = [part for part in _CONTRAST.split(claim) if part.strip()]
        if all(len(self._sides(part)) == 1 for part in parts):
            return [self._clause(part) for part in parts]
        return None

    def is_verdict(self, claim: str) -> bool:
        """Such as "Your draft does not meet the guideline", which no quotation can prove."""
        return compares(claim) and len(self._sides(claim)) == 2 and not re.search(r"\d", claim)

    def _clause(self, text: str) -> Clause:
        return Clause(self._without_speaker(text), next(iter(self._sides(text)), None))

    def _sides(self, text: str) -> list[Side]:
        told = self._without_speaker(text)
        # Whoever is said to say it answers for all of it: "Your draft says that the law allows it".
        if told != text and text.endswith(told) and not _CONTRAST.search(told):
            text = text.removesuffix(told)
        sides: dict[Side, list[str]] = {
            "library": self._mentions.of_library(text),
            "file": self._mentions.of_file(text),
        }
        return [side for side, mentions in sides.items() if mentions]

    def _without_speaker(self, text: str) -> str:
        for names in (self._mentions.file, self._mentions.library):
            marked = names.sub(_NAMED, text, count=1)
            if (said := _SAYS.sub("", marked, count=1)) != marked:
                return said
        return text
