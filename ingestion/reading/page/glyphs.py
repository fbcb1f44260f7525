"""A page's text as MuPDF reports it: lines, made of spans in one style, made of glyphs.

Positions are on the page as it is stored, until `fragments` sets them upright.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import atan2, degrees
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray

from core.library.pages import Box

RawLine = dict[str, Any]
RawSpan = dict[str, Any]
Glyph = dict[str, Any]
"""Its character is "c", its box "bbox", and the start of its baseline "origin"."""

# A scan's text layer may be this many degrees askew and still be meant as level.
MAX_SKEW = 8
# A glyph with this character prints nothing but keeps its room, so its line is not cut there.
BRIDGE = "\u200b"
VOWEL_MARK = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]")
_WORDS = re.compile(r"[^\W\d]{2} \w")
_FLAGS = pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_WHITESPACE


def lines_in(recording: pymupdf.DisplayList) -> list[RawLine]:
    """In the order in which they are painted. Each span is given its "text" as well."""
    lines = _lines(recording, _FLAGS)
    if VOWEL_MARK.search(text := "".join([span["text"] for span in spans_of(lines)])):
        # Where a file spells out a letter and its mark, MuPDF loses the letter from right to left.
        plain = _lines(recording, _FLAGS | pymupdf.TEXT_IGNORE_ACTUALTEXT)
        if "".join(map(characters_of, plain)).count("\ufffd") <= text.count("\ufffd"):
            return plain
    return lines


def _lines(recording: pymupdf.DisplayList, flags: int) -> list[RawLine]:
    blocks = pymupdf.TextPage(recording.get_textpage(flags)).extractRAWDICT()["blocks"]
    lines = [line for block in blocks for line in block["lines"] if line["spans"]]
    for span in spans_of(lines):
        span["text"] = "".join([glyph["c"] for glyph in span["chars"]])
        # A space that MuPDF puts in stands on the baseline of the span before.
        if span["text"][0] == " ":
            span["origin"] = span["chars"][-1]["origin"]
    return lines


def spans_of(lines: Iterable[RawLine]) -> list[RawSpan]:
    return [span for line in lines for span in line["spans"]]


def glyphs_of(line: RawLine) -> list[Glyph]:
    return [glyph for span in line["spans"] for glyph in span["chars"]]


def characters_of(line: RawLine) -> str:
    """As the file has them, before any glyph was renamed."""
    return "".join([span["text"] for span in line["spans"]])


def area_of(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def turn_of(line: RawLine) -> int | None:
    """How far clockwise the line is turned; None if it slants."""
    if line["dir"] == (1, 0):
        return 0
    angle = degrees(atan2(line["dir"][1], line["dir"][0]))
    quarter = round(angle / 90) * 90
    return quarter % 360 if abs(angle - quarter) <= MAX_SKEW else None


def usual_turn(lines: list[RawLine]) -> int:
    glyphs: Counter[int] = Counter()
    for line in lines:
        if (turn := turn_of(line)) is not None:
            glyphs[turn] += sum(len(span["chars"]) for span in line["spans"])
    return glyphs.most_common(1)[0][0] if glyphs else 0


def colour_of(span: RawSpan) -> tuple[int, int, int]:
    return span["color"] >> 16 & 255, span["color"] >> 8 & 255, span["color"] & 255


def paleness_of(span: RawSpan) -> float:
    """From 0 for black to 1 for white, as it would look on white paper."""
    red, green, blue = colour_of(span)
    lightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
    return float(1 - (1 - lightness) * span["alpha"] / 255)


def box_around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def centre_of(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def holds(box: Box, point: tuple[float, float]) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def overlaps(ones: Sequence[Box], others: Sequence[Box], depth: float = 0) -> NDArray[np.bool_]:
    """For each of `ones`, which of `others` reach more than `depth` into it."""
    one = np.array(ones, np.float32).reshape(-1, 4).T[:, :, None]
    other = np.array(others, np.float32).reshape(-1, 4).T
    across = (one[0] + depth < other[2]) & (other[0] < one[2] - depth)
    return np.asarray(across & (one[1] + depth < other[3]) & (other[1] < one[3] - depth))


def line_from(glyphs: Sequence[tuple[Glyph, RawSpan]], like: RawLine) -> RawLine:
    """A line of these glyphs, each in the style of the span beside it."""
    spans: list[RawSpan] = []
    for _, group in groupby(glyphs, lambda pair: id(pair[1])):
        pairs = list(group)
        own = [glyph for glyph, _ in pairs]
        box = box_around(glyph["bbox"] for glyph in own)
        text = "".join(glyph["c"] for glyph in own)
        origin = own[-1 if text.startswith(" ") else 0]["origin"]
        spans.append(pairs[0][1] | {"chars": own, "bbox": box, "origin": origin, "text": text})
    return like | {"spans": spans, "bbox": box_around(span["bbox"] for span in spans)}


def styled_glyphs(line: RawLine) -> list[tuple[Glyph, RawSpan]]:
    return [(glyph, span) for span in line["spans"] for glyph in span["chars"]]


def without(lines: list[RawLine], unwanted: Iterable[Glyph]) -> list[RawLine]:
    """A line is cut where glyphs are taken out, since other words may stand in their place."""
    gone = set(map(id, unwanted))

    def pieces(line: RawLine) -> Iterator[RawLine]:
        if gone.isdisjoint(map(id, glyphs_of(line))):
            yield line
            return
        grouped = groupby(styled_glyphs(line), lambda pair: id(pair[0]) in gone)
        runs = [(is_gone, list(group)) for is_gone, group in grouped]
        kept: list[list[tuple[Glyph, RawSpan]]] = [[]]
        for number, (is_gone, run) in enumerate(runs, 1):
            if not is_gone:
                kept[-1] += run
            elif kept[-1] and number < len(runs) and (box := _blank_in_prose(run, lines)):
                last, span = kept[-1][-1]
                kept[-1].append((last | {"c": BRIDGE + " ", "bbox": box}, span))
            else:
                kept.append([])
        for piece in kept:
            if any(glyph["c"].strip(BRIDGE).strip() for glyph, _ in piece):
                yield line_from(piece, line)

    return [piece for line in lines for piece in pieces(line)] if gone else lines


def _blank_in_prose(run: list[tuple[Glyph, RawSpan]], lines: list[RawLine]) -> Box | None:
    """The room that some words leave, if nothing else is in it. It must not pass for a gutter."""
    if not _WORDS.search("".join(glyph["c"] for glyph, _ in run)):
        return None
    box = box_around(glyph["bbox"] for glyph, _ in run)
    depth = 0.35 * run[0][1]["size"]
    return box if overlaps([box], [line["bbox"] for line in lines], depth).sum() <= 1 else None
