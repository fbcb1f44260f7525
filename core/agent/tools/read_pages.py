"""Reading whole pages, to finish a table or to follow a reference."""

from core.agent.tool import Tool, ToolResult, edition_meant, passages_result
from core.answers.answer import Passage, Question, Step
from core.library.library import Library
from core.library.page_requests import find_page

MAX_PAGES = 4
MAX_PAGE_CHARACTERS = 8000


class ReadPages(Tool):
    name = "read_pages"
    description = (
        "Read up to four whole pages of a document, from `first` to `last`. Set `printed` if "
        "`first` is the number printed on the page, as in the document's own references."
    )

    def __init__(self, library: Library) -> None:
        self._library = library

    async def run(
        self,
        question: Question,
        document: str,
        first: int,
        last: int | None = None,
        printed: bool = False,
        edition: int | None = None,
    ) -> ToolResult:
        source = edition_meant(question, document, edition)
        start = (await find_page(self._library, source, str(first), printed=printed)).number
        count = min(max((last or first) - first + 1, 1), MAX_PAGES)
        question.report(Step("read", f"{source.document} p. {start}"))
        pages = await self._library.pages_at((source, start + n) for n in range(count))
        return passages_result(
            [
                Passage(source, page, 0, min(len(page.text), MAX_PAGE_CHARACTERS))
                for _, page in sorted(pages.items())
            ]
        )
