"""What OCR adds to a page: a scan's text, a check on a doubtful text layer, the words in pictures.

Runs in a child process.
"""

import pickle
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageDraw, ImageFilter

from infra.children import cpu_limit
from ingestion.reading.characters import squeezed
from ingestion.reading.layout import Area, Fragment, PageLayout, bounds, text_of
from ingestion.reading.opening import open_pdf
from ingestion.reading.page.extraction import PAGE_CPU_SECONDS, PrintedPage
from ingestion.reading.recognition.tesseract import (
    DPI,
    LEGIBLE,
    ORIENTATION,
    SURE,
    Tesseract,
    Word,
    confidence_of,
    fragments_from,
    recognise_page,
    recognise_picture,
)

MAX_PIXELS = 12_000_000
# A picture's words are a bonus, and there are many pictures: they get less of Tesseract's time.
MAX_PICTURE_PIXELS = 3_000_000
BLANK_CONTRAST = 40
# A text layer that has this share of what OCR reads is taken to be the better of the two.
AGREEMENT = 0.5
# But it must have this share of what OCR is certain of.
CLOSE_AGREEMENT, CERTAIN = 0.85, 90
# Runs of this many letters seldom recur by chance.
PHRASE = 8
# A picture that fills this share of a page, and has more words than the page, is the page.
WHOLE_PAGE = 0.7

Lines = list[list[Word]]


def read_scan(path: str, pickled_layout: bytes, tesseract: Tesseract) -> bytes:
    """The page with what OCR can add. What is not legible stays marked as unread."""
    number = pickle.loads(pickled_layout).number
    with cpu_limit(4 * PAGE_CPU_SECONDS), open_pdf(path) as document:
        page = PrintedPage(document[number - 1])
        layout = page.layout
        pictures = layout.unread_pictures
        if any(doubt.kind == "unseen" for doubt in layout.doubts) or layout.needs_ocr:
            layout.unread_pictures = []  # they are read with the whole page
        if layout.needs_ocr or layout.doubts:
            _read_whole_page(page, tesseract)
        if layout.unread_pictures:
            _read_pictures(page, layout.unread_pictures, tesseract)
            layout.unread_pictures = []
        elif page.layout.needs_ocr and pictures and _read_pictures(page, pictures, tesseract):
            # It is not legible as a page of print, but some words in it are.
            layout.needs_ocr, layout.unread_pictures = False, pictures
        return pickle.dumps(page.finished())


def _read_whole_page(page: PrintedPage, tesseract: Tesseract) -> None:
    layout = page.layout
    whole = Area(0, 0, layout.width, layout.height)
    zoom = _zoom(whole, MAX_PIXELS)
    picture = page.draw(whole, zoom, text=True)
    if _is_blank(picture):
        layout.needs_ocr, layout.doubts = False, []
        return
    guess = tesseract.run(picture, ORIENTATION)
    found = re.search(r"Orientation in degrees: (\d+)", guess)
    # The guess is poor on pages with few words, so the other turns are tried after it.
    turns = [int(found[1]) if found else 0, 0, 90, 270, 180] if layout.needs_ocr else [0]
    for turn in dict.fromkeys(turns):
        lines = recognise_page(tesseract, picture.rotate(turn, expand=True), "Latin" in guess)
        if confidence_of(_words(lines)) >= LEGIBLE:
            _adopt(page, _in_points(lines, whole, zoom), turn)
            return
    # A scanner may have read what Tesseract cannot, such as another language.
    layout.doubts = [doubt for doubt in layout.doubts if doubt.kind != "unseen"]


def _adopt(page: PrintedPage, lines: Lines, turn: int) -> None:
    """Put OCR's words where the page has no text, or text that is shown to be wrong."""
    layout = page.layout
    wrong = _wrong_fragments(layout, lines)
    is_vindicated = bool(layout.doubts and layout.fragments) and not wrong
    is_vindicated &= all(doubt.kind != "nameless" for doubt in layout.doubts)
    if turn and not is_vindicated:
        # A stamp on a scan that lies on its side says nothing of which way is up.
        width, height = (layout.width, layout.height)[:: 1 if turn == 180 else -1]
        fragments = list(fragments_from(lines))
        turn = (layout.turn + turn) % 360
        page.layout = PageLayout(
            layout.number, width, height, turn, fragments, label=layout.label, ocr=True
        )
        page.layout.comments = [
            replace(c, left=0, top=0, right=0, bottom=0) for c in layout.comments
        ]
        page.grids = []
        return
    if not is_vindicated:
        layout.fragments = [fragment for fragment in layout.fragments if fragment not in wrong]
        new = _outside(_outside(lines, layout.fragments), layout.unread_pictures)
        layout.fragments += fragments_from(new)
        layout.ocr = bool(new)
    elif not turn and (skipped := [line for line in lines if _was_skipped(line, layout)]):
        layout.fragments += fragments_from(skipped)
        layout.ocr = True
    layout.needs_ocr, layout.doubts = False, []


def _was_skipped(line: list[Word], layout: PageLayout) -> bool:
    """Whether the scanner's own reading lacks this line."""
    return (
        any(doubt.kind == "unseen" for doubt in layout.doubts)
        and confidence_of(line) >= CERTAIN
        and len(_letters(line)) > PHRASE
        and _outside([line], [*layout.fragments, *layout.unread_pictures]) == [line]
        and _share_found(layout.fragments, [line], PHRASE) < AGREEMENT
    )


def _wrong_fragments(layout: PageLayout, lines: Lines) -> list[Fragment]:
    def doubted(kind: str) -> list[Fragment]:
        doubts = [doubt for doubt in layout.doubts if doubt.kind == kind]
        return [f for f in layout.fragments if any(f.holds(d) or d.holds(f) for d in doubts)]

    def seen_in(fragments: list[Fragment]) -> list[Word]:
        return [word for word in _words(lines) if any(f.holds(word) for f in fragments)]

    wrong = doubted("nameless")
    if (garbled := doubted("garbled")) and not _agree(garbled, seen_in(garbled)):
        wrong += garbled
    if unseen := doubted("unseen"):
        printed = [fragment for fragment in layout.fragments if fragment not in unseen]
        scanned = _outside(lines, printed)
        words = _words(scanned)
        # Tesseract is fairly sure of nonsense in a script that it was not told to expect.
        is_sure = confidence_of(words) >= SURE or len(words) < len(unseen)
        certain = [line for line in scanned if confidence_of(line) >= CERTAIN]
        is_faulty = len(certain) > len(scanned) / 2 and (
            _share_found(unseen, certain) < CLOSE_AGREEMENT
        )
        wrong += unseen if is_sure and (is_faulty or not _agree(unseen, words)) else []
    return wrong


def _agree(layer: list[Fragment], words: list[Word]) -> bool:
    return _share_found(layer, [words]) > AGREEMENT


def _share_found(layer: list[Fragment], lines: Lines, length: int = 3) -> float:
    """By runs of a few letters, which a few slips on either side do not spoil."""
    stored = _letters(layer)
    runs = [
        read[start : start + length]
        for read in map(_letters, lines)
        for start in range(len(read) - length + 1)
    ]
    return sum(run in stored for run in runs) / max(1, len(runs))


def _letters(pieces: Sequence[Fragment | Word]) -> str:
    """Without accents, which Tesseract drops in a language that it was not told to expect."""
    bare = squeezed(unicodedata.normalize("NFD", "".join(piece.text for piece in pieces)))
    return unicodedata.normalize("NFC", bare)


def _read_pictures(page: PrintedPage, areas: list[Area], tesseract: Tesseract) -> bool:
    """Returns whether they hold words. Starting Tesseract is slow, so one call reads them all."""
    layout = page.layout
    around = Area(*bounds(areas))
    zoom = _zoom(around, MAX_PICTURE_PIXELS)
    drawn = page.draw(around, zoom, text=False)
    mask = Image.new("1", drawn.size)
    for area in areas:
        corners = [area.left - around.left, area.top - around.top]
        corners += [area.right - around.left, area.bottom - around.top]
        ImageDraw.Draw(mask).rectangle([zoom * edge for edge in corners], 1)
    if _is_blank(drawn):
        return False
    picture = Image.composite(drawn, Image.new("L", drawn.size, 255), mask)
    own_text = text_of(layout.fragments)
    lines = recognise_picture(tesseract, picture, korean=bool(re.search("[가-힣]", own_text)))
    lines = _in_points(lines, around, zoom)
    # A picture may repeat the page's own words, but those under a stamp are others.
    lines = _outside(lines, [f for f in layout.fragments if not _is_stamped_on(f, lines)])
    for area in areas:
        found = list(fragments_from([line for line in lines if area.holds(line[0])]))
        fills_page = area.width * area.height > WHOLE_PAGE * layout.width * layout.height
        if fills_page and len(text_of(found)) > 2 * len(own_text):
            layout.fragments += found
            layout.ocr = True
        elif any(map(str.isalpha, text_of(found))):  # bare figures are the scale of a chart
            layout.pictures.append(found)
    return layout.ocr or bool(layout.pictures)


def _is_stamped_on(fragment: Fragment, lines: Lines) -> bool:
    under = [word for word in _words(lines) if fragment.holds(word)]
    return confidence_of(under) >= SURE and not _agree([fragment], under) and len(under) > 1


def _zoom(area: Area, pixels: int) -> float:
    return float(min(DPI / 72, (pixels / (area.width * area.height)) ** 0.5))


def _is_blank(picture: Image.Image) -> bool:
    """A plain or shaded background has no sharp edge anywhere."""
    edges = picture.filter(ImageFilter.FIND_EDGES).crop(
        (3, 3, picture.width - 3, picture.height - 3)
    )
    return not any(edges.histogram()[BLANK_CONTRAST:])


def _in_points(lines: Lines, area: Area, zoom: float) -> Lines:
    for word in _words(lines):
        word.left, word.right = area.left + word.left / zoom, area.left + word.right / zoom
        word.top, word.bottom = area.top + word.top / zoom, area.top + word.bottom / zoom
    return lines


def _outside(lines: Lines, areas: Sequence[Area]) -> Lines:
    kept = ([w for w in line if not any(area.holds(w) for area in areas)] for line in lines)
    return [line for line in kept if line]


def _words(lines: Lines) -> list[Word]:
    return [word for line in lines for word in line]
