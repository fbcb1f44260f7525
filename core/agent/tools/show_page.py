"""Sending the asker a picture of a page."""

from core.agent.tool import Tool, ToolResult, edition_meant, facts_result
from core.answers.answer import Question, Step
from core.answers.handouts import ShownPage
from core.library.library import Library
from core.library.page_requests import find_page


class ShowPage(Tool):
    name = "show_page"
    description = (
        "Send the asker a picture of a page, when they ask for one or the answer is a diagram. Set "
        "`printed` if they mean the number printed on the page. Cited pages are sent without this."
    )

    def __init__(self, library: Library) -> None:
        self._library = library

    async def run(
        self,
        question: Question,
        document: str,
        page: int,
        printed: bool = False,
        edition: int | None = None,
    ) -> ToolResult:
        source = edition_meant(question, document, edition)
        found = await find_page(self._library, source, str(page), printed=printed)
        question.report(Step("show", f"{source.document} p. {found.number}"))
        return facts_result(
            f"The asker will get page {found.number} (printed {found.label}) of {source.document}.",
            [ShownPage(source, found)],
        )
