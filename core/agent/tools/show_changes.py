"""Sending the asker what changed in a document."""

from core.agent.tool import Tool, ToolResult, edition_meant
from core.answers.answer import Question
from core.answers.handouts import ChangeList


class ShowChanges(Tool):
    name = "show_changes"
    description = (
        "Send the asker the list of what changed between a document's current edition and the one "
        "before. `about` narrows it to the changes with those words, in the document's language. "
        "To explain the changes yourself, call read_changes instead."
    )

    async def run(
        self, question: Question, document: str, about: str = "", as_file: bool = False
    ) -> ToolResult:
        source = edition_meant(question, document)
        question.shelf.before(source)  # This raises if there is none, and the model is told.
        changes = ChangeList(source, about, as_file)
        return ToolResult("The asker will get the list of changes.", handouts=[changes])
