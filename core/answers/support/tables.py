"""A figure or a word taken from the wrong row or the wrong column of a table."""

import re
from collections.abc import Sequence
from decimal import Decimal

from core.answers.support.figures import figures_in
from core.answers.support.premises import Premise
from core.answers.support.rows import Row
from core.answers.support.text import holds, is_negated, words
from core.answers.support.verdicts import Support, conflict, unsupported


def check_tables(claim: str, premises: Sequence[Premise], above: str = "") -> Support | None:
    """`above` is the answer's own heading over the claim, which may name the row that is meant."""
    rows = [row for premise in premises for row in premise.rows if row.cells]
    named = [row for row in rows if row.label and holds(claim, row.label)]
    cited = "\n".join(f"{premise.quoted}\n{premise.titles}" for premise in premises)
    for label in {label: None for row in rows for label in row.others_under(0)}:
        is_clearer = all(row.label in label for row in named)  # "Premium Plus" beside "Premium"
        if is_clearer and holds(f"{above} {claim}", label) and not holds(cited, label):
            return unsupported(f'The quoted row is not the row of "{label}".')
    about = named or rows
    if len(about) != 1:
        return None
    if not is_negated(claim) and (
        fault := _wrong_cell(claim, about[0]) or _unticked(claim, about[0], above)
    ):
        return fault
    others = [row for row in rows if row is not about[0]]
    return _wrong_column(claim, about[0]) or _from_another_row(claim, about[0], others, premises)


def _wrong_cell(claim: str, row: Row) -> Support | None:
    """The claim has what another row says under a column, in place of what this row says."""
    for column, own in list(enumerate(row.cells))[1:]:
        if not own.text or holds(claim, own.text):
            continue
        for other in row.others_under(column):
            if not re.search(r"\d", other) and holds(claim, other) and not holds(row.text, other):
                return conflict(f"Under {own.column} the row has {own.text}, not {other}.")
    return None


def _unticked(claim: str, row: Row, above: str) -> Support | None:
    names_column = any(
        c.column and holds(f"{above} {claim}", c.column) for c in row.cells[1:] if c.text
    )
    claim = claim if names_column or is_negated(above) else f"{above} {claim}"
    for column in row.unticked:
        is_part = any(column in c.column and holds(claim, c.column) for c in row.cells if c.text)
        is_copied_empty = re.search(rf"{re.escape(column)}: ?(?:[Xx×❌]|[Nn]o?)(?!\w)", claim)
        if holds(claim, column) and not (is_part or is_copied_empty or holds(row.text, column)):
            return conflict(f"The row has no tick under {column}.")
    return None


def _wrong_column(claim: str, row: Row) -> Support | None:
    stated, said = _values(claim), words(claim)
    cells = [cell for cell in row.cells[1:] if cell.column and _values(cell.text)]
    named = [cell for cell in cells if words(cell.column) and words(cell.column) <= said]
    if not named or any(_values(cell.text) & stated for cell in named):
        return None
    stated -= _values(" ".join([row.label, *(cell.column for cell in named)]))
    if any(_values(cell.text) & stated for cell in cells):
        return conflict(f"Under {named[0].column} the row has {named[0].text}.")
    return None


def _from_another_row(
    claim: str, row: Row, others: Sequence[Row], premises: Sequence[Premise]
) -> Support | None:
    """Several rows are cited, and the claim names one of them but has the figure of another."""
    stated = _values(claim) - _values(" ".join(premise.titles for premise in premises))
    if _values(row.text) and not stated & _values(" ".join(c.text for c in row.cells[1:])):
        stated -= _values(row.text)
        if any(stated & _values(other.text) for other in others if other.others):
            return conflict(f"That figure is from another row than this one: {row.text}")
    return None


def _values(text: str) -> set[Decimal]:
    """With and without a scale, since "$12 million" is printed as 12 under "in millions"."""
    quantities = [quantity for quantity in figures_in(text).quantities if not quantity.is_hint]
    return {value for q in quantities for value in (q.value, q.value / q.scale)}
