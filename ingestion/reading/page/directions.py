"""Text that does not run from left to right: vertical Japanese and Chinese, Arabic and Hebrew."""

import re
from collections.abc import Iterator

from ingestion.reading.page.glyphs import (
    BRIDGE,
    VOWEL_MARK,
    Glyph,
    RawLine,
    RawSpan,
    centre_of,
    characters_of,
    line_from,
    styled_glyphs,
)

_RIGHT_TO_LEFT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_RIGHT_TO_LEFT}]")
# Latin words with what stands between them, or a number with its signs.
_LATIN = "A-Za-zÀ-ɏ"
_LEFT_TO_RIGHT_RUN = re.compile(
    rf"(?:\d[\d.,]*)?[{_LATIN}](?:[^{_RIGHT_TO_LEFT}]*[{_LATIN}\d])?[+#]*"
    r"|[$€£₪]?\d+(?:[.,:/\u066b\u066c-]\d+)*%?"
)
_LATIN_END = re.compile(f"(?<=[{_LATIN}])(?=[\u05d0-\u05ea\u0621-\u064a])")
_LATIN_LETTER = re.compile(f"[{_LATIN}]")
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[^{_LATIN}]*[{_RIGHT_TO_LEFT}])?")
_MIRRORED = str.maketrans("()[]", ")(][")
_IDEOGRAPHIC = re.compile("[\u2e80-\u9fff가-힣\ufe10-\ufe4f\uff01-\uff60]")
_KANA = re.compile("[\u3041-\u30ff]")
MIN_COLUMN_GLYPHS = 3

Styled = tuple[Glyph, RawSpan]


def with_columns_as_lines(lines: list[RawLine]) -> list[RawLine]:
    """Make each column of upright characters one line that runs down the page.

    A page of such lines is then read like any page that is turned on its side.
    """
    stacks: list[list[RawLine]] = []
    for line in lines:
        if stacks and _stands_below(line, stacks[-1][-1]):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    texts = ["".join(characters_of(line) for line in s) if s[1:] else "" for s in stacks]
    stacked = sum(len(_IDEOGRAPHIC.findall(t)) for t in texts if len(t) >= MIN_COLUMN_GLYPHS)
    total = sum(len(span["chars"]) for line in lines for span in line["spans"])
    rejoined: list[RawLine] = []
    for stack, text in zip(stacks, texts, strict=True):
        # On a level page, a short stack is a label in a narrow cell, which is read as it is.
        is_prose = len(text) > 2 * MIN_COLUMN_GLYPHS and _KANA.search(text)
        is_column = stacked > total / 2 or is_prose or stack[0]["wmode"]
        ideographic = is_column and _IDEOGRAPHIC.search(text or characters_of(stack[0]))
        rejoined += [_column(stack)] if ideographic and _is_upright(stack[0]) else stack
    return rejoined


def _is_upright(line: RawLine) -> bool:
    """One character, or the two or three digits that are set across a column."""
    left, _, right, _ = line["bbox"]
    narrow = right - left < 1.3 * line["spans"][0]["size"]
    return bool(narrow and (line["wmode"] or line["dir"][0] > 0.99))


def _stands_below(line: RawLine, above: RawLine) -> bool:
    if not (_is_upright(line) and _is_upright(above)):
        return False
    size = line["spans"][0]["size"]
    across = abs(centre_of(line["bbox"])[0] - centre_of(above["bbox"])[0])
    down = line["spans"][0]["origin"][1] - above["spans"][-1]["chars"][-1]["origin"][1]
    return bool(across < 0.7 * size and 0.3 * size < down < 1.7 * size)


def _column(stack: list[RawLine]) -> RawLine:
    centre = centre_of(stack[0]["bbox"])[0]
    glyphs: list[Styled] = []
    for glyph, span in (pair for line in stack for pair in styled_glyphs(line)):
        half, middle = span["size"] / 2, centre_of(glyph["bbox"])[1]
        box = (centre - half, middle - half, centre + half, middle + half)
        # Turned on its side, a line has its baseline near its left edge.
        if glyph["c"].isspace():
            glyph["c"] = BRIDGE + " "  # or it would pass for a gap between cells
        glyphs.append((glyph | {"bbox": box, "origin": (centre - 0.65 * half, box[1])}, span))
    return line_from(glyphs, stack[0] | {"dir": (0, 1)})


def with_glyphs_in_printed_order(lines: list[RawLine]) -> list[RawLine]:
    """Rebuild each upright line that has Arabic or Hebrew in it, from left to right.

    Files store such lines in pieces and in any order, so only the positions can be trusted.
    """
    baselines = [
        line["spans"][0]["origin"][1] for line in lines if RIGHT_TO_LEFT.search(characters_of(line))
    ]
    if not baselines:
        return lines
    level: dict[float, list[RawLine]] = {}
    others = []
    for line in lines:
        first = line["spans"][0]
        near = (y for y in baselines if abs(y - first["origin"][1]) < 0.45 * first["size"])
        if (baseline := next(near, None)) is None:
            others.append(line)
        else:
            level.setdefault(baseline, []).append(line)
    among_latin = _is_mostly_latin("".join(map(characters_of, lines)))
    marks = {"right_to_left": True, "among_latin": among_latin}
    return others + [_in_printed_order(pieces) | marks for pieces in level.values()]


def _is_mostly_latin(text: str) -> bool:
    return len(_LATIN_LETTER.findall(text)) > 2 * len(RIGHT_TO_LEFT.findall(text))


def _in_printed_order(pieces: list[RawLine]) -> RawLine:
    glyphs = [pair for line in pieces for pair in _clusters(styled_glyphs(line))]
    letters = [
        pair for pair in glyphs if pair[0]["c"].strip() and not VOWEL_MARK.match(pair[0]["c"])
    ]
    if not letters:
        return pieces[0]
    letters.sort(key=lambda pair: centre_of(pair[0]["bbox"])[0])
    for mark, _ in glyphs:
        if VOWEL_MARK.match(mark["c"]):
            x = centre_of(mark["bbox"])[0]
            base, _ = min(letters, key=lambda pair: abs(centre_of(pair[0]["bbox"])[0] - x))
            base["c"] += mark["c"]
    spaced = letters[:1]
    for glyph, span in letters[1:]:
        left, top, _, bottom = glyph["bbox"]
        reached = spaced[-1][0]["bbox"][2]
        if left - reached > 0.12 * span["size"]:
            spaced.append((glyph | {"c": " ", "bbox": (reached, top, left, bottom)}, span))
        spaced.append((glyph, span))
    return line_from(spaced, pieces[0])


def _clusters(glyphs: list[Styled]) -> Iterator[Styled]:
    """One glyph for a ligature such as lam-alef, whose later letters MuPDF gives no width."""
    waiting = ""
    for index, (glyph, span) in enumerate(glyphs):
        left, _, right, _ = glyph["bbox"]
        if right - left > 0.01 or not glyph["c"].isalpha():
            glyph["c"] += waiting
            waiting = ""
            yield glyph, span
        elif index and abs(glyphs[index - 1][0]["bbox"][2] - left) < 0.1:
            glyphs[index - 1][0]["c"] += glyph["c"]
        else:
            waiting = glyph["c"] + waiting


def in_reading_order(printed: list[str], among_latin: bool = False) -> str:
    """The text of glyphs that are given from left to right, some of them Arabic or Hebrew."""
    # One letter stands for each glyph, so that a place in the string is a place in the list.
    letters = "".join(glyph[0] for glyph in printed)
    if not RIGHT_TO_LEFT.search(letters):
        return "".join(printed)
    units, done = [], 0
    ends = [letter for letter in letters if letter.isalpha()] or [""]
    latin_ends = _LATIN_LETTER.match(ends[0]) and _LATIN_LETTER.match(ends[-1])
    if (among_latin or latin_ends) and _is_mostly_latin(letters):
        # A Western sentence that only quotes them.
        for run in _RIGHT_TO_LEFT_RUN.finditer(letters):
            quoted = in_reading_order(printed[run.start() : run.end()])
            units += [*printed[done : run.start()], quoted]
            done = run.end()
        return "".join([*units, *printed[done:]])
    for run in _LEFT_TO_RIGHT_RUN.finditer(letters):
        units += [*printed[done : run.start()], "".join(printed[run.start() : run.end()])]
        done = run.end()
    units = [*units, *printed[done:]][::-1]
    # Some files name a bracket by its shape and others by its meaning.
    brackets = [unit for unit in units if unit in "()[]"]
    if brackets and brackets[0] in ")]" and brackets[-1] in "([":
        units = [unit.translate(_MIRRORED) if len(unit) == 1 else unit for unit in units]
    return _LATIN_END.sub(" ", "".join(units))
