"""Each figure of a claim must be its source's, in the same unit and with the same bound."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.answers.support.calculations import (
    FALL,
    calculate,
    calculate_date,
    conversions,
    factors_of_rates,
    rounds_to,
)
from core.answers.support.dates import Moment, take_moments
from core.answers.support.names import without_names
from core.answers.support.premises import Premise
from core.answers.support.quantities import Quantity, is_denied, quantities_in
from core.answers.support.text import is_korean, plain
from core.answers.support.verdicts import Support, conflict, unsupported

# A claim may count its own points, and say where its source is.
_NOT_A_STATEMENT = re.compile(
    r"\A(?:\(\d\d?\)|\d\d?[.)]|Step \d\d?[:.]|\d\d?단계[:.]) |\[\d+\]"
    r"|\b(?:pages?|pp?\.) ?\d+(?:-\d+)?|\d+ ?(?:쪽|페이지)(?=에|\))"
)
_TABLE_SCALE = re.compile(
    r"in (thousand|million|billion)s|단위 ?: ?(천|백만|억|십억|조) ?[원명건달]", re.I
)
_SCALES = {
    "thousand": 3,
    "million": 6,
    "billion": 9,
    "천": 3,
    "백만": 6,
    "억": 8,
    "십억": 9,
    "조": 12,
}
_HOW_TO_CALCULATE = "If it is calculated, give the figures that it comes from in the same sentence."
_FILLER = re.compile(r"(?:it(?: is|['’]s))?\W*(?:입니다|이다|이에요|예요)?\W*", re.IGNORECASE)
_HOW_OFTEN = re.compile(
    r"\b(?:every|each|per|once|twice|times|interval)|마다|주기|간격|당|\d ?[회번]|[한두세] ?번",
    re.I,
)
# Code has redone "(6 × $20)", and a model only stumbles over it.
_WORKING = re.compile(r" ?\([^()]*\d[^()]*[×÷+][^()]*\d[^()]*\)")
# After a type's name, as in "CHAR (20)", it is a length.
_LIST_NUMBER = re.compile(r"^\d\d?[.)] |(?<!\S)(?<![A-Z] )\(\d\d?\)", re.MULTILINE)


@dataclass(frozen=True)
class Figures:
    quantities: list[Quantity]
    moments: list[Moment]


def figures_in(text: str) -> Figures:
    moments, rest = take_moments(without_names(text))
    return Figures(quantities_in(rest), moments)


@dataclass
class Checked:
    """A claim whose figures are right."""

    claim: str
    """With its figures as the source writes them, since a model is poor at comparing them."""
    calculations: list[str] = field(default_factory=list)
    """In words, for the model to read with the source."""
    is_calculated: bool = False


def check_figures(claim: str, premises: Sequence[Premise]) -> Support | Checked:
    stated = figures_in(_NOT_A_STATEMENT.sub(lambda found: "□" * len(found[0]), claim))
    source, checked = _Source(claim, premises), Checked(claim)
    cited, respelled = source.quoted, []
    for moment in stated.moments:
        if source.has_moment(moment, stated):
            twins = (m for m in cited.moments if m.is_part_of(moment) and moment.is_part_of(m))
            # Half a sentence in another script is harder to read than a time in another form.
            twins = (m for m in twins if is_korean(m.written) <= is_korean(claim))
            respelled += [(moment.start, moment.written, twin.written) for twin in twins][:1]
        elif worked := calculate_date(moment, cited.moments, cited.quantities):
            checked.calculations.append(worked)
        else:
            return _missing(moment.written, [m.written for m in cited.moments])
    demanded = [quantity for quantity in stated.quantities if not quantity.is_hint]
    factors = factors_of_rates(stated.quantities, cited.quantities)
    for quantity in demanded:
        rivals = source.rivals_of(quantity, demanded)
        same = source.same_as(quantity, cited)
        converted = (
            [] if same else conversions(quantity, source.without_frequencies(cited.quantities))
        )
        if twins_found := same or converted:
            twin = twins_found[0]
            if _has_other_bound(quantity, twins_found) and is_denied(claim) == source.is_denied:
                return conflict(
                    f"The source says {twin.bound} {twin.written}, not {quantity.bound}."
                )
            checked.is_calculated |= bool(converted)
            if not twin.is_hint and _digits(twin) != _digits(quantity):
                respelled.append((quantity.start, quantity.written, twin.written))
        elif (
            source.same_as(quantity, source.titles)
            or (not rivals and source.same_as(quantity, source.neighbours))
            or (quantity in factors and not rivals)
        ):
            continue
        elif worked := source.calculate(quantity, claim, demanded, factors):
            checked.calculations.append(worked)
        else:
            return _missing(quantity.written, [rival.written for rival in rivals])
    if not checked.calculations and (fault := source.other_frequency(stated.quantities)):
        return fault
    for start, old, new in sorted(respelled, reverse=True):
        checked.claim = checked.claim[:start] + new + checked.claim[start + len(old) :]
    if checked.calculations:
        checked.is_calculated = True
        checked.claim = _WORKING.sub("", checked.claim)
    return checked


def is_bare_figure(claim: str) -> bool:
    """Such as "30 days.", which states nothing until it is read with a question."""
    figures = [q for q in figures_in(claim).quantities if not q.is_hint]
    return len(figures) == 1 and bool(_FILLER.fullmatch(claim.replace(figures[0].written, "")))


def is_sole_figure(claim: str, texts: Sequence[str]) -> bool:
    """The texts have one figure of the kind that the bare figure `claim` is."""
    kinds = {kind_of(q) for q in figures_in(claim).quantities if not q.is_hint}
    printed = figures_in(plain("\n".join(texts))).quantities
    return len({(q.value, q.unit) for q in printed if kind_of(q) in kinds and not q.is_hint}) == 1


class _Source:
    def __init__(self, claim: str, premises: Sequence[Premise]) -> None:
        self._tells_how_often = bool(_HOW_OFTEN.search(claim))
        self._tells_a_loss = bool(FALL.search(claim))
        self.text = "\n".join(premise.quoted for premise in premises)
        self.is_denied = is_denied(self.text)
        self.quoted = figures_in(self.text)
        self.titles = figures_in("\n".join(premise.titles for premise in premises))
        self.neighbours = figures_in("\n".join(f"{p.before}\n{p.after}" for p in premises))
        notes = _TABLE_SCALE.findall("\n".join(f"{p.titles}\n{p.page}" for p in premises))
        self._scales = {10 ** _SCALES[(english or korean).lower()] for english, korean in notes}
        self._list_numbers = {number.end() for number in _LIST_NUMBER.finditer(self.text)}

    def same_as(self, wanted: Quantity, figures: Figures) -> list[Quantity]:
        found = [
            q for q in figures.quantities if any(_is_same(wanted, r) for r in self._readings(q))
        ]
        found = self.without_frequencies(found)
        if wanted.unit:
            # A bare number has its unit from a table's header, but a list's number has none.
            in_body = figures is self.quoted
            return [q for q in found if q.unit or (in_body and not self._numbers_a_list(q))]
        parts = {part for m in figures.moments for part in (m.year, m.month, m.day)}
        return found or ([replace(wanted, bound=None)] if wanted.value in parts else [])

    def without_frequencies(self, quantities: Sequence[Quantity]) -> list[Quantity]:
        """A monthly review supports "every 1 month", but not "for 1 month"."""
        return [q for q in quantities if self._tells_how_often or not q.is_frequency]

    def rivals_of(self, wanted: Quantity, stated: Sequence[Quantity]) -> list[Quantity]:
        """The quoted figures that `wanted` seems to stand in place of."""
        return [
            quantity
            for quantity in self.quoted.quantities
            if not quantity.is_hint
            and not self._numbers_a_list(quantity)
            and (kind_of(quantity) == kind_of(wanted) or quantity.value == wanted.value)
            and not any(_is_same(other, quantity) for other in stated)
        ]

    def calculate(
        self, wanted: Quantity, claim: str, stated: Sequence[Quantity], factors: Sequence[Quantity]
    ) -> str | None:
        for scale in (1, *self._scales):
            cited = [replace(q, value=q.value * scale) for q in self.quoted.quantities]
            if worked := calculate(wanted, claim, stated, [*cited, *factors], self.quoted.moments):
                return worked
        return None

    def other_frequency(self, stated: Sequence[Quantity]) -> Support | None:
        """The claim says "yearly" where the source says "monthly"."""
        said = [q for q in stated if q.is_hint and kind_of(q) == "period"]
        known = [*self.quoted.quantities, *self.titles.quantities]
        new = [q for q in said if not any(k.unit and k.in_unit(q.unit) == q.value for k in known)]
        printed = [q for q in self.quoted.quantities if q.is_hint and kind_of(q) == "period"]
        dropped = [
            p.written
            for p in printed
            if all(p.in_unit(q.unit) != q.value for q in stated if q.unit)
        ]
        return _missing(new[0].written, dropped) if new and dropped else None

    def has_moment(self, wanted: Moment, stated: Figures) -> bool:
        unused = [
            m for m in self.quoted.moments if not any(s.is_part_of(m) for s in stated.moments)
        ]
        everywhere = (self.quoted, self.titles, self.neighbours)
        known = [
            moment for figures in everywhere[: 2 if unused else 3] for moment in figures.moments
        ]
        years = {m.year for figures in everywhere for m in figures.moments}
        years |= {int(q.value) for figures in everywhere for q in figures.quantities if not q.unit}
        if wanted.year in years:
            # A year is often said once, in a heading or at the start of a period.
            known += [replace(moment, year=wanted.year) for moment in known if not moment.year]
            known.append(Moment("", 0, wanted.year))
        return any(wanted.is_part_of(moment) for moment in known)

    def _readings(self, quantity: Quantity) -> list[Quantity]:
        """In a table "in millions", 12 is also 12,000,000."""
        scaled = (replace(quantity, value=quantity.value * scale) for scale in self._scales)
        readings = [quantity, *scaled]
        # A loss is printed as -5 or as (5), and told as "a loss of 5" or as -5.
        is_bracketed = self.text[quantity.start - 1 : quantity.start] == "("
        if is_bracketed or (quantity.value < 0 and self._tells_a_loss):
            readings += [replace(reading, value=-reading.value) for reading in readings]
        return readings

    def _numbers_a_list(self, quantity: Quantity) -> bool:
        return not quantity.unit and bool({quantity.end + 1, quantity.end + 2} & self._list_numbers)


def _is_same(stated: Quantity, printed: Quantity) -> bool:
    if stated.label or printed.label:
        return f"{printed.label}.".startswith(f"{stated.label or stated.written}.")
    if stated.unit and printed.unit and stated.unit != printed.unit:
        return False
    if (
        not (stated.unit or printed.unit)
        and stated.value != int(stated.value)
        and stated.step < printed.step
    ):
        # Section 3.10 is not section 3.1.
        return stated.is_rough and rounds_to(printed.value, stated)
    return printed.value == stated.value or (stated.is_rough and rounds_to(printed.value, stated))


def kind_of(quantity: Quantity) -> str | None:
    if quantity.unit is None:
        return None
    is_period = quantity.unit.measures in ("time", "months", "business days")
    return "period" if is_period else quantity.unit.measures


def _has_other_bound(stated: Quantity, same: Sequence[Quantity]) -> bool:
    return bool(stated.bound) and all(q.bound not in (None, stated.bound) for q in same)


def _digits(quantity: Quantity) -> str:
    return re.sub(r"\D", "", quantity.written) or str(quantity.value)


def _missing(written: str, rivals: Sequence[str]) -> Support:
    if rivals:
        return conflict(
            f"The source has {', '.join(rivals[:4])}, not {written}.", _HOW_TO_CALCULATE
        )
    return unsupported(f"{written} is not in the quoted text.", _HOW_TO_CALCULATE)
