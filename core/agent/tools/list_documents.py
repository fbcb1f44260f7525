"""Telling the model which documents the asker can see."""

from core.agent.tool import Tool, ToolResult, describe_library, facts_result
from core.answers.answer import Question, Step

MAX_LISTED = 200


class ListDocuments(Tool):
    name = "list_documents"
    description = "List the documents, with their pages and editions."

    async def run(self, question: Question) -> ToolResult:
        question.report(Step("list"))
        return facts_result(describe_library(question.shelf.current, MAX_LISTED))
