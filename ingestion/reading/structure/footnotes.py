"""Giving each block the footnotes that its raised marks point to."""

import re
import unicodedata
from dataclasses import replace

from core.library.pages import Block
from ingestion.reading.layout import RAISED

MAX_NOTE_CHARACTERS = 300
_MARK = re.compile(rf"⁽[{RAISED}]{{1,2}}?⁾|[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[{RAISED}]|(?<=\S)[*†‡]+(?![*\w])")
# "6." is left out: it begins an item of a list, which the 6 of 10⁶ does not point to.
_NOTE = re.compile(
    rf"(?:주 ?)?([{RAISED}]+|[*†‡]+|\(?\w{{1,2}}\)|\[\d+\]|\d{{1,3}}(?= ))[ |]*(?=\S.{{3}})"
)


def with_footnotes(blocks: list[Block]) -> list[Block]:
    """A note is the nearest later block that begins with the mark."""
    notes: dict[str, str] = {}
    linked = []
    for block in reversed(blocks):
        note = _NOTE.match(block.text) if block.kind != "heading" else None
        marks = _MARK.findall(block.text, note.end() if note else 0) if notes else []
        found = dict.fromkeys(notes[key] for key in map(_key, marks) if key in notes)
        linked.append(replace(block, footnotes=tuple(found)) if found else block)
        # A bare number also begins many a row of a table.
        if note and not (block.kind == "row" and note[1].isdecimal()):
            notes[_key(note[1])] = _shortened(block.text)
    return linked[::-1]


def _key(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark).strip("()[]")


def _shortened(note: str) -> str:
    if len(note) <= MAX_NOTE_CHARACTERS:
        return note
    return note[:MAX_NOTE_CHARACTERS].rsplit(" ", 1)[0] + " …"
