"""Telling the spaces between words from other gaps.

MuPDF puts a "synthetic" space in any gap. That is right for the many files that type no spaces, but
not between letters that are set apart, nor in the thin gap that Word and LibreOffice leave between
a figure and a Korean word.
"""

import re
from itertools import pairwise
from statistics import median

from ingestion.reading.page.glyphs import (
    BRIDGE,
    Glyph,
    RawLine,
    RawSpan,
    centre_of,
    characters_of,
    glyphs_of,
    holds,
    spans_of,
    styled_glyphs,
)

# In font sizes. Bare digits that stand further apart are a scale or a row of figures.
LETTER_GAP, DIGIT_GAP = 0.6, 0.24
# In font sizes: how much kerning may add to the usual gap between letters.
KERNING = 0.15
# In font sizes. Word leaves a quarter.
THIN_GAP = 0.26
_LONE_LETTERS = re.compile(r"(?<!\S)\w \w \w \w(?!\S)")
_SCRIPT_CHANGE = re.compile("(?<=[!-~]) (?=[\u3041-\u9fff가-힣\u1100-\u1112])|(?<=\u2060) ")
_HANGUL = re.compile("[가-힣\u1100-\u1112]")


def close_false_spaces(lines: list[RawLine]) -> None:
    """For lines that have been set upright."""
    for span in spans_of(lines):
        if _LONE_LETTERS.search(span["text"]):
            _close_letters(span)
    mixed = [line for line in lines if _SCRIPT_CHANGE.search(characters_of(line))]
    # Japanese and Chinese have no spaces between words that a file could leave untyped.
    is_korean = any(_HANGUL.search(characters_of(line)) for line in mixed)
    if mixed and (not is_korean or _types_spaces(mixed)):
        # A true space in another font may be painted apart from its line.
        strays = [centre_of(line["bbox"]) for line in lines if characters_of(line).isspace()]
        for line in mixed:
            _close_script_gaps(line, strays)


def _close_letters(span: RawSpan) -> None:
    glyphs, size = span["chars"], span["size"] or 1
    letters = [glyph for glyph in glyphs if glyph["c"].strip()]
    text = "".join(glyph["c"] for glyph in letters)
    if len(span["text"].split()) < 0.75 * len(text) or sum(map(str.isalnum, text)) < 0.7 * len(
        text
    ):
        return
    usual = median(after["bbox"][0] - before["bbox"][2] for before, after in pairwise(letters))
    has_spaces = any(map(_is_typed_space, glyphs[1:-1]))
    is_words = has_spaces or text.lower() != text.upper()
    widest = max(usual + KERNING * size, has_spaces * LETTER_GAP * size)
    if usual < (LETTER_GAP if is_words else DIGIT_GAP) * size:
        for glyph in glyphs[1:]:
            if glyph["synthetic"] and _width(glyph) < widest:
                glyph["c"] = BRIDGE


def _close_script_gaps(line: RawLine, strays: list[tuple[float, float]]) -> None:
    glyphs = styled_glyphs(line)
    for match in _SCRIPT_CHANGE.finditer("".join(glyph["c"][0] for glyph, _ in glyphs)):
        glyph, span = glyphs[match.start()]
        is_thin = glyph["synthetic"] and _width(glyph) < THIN_GAP * span["size"]
        if is_thin and not any(holds(glyph["bbox"], stray) for stray in strays):
            glyph["c"] = BRIDGE


def _types_spaces(lines: list[RawLine]) -> bool:
    """A space at the end of a line is typed even by programs that type no others."""
    return any(any(map(_is_typed_space, glyphs_of(line)[1:-1])) for line in lines)


def _is_typed_space(glyph: Glyph) -> bool:
    return bool(glyph["c"] == " " and not glyph["synthetic"])


def _width(glyph: Glyph) -> float:
    return float(glyph["bbox"][2] - glyph["bbox"][0])
