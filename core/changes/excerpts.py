"""A passage as it is shown: on one page, and cut down around what changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.changes.change import Span, Wording
from core.changes.text import Text

GLANCE = 360
"""Characters that are read at a glance."""
CONTEXT = 70
CUT = "…"


@dataclass(frozen=True)
class Excerpt:
    """Stretches of one page and the changed words in them, as offsets in the printed text."""

    source: Text
    stretches: Sequence[Span]
    changed: Sequence[Span]

    @cached_property
    def whole(self) -> Wording:
        return self.showing(self.stretches)

    @property
    def section(self) -> str:
        return " > ".join(self.source.section_at((self.changed or self.stretches)[0][0]))

    def around_changes(self, place: int) -> Wording:
        """`place` is where to look if no word is marked, as words were only added opposite."""
        if len(self.whole.text) <= GLANCE:
            return self.whole
        windows = []
        for start, end in self.changed or [(place, place)]:
            if end - start > GLANCE:
                windows.append(self._widened(start, start + GLANCE // 2))
                windows.append(self._widened(end, end))
            else:
                windows.append(self._widened(start, end))
        return self.showing(
            (max(start, left), min(end, right))
            for left, right in joined(self.source, windows)
            for start, end in self.stretches
            if start < right and left < end
        )

    def showing(self, shown: Iterable[Span]) -> Wording:
        printed = self.source.printed
        text, marks = "", []
        position = self.stretches[0][0]
        for start, end in joined(self.source, shown):
            text += f"{CUT} " if start > position else ""
            shift = len(text) - start
            marks += [
                (max(left, start) + shift, min(right, end) + shift)
                for left, right in self.changed
                if left < end and start < right
            ]
            text += printed[start:end].replace("\n", " ") + " "
            position = end
        text += CUT if position < self.stretches[-1][1] else ""
        sheet, origin = self.source.sheet_at(self.stretches[0][0])
        spans = [(start - origin, end - origin) for start, end in self.changed or self.stretches]
        return Wording(sheet.number, sheet.label, text.rstrip(), tuple(marks), tuple(spans))

    def _widened(self, start: int, end: int) -> Span:
        printed = self.source.printed
        left, right = max(start - CONTEXT, 0), end + CONTEXT
        last_space = printed.rfind(" ", end, right)
        return max(
            printed.find(" ", left, start) + 1, left
        ), right if last_space < 0 else last_space


def joined(source: Text, spans: Iterable[Span]) -> list[Span]:
    """In order, and made one where they overlap or only spaces and punctuation part them."""
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and not any(map(str.isalnum, source.printed[found[-1][1] : start])):
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found
