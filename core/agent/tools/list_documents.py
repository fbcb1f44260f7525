"""Telling the model which documents the asker can see."""

from core.agent.tool import Tool, ToolResult, describe_library, facts_result
from core.agent.tools.parts import as_part
from core.answers.answer import Question, Step
from core.whole.paging import part_of

MAX_LISTED = 200


class ListDocuments(Tool):
    name = "list_documents"
    description = "List the documents, with their pages and editions."

    async def run(self, question: Question, part: int = 1) -> ToolResult:
        question.report(Step("list"))
        editions = question.shelf.current
        listed = part_of(editions, part, lambda edition: 1, MAX_LISTED)
        _count, *lines = describe_library(listed.items, MAX_LISTED).split("\n")
        return as_part(facts_result("\n".join([f"{len(editions)} documents", *lines])), listed)
