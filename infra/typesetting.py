"""HTML and pictures as one searchable PDF. Runs in a child process.

MuPDF carries its own fonts, Korean among them, so nothing need be installed.
"""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pymupdf
from PIL import Image

PAPER = pymupdf.paper_rect("a4")
PRINTED = PAPER + (48, 48, -48, -56)  # noqa: RUF005 (a rectangle, not a tuple)
JPEG_QUALITY = 80
GREY = (0.6, 0.6, 0.6)
# No text needs more sheets than this. Something that fits on none would otherwise never end.
MAX_SHEETS_OF_A_SECTION = 200
# MuPDF would set "ff" as one character, and a checksum with that in it could not be searched for.
_LIGATURE = re.compile(r"f(?=[fil])(?![^<>]*>)")


@dataclass(frozen=True)
class Section:
    """It begins on a new sheet."""

    html: str
    picture: Path | None = None
    """Fills the sheet below the text."""
    bookmark: str | None = None


def typeset(sections: Sequence[Section], style: str, title: str, file: Path) -> None:
    text = io.BytesIO()
    writer = pymupdf.DocumentWriter(text)
    sheets = 0
    bookmarks, pictures = [], []
    for section in sections:
        if section.bookmark:
            bookmarks.append([1, section.bookmark, sheets + 1])
        story = pymupdf.Story(_LIGATURE.sub("<span>f</span>", section.html), style)
        for _ in range(MAX_SHEETS_OF_A_SECTION):
            is_unfinished, filled = story.place(PRINTED)
            story.draw(writer.begin_page(PAPER))
            writer.end_page()
            sheets += 1
            if not is_unfinished:
                break
        if section.picture:
            pictures.append((sheets - 1, pymupdf.Rect(filled).y1 + 8, section.picture))
    writer.close()
    with pymupdf.open("pdf", text) as document:
        for index, top, picture in pictures:
            _place_picture(document[index], top, picture)
        for index in range(sheets):
            corner = (PRINTED.x0, PAPER.y1 - 30)
            document[index].insert_text(corner, f"{index + 1} / {sheets}", fontsize=8, color=GREY)
        document.set_toc(bookmarks)
        document.set_metadata({"title": title, "creator": "mydata-bot"})
        document.subset_fonts()
        document.save(file, garbage=2, deflate=True)


def _place_picture(sheet: pymupdf.Page, top: float, path: Path) -> None:
    # A JPEG stays compressed in memory, which a thousand PNGs would not.
    jpeg = io.BytesIO()
    with Image.open(path) as picture:
        picture.convert("RGB").save(jpeg, "JPEG", quality=JPEG_QUALITY, optimize=True)
        width, height = picture.size
    zoom = min(PRINTED.width / width, (PRINTED.y1 - top) / height)
    frame = pymupdf.Rect(PRINTED.x0, top, PRINTED.x0 + width * zoom, top + height * zoom)
    sheet.insert_image(frame, stream=jpeg.getvalue())
    sheet.draw_rect(frame, color=GREY, width=0.5)
