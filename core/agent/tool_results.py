"""What a tool call leaves in the checkpoint for our code, beside the text for the model."""

from collections.abc import Iterable

from pydantic import BaseModel

from core.answers.answer import Notice, Passage, PluginCall
from core.library.library import Library
from core.library.pages import Page
from core.library.shelf import Edition, Shelf


class Excerpt(BaseModel):
    """A passage that the model was given."""

    edition_id: int
    page: int
    start: int
    end: int
    was_current: bool
    reading_id: int | None = None
    """None in what the first release stored, when a file had only its first reading."""

    @classmethod
    def of(cls, passage: Passage) -> "Excerpt":
        return cls(
            edition_id=passage.edition.id,
            page=passage.page.number,
            start=passage.start,
            end=passage.end,
            was_current=passage.edition.is_current,
            reading_id=passage.edition.reading_id,
        )

    def edition_on(self, shelf: Shelf) -> Edition | None:
        """None if the edition has since been removed, replaced or read again."""
        edition = shelf.by_id(self.edition_id)
        if edition is None or (self.was_current and not edition.is_current):
            return None
        # A file's first reading from before there were readings has the id of the file.
        return edition if edition.reading_id == (self.reading_id or edition.file_id) else None


class Record(BaseModel):
    """What a tool gave the model, in the form in which the thread remembers it."""

    excerpts: list[Excerpt] = []
    facts: str | None = None
    """Output that an answer may repeat, though it is from no document."""
    plugin_call: PluginCall | None = None
    awaiting: PluginCall | None = None
    notices: list[Notice] = []
    # Only the first release stored these two. They are handouts now, which are not stored.
    shown: Excerpt | None = None
    compared: int | None = None

    @property
    def ends_turn(self) -> bool:
        return bool(self.awaiting or (self.plugin_call and self.plugin_call.ends_turn))


async def passages_of(excerpts: Iterable[Excerpt], shelf: Shelf, library: Library) -> list[Passage]:
    """Those that are still on the shelf as they were, each once and in order."""
    passages: dict[tuple[int, int, int, int], Passage] = {}
    pages: dict[tuple[int, int], Page] = {}
    for excerpt in excerpts:
        if edition := excerpt.edition_on(shelf):
            place, span = (edition.id, excerpt.page), (excerpt.start, excerpt.end)
            if place not in pages:
                pages[place] = await library.page(edition, excerpt.page)
            passages[*place, *span] = Passage(edition, pages[place], *span)
    return list(passages.values())
