"""From the pages of two editions to the list of their changes. Runs in a child process."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from core.changes.change import Change, Span
from core.changes.edits import Entry, edit_entries
from core.changes.excerpts import GLANCE, Excerpt, joined
from core.changes.importance import Rank, rank_whole
from core.changes.pairing import passages
from core.changes.regions import differing_regions
from core.changes.text import Sheet, Text


def list_changes(old_sheets: Sequence[Sheet], new_sheets: Sequence[Sheet]) -> list[Change]:
    old, new = Text(old_sheets), Text(new_sheets)
    found = passages(old, new, differing_regions(old, new))
    entries: list[Entry] = []
    for (_, has_old, has_new), run in groupby(
        found, lambda p: (p.region, bool(p.old), bool(p.new))
    ):
        if has_old and has_new:
            entries += (entry for passage in run for entry in edit_entries(old, new, passage))
        else:
            pieces = [piece for passage in run for piece in passage.old + passage.new]
            entries += _whole_entries(new if has_new else old, pieces, is_added=has_new)
    return _by_importance(entries)


def _whole_entries(text: Text, pieces: list[Span], *, is_added: bool) -> Iterator[Entry]:
    """One entry for each section of each page, showing its most telling sentences."""

    def place(span: Span) -> tuple[int, tuple[str, ...]]:
        return text.sheet_at(span[0])[0].number, text.section_at(span[0])

    for _, group in groupby(map(text.printed_span, pieces), place):
        ranks = {span: rank_whole(text.printed[slice(*span)]) for span in group}
        shown, room = [], GLANCE
        for start, end in sorted(ranks, key=ranks.__getitem__):
            if not shown or end - start <= room:
                shown.append((start, min(end, start + room)))
                room -= end - start
        stretches = joined(text, ranks)
        excerpt = Excerpt(text, stretches, stretches)
        wording, rank = excerpt.showing(shown), min(ranks.values())
        sides = (None, wording) if is_added else (wording, None)
        yield Entry(Change(excerpt.section, *sides, rank.is_important), rank, wording.text)


def _by_importance(entries: list[Entry]) -> list[Change]:
    ranked, seen = [], set()
    for entry in sorted(entries, key=lambda entry: entry.rank):
        ranked.append((max(entry.rank, Rank.REPEATED) if entry.gist in seen else entry.rank, entry))
        seen.add(entry.gist)
    return [entry.change for _, entry in sorted(ranked, key=lambda pair: pair[0])]
