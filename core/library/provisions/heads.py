"""Telling a document's own numbers from amounts, lists and the rules that it quotes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from core.library.provisions.numbers import Head, follows

# So many numbers in sequence are no accident.
MIN_RUN = 3
# How many numbers may be missing from a sequence, and how many strays may stand in it.
MAX_GAP, MAX_STRAYS = 2, 12
# The share of steps that go up, in a document that is a choice of articles.
RISING = 0.8


def own_heads(heads: Mapping[int, Head], line_count: int) -> dict[int, Head]:
    """`heads` are all that look like one, by the numbers of their lines."""

    if sum(head.label.startswith("Article") for head in heads.values()) >= MIN_RUN:
        heads = _grouping_articles(heads)

    def of(*schemes: str) -> dict[int, Head]:
        return {line: head for line, head in heads.items() if head.scheme in schemes}

    # A number that is printed again right below heads a note on its provision.
    again = {n for (_, a), (n, b) in pairwise(of("decimal").items()) if a.order == b.order}
    decimal = _in_runs({n: h for n, h in of("decimal").items() if n not in again})
    decimal |= {n: h for n, h in heads.items() if h.has_path}
    articles = of("korean") or of("worded")
    if len(articles) > len(decimal) and _rises(list(articles.values())):
        own = articles if of("korean") else articles | decimal
    else:
        own = _in_runs(articles, from_one=True) | decimal
    if not own:
        own = _plain_sections(of("plain"), list(of("annex")), line_count)
    elif len(decimal) >= len(own) - len(decimal):
        own |= _chapters(dict(sorted((of("plain") | decimal).items())))
    return own | of("division", "annex") if own else {}


def _grouping_articles(heads: Mapping[int, Head]) -> dict[int, Head]:
    """A section that stands right above an article is a division of its chapter."""
    return dict(heads) | {
        line: replace(head, scheme="division")
        for (line, head), (below, article) in pairwise(heads.items())
        if head.label.startswith("Section") and len(head.order) == 1
        if article.label.startswith("Article") and below - line <= 2
    }


def _rises(heads: Sequence[Head]) -> bool:
    """Addenda begin again at 1. One article alone must have a title."""
    steps = [a.order < b.order or b.order == ((1, ""),) for a, b in pairwise(heads)]
    return sum(steps) >= RISING * len(steps) and bool(steps or heads[0].title)


def _in_runs(heads: Mapping[int, Head], *, from_one: bool = False) -> dict[int, Head]:
    kept: dict[int, Head] = {}
    for run in _runs(heads, MAX_STRAYS):
        if len(run) >= MIN_RUN and (not from_one or heads[run[0]].order[-1][0] == 1):
            kept |= {line: heads[line] for line in run}
    return kept


def _runs(heads: Mapping[int, Head], reach: int, gap: int = MAX_GAP) -> list[list[int]]:
    """Each number goes on with the run that it fits best: without a gap, and then the latest."""
    runs: list[list[int]] = []
    for line, head in heads.items():
        recent = range(len(runs) - 1, max(len(runs) - reach, 0) - 1, -1)
        fits = (n for g in (0, gap) for n in recent if follows(heads[runs[n][-1]], head, g))
        at = next(fits, None)
        runs.append([] if at is None else runs.pop(at))
        runs[-1].append(line)
    return runs


def _chapters(heads: Mapping[int, Head]) -> dict[int, Head]:
    """The "3." that stands right above 3.1."""
    return {
        line: head
        for (line, head), (_, below) in pairwise(heads.items())
        if head.scheme == "plain" and below.scheme == "decimal"
        if head.order[0] == below.order[0] and all(n == 1 for n, _ in below.order[1:])
    }


def _plain_sections(
    heads: Mapping[int, Head], annexes: Sequence[int], line_count: int
) -> dict[int, Head]:
    """1, 2, 3 number the sections only if they run through most of what precedes the annexes."""
    runs = [run for run in _runs(heads, MAX_STRAYS, gap=0) if heads[run[0]].order[0][0] == 1]
    # A list of contents has no words between its numbers.
    body = next((run for run in runs if run[-1] - run[0] >= 2 * len(run) >= 2 * MIN_RUN), None)
    line_count = next((line for line in annexes if body and line > body[-1]), line_count)
    runs = [run for run in runs if run[0] < line_count]
    run = max(runs, key=lambda run: run[-1] - run[0], default=[])
    if len(run) < MIN_RUN or 2 * (run[-1] - run[0] + 1) < line_count:
        return {}
    return {line: heads[line] for line in run}
