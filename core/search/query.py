"""One phrasing of a question, as weighted terms."""

import re
from collections.abc import Collection

from core.search import terms
from core.search.korean import GAP, content_of

# Longer text is a pasted document; its beginning is enough to search by.
MAX_LENGTH = 1000

GRAMMAR = 0.5
KOREAN_WORD = 0.5
WORD_PAIR = 0.5
IDENTIFIER = 1.5

_LATIN_WORD = re.compile(r"(?<![a-z0-9_/-])(?:fy ?)?([a-z0-9&]+)(?![a-z0-9_/-])")


def tidy(text: str) -> str:
    return " ".join(terms.clean(text[: 4 * MAX_LENGTH]).split())[:MAX_LENGTH]


def weigh(text: str, without: Collection[str], scale: float = 1) -> dict[str, float]:
    """The terms of `text` but for the words in `without`, each weighted by its kind."""
    folded = _LATIN_WORD.sub(lambda w: GAP if w[1] in without else w[0], terms.fold(text))
    return (
        dict.fromkeys(terms.character_pairs(folded), GRAMMAR * scale)
        | dict.fromkeys(terms.character_pairs(content_of(folded)) + terms.stems(folded), scale)
        | dict.fromkeys(terms.korean_words(folded), KOREAN_WORD * scale)
        | dict.fromkeys(terms.word_pairs(folded), WORD_PAIR * scale)
        | dict.fromkeys(terms.identifiers(folded), IDENTIFIER * scale)
    )
