"""Putting a change into words."""

from itertools import pairwise

from core.changes.change import Change, Wording
from core.library.places import place_name
from core.library.shelf import Edition
from core.text.escaping import literal
from core.text.wording import Phrases


def describe_change(say: Phrases, change: Change, old: Edition, new: Edition) -> list[str]:
    """The old and the new wording, as the items of a list."""
    lines = []
    for phrase, edition, wording in (
        ("was" if change.new else "removed_text", old, change.old),
        ("now" if change.old else "added_text", new, change.new),
    ):
        if wording:
            page = literal(place_name(say, edition, wording.page, wording.label))
            phrase += "_coming" * new.is_coming
            label = say(phrase, page=page, day=literal(new.force_as_shown))
            lines.append(f"- {label} {_marked(wording)}")
    return lines


def bracketed(wording: Wording) -> str:
    """In plain text, with the changed words in ⟦brackets⟧."""
    return "".join(f"⟦{text}⟧" if changed else text for text, changed in pieces_of(wording))


def pieces_of(wording: Wording) -> list[tuple[str, bool]]:
    """The text in stretches, each with whether it is what changed."""
    edges = [0, *(edge for mark in wording.marks for edge in mark), len(wording.text)]
    return [(wording.text[a:b], n % 2 == 1) for n, (a, b) in enumerate(pairwise(edges)) if a < b]


def _marked(wording: Wording) -> str:
    """The changed words in bold, set off by spaces, without which bold fails beside punctuation."""
    pieces = ((literal(text), changed) for text, changed in pieces_of(wording))
    return " ".join(f"**{text}**" if changed else text for text, changed in pieces if text)
