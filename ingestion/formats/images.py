"""PNG, JPEG and TIFF: a page for each picture, which the reader then takes for a scan."""

import io

import pymupdf
from PIL import Image, ImageOps, ImageSequence

from ingestion.formats.rendition import Conversion, Rendition
from ingestion.refusals import RefusedError

MAX_MEGAPIXELS = 120
# A file's own resolution is often a camera's meaningless 72, so each page is given A4's area.
PAGE_AREA = 595 * 842


def render(content: bytes, conversion: Conversion) -> Rendition:
    Image.MAX_IMAGE_PIXELS = None  # the limit below names itself
    with Image.open(io.BytesIO(content)) as image, pymupdf.open() as document:
        # Further frames of other formats are an animation, or a camera's preview.
        frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
        for frame in frames:
            if frame.width * frame.height > MAX_MEGAPIXELS * 10**6:
                raise RefusedError("too_many_pixels", MAX_MEGAPIXELS)
            if document.page_count == conversion.max_pages:
                raise RefusedError("too_many_pages", conversion.max_pages)
            _add_page(document, frame)
        return Rendition(document.tobytes(deflate=True, no_new_id=True))


def _add_page(document: pymupdf.Document, frame: Image.Image) -> None:
    picture = _on_white(ImageOps.exif_transpose(frame))
    # A fax has half as many dots down the page as across it.
    across, down = (float(dots) or 1 for dots in frame.info.get("dpi", (1, 1)))
    width, height = picture.width, picture.height * (across / down if across > down > 1 else 1)
    scale = (PAGE_AREA / (width * height)) ** 0.5
    page = document.new_page(width=width * scale, height=height * scale)
    encoded = io.BytesIO()
    if frame.format in ("JPEG", "MPO"):
        picture.save(encoded, "JPEG", quality=92)
    else:
        picture.save(encoded, "PNG", compress_level=1)
    page.insert_image(page.rect, stream=encoded.getvalue(), keep_proportion=False)


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        return picture.convert("I").point(lambda level: level / 256).convert("L")
    if picture.has_transparency_data:
        paper = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(paper, picture.convert("RGBA"))
    return picture if picture.mode in ("1", "L") else picture.convert("RGB")
