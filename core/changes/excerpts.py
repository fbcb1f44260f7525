"""A passage as it is shown: on one page, and cut down around what changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.changes.change import Span, Wording
from core.changes.text import Sheet, Text

GLANCE = 360
"""Characters that are read at a glance."""
CONTEXT = 80
SECTION_DEPTH = 2
CUT = "…"


@dataclass(frozen=True)
class Excerpt:
    """Every span is in the printed text, and on one page."""

    source: Text
    stretches: Sequence[Span]
    changed: Sequence[Span]
    telling: Sequence[Span]
    """What to keep when the stretches are too long to show whole."""

    @property
    def sheet(self) -> Sheet:
        return self.source.sheet_at(self.stretches[0][0])[0]

    @property
    def section(self) -> str:
        start = (self.changed or self.stretches)[0][0]
        return " > ".join(self.source.section_at(start)[-SECTION_DEPTH:])

    @property
    def length(self) -> int:
        return sum(end - start for start, end in self.stretches)

    @cached_property
    def whole(self) -> Wording:
        return self._showing(self.stretches)

    def shown(self) -> Wording:
        if self.length <= GLANCE:
            return self.whole
        return self._showing(
            (max(start, left), min(end, right))
            for left, right in self.telling
            for start, end in self.stretches
            if start < right and left < end
        )

    def together_with(self, other: "Excerpt") -> "Excerpt":
        stretches = sorted([*self.stretches, *other.stretches])
        return Excerpt(self.source, stretches, sorted([*self.changed, *other.changed]), stretches)

    def _showing(self, shown: Iterable[Span]) -> Wording:
        printed, changed = self.source.printed, self._joined(self.changed)
        text, marks = "", []
        position = self.stretches[0][0]
        for start, end in self._joined(shown):
            if _has_words(printed[position:start]):
                text += f"{CUT} "
            elif text and self.source.kind_at(position - 1) != "text":
                text += "/ "
            shift = len(text) - start
            marks += [
                (max(left, start) + shift, min(right, end) + shift)
                for left, right in changed
                if left < end and start < right
            ]
            text += f"{printed[start:end]} "
            position = end
        text = text + CUT if _has_words(printed[position : self.stretches[-1][1]]) else text[:-1]
        sheet, origin = self.source.sheet_at(position - 1)
        spans = [(start - origin, end - origin) for start, end in changed or self.stretches]
        return Wording(sheet.number, sheet.label, text, tuple(marks), tuple(spans))

    def _joined(self, spans: Iterable[Span]) -> list[Span]:
        """In order, and made one where only spaces and punctuation on one line part them."""
        found: list[Span] = []
        for start, end in sorted(spans):
            between = self.source.printed[found[-1][1] : start] if found else "\n"
            if "\n" in between or _has_words(between):
                found.append((start, end))
            else:
                found[-1] = found[-1][0], max(end, found[-1][1])
        return found


def around(printed: str, span: Span) -> Span:
    """The span with some words on either side; only its beginning if it is long."""
    start, end = span[0], min(span[1], span[0] + GLANCE - 2 * CONTEXT)
    left, right = max(start - CONTEXT, 0), end + CONTEXT
    last_space = printed.rfind(" ", end + 1, right)
    return max(printed.find(" ", left, start) + 1, left), right if last_space < 0 else last_space


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
