"""What a tool call leaves in the checkpoint for our code, beside the text for the model."""

from collections.abc import Iterable

from langchain_core.messages import BaseMessage, ToolMessage
from pydantic import BaseModel

from core.answers.answer import Notice, Passage, PluginCall


class Excerpt(BaseModel):
    """A passage that the model was given."""

    edition_id: int
    page: int
    start: int
    end: int
    was_current: bool

    @classmethod
    def of(cls, passage: Passage) -> "Excerpt":
        return cls(
            edition_id=passage.edition.id,
            page=passage.page.number,
            start=passage.start,
            end=passage.end,
            was_current=passage.edition.is_current,
        )


class Record(BaseModel):
    excerpts: list[Excerpt] = []
    shown: Excerpt | None = None
    compared: int | None = None
    facts: str | None = None
    """Output that an answer may repeat, though it is from no document."""
    plugin_call: PluginCall | None = None
    awaiting: PluginCall | None = None
    notices: list[Notice] = []

    @property
    def ends_turn(self) -> bool:
        return bool(self.awaiting or (self.plugin_call and self.plugin_call.ends_turn))


def records_in(messages: Iterable[BaseMessage]) -> list[Record]:
    return [
        Record.model_validate(message.artifact)
        for message in messages
        if isinstance(message, ToolMessage) and message.artifact
    ]


def passage_id(edition_id: int, page: int) -> str:
    """Short, and the same in every turn, so that a follow-up can cite an earlier passage."""
    return f"d{edition_id}p{page}"
