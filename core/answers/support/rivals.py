"""Whether a claim would follow better with another figure, or from a row with another cell.

An entailment model accepts "A lasts 9 days" from "A lasts 2 days, and B 9 days". It is surer of
the right figure than of the wrong one, though, so the two readings are compared.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from core.answers.support.figures import figures_in, kind_of
from core.answers.support.judges import Judge
from core.answers.support.premises import Premise, source_text
from core.answers.support.quantities import Quantity
from core.answers.support.text import holds, is_korean

# Each costs a call of the model.
MAX_RIVALS = 2
MAX_NAME_WORDS = 3
MAX_ABOUT_LENGTH = 200
# How much better a rival must be. Changing a cell that the claim does not speak of can by itself
# more than double the odds.
FIGURE_ODDS = 2
CELL_ODDS = 3


async def has_better_rival(
    judge: Judge, claim: str, premises: Sequence[Premise], about: str
) -> bool:
    """`about` is a heading or a question, which has the subject that "It lasts 9 days" lacks."""
    source = source_text(claim, [premise.alone for premise in premises], ())
    about = about[:MAX_ABOUT_LENGTH].rstrip(": ")
    lead = f"{about}{'' if about.endswith(('?', '.')) else ':'} " if about else ""
    for rival in _rival_claims(claim, premises):
        if await judge.prefers((source, lead + rival), (source, lead + claim), FIGURE_ODDS):
            return True
    for other in _rival_sources(claim, premises):
        if await judge.prefers((other, claim), (source, claim), CELL_ODDS):
            return True
    return False


def _rival_claims(claim: str, premises: Sequence[Premise]) -> list[str]:
    if any(premise.rows or premise.is_fact for premise in premises):
        return []  # Rules know which cell a figure stands in.
    printed = _measures("\n".join(premise.quoted for premise in premises))
    stated = [q for q in _measures(claim) if any(_is_equal(q, other) for other in printed)]
    unused = [q for q in printed if not any(_is_equal(q, other) for other in stated)]
    rivals = [
        _with(_with(claim, second, first), first, second)
        for first, second in combinations(stated, 2)
        if kind_of(first) == kind_of(second) and not _is_equal(first, second)
    ]
    rivals += [
        _with(claim, old, new) for old in stated for new in unused if kind_of(old) == kind_of(new)
    ]
    return list(dict.fromkeys(rivals))[:MAX_RIVALS]


def _rival_sources(claim: str, premises: Sequence[Premise]) -> list[str]:
    """A translated row's source with one cell from another row, or its tick in another column."""
    if len(premises) != 1 or len(premises[0].rows) != 1:
        return []
    [row] = premises[0].rows
    if is_korean(claim) == is_korean(row.text) or row.is_required is not None:
        return []  # Rules compare the words, or the flag.
    rows = []
    for n, cell in list(enumerate(row.cells))[1:]:
        if cell.column in row.unticked:
            ticked = [replace(c, text="O" if c is cell else "") for c in row.cells[1:]]
            rows.append((row.cells[0], *ticked))
        others = [text for text in row.others_under(n) if _is_a_name(text) and text != cell.text]
        if _is_a_name(cell.text) and not holds(claim, cell.text):
            rows += [(*row.cells[:n], replace(cell, text=t), *row.cells[n + 1 :]) for t in others]
    worded = (replace(row, cells=cells).in_words for cells in rows[:MAX_RIVALS])
    return [replace(premises[0].alone, worded=words).in_words for words in worded]


def _is_a_name(cell: str) -> bool:
    return 0 < len(cell.split()) <= MAX_NAME_WORDS and not re.search(r"[\d/_]", cell)


def _measures(text: str) -> list[Quantity]:
    found = [q for q in figures_in(text).quantities if q.unit and not q.is_hint]
    return sorted(found, key=lambda quantity: quantity.start)


def _is_equal(first: Quantity, second: Quantity) -> bool:
    return first.in_unit(second.unit) == second.value


def _with(claim: str, old: Quantity, new: Quantity) -> str:
    return claim[: old.start] + new.written + claim[old.end :]
