"""Putting back into its line what was painted apart from it.

A browser paints a footnote mark after its paragraph, and LibreOffice paints the spaces of a Korean
line apart from its words when they are in another font.
"""

from itertools import pairwise

from ingestion.reading.page.glyphs import (
    RawLine,
    centre_of,
    characters_of,
    line_from,
    overlaps,
    styled_glyphs,
)
from ingestion.reading.page.overprints import MAX_LINES

MAX_CHARACTERS = 8
# In font sizes: how far a stray may reach into its neighbours, and the least gap that is a space.
SLACK = 0.15
# In font sizes: how far above or below the baseline a stray may stand.
MAX_RISE = 0.6


def with_strays_in_place(lines: list[RawLine]) -> list[RawLine]:
    """For lines that have been set upright."""
    short = [n for n, line in enumerate(lines) if len(characters_of(line)) <= MAX_CHARACTERS]
    if not short or len(lines) > MAX_LINES:
        return lines
    centres = (centre_of(lines[number]["bbox"]) for number in short)
    met = overlaps([(x, y, x, y) for x, y in centres], [line["bbox"] for line in lines])
    met[range(len(short)), short] = False
    kept = dict(enumerate(lines))
    for index, host in zip(*(numbers.tolist() for numbers in met.nonzero()), strict=True):
        stray = short[index]
        if stray in kept and host in kept and (joined := _joined(kept[host], kept[stray])):
            kept[host] = joined
            del kept[stray]
    return list(kept.values())


def _joined(host: RawLine, stray: RawLine) -> RawLine | None:
    """The two as one line, if the stray fits between two of the host's letters."""
    glyphs = styled_glyphs(host)
    left, _, right, _ = stray["bbox"]
    letters = [number for number, (glyph, _) in enumerate(glyphs) if glyph["c"].strip()]
    for before, after in pairwise(letters):
        glyph, span = glyphs[before]
        start, end, slack = glyph["bbox"][2], glyphs[after][0]["bbox"][0], SLACK * span["size"]
        if not (start - slack < left and right < end + slack and end - start > slack):
            continue
        if abs(stray["spans"][0]["origin"][1] - glyph["origin"][1]) > MAX_RISE * span["size"]:
            return None
        if after > before + 1 and stray["spans"][0]["size"] >= span["size"]:
            return None  # only a mark is set in the room of a space
        inserted = styled_glyphs(stray)
        _, top, _, bottom = glyph["bbox"]
        if left - start > slack:
            inserted.insert(0, (glyph | {"c": " ", "bbox": (start, top, left, bottom)}, span))
        if end - right > slack:
            inserted.append((glyph | {"c": " ", "bbox": (right, top, end, bottom)}, span))
        return line_from(glyphs[: before + 1] + inserted + glyphs[after:], host)
    return None
