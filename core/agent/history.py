"""What the agent remembers of a thread's earlier turns."""

from collections.abc import Callable, Iterable, Sequence

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage, ToolMessage

from core.agent.tool_results import Record
from core.library.shelf import Shelf

REPAIR_SUFFIX = ":repair"
# Stands in place of a call's id on the result of the search that code makes before the model runs.
FIRST_SEARCH = "first-search"


def records_in(messages: Iterable[BaseMessage]) -> list[Record]:
    return [
        Record.model_validate(message.artifact)
        for message in messages
        if isinstance(message, ToolMessage) and message.artifact
    ]


def is_first_search(message: AnyMessage) -> bool:
    return isinstance(message, ToolMessage) and message.tool_call_id == FIRST_SEARCH


def split_turns(messages: Sequence[AnyMessage]) -> list[list[AnyMessage]]:
    turns: list[list[AnyMessage]] = []
    for message in messages:
        if isinstance(message, HumanMessage) and not str(message.id).endswith(REPAIR_SUFFIX):
            turns.append([])
        if turns:
            turns[-1].append(message)
    return turns


def trim_turns(
    turns: Sequence[list[AnyMessage]], budget: int, count: Callable[[str], int]
) -> list[AnyMessage]:
    """The latest turns that fit. A turn that is too long keeps its question and answer."""
    kept: list[AnyMessage] = []
    for turn in reversed(turns):
        for version in (_complete_calls(turn), _question_and_answer(turn)):
            size = sum(count(f"{m.text}{getattr(m, 'tool_calls', '')}") for m in version)
            if size <= budget:
                kept[:0] = version
                budget -= size
                break
        else:
            break
    return kept


def without_outdated(turn: list[AnyMessage], shelf: Shelf, note: str) -> list[AnyMessage]:
    """Withdraw passages of editions that have since been replaced, removed or read again."""

    def is_outdated(message: AnyMessage) -> bool:
        excerpts = (excerpt for record in records_in([message]) for excerpt in record.excerpts)
        return any(excerpt.edition_on(shelf) is None for excerpt in excerpts)

    return [
        message.model_copy(update={"content": note, "artifact": None})
        if is_outdated(message)
        else message
        for message in turn
    ]


def without_reasoning(turn: list[AnyMessage]) -> list[AnyMessage]:
    """A finished turn needs no encrypted reasoning, which another model or key could not read."""
    return [
        message.model_copy(update={"content": message.text})
        if isinstance(message, AIMessage)
        else message
        for message in turn
    ]


def _complete_calls(turn: list[AnyMessage]) -> list[AnyMessage]:
    """Models reject a tool call without its result, which an interrupted turn leaves behind."""
    answered = {message.tool_call_id for message in turn if isinstance(message, ToolMessage)}
    for index, message in enumerate(turn):
        if isinstance(message, AIMessage) and {c["id"] for c in message.tool_calls} - answered:
            return turn[:index]
    return turn


def _question_and_answer(turn: list[AnyMessage]) -> list[AnyMessage]:
    last = turn[-1]
    return [turn[0], last] if isinstance(last, AIMessage) and not last.tool_calls else [turn[0]]
