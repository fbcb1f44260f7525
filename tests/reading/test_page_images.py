"""Pictures of pages, judged by their pixels."""

import hashlib
import io
import random

import pymupdf
import pytest
from PIL import Image, ImageChops

from core.library.page_images import ImageLimits, PageImages
from infra.drawing import MARKER_COLOUR
from infra.errors import NotFoundError, UserError
from tests import readings
from tests.pdfs import make_pdf, save

TEXT = "\n".join(["Filler above."] * 12 + ["The marked line.", "Key | Value", "Colour | Blue"])
TEAMS = ImageLimits(1024, 1_000_000, crop=True)


@pytest.fixture
def images(library, children):
    return PageImages(library, children)


@pytest.fixture
def publish(reader, publisher):
    async def publish(content):
        reading = await reader.read(content)
        sha256 = hashlib.sha256(content).hexdigest()
        _, edition = await publisher.publish(
            "a.pdf", sha256, reading, collection="default", actor="test"
        )
        return edition, reading.pages[0].text

    return publish


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def marked_area(picture):
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, MARKER_COLOUR))
    return difference.convert("L").point(lambda shade: 255 * (shade == 0)).getbbox()


def span(text, words):
    return text.index(words), text.index(words) + len(words)


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize(
    ("quoted", "marked"), [("marked", "The marked line."), ("Blue", "Colour Blue")]
)
async def test_the_mark_covers_the_line_or_row_and_no_other(
    images, publish, rotate, quoted, marked
):
    document = pymupdf.open(stream=make_pdf([TEXT]))
    document[0].set_cropbox((20, 30, 580, 700))
    document[0].set_rotation(rotate)
    edition, text = await publish(save(document))
    picture = opened(await images.png(edition, 1, [span(text, quoted)], ImageLimits(800)))
    page = document[0]
    area = pymupdf.Rect(marked_area(picture)) * (page.rect.width / picture.width)
    area *= page.derotation_matrix
    words = [w[4] for w in page.get_text("words") if ((w[0] + w[2]) / 2, (w[1] + w[3]) / 2) in area]
    assert " ".join(words) == marked


async def test_cropping_makes_the_marked_print_larger(images, publish):
    edition, text = await publish(make_pdf([TEXT]))
    spans = [span(text, "marked")]
    whole = marked_area(opened(await images.png(edition, 1, spans, ImageLimits(1024))))
    cropped = marked_area(opened(await images.png(edition, 1, spans, TEAMS)))
    assert cropped[2] - cropped[0] > 1.5 * (whole[2] - whole[0])
    assert marked_area(opened(await images.png(edition, 1, limits=TEAMS))) is None


async def test_a_huge_noisy_page_keeps_to_both_limits(images, publish):
    document = pymupdf.open()
    page = document.new_page(width=14000, height=9000)
    noise = pymupdf.Pixmap(pymupdf.csRGB, 500, 500, random.Random(1).randbytes(750_000), False)
    page.insert_image(page.rect, pixmap=noise)
    page.insert_text((500, 4500), "Site plan", fontsize=400)
    edition, _ = await publish(save(document))
    png = await images.png(edition, 1, limits=ImageLimits(1024, 200_000))
    assert len(png) <= 200_000
    assert 300 < max(opened(png).size) <= 1024


async def test_a_removed_document_is_not_drawn_from_the_cache(images, publish, publisher):
    edition, _ = await publish(make_pdf([TEXT]))
    await images.png(edition, 1)
    await publisher.remove(edition, "test")
    with pytest.raises(NotFoundError):
        await images.png(edition, 1)


async def test_a_failure_to_draw_is_a_plain_error(images, publisher):
    edition = await readings.publish(publisher, "a.pdf", ["Stored without a real PDF."])
    with pytest.raises(UserError, match=r"Page 1 of a\.pdf could not be drawn"):
        await images.png(edition, 1)
