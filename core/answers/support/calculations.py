"""Redoing a claim's arithmetic from the figures that it cites.

Among enough figures, some sum or ratio gives almost any number. So the claim's words must ask
for the operation, the units must fit it, and the figures to choose from must be few.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import combinations, permutations, product

from core.answers.support.dates import Moment
from core.answers.support.quantities import Quantity, quantities_in
from core.answers.support.text import is_korean
from core.answers.support.units import UNITS, Unit

# With more cited figures than this, the claim must name the ones that it calculates from.
MAX_UNNAMED_OPERANDS = 4
MAX_OPERANDS = 8

_SUM = re.compile(
    r"\+|\b(?:total\w*|sum|together|altogether|combined|in all|plus|add\w*|overall)\b"
    r"|총|합[계치쳐하한산]|더[하한해]|모두|전체",
    re.IGNORECASE,
)
_DIFFERENCE = re.compile(
    r"\d ?- ?\d.*=|\b(?:differen\w+|gap|minus|remain\w*|left|leaves|(?:in|de)creas\w+"
    r"|rose|fell|grew"
    r"|dropp?\w*|declin\w+|(?:up|down) by|extra|sav\w+|more|less|fewer|longer|shorter|higher|lower"
    r"|cheaper)\b(?! than \W?\d)"
    r"|차이|차액|[뺀빼]|남[은는습아]|증가|감소|늘[어었]|줄[어었]|더 |보다",
    re.IGNORECASE,
)
_PRODUCT = re.compile(
    r"[×*]|\dx|\b(?:x|times|total\w*|for|per|an? (?:year|month|week)|comes? to|on|of)\b"
    r"|총|곱|연간|동안|이?면 |[은는의] ",
    re.IGNORECASE,
)
_QUOTIENT = re.compile(r"[÷/]|\b(?:per|each|average|divid\w+|times)\b|평균|당 |나[누눈]|\d배", re.I)
_SHARE = re.compile(
    r"[÷/]|\b(?:of|share|margin|ratio|rate|accounts? for)\b|비[율중]|차지|[의중] ", re.I
)
FALL = re.compile(
    r"\b(?:loss\w*|lost|negative|minus|deficit|outflow|used|decreas\w+|declin\w+|f[ae]ll\w*|dropp?\w*"
    r"|down|less|fewer|lower|cheaper|shorter|sav\w+|below)\b|손실|적자|감소|하락|줄[어었]|낮|적[다습은]|영하",
    re.IGNORECASE,
)
_BOTH_DAYS = re.compile(r"inclusive|including|counting both|포함", re.IGNORECASE)
_PERCENT = UNITS["percent"]
# For dates that are written without a year. It is no leap year.
_ANY_YEAR = 2001

# A value, and the words that say what it is in English and in Korean.
Result = tuple[Decimal, str, str]


def calculate(
    wanted: Quantity,
    claim: str,
    stated: Sequence[Quantity],
    cited: Sequence[Quantity],
    moments: Sequence[Moment],
) -> str | None:
    """A sentence that says how `wanted` comes from the cited figures, if it does."""
    printed = [quantity for quantity in cited if not (quantity.is_hint or quantity.label)]
    named = [q for q in printed if any(q.value == s.value for s in stated if s is not wanted)]
    results = [*_periods(wanted, claim, moments), *_per_period(wanted, claim, cited)]
    fitting = [quantity for quantity in printed if _fits(quantity, wanted.unit)]
    # A figure that is printed twice may be one amount, or two.
    for terms in (named, fitting, list({q.written: q for q in fitting}.values())):
        results += _totals(wanted, claim, terms)
    for operands in (named[:MAX_OPERANDS], _few(printed), _few(fitting)):
        results += _arithmetic(wanted, claim, operands)
    results += _products(wanted, claim, named, _few(printed))
    for value, english, korean in results:
        if _gives(value, wanted):
            if is_korean(claim):
                return f"{korean} {wanted.written}이다."
            return f"{english} is {wanted.written}."
    return None


def factors_of_rates(stated: Sequence[Quantity], cited: Sequence[Quantity]) -> list[Quantity]:
    """The claim's own figures that a cited rate is rightly multiplied by.

    From "$20 a person", the 6 of "$120 for 6 people". From "5 a minute", the 60 of "300 an hour".
    """
    amounts = _few([q for q in cited if not (q.is_hint or q.label)])
    rates = [q for q in cited if q.is_hint and q.unit and q.unit != UNITS["times"]]
    factors = []
    for amount, rate, factor in product(amounts, rates, stated):
        count = factor.in_unit(rate.unit)
        if not count or not rate.value or factor.is_hint or factor.value == amount.value:
            continue
        is_in_unit = any(q.unit and q.in_unit(rate.unit) == count for q in stated)
        result = amount.value * count / rate.value
        if is_in_unit and any(q.in_unit(amount.unit) == result for q in stated if q is not factor):
            factors.append(factor)
    return factors


def conversions(wanted: Quantity, cited: Sequence[Quantity]) -> list[Quantity]:
    """The cited figures that are `wanted` in another unit."""
    values = [(q, q.in_unit(wanted.unit)) for q in cited if wanted.unit and q.unit != wanted.unit]
    return [q for q, value in values if q.unit and value is not None and _gives(value, wanted)]


def calculate_date(
    wanted: Moment, moments: Sequence[Moment], cited: Sequence[Quantity]
) -> str | None:
    """A deadline: a cited date, and a cited number of days before or after it."""
    periods = [quantity for quantity in cited if quantity.unit and not quantity.is_hint]
    for moment, day in _days(moments):
        for period in _few(periods):
            if (days := period.in_unit(UNITS["days"])) is None:
                continue
            for sign, word in ((1, "after"), (-1, "before")):
                gap = (wanted.as_date(day.year) or day) - day
                if gap and gap / timedelta(days=1) == sign * days:
                    return f"{period.written} {word} {moment.written} is {wanted.written}."
    return None


def rounds_to(value: Decimal, stated: Quantity) -> bool:
    """A figure of one digit is near too much to count as a rounding."""
    return abs(stated.value) >= 10 * stated.step and abs(value - stated.value) <= stated.step / 2


def _gives(value: Decimal, wanted: Quantity) -> bool:
    may_be_rounded = wanted.is_rough or wanted.step < 1 or wanted.unit == _PERCENT
    return value == wanted.value or (may_be_rounded and rounds_to(value, wanted))


def _few(operands: Sequence[Quantity]) -> Sequence[Quantity]:
    return operands if len(operands) <= MAX_UNNAMED_OPERANDS else ()


def _fits(operand: Quantity, unit: Unit | None) -> bool:
    return operand.in_unit(unit) is not None and (operand.unit is None) == (unit is None)


def _periods(wanted: Quantity, claim: str, moments: Sequence[Moment]) -> Iterator[Result]:
    spans: list[tuple[Moment, Moment, int, str]] = []
    for (first, start), (second, end) in combinations(_days(moments), 2):
        spans.append(
            (first, second, abs((end - start).days) + bool(_BOTH_DAYS.search(claim)), "days")
        )
        # A period ends on the same day of a later month, or on the day before it.
        for last in (end, end + timedelta(days=1)):
            if last.day == start.day:
                months = (last.year - start.year) * 12 + last.month - start.month
                spans.append((first, second, abs(months), "months"))
    times = [(moment, moment.minutes) for moment in moments if moment.minutes is not None]
    for (first, opens), (second, closes) in combinations(times[:MAX_UNNAMED_OPERANDS], 2):
        spans.append((first, second, abs(closes - opens), "minutes"))
    for first, second, length, unit in spans:
        value = Quantity("", Decimal(length), UNITS[unit]).in_unit(wanted.unit)
        if wanted.unit and value is not None:
            yield (
                value,
                f"The time from {first.written} to {second.written}",
                f"{first.written}부터 {second.written}까지의 기간은",
            )


def _days(moments: Sequence[Moment]) -> list[tuple[Moment, date]]:
    year = next((moment.year for moment in moments if moment.year), _ANY_YEAR)
    days = [(moment, day) for moment in moments if (day := moment.as_date(year))]
    return days[:MAX_UNNAMED_OPERANDS]


def _totals(wanted: Quantity, claim: str, operands: Sequence[Quantity]) -> list[Result]:
    """Of all the operands, since some choice among them would give almost any total."""
    terms = [(q.written, value) for q in operands if (value := q.in_unit(wanted.unit)) is not None]
    if len(terms) < 2 or not _SUM.search(claim):
        return []
    shown = " + ".join(written for written, _ in terms)
    return [(Decimal(sum(v for _, v in terms)), f"The total, {shown},", f"합계({shown})는 총")]


def _arithmetic(wanted: Quantity, claim: str, operands: Sequence[Quantity]) -> Iterator[Result]:
    # The difference of two percentages is in points.
    is_points = wanted.unit == UNITS["percentage points"]
    unit = _PERCENT if is_points else wanted.unit
    alike = [(q.written, value) for q in operands if (value := q.in_unit(unit)) is not None]
    if _DIFFERENCE.search(claim):
        for (a, first), (b, second) in combinations(alike, 2):
            yield abs(first - second), f"The difference between {a} and {b}", f"{a}와 {b}의 차이는"
    for part, whole in permutations(operands, 2):
        if not whole.value:
            continue
        shown = f"{part.written} / {whole.written}"
        value = part.in_unit(whole.unit)
        if wanted.unit == _PERCENT and value is not None:
            if _SHARE.search(claim):
                yield 100 * value / whole.value, f"The share, {shown},", f"비율({shown})은"
            if _DIFFERENCE.search(claim) and (value < whole.value) == bool(FALL.search(claim)):
                yield (
                    100 * abs(value / whole.value - 1),
                    f"The change from {whole.written} to {part.written}",
                    f"{whole.written}에서 {part.written}으로의 변화는",
                )
        elif _QUOTIENT.search(claim) and wanted.unit in (part.unit, UNITS["times"]):
            yield part.value / whole.value, shown, f"{shown}은"


def _products(
    wanted: Quantity, claim: str, named: Sequence[Quantity], few: Sequence[Quantity]
) -> Iterator[Result]:
    """Products are many, so the claim must name a factor or speak of a total."""
    if not (_PRODUCT.search(claim) and named) and not _SUM.search(claim):
        return
    for amount, factor in permutations([*dict.fromkeys([*named, *few])][:MAX_OPERANDS], 2):
        is_alike = amount.unit is not None and factor.unit == amount.unit
        if amount.unit != wanted.unit or is_alike:
            continue
        shown = f"{amount.written} × {factor.written}"
        value = amount.value * factor.value / (100 if factor.unit == _PERCENT else 1)
        yield value, f"The total, {shown},", f"{shown}은 총"


def _per_period(wanted: Quantity, claim: str, cited: Sequence[Quantity]) -> Iterator[Result]:
    """$20 a month is $240 a year."""
    amounts = _few([q for q in cited if q.unit == wanted.unit and not q.is_hint])
    cited_periods, periods = (
        [q for q in figures if q.is_hint and q.unit and q.value]
        for figures in (cited, quantities_in(claim))
    )
    for amount, old, new in product(amounts, cited_periods, periods):
        if length := new.in_unit(old.unit):
            value = amount.value * length / old.value
            yield value, f"On average {new.written}, that", f"환산하면 {new.written}"
