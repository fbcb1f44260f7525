"""Passages that differ, divided into entries that are each on one page and quick to read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from core.changes.change import Span
from core.changes.excerpts import GLANCE, Excerpt, around
from core.changes.importance import Rank, rank_edit, rank_whole
from core.changes.pairing import Passage
from core.changes.text import GAP, Text
from core.changes.words import Run, Swap, swaps


@dataclass(frozen=True)
class Entry:
    old: Excerpt | None
    new: Excerpt | None
    rank: Rank
    gist: object
    """Equal for entries that report one change in several places."""


def edited(old: Text, new: Text, passage: Passage) -> Iterator[Entry]:
    for group in _in_glances(swaps(old, new, old.words(passage.old), new.words(passage.new))):
        was, now = _excerpt([run for run, _ in group]), _excerpt([run for _, run in group])
        rank, figures = rank_edit(was.whole, now.whole)
        if rank >= Rank.RULE and not figures and all(map(_is_slip, group)):
            rank = Rank.SPELLING
        yield Entry(was, now, rank, figures or tuple((a.bare, b.bare) for a, b in group))


def added_or_removed(text: Text, pieces: Sequence[Span], *, is_added: bool) -> Iterator[Entry]:
    """One entry for each section of each page, showing its most telling sentences."""

    def place(span: Span) -> tuple[int, tuple[str, ...]]:
        return text.sheet_at(span[0])[0].number, text.section_at(span[0])

    for _, group in groupby(
        (span for piece in pieces for span in text.printed_spans(piece)), place
    ):
        sentences = {span: rank_whole(text.printed[slice(*span)]) for span in group}
        ranked = sorted(sentences, key=lambda span: sentences[span][0])
        rank, (start, end) = sentences[ranked[0]]
        telling, room = [], GLANCE
        for span in ranked:
            if span[1] - span[0] <= room:
                telling.append(span)
                room -= span[1] - span[0]
            elif not telling:
                telling.append(around(text.printed, (span[0] + start, span[0] + end)))
                break
        excerpt = Excerpt(text, list(sentences), list(sentences), telling)
        gist = text.printed[slice(*ranked[0])]
        yield Entry(None, excerpt, rank, gist) if is_added else Entry(excerpt, None, rank, gist)


def _in_glances(found: Iterable[Swap]) -> list[list[Swap]]:
    groups: list[list[Swap]] = []
    for swap in found:
        if groups and all(map(_is_near, groups[-1][0], swap)):
            groups[-1].append(swap)
        else:
            groups.append([swap])
    return groups


def _is_near(first: Run, later: Run) -> bool:
    return later.place - first.place < GLANCE and later.page == first.page


def _excerpt(runs: Sequence[Run]) -> Excerpt:
    text, page = runs[0].text, runs[0].page

    def on_page(spans: Iterable[Span]) -> list[Span]:
        return sorted(span for span in spans if text.sheet_at(span[0])[0].number == page)

    def in_context(piece: Span) -> Span:
        start, end = text.unit_around(piece)
        return (start, end) if end - start <= GLANCE else piece

    pieces = set(map(in_context, {word.piece for word in runs[0].words}))
    stretches = on_page(span for piece in pieces for span in text.printed_spans(piece))
    words = [word for run in runs for word in run.changed]
    words = [word for word in words if word.bare != GAP] or words
    changed = on_page((word.start, word.end) for word in words)
    telling = [
        around(text.printed, (run.place, run.changed[-1].end if run.changed else run.place))
        for run in runs
    ]
    return Excerpt(text, stretches, changed, telling)


def _is_slip(swap: Swap) -> bool:
    """A mended typo or another inflection, rather than another word."""
    old, new = (run.bare.casefold() for run in swap)
    return min(len(old), len(new)) >= 4 and Levenshtein.distance(old, new) <= 1
