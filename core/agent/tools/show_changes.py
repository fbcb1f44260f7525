"""Sending the asker what changed in a document."""

from core.agent.tool import Tool, ToolResult, edition_meant
from core.answers.answer import Question
from core.answers.handouts import ChangeList


class ShowChanges(Tool):
    name = "show_changes"
    description = (
        "Send the asker the list of what changed between a document's current edition and the one "
        "before."
    )

    async def run(self, question: Question, document: str) -> ToolResult:
        source = edition_meant(question, document)
        question.shelf.before(source)  # This raises if there is none, and the model is told.
        return ToolResult("The asker will get the list of changes.", handouts=[ChangeList(source)])
