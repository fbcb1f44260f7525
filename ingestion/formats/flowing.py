"""Flowing plain HTML over pages, in fonts that come with PyMuPDF. It can fetch nothing."""

import io
import re
import unicodedata

import pymupdf

from ingestion.formats.lettering import compact, font
from ingestion.refusals import RefusedError

PAGE_WIDTH, PAGE_HEIGHT = 595, 842
MARGIN = 50
MAX_PAGE_WIDTH = 14400
STYLE = """
@font-face { font-family: korean; src: url(korean.ttf); }
body { font-family: sans-serif; font-size: 10.5pt; line-height: 1.4; margin: 0; }
body { overflow-wrap: break-word; }
table { overflow-wrap: normal; }
summary, center { display: block; }
pre { white-space: pre-wrap; font-size: 9pt; }
table { border-collapse: collapse; margin: 10pt 0; }
td, th { border: 0.5pt solid #777; padding: 3pt 5pt; }
"""
# Box lines and units such as ㎡, for which MuPDF finds a font only straight after Korean.
_KOREAN_SIGN = re.compile("[\u2500-\u257f\u3200-\u33ff]+")
# Controls and emoji, which would be read back from the PDF as other letters.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\U0001f000-\U0001faff]")
# A tag, which is left alone, or a word with Korean in it that is short enough to fit any line.
_KOREAN_WORD = re.compile(r"<[^>]*>|(?<![^\s>])(?=[^\s<]{0,19}[가-힣])([^\s<]{2,20})(?![^\s<])")


def _story(html: str) -> pymupdf.Story:
    html = _UNPRINTABLE.sub("", unicodedata.normalize("NFC", html))
    html = _KOREAN_WORD.sub(_unbroken, html)
    html = _KOREAN_SIGN.sub(r'<span style="font-family: korean">\g<0></span>', html)
    return pymupdf.Story(html, user_css=STYLE, archive=pymupdf.Archive(font().buffer, "korean.ttf"))


def _unbroken(match: re.Match[str]) -> str:
    """MuPDF would wrap inside the word, where a reader cannot tell a break from a space."""
    return f'<span style="white-space: nowrap">{match[1]}</span>' if match[1] else match[0]


def flow(html: str, max_pages: int, title: str = "", min_width: float = 0) -> bytes:
    """The page is widened where a table needs `min_width`."""
    width = min(max(PAGE_WIDTH, min_width + 2 * MARGIN), MAX_PAGE_WIDTH)
    frame = pymupdf.Rect(MARGIN, MARGIN, width - MARGIN, PAGE_HEIGHT - MARGIN)
    story = _story(html)
    output = io.BytesIO()
    writer = pymupdf.DocumentWriter(output)
    for _ in range(max_pages):
        more, filled = story.place(frame)
        if filled[3] > frame.y1:
            # What runs over the frame, as a very tall row does, would be lost.
            more, filled = story.place(pymupdf.Rect(frame.tl, frame.x1, filled[3] + 1))
        height = max(PAGE_HEIGHT, filled[3] + MARGIN)
        story.draw(writer.begin_page(pymupdf.Rect(0, 0, width, height)))
        writer.end_page()
        if not more:
            break
    else:
        raise RefusedError("too_many_pages", max_pages)
    writer.close()
    with pymupdf.open(stream=output) as document:
        if not any(page.get_text().strip() or page.get_images() for page in document):
            raise RefusedError("empty")
        document.set_metadata({"title": title})
        return compact(document)
