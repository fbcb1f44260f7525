"""Pictures of pages, with the quoted lines marked."""

from collections.abc import Sequence
from dataclasses import dataclass

import structlog
from cachetools import LRUCache

from core.library.library import Library
from core.library.shelf import Edition
from infra.children import ChildProcesses
from infra.drawing import draw_page
from infra.errors import UserError

log = structlog.get_logger()

CACHE_BYTES = 32 * 2**20
DRAWING_SECONDS = 60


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
        content = await self._library.pdf(edition)
        try:
            png = await self._children.run(
                draw_page,
                content,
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
        if len(png) <= CACHE_BYTES:
            self._recent[key] = png
        return png
