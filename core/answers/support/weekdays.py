"""Days of the week, which an entailment model takes for one another."""

import re
from collections.abc import Sequence

from core.answers.support.premises import Premise
from core.answers.support.text import is_negated
from core.answers.support.verdicts import Support, conflict

ENGLISH = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
KOREAN = "월화수목금토일"
_DAY = re.compile(
    rf"\b(?:{'|'.join(f'{day}s?|{day[:3]}' for day in ENGLISH)})\b|[{KOREAN}]요일"
    rf"|(?<![\w])[{KOREAN}](?= ?[~-] ?[{KOREAN}])|(?<=[{KOREAN}][~-])[{KOREAN}]"
)
_UP_TO = re.compile(r"\.? ?(?:[~-]|to|through|until|부터|에서) ?")


def check_weekdays(claim: str, premises: Sequence[Premise]) -> Support | None:
    quoted = "\n".join(premise.quoted for premise in premises)
    printed = _days_in(quoted)
    # "Not on Friday" follows from "Monday to Thursday".
    if printed and not is_negated(claim):
        titles = _days_in("\n".join(premise.titles for premise in premises))
        if other := _days_in(claim) - printed - titles:
            return conflict(f"The quoted text does not have {ENGLISH[min(other)]}.")
    return None


def _days_in(text: str) -> set[int]:
    days: set[int] = set()
    last: re.Match[str] | None = None
    for day in _DAY.finditer(text):
        is_range = last and _UP_TO.fullmatch(text, last.end(), day.start())
        first = _number(last if last and is_range else day)
        days |= {(first + n) % 7 for n in range((_number(day) - first) % 7 + 1)}
        last = day
    return days


def _number(day: re.Match[str]) -> int:
    if day[0][0] in KOREAN:
        return KOREAN.index(day[0][0])
    return [name[:3] for name in ENGLISH].index(day[0][:3])
