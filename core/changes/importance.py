"""How much a change matters, told from its figures and from the words that make a rule."""

import re
from collections import Counter
from enum import IntEnum

from core.changes.change import Span, Wording
from core.changes.numbering import LIST_ITEM, NAMED_PART

FEW_WORDS = 3
"""With no more than these changed beside its figures, a passage otherwise reads the same."""
SMALL_SHARE = 0.3
"""With more of its characters changed, a passage has been rewritten."""


class Rank(IntEnum):
    RULE_ALTERED = 0
    """A rule's figure, or whether it applies, in a passage that otherwise reads the same."""
    FIGURE_ALTERED = 1
    RULE_WITH_FIGURE = 2
    """Added, removed or rewritten."""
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
    r"(?! |(?<=[A-Za-z])[A-Za-z])(?:"  # only saves time: none starts here
    # References come first, so that their numbers are not taken for figures.
    rf"{NAMED_PART}|\b(?:[Pp]ages? |[Pp]p?\. ?|[Ss]ee )\d[\d.]*|\d+ ?(?:쪽|페이지|p\b)"
    rf"|^\W{{0,3}}?(?:{LIST_ITEM})|(?<=[^\W\d])\d\d?\)"
    r"|(?P<name>\b[^\W\d]+[-_]\d+|[A-Za-z]+\d+[A-Za-z]*)"
    rf"|(?P<date>(?:19|20)\d\d(?:년(?: ?\d+월)?(?: ?\d+일)?|(?:[-./] ?\d\d?\b){{1,2}}|\b(?![.,]\d))"
    rf"|(?:{_MONTHS}|May(?= \d))(?: \d\d?\b)?)"
    rf"|(?P<quantity>(?:[-−<>≤≥$€£¥₩] ?|\((?=[\d,.]+\))){{0,3}}\d+(?:[.,]\d+)*"
    rf"(?: ?(?:%|{_KOREAN_UNITS}|(?i:{_ENGLISH_UNITS})))?"
    rf"|\b(?i:(?:{_ENGLISH_NUMBERS})\b(?: {_ENGLISH_UNITS})?)|\b(?:{_KOREAN_NUMBERS})))"
)
_KOREAN_DUTY = r"[어여아해]야|(?<!분)야만? ?[하한함합할]"
_MOST = (
    r"\b(?:at most|up to|maximum|within|exceed|(?:less|fewer|later) than)\b"
    "|최대|최장|이내|이하|미만"
)
_LEAST = r"\b(?:at least|minimum|more than)\b|최소|이상|초과"
_LIMIT = re.compile(f"{_MOST}|{_LEAST}", re.IGNORECASE)
# By what they do, so that "shall" becoming "must" alters nothing.
_RULE = re.compile(
    r"(?P<denial>\b(?:not|no|never|cannot|neither|nor|without|unless|except)\b|n['’]t\b|\bnon-"
    r"|\b(?:prohibit|forbid|disallow|exempt)\w*"
    r"|않|없|아니[하한할합되된됩]|아닙|아님|못[하한할함합]|\b안 ?[되된됨됩]"
    r"|불가(?!피)|불필요|금지|제외)"
    r"|(?P<duty>\b(?:must|shall|required?|requires|mandatory|obliged|(?:has|have|needs?) to)\b"
    rf"|{_KOREAN_DUTY}|필수|의무|반드시)"
    r"|(?P<advice>\b(?:should|recommended)\b|권고|권장)"
    r"|(?P<leave>\b(?:may(?! \d)|can|optional|allowed|permitted)\b|수 ?있|가능|허용|\| 선택\b)"
    rf"|(?P<most>{_MOST})|(?P<least>{_LEAST})"
    r"|(?P<tick>(?<=\| )[OXYN○●◯×✕✓✔](?= \||$))",
    re.IGNORECASE | re.MULTILINE,
)
_BINDING = re.compile(
    r"\b(?:must|shall|required|mandatory|prohibited|forbidden|may not|cannot)\b"
    rf"|{_KOREAN_DUTY}|수 ?없|안 ?[되된됨됩]|아니 ?된|불가(?!피)|금지|필수",
    re.IGNORECASE,
)


def rank_edit(old: Wording, new: Wording) -> tuple[Rank, object]:
    """Also the figures that went and came, if any did, by which a repeated change is known."""
    old_figures, new_figures = _marked_figures(old, "quantity"), _marked_figures(new, "quantity")
    old_rule, new_rule = _rule_words(old.text), _rule_words(new.text)
    is_rule = bool({*old_rule, *new_rule} - {"denial"})
    altered = Rank.RULE_ALTERED if is_rule else Rank.FIGURE_ALTERED
    is_tight = max(_other_words(old), _other_words(new)) <= FEW_WORDS
    is_close = max(_marked_share(old), _marked_share(new)) <= SMALL_SHARE

    # Figures that trade places are marked alike on both sides.
    if old_figures != new_figures or (old_figures and _digits(old.text) != _digits(new.text)):
        gone, come = set(old_figures) - set(new_figures), set(new_figures) - set(old_figures)
        gist = (frozenset(gone), frozenset(come)) if gone or come else None
        if is_tight or (is_close and gone and come):
            return altered, gist
        return Rank.RULE_WITH_FIGURE if is_rule or is_close else Rank.FIGURE, gist
    if old_rule != new_rule:
        if is_tight:
            return Rank.RULE_ALTERED, None
        if is_close or old_rule.keys() != new_rule.keys():
            return Rank.RULE, None
    binds = _BINDING.search(old.text) or _BINDING.search(new.text)
    dates = _marked_figures(old, "date"), _marked_figures(new, "date")
    if dates[0] != dates[1]:
        # A deadline is a rule; the year of a report moves on in every edition.
        return altered if binds and is_tight else Rank.FIGURE, tuple(map(tuple, dates))
    if is_tight and _marked_figures(old, "name") != _marked_figures(new, "name"):
        return Rank.RULE if binds else Rank.FIGURE, None
    return Rank.RULE if binds else Rank.WORDING, None


def rank_whole(sentence: str) -> tuple[Rank, Span]:
    """For a sentence or row that was added or removed; also where its most telling words are."""
    figure = next((m for m in _FIGURE.finditer(sentence) if m.lastgroup == "quantity"), None)
    duty = _BINDING.search(sentence)
    if figure:
        is_rule = duty or _LIMIT.search(sentence)
        return Rank.RULE_WITH_FIGURE if is_rule else Rank.FIGURE, figure.span()
    return (Rank.RULE, duty.span()) if duty else (Rank.WORDING, (0, len(sentence)))


def _marked_figures(wording: Wording, kind: str) -> list[str]:
    return [
        re.sub(r"[\s,]", "", match[0]).lower()
        for match in _FIGURE.finditer(wording.text)
        if match.lastgroup == kind
        and any(start < match.end() and match.start() < end for start, end in wording.marks)
    ]


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _rule_words(text: str) -> Counter[object]:
    """How often the text denies, obliges, allows and limits; and which columns have which tick."""
    return Counter(
        (match[0], text.count("|", 0, match.start())) if match["tick"] else match.lastgroup
        for match in _RULE.finditer(text)
    )


def _other_words(wording: Wording) -> int:
    """How many of the marked words are not figures."""
    words = (word for start, end in wording.marks for word in wording.text[start:end].split())
    return sum(word[0].isalpha() and not _FIGURE.match(word) for word in words)


def _marked_share(wording: Wording) -> float:
    return sum(end - start for start, end in wording.marks) / len(wording.text)
