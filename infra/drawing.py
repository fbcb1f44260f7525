"""A page as a PNG picture. Runs in a child process."""

import io
from collections.abc import Sequence
from pathlib import Path

import pymupdf
from PIL import Image, ImageChops, ImageDraw

from infra.children import cpu_limit

# Left, top, right and bottom, as fractions of the page as a viewer shows it.
Box = tuple[float, float, float, float]

CPU_SECONDS = 20
MAX_DPI = 200
MARKER_COLOUR = (255, 236, 110)
# Also tells a mark from a page's own yellow.
OUTLINE_COLOUR = (235, 120, 0)
MARK_PADDING = 1.5  # points
TRIM_PADDING = 0.015
SURROUNDINGS = 0.08


def draw_page(
    content: bytes | str | Path,
    number: int,
    marks: Sequence[Box],
    max_side: int,
    max_bytes: int,
    crop: bool,
) -> bytes:
    """`content` is the PDF, or its path, which spares sending a large file to the child."""
    pymupdf.TOOLS.mupdf_display_errors(False)
    source = {"stream": content} if isinstance(content, bytes) else {"filename": str(content)}
    with cpu_limit(CPU_SECONDS), pymupdf.open(**source, filetype="pdf") as document:
        page = document[number - 1]
        view = _around(_printed_area(page), marks, page.rect) if crop else page.rect
        # One pixel is kept for rounding outwards at each edge.
        zoom = min(MAX_DPI / 72, (max_side - 2) / max(view.width, view.height))
        pixmap = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=view)
        picture = pixmap.pil_image()
        if marks:
            to_pixels = pymupdf.Matrix(zoom, 0, 0, zoom, -pixmap.x, -pixmap.y)
            padding = (-MARK_PADDING, -MARK_PADDING, MARK_PADDING, MARK_PADDING)
            areas = [(_on_page(mark, page.rect) + padding) * to_pixels for mark in marks]
            picture = _highlight(picture, areas)
        return _encode(picture, max_bytes)


def _on_page(box: Box, page: pymupdf.Rect) -> pymupdf.Rect:
    return pymupdf.Rect(pymupdf.Rect(box).normalize() * pymupdf.Matrix(page.width, page.height))


def _printed_area(page: pymupdf.Page) -> pymupdf.Rect:
    """The page without its blank or palely tinted margins."""
    zoom = 600 / max(page.rect.width, page.rect.height)
    thumbnail = page.get_pixmap(
        matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY
    ).pil_image()
    ink = thumbnail.point(lambda shade: 255 * (shade < 225)).getbbox()
    if ink is None:
        return pymupdf.Rect(page.rect)
    padding = TRIM_PADDING * max(page.rect.width, page.rect.height)
    padded = pymupdf.Rect(ink) / zoom + (-padding, -padding, padding, padding)
    return pymupdf.Rect(padded & page.rect)


def _around(printed: pymupdf.Rect, marks: Sequence[Box], page: pymupdf.Rect) -> pymupdf.Rect:
    """Whole lines, and enough of them around the marks to show where they stand."""
    if not marks:
        return printed
    marked = pymupdf.Rect()
    for mark in marks:
        marked |= _on_page(mark, page)
    spare = max(SURROUNDINGS * page.height, (0.6 * printed.width - marked.height) / 2)
    band = pymupdf.Rect(printed.x0, marked.y0 - spare, printed.x1, marked.y1 + spare)
    view = ((band & printed) | marked) & page
    return printed if view.is_empty else view


def _highlight(picture: Image.Image, areas: Sequence[pymupdf.Rect]) -> Image.Image:
    marker = Image.new("RGB", picture.size, "white")
    pen = ImageDraw.Draw(marker)
    # All outlines first, so that marks which touch become one shape.
    for area in areas:
        pen.rectangle((area.x0 - 2, area.y0 - 2, area.x1 + 2, area.y1 + 2), OUTLINE_COLOUR)
    for area in areas:
        pen.rectangle((area.x0, area.y0, area.x1, area.y1), MARKER_COLOUR)
    return ImageChops.multiply(picture, marker)


def _encode(picture: Image.Image, max_bytes: int) -> bytes:
    """Give up colours before pixels, since pixels keep small print legible."""
    png = _png(picture)
    while len(png) > max_bytes and min(picture.size) > 1:
        png = _png(picture.quantize(128, Image.Quantize.FASTOCTREE))
        picture = picture.resize((int(picture.width * 0.8), int(picture.height * 0.8)))
    return png


def _png(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
