"""Putting text, shapes and pictures at exact places on a page."""

import pymupdf

WHITE, BLACK, NAVY = (1, 1, 1), (0, 0, 0), (0, 0.1, 0.3)


def put(page, x, y, text, size=11, font="helv", **style):
    """Returns the box that the text takes."""
    page.insert_text((x, y), text, fontsize=size, fontname=font, **style)
    return pymupdf.Rect(x, y - size, x + pymupdf.get_text_length(text, font, size), y + size / 3)


def plain_picture(colour):
    picture = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 8, 8), False)
    picture.set_rect(picture.irect, [round(255 * part) for part in colour])
    return picture


def fill(page, box, colour, **style):
    page.draw_rect(box, color=None, fill=colour, **style)


def paste(page, box, colour):
    page.insert_image(box, pixmap=plain_picture(colour), keep_proportion=False)
