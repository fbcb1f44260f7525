"""Pictures of pages, with the quoted lines marked."""

from collections.abc import Sequence
from dataclasses import dataclass

import structlog
from cachetools import LRUCache

from core.library.library import Library
from core.library.pages import Box
from core.library.shelf import Edition
from infra.bounded_queue import BoundedQueue
from infra.children import ChildProcesses, shared_file
from infra.drawing import draw_page
from infra.errors import UserError

log = structlog.get_logger()

CACHE_BYTES = 32 * 2**20
DRAWING_SECONDS = 60
MAX_WAITING = 500


@dataclass(frozen=True)
class ImageLimits:
    max_side: int = 2000
    max_bytes: int = 4_000_000
    crop: bool = False
    """Spend the pixels on the print: trim the margins, and close in on any highlights."""


class PageImages:
    def __init__(self, library: Library, children: ChildProcesses) -> None:
        self._library = library
        self._children = children
        self._queue = BoundedQueue("page pictures", children.workers, MAX_WAITING)
        self._recent: LRUCache[object, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)

    async def png(
        self,
        edition: Edition,
        page: int,
        spans: Sequence[tuple[int, int]] = (),
        limits: ImageLimits = ImageLimits(),
    ) -> bytes:
        """The page as a viewer shows it. `spans` are the stretches of `Page.text` to highlight."""
        # Asked before the cache, so that a removed document is never shown.
        stored = await self._library.page(edition, page)
        marks = tuple(sorted({box for span in spans for box in stored.boxes(*span)}))
        key = (edition.sha256, edition.reading_id, page, marks, limits)
        if cached := self._recent.get(key):
            return cached
        async with self._queue.turn():
            # Someone ahead in the queue may have wanted the same picture.
            png = self._recent.get(key) or await self._draw(edition, page, marks, limits)
            if len(png) <= CACHE_BYTES:
                self._recent[key] = png
        return png

    async def _draw(
        self, edition: Edition, page: int, marks: Sequence[Box], limits: ImageLimits
    ) -> bytes:
        async with shared_file(await self._library.pdf(edition)) as path:
            try:
                return await self._children.run(
                    draw_page,
                    path,
                    page,
                    marks,
                    limits.max_side,
                    limits.max_bytes,
                    limits.crop,
                    seconds=DRAWING_SECONDS,
                )
            except Exception as error:  # MuPDF's errors share no base class
                log.warning("A page could not be drawn", page=page, error=type(error).__name__)
                raise UserError(f"Page {page} of {edition.document} could not be drawn") from error
