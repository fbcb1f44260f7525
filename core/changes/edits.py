"""Entries for a passage that both editions have, with different words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from core.changes.change import Change, Span
from core.changes.excerpts import GLANCE, Excerpt, joined
from core.changes.importance import Rank, binds, figures, rule_words, states_rule
from core.changes.pairing import Passage, words_of
from core.changes.text import Text, Word
from core.changes.words import Swap, bare, swaps

OTHERWISE_EQUAL = 0.7
SLIP = 2
"""Letters by which a word may differ and still be the same word, mended or inflected."""


@dataclass(frozen=True)
class Entry:
    change: Change
    rank: Rank
    gist: object
    """Equal for entries that report one change in several places."""


@dataclass(frozen=True)
class _Side:
    text: Text
    words: Sequence[Word]

    def place(self, swapped: slice) -> int:
        """Where the first swapped word is printed, or the nearest word if there is none."""
        return self.words[min(swapped.start, len(self.words) - 1)].start

    def page(self, offset: int) -> int:
        return self.text.sheet_at(offset)[0].number

    def excerpt(self, swapped: Sequence[slice]) -> Excerpt:
        page = self.page(self.place(swapped[0]))
        here = {word.piece for word in self.words if self.page(word.start) == page}
        stretches = joined(self.text, map(self.text.printed_span, here))
        changed = [
            (w.start, w.end) for part in swapped for w in self.words[part] if w.piece in here
        ]
        return Excerpt(self.text, stretches, joined(self.text, changed))


def edit_entries(old: Text, new: Text, passage: Passage) -> Iterator[Entry]:
    before, after = _Side(old, words_of(old, passage.old)), _Side(new, words_of(new, passage.new))
    real = [s for s in swaps(before.words, after.words) if not _is_layout(before, after, s)]
    for group in _in_glances(before, after, real):
        was, now = before.excerpt([s.old for s in group]), after.excerpt([s.new for s in group])
        slips = all(_is_slip(before.words[s.old], after.words[s.new]) for s in group)
        rank, gist = _rank(was, now, passage.likeness, slips)
        yield Entry(
            Change(
                now.section,
                was.around_changes(before.place(group[0].old)),
                now.around_changes(after.place(group[0].new)),
                rank.is_important,
            ),
            rank,
            gist,
        )


def _in_glances(before: _Side, after: _Side, found: Sequence[Swap]) -> list[list[Swap]]:
    """Swaps that are close together on one page make one entry."""

    def is_near(side: _Side, first: slice, later: slice) -> bool:
        start, end = side.place(first), side.place(later)
        return end - start < GLANCE and side.page(start) == side.page(end)

    groups: list[list[Swap]] = []
    for swap in found:
        first = groups[-1][0] if groups else None
        if first and is_near(before, first.old, swap.old) and is_near(after, first.new, swap.new):
            groups[-1].append(swap)
        else:
            groups.append([swap])
    return groups


def _is_layout(before: _Side, after: _Side, swap: Swap) -> bool:
    return False


def _is_slip(old: Sequence[Word], new: Sequence[Word]) -> bool:
    return Levenshtein.distance(bare(old).casefold(), bare(new).casefold()) <= 1


def _rank(was: Excerpt, now: Excerpt, likeness: float, slips: bool) -> tuple[Rank, object]:
    old, new = was.whole, now.whole
    old_figures, new_figures = figures(old.text, old.marks), figures(new.text, new.marks)
    gist: object = frozenset(old_figures - new_figures), frozenset(new_figures - old_figures)
    is_close = likeness >= OTHERWISE_EQUAL
    is_rule = states_rule(old.text) or states_rule(new.text)
    if old_figures and new_figures and is_close and list(old_figures) != list(new_figures):
        return Rank.RULE_ALTERED if is_rule else Rank.FIGURE_ALTERED, gist
    if old_figures != new_figures:
        return Rank.RULE_WITH_FIGURE if is_rule or is_close else Rank.FIGURE, gist
    gist = old.text, new.text
    if rule_words(old.text, old.marks) != rule_words(new.text, new.marks):
        return Rank.RULE_ALTERED if likeness > 0.85 else Rank.RULE, gist
    if figures(old.text, old.marks, "date") != figures(new.text, new.marks, "date"):
        return Rank.RULE_ALTERED if is_rule and is_close else Rank.FIGURE, gist
    if slips:
        return Rank.SPELLING, gist
    return Rank.RULE if binds(old.text) or binds(new.text) else Rank.WORDING, gist
