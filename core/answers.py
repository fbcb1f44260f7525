"""An answer, before it is put into words for a platform."""

from dataclasses import dataclass
from typing import Literal

from core.pages import Page
from core.shelf import Edition

Mode = Literal["model", "quote"]


@dataclass(frozen=True)
class Passage:
    """A stretch of a stored page. Its text can only be the page's own words."""

    edition: Edition
    page: Page
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @property
    def context(self) -> str:
        """The headings and table header that apply where the passage begins."""
        return next((block.context for _, block in self.page.blocks_in(self.start, self.end)), "")


@dataclass(frozen=True)
class PageView:
    """A page to draw, with the stretches of its text to highlight."""

    edition_id: int
    page: int
    spans: tuple[tuple[int, int], ...] = ()
