"""Values that are all the source's, but that a claim has paired or ordered wrongly."""

import re
from collections.abc import Sequence

from core.answers.support.premises import Premise
from core.answers.support.rows import flag_of
from core.answers.support.text import holds, is_negated, letters
from core.answers.support.verdicts import Support, conflict

_VALUE = r"[\w.,]*\w"
_CHANGE = re.compile(
    rf"(?<![\w.,])({_VALUE})\)? ?(?:→|->|⇒) ?({_VALUE})"
    rf"|\bfrom \W?({_VALUE})(?: [a-z]+)? to \W?({_VALUE})"
    rf"|(?<![\w.,])({_VALUE})`?에서 `?({_VALUE}?)`?으?로(?!\w)"
)
_CODE_AND_MEANING = re.compile(r"(?<![\w.:-])(\d{1,5}|[A-Z]\d{0,4}) ?[:=] ?([^\W\d]{2,})")


def check_pairs(claim: str, premises: Sequence[Premise]) -> Support | None:
    quoted = "\n".join(premise.quoted for premise in premises)
    return _reversed_change(claim, quoted) or _other_meaning(claim, quoted)


def _reversed_change(claim: str, quoted: str) -> Support | None:
    printed = _changes(quoted)
    for old, new in _changes(claim):
        if (new, old) in printed and (old, new) not in printed:
            return conflict(f"The source goes from {new} to {old}, not the other way.")
    return None


def _changes(text: str) -> list[tuple[str, str]]:
    pairs = ([_value(side) for side in sides if side] for sides in _CHANGE.findall(text))
    return [(old, new) for old, new in pairs]


def _value(written: str) -> str:
    """The same for "Y" and "required", and for "900" and "900자"."""
    if (flag := flag_of(written)) is not None:
        return "required" if flag else "optional"
    figure = re.match(r"\d[\d,.]*", written)
    return letters(figure[0] if figure else written)


def _other_meaning(claim: str, quoted: str) -> Support | None:
    """The source lists codes, as in "01: cash 02: card", and the claim gives one another's word."""
    listed = _CODE_AND_MEANING.findall(quoted)
    codes = [(code, word) for code, word in listed if holds(claim, code)]
    said = [word for _, word in listed if holds(claim, word)]
    if len(codes) == 1 and said and codes[0][1] not in said and not is_negated(claim):
        return conflict(f"In the source {codes[0][0]} is {codes[0][1]}, not {said[0]}.")
    return None
