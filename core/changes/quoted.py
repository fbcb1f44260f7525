"""What a new edition did to the words that were quoted from an old one. Runs in a child process."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from core.answers.quotations import locate
from core.changes.change import Change, Span
from core.changes.entries import Entry, added_or_removed, edited
from core.changes.pairing import Passage, passages
from core.changes.regions import differing_regions
from core.changes.text import Sheet, Text
from core.changes.words import Run, swaps

Place = tuple[int, int, int]
"""A page's number, and where a quotation starts and ends in its text."""

# Characters on either side of some words that show whether they were cut from a longer figure or
# from a denial.
EDGE = 16
# Characters on either side of added wording that show where it was put in.
SEAM = 10


def changes_to(
    old_sheets: Sequence[Sheet], new_sheets: Sequence[Sheet], places: Sequence[Place]
) -> list[list[Change]]:
    """For each quotation, the changes to its words. There are none if they only moved."""
    editions = _Editions(_Text(old_sheets), _Text(new_sheets))
    return [editions.changes_to(place) for place in places]


class _Text(Text):
    @cached_property
    def titles(self) -> dict[str, set[str]]:
        """None, so that a quoted reference which now bears another number counts as changed."""
        return {}

    def bare_span(self, place: Place) -> Span:
        page, start, end = place
        origin = self._sheet_starts[bisect_left(self._sheets, page, key=lambda s: s.number)]
        offsets = self._offsets.data
        return bisect_left(offsets, origin + start), bisect_left(offsets, origin + end)

    def printed_span(self, piece: Span) -> Span:
        return int(self._offsets[piece[0]]), int(self._offsets[piece[1] - 1]) + 1

    def times_said(self, words: str) -> int:
        """Text with "kept for 15" or "not allowed" says neither "kept for 1" nor "allowed"."""
        times = 0
        for match in re.finditer(re.escape(words), self.bare):
            start, end = self.printed_span(match.span())
            around = self.printed[max(start - EDGE, 0) : end + EDGE]
            times += locate(self.printed[start:end], around) is not None
        return times


class _Editions:
    def __init__(self, old: _Text, new: _Text) -> None:
        self._old = old
        self._new = new

    def changes_to(self, place: Place) -> list[Change]:
        quoted = self._old.bare_span(place)
        if quoted[0] == quoted[1] or self._still_stands(quoted):
            return []
        entries = [*self._edits(quoted), *self._removals(quoted), *self._insertions(quoted)]
        return [_change(entry) for entry in sorted(entries, key=lambda entry: entry.rank)]

    @cached_property
    def _passages(self) -> list[Passage]:
        return passages(self._old, self._new, differing_regions(self._old, self._new))

    def _still_stands(self, piece: Span) -> bool:
        """As often as before: where one of two copies was edited, it may be the quoted one."""
        words = self._old.bare[slice(*piece)]
        return self._new.times_said(words) >= max(self._old.times_said(words), 1)

    def _edits(self, quoted: Span) -> Iterator[Entry]:
        old, new = self._old, self._new
        printed = old.printed_span(quoted)
        words = old.bare[slice(*quoted)]
        if new.bare.count(words) > new.times_said(words):  # a denial now stands beside them
            printed = printed[0] - EDGE, printed[1] + EDGE
        for passage in self._passages:
            if not passage.new or all(map(self._still_stands, _parts(passage.old, quoted))):
                continue
            found = swaps(old, new, old.words(passage.old), new.words(passage.new))
            if any(_touches(was, printed) for was, _ in found):
                entries = list(edited(old, new, passage))
                inside = [e for e in entries if e.old and _parts(e.old.changed, printed)]
                yield from inside or entries

    def _removals(self, quoted: Span) -> Iterator[Entry]:
        removed = [piece for passage in self._passages if not passage.new for piece in passage.old]
        # Words that were a repetition still stand in their other place.
        gone = [
            part
            for part in _parts(sorted(removed), quoted)
            if not self._new.times_said(self._old.bare[slice(*part)])
        ]
        return added_or_removed(self._old, gone, is_added=False)

    def _insertions(self, quoted: Span) -> Iterator[Entry]:
        """New sentences or rows between two that were quoted together, such as an exception."""
        words, new = self._old.bare[slice(*quoted)], self._new.bare
        added = (passage for passage in self._passages if not passage.old)
        for _, run in groupby(added, lambda passage: passage.region):
            pieces = [piece for passage in run for piece in passage.new]
            start, end = pieces[0][0], pieces[-1][1]
            before, after = new[max(start - SEAM, 0) : start], new[end : end + SEAM]
            if before and after and before + after in words:
                yield from added_or_removed(self._new, pieces, is_added=True)


def _parts(spans: Sequence[Span], within: Span) -> list[Span]:
    cut = ((max(start, within[0]), min(end, within[1])) for start, end in spans)
    return [(start, end) for start, end in cut if start < end]


def _touches(was: Run, printed: Span) -> bool:
    """Words that were put in touch the words on either side of them."""
    words = was.changed or was.words[max(was.start - 1, 0) : was.start + 1]
    return bool(_parts([(word.start, word.end) for word in words], printed))


def _change(entry: Entry) -> Change:
    section = next(side.section for side in (entry.old, entry.new) if side)
    old, new = (side.shown() if side else None for side in (entry.old, entry.new))
    return Change(section, old, new, entry.rank.is_important)
