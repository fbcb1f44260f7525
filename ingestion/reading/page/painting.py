"""What is painted on a page and in which order, and how a part of it then looks."""

from functools import cached_property
from typing import Any, NamedTuple

import pymupdf
from PIL import Image
from pymupdf import mupdf

from core.library.pages import Box
from ingestion.reading.page.glyphs import RawLine, spans_of

Drawing = dict[str, Any]
# In points. A shape this thin is a rule, and one that reaches no further into text hides none.
THIN = 2.0
# The opacity below which a group of things may be too faint to see.
FADED = 0.15
# The opacity below which its text may be a watermark.
SEE_THROUGH = 0.45
_EVERYWHERE = (-1e6, -1e6, 1e6, 1e6)


class Step(NamedTuple):
    """One thing that is painted."""

    kind: str
    """A run of "text", a "shape" that is more than a rule, a "picture", a "gradient", or the start
    of a "faded" group."""
    box: Box


class Painting:
    """For a page that has no rotation, so that all positions are as the page is stored."""

    def __init__(self, page: pymupdf.Page) -> None:
        self.frame: pymupdf.Rect = page.rect
        self.recording: pymupdf.DisplayList = page.get_displaylist()
        self.drawings: list[Drawing] = page.get_cdrawings()
        recorder = _StepRecorder(self.frame, pictures_only=True)
        self._play(recorder, self.frame)
        steps, self._opacities = recorder.steps, recorder.opacities
        self.pictures = [box for kind, box in steps if kind == "picture"]
        self.gradients = [box for kind, box in steps if kind == "gradient"]
        self.faded = [box for kind, box in steps if kind == "faded"]

    def fade(self, lines: list[RawLine]) -> None:
        """MuPDF reports text as opaque when it is the group around it that is see-through."""
        for span in spans_of(lines) if self._opacities else ():
            x, y = span["chars"][-1]["origin"]
            if opacity := self._opacities.get((round(x), round(y))):
                span["alpha"] *= opacity

    def steps_in(self, area: pymupdf.Rect) -> list[Step]:
        """What is painted there, in turn. Each step is slow to list, so keep the area small."""
        recorder = _StepRecorder(self.frame, pictures_only=False)
        self._play(recorder, area)
        return recorder.steps

    @cached_property
    def patches(self) -> list[Drawing]:
        """The shapes that are broad enough to hide text or to be its background."""
        patches = []
        for drawing in self.drawings:
            left, top, right, bottom = drawing["rect"]
            # A marker pen is a stroke, but so is every frame.
            if (pen := (drawing.get("width") or 0) / 2) > THIN:
                patches.append(
                    drawing | {"rect": (left - pen, top - pen, right + pen, bottom + pen)}
                )
            elif "f" in drawing["type"] and right - left > THIN and bottom - top > THIN:
                patches.append(drawing)
        return patches

    @cached_property
    def backdrop_end(self) -> int:
        """The drawings with a lower "seqno" are painted before any text or picture."""
        step = 0
        for drawing in self.drawings:
            if drawing["seqno"] > step:
                break
            step = drawing["seqno"] + len(drawing["type"])  # "fs" is filled and then stroked
        return step

    def draw(self, area: pymupdf.Rect, zoom: float, *, text: bool = True) -> Image.Image:
        """The top left pixel is at `area`'s corner."""
        size = (int(area.width * zoom) + 1, int(area.height * zoom) + 1)
        pixmap = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, *size), False)
        mupdf.fz_clear_pixmap_with_value(pixmap.this, 255)
        to_pixels = mupdf.FzMatrix(zoom, 0, 0, zoom, -area.x0 * zoom, -area.y0 * zoom)
        pen = device = mupdf.fz_new_draw_device(to_pixels, pixmap.this)
        if not text:
            device = mupdf.fz_new_culling_device_with_rects(pen, 1, mupdf.FzRect(*_EVERYWHERE))
        self._play(device, area)
        mupdf.fz_close_device(pen)
        return Image.frombytes("RGB", size, pixmap.samples_mv)

    def _play(self, device: mupdf.FzDevice, area: pymupdf.Rect) -> None:
        mupdf.fz_run_display_list(
            self.recording.this,
            device,
            mupdf.FzMatrix(),
            mupdf.FzRect(area.x0, area.y0, area.x1, area.y1),
            mupdf.FzCookie(),
        )
        mupdf.fz_close_device(device)


class _StepRecorder(mupdf.FzDevice2):  # type: ignore[misc]
    """Notes where each thing shows, after clipping. MuPDF calls these methods as it paints."""

    def __init__(self, frame: pymupdf.Rect, *, pictures_only: bool) -> None:
        super().__init__()
        self._frame = mupdf.FzRect(frame.x0, frame.y0, frame.x1, frame.y1)
        self.steps: list[Step] = []
        self.opacities: dict[tuple[int, int], float] = {}
        """By the origin of each glyph in a see-through group."""
        self._groups = [1.0]
        self._pictures_only = pictures_only
        self.use_virtual_fill_image()
        self.use_virtual_fill_image_mask()
        self.use_virtual_fill_shade()
        self.use_virtual_begin_group()
        if pictures_only:
            self.use_virtual_end_group()
        else:
            self.use_virtual_fill_text()
            self.use_virtual_fill_path()
            self.use_virtual_stroke_path()

    def fill_image(self, _context: Any, _image: Any, matrix: Any, *_: Any) -> None:
        self._note("picture", mupdf.ll_fz_transform_rect(mupdf.fz_unit_rect, matrix))

    fill_image_mask = fill_image

    def fill_shade(self, _context: Any, shade: Any, matrix: Any, *_: Any) -> None:
        self._note("gradient", mupdf.ll_fz_bound_shade(shade, matrix))

    def begin_group(self, _context: Any, area: Any, *options: Any) -> None:
        if options[-1] < FADED:
            self._note("faded", area)
        if self._pictures_only:
            self._groups.append(self._groups[-1] * options[-1])
            self.use_virtual_fill_text(self._groups[-1] < SEE_THROUGH)

    def end_group(self, _context: Any) -> None:
        self._groups.pop()
        self.use_virtual_fill_text(self._groups[-1] < SEE_THROUGH)

    def fill_text(self, _context: Any, text: Any, matrix: Any, *_: Any) -> None:
        if not self._pictures_only:
            self._note("text", mupdf.ll_fz_bound_text(text, None, matrix))
            return
        span = text.head
        while span:
            for item in map(mupdf.FzTextSpan(span).items, range(span.len)):
                x = item.x * matrix.a + item.y * matrix.c + matrix.e
                y = item.x * matrix.b + item.y * matrix.d + matrix.f
                self.opacities[round(x), round(y)] = self._groups[-1]
            span = span.next

    def fill_path(self, _context: Any, path: Any, _even_odd: Any, matrix: Any, *_: Any) -> None:
        self._note("shape", mupdf.ll_fz_bound_path(path, None, matrix))

    def stroke_path(self, _context: Any, path: Any, pen: Any, matrix: Any, *_: Any) -> None:
        if pen.linewidth * mupdf.ll_fz_matrix_expansion(matrix) > 2 * THIN:
            self._note("shape", mupdf.ll_fz_bound_path(path, pen, matrix))

    def _note(self, kind: str, place: Any) -> None:
        clip = mupdf.ll_fz_intersect_rect(
            mupdf.ll_fz_device_current_scissor(self.m_internal), self._frame.internal()
        )
        box = mupdf.ll_fz_intersect_rect(place, clip)
        left, top, right, bottom = box.x0, box.y0, box.x1, box.y1
        if min(right - left, bottom - top) > (THIN if kind == "shape" else 0):
            self.steps.append(Step(kind, (left, top, right, bottom)))
