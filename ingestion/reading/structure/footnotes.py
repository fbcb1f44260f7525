"""Giving each block the footnotes that its raised marks point to."""

import re
import unicodedata
from dataclasses import replace

from core.library.pages import Block, Line
from ingestion.reading.layout import RAISED

MAX_NOTE_CHARACTERS = 300
_MARK = re.compile(rf"⁽[{RAISED}]{{1,2}}?⁾|[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[{RAISED}]|(?<=\S)[*†‡]+(?![*\w])")
_NOTE = re.compile(
    rf"(?:주 ?)?([{RAISED}]+|[*†‡]+|\(?\w{{1,2}}\)|\[\d+\]|\d{{1,3}}(?= ))[ |]*(?=\S.{{3}})"
)
# In print of the usual size, "6." begins an item of a list, which the 6 of 10⁶ does not point to.
_SMALL_NOTE = re.compile(r"(\d{1,3}(?=\. )|[a-z](?=\.? [^a-z]))\.? (?=\S.{3})")
SMALL_PRINT = 0.93


def with_footnotes(blocks: list[Block]) -> list[Block]:
    """A note is the nearest later block that begins with the mark."""
    notes: dict[str, str] = {}
    linked = []
    heights = sorted(_height(line) for b in blocks if b.kind == "text" for line in b.lines)
    for block in reversed(blocks):
        note = _NOTE.match(block.text) if block.kind != "heading" else None
        if not note and block.kind == "text":
            is_small = _height(block.lines[0]) < SMALL_PRINT * heights[len(heights) * 3 // 4]
            note = _SMALL_NOTE.match(block.text) if is_small else None
        marks = _MARK.findall(block.text, note.end() if note else 0) if notes else []
        found = dict.fromkeys(notes[key] for key in map(_key, marks) if key in notes)
        linked.append(replace(block, footnotes=tuple(found)) if found else block)
        # A bare number also begins many a row of a table.
        if note and not (block.kind == "row" and note[1].isdecimal()):
            notes[_key(note[1])] = _shortened(block.text)
    return linked[::-1]


def _height(line: Line) -> float:
    """Also on a page that is shown on its side."""
    left, top, right, bottom = line.box
    return min(right - left, bottom - top)


def _key(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark).strip("()[]")


def _shortened(note: str) -> str:
    if len(note) <= MAX_NOTE_CHARACTERS:
        return note
    return note[:MAX_NOTE_CHARACTERS].rsplit(" ", 1)[0] + " …"
