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
    return replace(result, text="\n".join(filter(None, [lead, result.text, more_after(part)])))


def paged_facts(lead: str, lines: Sequence[str], number: int) -> ToolResult:
    part = part_of(lines, number, len)
    return facts_result("\n".join(filter(None, [lead, *part.items, more_after(part)])))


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
    return [edition_meant(question, document, number)] if document else list(question.editions)


def name_of(edition: Edition) -> str:
    return f"{edition.document} (the asker's file)" if edition.is_attachment else edition.document
