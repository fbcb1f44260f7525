"""What the tools with long results share. The model is always told when there is more."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.agent.tool import ToolResult, edition_meant, facts_result, passages_result
from core.answers.answer import Passage, Question
from core.answers.handouts import Handout
from core.library.shelf import Edition
from core.whole.paging import Part, part_of

SEND = "Set `send` if that is just what the asker wants: they get all of it, and your turn ends."


def paged_passages(part: Part[Passage], lead: str = "") -> ToolResult:
    result = passages_result(part.items)
    return as_part(replace(result, text=f"{lead}\n{result.text}".lstrip()), part)


def paged_facts(
    lead: str, lines: Sequence[str], number: int, editions: Sequence[Edition]
) -> ToolResult:
    """What comes from the asker's file is no fact, or it could pass for the library's word."""
    part = part_of(lines, number, len)
    text = "\n".join([lead, *part.items])
    is_library = not any(edition.is_attachment for edition in editions)
    return as_part(facts_result(text) if is_library else ToolResult(text), part)


def as_part(result: ToolResult, part: Part[Any]) -> ToolResult:
    """Tells the model if there is more, and lets the asker be told if it never reads that."""
    return replace(result, text=f"{result.text}\n{more_after(part)}".rstrip(), part=part)


def more_after(part: Part[Any]) -> str:
    if part.is_last:
        return f"This is part {part.number}, the last." if part.parts > 1 else ""
    return (
        f"This is only part {part.number} of {part.parts}. Call again with part={part.number + 1} "
        "for more. If you answer without the rest, say that the answer is partial."
    )


def sent(handout: Handout) -> ToolResult:
    return ToolResult("The asker will get all of it.", handouts=[handout])


def editions_meant(question: Question, document: str | None, number: int | None) -> list[Edition]:
    if document:
        return [edition_meant(question, document, number)]
    return list(question.editions) if number is None else question.shelf.select(number=number)


def name_of(edition: Edition) -> str:
    return f"{edition.document} (the asker's file)" if edition.is_attachment else edition.document
