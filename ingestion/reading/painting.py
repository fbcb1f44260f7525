"""What is painted on a page and in which order, and how a part of it then looks."""

from functools import cached_property
from typing import Any, NamedTuple

import pymupdf
from PIL import Image
from pymupdf import mupdf

from core.library.pages import Box

Drawing = dict[str, Any]
_EVERYWHERE = (-1e6, -1e6, 1e6, 1e6)


class Paint(NamedTuple):
    """One step in painting the page: a run of text, a shape or a picture."""

    kind: str
    box: Box

    @property
    def is_picture(self) -> bool:
        return self.kind in ("fill-image", "fill-imgmask")


class Painting:
    """For a page that has no rotation, so that all positions are as the page is stored."""

    def __init__(self, page: pymupdf.Page) -> None:
        self._page = page
        self.frame: pymupdf.Rect = page.rect
        self.steps = [Paint(*step) for step in page.get_bboxlog()]
        self.drawings: list[Drawing] = page.get_cdrawings()
        """The "seqno" of each is its place among `steps`."""

    @cached_property
    def pictures(self) -> list[pymupdf.Rect]:
        boxes = (pymupdf.Rect(step.box) & self.frame for step in self.steps if step.is_picture)
        return [box for box in boxes if not box.is_empty]

    def draw(self, area: pymupdf.Rect, zoom: float, *, text: bool = True) -> Image.Image:
        """The top left pixel is at `area`'s corner."""
        size = pymupdf.IRect(0, 0, int(area.width * zoom) + 1, int(area.height * zoom) + 1)
        pixmap = pymupdf.Pixmap(pymupdf.csRGB, size, False)
        pixmap.clear_with(255)
        to_pixels = mupdf.FzMatrix(zoom, 0, 0, zoom, -area.x0 * zoom, -area.y0 * zoom)
        pen = device = mupdf.fz_new_draw_device(to_pixels, pixmap.this)
        if not text:
            device = mupdf.fz_new_culling_device_with_rects(pen, 1, mupdf.FzRect(*_EVERYWHERE))
        mupdf.fz_run_display_list(
            self._recording.this, device, mupdf.FzMatrix(), mupdf.FzRect(*area), mupdf.FzCookie()
        )
        mupdf.fz_close_device(device)
        mupdf.fz_close_device(pen)
        picture: Image.Image = pixmap.pil_image()
        return picture

    @cached_property
    def _recording(self) -> pymupdf.DisplayList:
        return self._page.get_displaylist()
