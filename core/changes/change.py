"""One entry in the answer to "what changed?"."""

from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True)
class Wording:
    """A passage as one edition has it."""

    page: int
    label: str | None
    text: str
    """Short enough to read at a glance; "…" stands where it was cut."""
    marks: tuple[Span, ...]
    """The changed words, as offsets in `text`."""
    spans: tuple[Span, ...]
    """The changed words, also those cut from `text`, as offsets in the page's text."""


@dataclass(frozen=True)
class Change:
    section: str
    old: Wording | None
    """None when the passage was added."""
    new: Wording | None
    """None when the passage was removed."""
    important: bool
    """Whether it changes figures or duties."""
