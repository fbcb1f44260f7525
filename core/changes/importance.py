"""How much a change matters, told from its figures and from the words that make a rule."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

from core.changes.change import Span
from core.changes.numbering import REFERENCE


class Rank(IntEnum):
    RULE_ALTERED = 0
    """A rule's figure, or whether it applies, in a passage that otherwise reads the same."""
    FIGURE_ALTERED = 1
    RULE_WITH_FIGURE = 2
    """Added, removed or rewritten, as are the next."""
    REPEATED = 3
    """One of the above, in a further place."""
    RULE = 4
    FIGURE = 5
    WORDING = 6
    SPELLING = 7

    @property
    def is_important(self) -> bool:
        return self < Rank.WORDING


_ENGLISH_NUMBERS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    "|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|half"
    "|once|twice|hourly|daily|weekly|monthly|quarterly|yearly|annually"
)
_ENGLISH_UNITS = r"(?:second|minute|hour|day|week|month|year|percent|[kmgt]b|[kmc]?[mg])s?\b"
_KOREAN_UNITS = "개월|영업일|시간|[천백만억조]* ?원|[년월주일시분초회개건명배세]"
_KOREAN_NUMBERS = (
    r"매(?:년|월|주|일|분기|반기)|하루|이틀|사흘|열흘|보름"
    r"|(?:한|두|세|네|다섯|여섯|일곱|여덟|아홉|열) (?:번|달|해|시간|차례|명|개)"
)
_MONTHS = "January|February|March|April|June|July|August|September|October|November|December"
_FIGURE = re.compile(
    rf"{REFERENCE.pattern}"
    r"|(?P<name>[^\W\d]+[-_]\d+|[A-Za-z]+\d+[A-Za-z]*)"
    rf"|(?P<date>(?:19|20)\d\d(?:년(?: ?\d+월)?(?: ?\d+일)?|(?:[-./] ?\d\d?\b){{1,2}}|\b(?![.,]\d))"
    rf"|(?:{_MONTHS}|May(?= \d))(?: \d\d?\b)?)"
    rf"|(?P<quantity>(?:[-−<>≤≥$€£¥₩(] ?)*\d+(?:[.,]\d+)*"
    rf"(?: ?(?:%|{_KOREAN_UNITS}|(?i:{_ENGLISH_UNITS})))?"
    rf"|\b(?i:(?:{_ENGLISH_NUMBERS})\b(?: {_ENGLISH_UNITS})?)|\b(?:{_KOREAN_NUMBERS}))"
)
# By what they do, so that "shall" becoming "must" alters nothing.
_RULE = re.compile(
    r"(?P<denial>\b(?:not|no|never|cannot|neither|nor|without|unless|except)\b|n['’]t\b|\bnon-"
    r"|\b(?:prohibit|forbid|disallow|exempt)\w*"
    r"|않|없|아니[하한할합되된됩]|아닙|아님|못[하한할함합]|\b안 ?[되된됨됩]|불가(?!피)|불필요|금지|제외)"
    r"|(?P<duty>\b(?:must|shall|required?|requires|mandatory|obliged|(?:has|have|needs?) to)\b"
    r"|야만? ?(?:[하한함합할]|[되된됨됩])|필수|의무|반드시)"
    r"|(?P<advice>\b(?:should|recommended)\b|권고|권장)"
    r"|(?P<leave>\b(?:may(?! \d)|can|optional|allowed|permitted)\b|수 ?있|가능|허용|\| 선택\b)"
    r"|(?P<most>\b(?:at most|up to|maximum|within|exceed|(?:less|fewer) than)\b|최대|최장|이내|이하|미만)"
    r"|(?P<least>\b(?:at least|minimum|more than)\b|최소|이상|초과)"
    r"|(?P<tick>(?<=\| )[OXYN○●◯×✕✓✔](?= \||$))",
    re.IGNORECASE | re.MULTILINE,
)
_BINDING = re.compile(
    r"\b(?:must|shall|required|mandatory|prohibited|forbidden|may not|cannot)\b"
    r"|야만? ?[하한함합할]|수 ?없|안 ?[되된됨됩]|아니 ?된|불가(?!피)|금지|필수",
    re.IGNORECASE,
)


def figures(text: str, marks: Iterable[Span], kind: str = "quantity") -> Counter[str]:
    """Quantities with their units, or dates, among the marked words; never references or ids."""
    found = (match for match in _marked(_FIGURE, text, marks) if match.lastgroup == kind)
    return Counter(re.sub(r"[\s,]", "", match[0]).lower() for match in found)


def rule_words(text: str, marks: Iterable[Span]) -> Counter[str]:
    """What the marked words do: deny, oblige, allow, set a limit."""
    found = _marked(_RULE, text, marks)
    return Counter(m[0] if m.lastgroup == "tick" else str(m.lastgroup) for m in found)


def binds(text: str) -> bool:
    return bool(_BINDING.search(text))


def states_rule(text: str) -> bool:
    return bool(_RULE.search(text))


def rank_whole(sentence: str) -> Rank:
    """For a sentence or row that was added or removed."""
    has_figure = any(match.lastgroup == "quantity" for match in _FIGURE.finditer(sentence))
    if binds(sentence):
        return Rank.RULE_WITH_FIGURE if has_figure else Rank.RULE
    if has_figure:
        limits = (match.lastgroup in ("most", "least") for match in _RULE.finditer(sentence))
        return Rank.RULE_WITH_FIGURE if any(limits) else Rank.FIGURE
    return Rank.WORDING


def _marked(pattern: re.Pattern[str], text: str, marks: Iterable[Span]) -> list[re.Match[str]]:
    return [
        match
        for match in pattern.finditer(text)
        if any(start < match.end() and match.start() < end for start, end in marks)
    ]
