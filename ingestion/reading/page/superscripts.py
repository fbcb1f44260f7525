"""Raised and lowered characters, written as such, so that 10⁶ is not 106 and $25¹ not $251."""

import re
from collections import defaultdict

from ingestion.reading.characters import TO_LOWERED, TO_RAISED
from ingestion.reading.page.glyphs import RawLine, RawSpan, spans_of

MAX_CHARACTERS = 12
# Words that are set raised read the same either way: "1st", "1er", a trade mark.
_WORD = re.compile(r"(?![ivx]{2})[^\W\d]{2}")
_REFERENCES = re.compile(r"[\d\s()\[\]–-]+(?:,[\d\s()\[\]–-]+)+")


def mark_raised_and_lowered(lines: list[RawLine]) -> None:
    """For lines that have been set upright. A mark need not be in the same line as its word."""
    spans = spans_of(lines)
    by_height: dict[int, list[RawSpan]] = defaultdict(list)
    for span in spans:
        by_height[round(span["origin"][1])].append(span)
    for span in spans:
        text = span["text"].strip()
        if not text or (len(span["chars"]) > MAX_CHARACTERS and not _REFERENCES.fullmatch(text)):
            continue
        baseline, reach = round(span["origin"][1]), min(40, round(span["size"]))
        heights = (y for y in range(baseline - reach, baseline + reach + 1) if y != baseline)
        near = (other for y in heights for other in by_height.get(y, ()))
        rise = next(filter(None, (_rise(span, other) for other in near)), 0)
        if rise and (not _WORD.search(text) or not text.isascii()):
            for glyph in span["chars"]:
                glyph["c"] = glyph["c"].translate(TO_RAISED if rise > 0 else TO_LOWERED)


def _rise(mark: RawSpan, word: RawSpan) -> float:
    """How far `mark` is above the baseline of `word`, if it is its superscript or subscript."""
    size = word["size"] or 1
    after, before = mark["bbox"][0] - word["bbox"][2], word["bbox"][0] - mark["bbox"][2]
    follows, leads = -0.3 * size < after < 0.35 * size, -0.1 * size < before < 0.6 * size
    if not (follows or leads) or not word["text"].strip():
        return 0
    rise: float = (word["origin"][1] - mark["origin"][1]) / size
    scale = mark["size"] / size
    if 0.35 < scale < 0.88:
        # Small print beside large is often centred on it, and so a little raised.
        is_raised = max(0.15, 0.4 * (1 - scale)) < rise < 0.75
        return rise if is_raised or (follows and -0.4 < rise < -0.07) else 0
    touches = follows and after < 0.1 * size and word["chars"][-1]["c"].strip()
    is_short = len(mark["chars"]) <= min(3, len(word["chars"]))
    return rise if 0.88 <= scale < 1.02 and touches and is_short and 0.25 < rise < 0.6 else 0
