"""From a PDF page to its fragments of text and ruled tables. Runs in a child process."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import pymupdf

from infra.children import cpu_limit
from ingestion.reading.characters import clean
from ingestion.reading.layout import Fragment, Sheet, usual_size
from ingestion.reading.opening import open_pdf
from ingestion.reading.ruled_tables import take_tables
from ingestion.reading.rulings import Grid, find_grids

PAGE_CPU_SECONDS = 15
# A gap of this many font sizes is more than a space between words.
WIDE_GAP = 0.9
# A scan may carry a line or two of real text, such as a stamp or a page number.
STAMP_CHARACTERS = 100
_TEXT_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_PRESERVE_WHITESPACE
_TURNS = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}
_HEAVY_FONT_NAMES = ("bold", "black", "heavy")

RawLine = dict[str, Any]


def extract_pages(path: str, numbers: Sequence[int]) -> list[tuple[bool, bytes]]:
    """Whether each page needs OCR, and its sheet: pickled, as the parent only passes it on."""
    results = []
    with open_pdf(path) as document:
        for number in numbers:
            with cpu_limit(PAGE_CPU_SECONDS):
                sheet = _extract(document[number - 1], number)
            results.append((sheet.needs_ocr, pickle.dumps(sheet)))
    return results


def _extract(page: pymupdf.Page, number: int) -> Sheet:
    pymupdf.TOOLS.reset_mupdf_warnings()
    rotation = page.rotation
    blocks = page.get_text("rawdict", flags=_TEXT_FLAGS)["blocks"]
    lines = [line for block in blocks for line in block["lines"] if line["spans"]]
    turn = _usual_turn(lines)
    # Text and drawings are reported on the page as it is stored, before a viewer's rotation.
    stored = page.rect * page.derotation_matrix
    upright = pymupdf.Matrix(-turn)
    frame = stored * upright
    upright *= pymupdf.Matrix(1, 0, 0, 1, -frame.x0, -frame.y0)
    sheet = Sheet(number, frame.width, frame.height, (turn + rotation) % 360, label=_label(page))

    drawings = page.get_cdrawings()
    grids = find_grids(drawings, upright)
    seen = set()
    for line in lines:
        for fragment in _fragments(line, turn, upright, grids):
            # Shadows and imitation bold print the same words twice.
            key = (fragment.text, round(fragment.left / 3), round(fragment.top / 3))
            if key not in seen:
                seen.add(key)
                fragment.order = len(seen)
                sheet.fragments.append(fragment)
    _read_tick_boxes(page, sheet, upright)
    sheet.needs_ocr = _needs_ocr(page, lines, sheet, drawings)
    sheet.failed = not lines and not drawings and "error" in pymupdf.TOOLS.mupdf_warnings()
    take_tables(sheet, grids)
    return sheet


def _read_tick_boxes(page: pymupdf.Page, sheet: Sheet, upright: pymupdf.Matrix) -> None:
    """A tick is drawn with a symbol font, in which it would be read as a digit or a letter."""
    kinds = (pymupdf.mupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
    for widget in page.widgets(kinds):
        box = widget.rect * upright
        _, state = page.parent.xref_get_key(widget.xref, "AS")
        mark = "☐" if state in ("/Off", "null") else "☑"
        sheet.fragments = [
            fragment
            for fragment in sheet.fragments
            if len(fragment.text) > 1 or (fragment.centre, fragment.middle) not in box
        ]
        size = usual_size(sheet.fragments)
        sheet.fragments.append(Fragment(box.x0, box.y0, box.x1, box.y1, mark, size))


def _label(page: pymupdf.Page) -> str | None:
    with suppress(Exception):  # PyMuPDF trips over label rules that viewers accept
        label = page.get_label()
        if label.upper().startswith("<FEFF"):
            digits, _, rest = label[1:].partition(">")
            label = bytes.fromhex(digits).decode("utf-16") + rest
        return clean(label) or None
    return None


def _turn(line: RawLine) -> int | None:
    """How far clockwise the line is turned; None if it slants, as a watermark does."""
    return _TURNS.get((round(line["dir"][0]), round(line["dir"][1])))


def _usual_turn(lines: list[RawLine]) -> int:
    characters: Counter[int] = Counter()
    for line in lines:
        characters[_turn(line) or 0] += sum(len(span["chars"]) for span in line["spans"])
    return characters.most_common(1)[0][0] if characters else 0


def _fragments(
    line: RawLine, turn: int, upright: pymupdf.Matrix, grids: list[Grid]
) -> Iterator[Fragment]:
    """Cut a line at wide gaps and at the walls of cells."""
    if _turn(line) != turn:
        text = clean("".join(char["c"] for span in line["spans"] for char in span["chars"]))
        if text:
            left, top, right, bottom = pymupdf.Rect(line["bbox"]) * upright
            size = round(line["spans"][0]["size"], 1) or 1
            yield Fragment(left, top, right, bottom, text, size, sideways=True)
        return
    if turn:
        _set_upright(line, upright)
    middle = (line["bbox"][1] + line["bbox"][3]) / 2
    walls = [x for grid in grids for x in grid.walls_at(middle)]
    run: list[tuple[dict[str, Any], dict[str, Any]]] = []
    reach = centre = 0.0
    for span in line["spans"]:
        wide = WIDE_GAP * span["size"]
        for char in span["chars"]:
            if not char["c"].isspace():
                left, _, right, _ = char["bbox"]
                before, centre = centre, (left + right) / 2
                walled = (
                    walls and char["c"] not in ").," and any(before < x <= centre for x in walls)
                )
                if run and (walled or left - reach > wide):
                    yield from _fragment(run)
                    run = []
                reach = right
            elif not run:
                continue
            run.append((char, span))
    if run:
        yield from _fragment(run)


def _set_upright(line: RawLine, upright: pymupdf.Matrix) -> None:
    line["bbox"] = tuple(pymupdf.Rect(line["bbox"]) * upright)
    for span in line["spans"]:
        for char in span["chars"]:
            char["bbox"] = tuple(pymupdf.Rect(char["bbox"]) * upright)
            char["origin"] = tuple(pymupdf.Point(char["origin"]) * upright)


def _fragment(run: list[tuple[dict[str, Any], dict[str, Any]]]) -> Iterator[Fragment]:
    raw = "".join([char["c"] for char, _ in run])
    run = run[: len(raw.rstrip())]
    # The middle one of three by size is seldom a bullet or a footnote mark.
    samples = (run[len(run) * quarter // 4] for quarter in (1, 2, 3))
    char, span = sorted(samples, key=lambda sample: sample[1]["size"])[1]
    if len(run) == 1 and "dings" in span["font"].lower():
        raw = "• "
    if not (text := clean(raw)):
        return
    size, baseline = span["size"], char["origin"][1]
    _, top, _, bottom = char["bbox"]
    if 0.5 * size < bottom - top < 3 * size:
        # Fonts claim very different heights for letters of one size.
        top, bottom = baseline - 0.85 * size, baseline + 0.2 * size
    else:
        size = bottom - top
    yield Fragment(
        min(run[0][0]["bbox"][0], run[-1][0]["bbox"][0]),
        top,
        max(run[0][0]["bbox"][2], run[-1][0]["bbox"][2]),
        bottom,
        text,
        round(size, 1) or 1,
        bold=_is_bold(span) and sum(_is_bold(other) for _, other in run) > 0.85 * len(run),
        starts_bold=_is_bold(run[0][1]),
        space_after=raw[-1].isspace(),
    )


def _is_bold(span: dict[str, Any]) -> bool:
    font = span["font"].lower()
    return bool(span["flags"] & pymupdf.TEXT_FONT_BOLD) or any(
        name in font for name in _HEAVY_FONT_NAMES
    )


def _needs_ocr(page: pymupdf.Page, lines: list[RawLine], sheet: Sheet, drawings: list[Any]) -> bool:
    fragments = sheet.fragments
    readable = sum(len(fragment.text) for fragment in fragments)
    glyphs = sum(len(span["chars"]) for line in lines for span in line["spans"])
    if readable < glyphs / 2:
        raw = (char["c"] for line in lines for span in line["spans"] for char in span["chars"])
        if sum(not (c.isprintable() or c.isspace()) or c == "\ufffd" for c in raw) > glyphs / 2:
            return True  # its fonts do not say which letters they draw
    if readable > STAMP_CHARACTERS:
        return False
    pictured = sum(abs(pymupdf.Rect(image["bbox"])) for image in page.get_image_info())
    if readable:
        stamped = all(not 0.12 < fragment.middle / sheet.height < 0.88 for fragment in fragments)
        return stamped and bool(pictured > 0.5 * abs(page.rect))
    # Letters turned into outlines are a great many small drawings.
    strokes = sum(len(drawing["items"]) for drawing in drawings)
    return bool(pictured > 0.05 * abs(page.rect) or strokes > 1000)
