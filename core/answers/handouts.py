"""Ready-made results that a tool hands to the asker. Code lays them out, and the model never does.

A new kind, such as a table or a file, is a subclass of `Handout` with a function that lays it out.
That function is passed to `bots.conversation.replies.questions.Questions` among its `layouts`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from core.library.pages import Page
from core.library.shelf import Edition

MAX_SHOWN_PAGES = 10

WholeKind = Literal["outline", "section", "tables", "occurrences"]


class Handout(ABC):
    is_whole_answer: ClassVar[bool] = False
    """True if it needs no words of the model's beside it, so that the turn ends with it."""

    @property
    @abstractmethod
    def editions(self) -> Sequence[Edition]:
        """What it was made from. If one of them is withdrawn meanwhile, it is not sent."""


@dataclass(frozen=True)
class ShownPage(Handout):
    """A picture of a page."""

    edition: Edition
    page: Page

    @property
    def editions(self) -> Sequence[Edition]:
        return [self.edition]


@dataclass(frozen=True)
class ChangeList(Handout):
    """What changed between this edition and the one before it."""

    is_whole_answer = True
    edition: Edition
    subject: str = ""
    """Narrows it to the changes that have these words."""
    as_file: bool = False

    @property
    def editions(self) -> Sequence[Edition]:
        return [self.edition]


@dataclass(frozen=True)
class ShownPages(Handout):
    """Pictures of several pages. The asker is told of any beyond MAX_SHOWN_PAGES."""

    edition: Edition
    numbers: range

    @property
    def editions(self) -> Sequence[Edition]:
        return [self.edition]


@dataclass(frozen=True)
class Whole(Handout):
    """An outline, a section, tables or a list of occurrences. It says where to find the thing."""

    is_whole_answer = True
    kind: WholeKind
    sources: tuple[Edition, ...]
    name: str = ""
    """That of the section or table, or the word to look for."""
    page: int | None = None
    """Where the section begins, or any page of the table."""
    section: int | None = None
    """Its `Section.id`, since two of one name may begin on one page."""

    @property
    def editions(self) -> Sequence[Edition]:
        return self.sources
