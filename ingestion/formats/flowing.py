"""Flowing plain HTML over pages, in fonts that come with PyMuPDF. It can fetch nothing."""

import io

import pymupdf

from ingestion.formats.lettering import compact
from ingestion.refusals import RefusedError

PAGE_WIDTH, PAGE_HEIGHT = 595, 842
MARGIN = 50
# A page is widened until each column of its widest table has this much room.
COLUMN_WIDTH = 70
MAX_PAGE_WIDTH = 5000
STYLE = """
body { font-family: sans-serif; font-size: 10.5pt; line-height: 1.4; margin: 0; }
p, li, pre, td, th { overflow-wrap: break-word; }
pre { white-space: pre-wrap; font-size: 9pt; }
table { border-collapse: collapse; margin: 10pt 0; }
td, th { border: 0.5pt solid #777; padding: 3pt 5pt; }
"""


def flow(html: str, max_pages: int, title: str = "", columns: int = 0) -> bytes:
    width = min(max(PAGE_WIDTH, columns * COLUMN_WIDTH + 2 * MARGIN), MAX_PAGE_WIDTH)
    paper = pymupdf.Rect(0, 0, width, PAGE_HEIGHT)
    frame = pymupdf.Rect(MARGIN, MARGIN, width - MARGIN, PAGE_HEIGHT - MARGIN)
    story = pymupdf.Story(html, user_css=STYLE)
    output = io.BytesIO()
    writer = pymupdf.DocumentWriter(output)
    for _ in range(max_pages):
        more, _ = story.place(frame)
        story.draw(writer.begin_page(paper))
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
