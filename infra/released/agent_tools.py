"""The agent's tools as one class, from before each had a module in `core.agent.tools`."""

from collections.abc import Awaitable, Callable
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from langgraph.runtime import get_runtime

from core.agent.prompts import Prompts
from core.agent.tool import Tool, ToolResult
from core.agent.tool_results import Excerpt
from core.agent.toolbox import call_as_tool
from core.agent.tools.current_time import CurrentTime
from core.agent.tools.list_documents import ListDocuments
from core.agent.tools.read_pages import ReadPages
from core.agent.tools.search_documents import SearchDocuments
from core.agent.tools.show_changes import ShowChanges
from core.agent.tools.show_page import ShowPage
from core.answers.answer import Passage, Question
from core.answers.handouts import ChangeList, ShownPage
from core.library.library import Library
from core.plugins.plugin import Plugin
from core.search.search import Search
from infra.metrics import Metrics

Result = tuple[str, dict[str, Any]]


class DocumentTools:
    def __init__(self, library: Library, search: Search, metrics: Metrics) -> None:
        self._library = library
        self._search = search
        self._metrics = metrics

    def build(self, prompts: Prompts) -> list[BaseTool]:
        functions: list[Callable[..., Awaitable[Result]]] = [
            self.search_documents,
            self.read_pages,
            self.show_page,
            self.list_documents,
            self.show_changes,
            self.current_time,
        ]
        return [
            StructuredTool.from_function(
                coroutine=function,
                description=prompts(function.__name__),
                response_format="content_and_artifact",
            )
            for function in functions
        ]

    async def search_documents(
        self, queries: list[str], document: str | None = None, edition: int | None = None
    ) -> Result:
        return await _run(SearchDocuments(self._search, self._metrics), queries, document, edition)

    async def read_pages(
        self,
        document: str,
        first: int,
        last: int | None = None,
        printed: bool = False,
        edition: int | None = None,
    ) -> Result:
        return await _run(ReadPages(self._library), document, first, last, printed, edition)

    async def show_page(
        self, document: str, page: int, printed: bool = False, edition: int | None = None
    ) -> Result:
        return await _run(ShowPage(self._library), document, page, printed, edition)

    async def list_documents(self) -> Result:
        return await _run(ListDocuments())

    async def show_changes(self, document: str) -> Result:
        return await _run(ShowChanges(), document)

    async def current_time(self) -> Result:
        return await _run(CurrentTime())


async def run_plugin(plugin: Plugin, arguments: dict[str, Any]) -> Result:
    return _as_pair(await call_as_tool(get_runtime(Question).context, plugin, arguments))


async def _run(tool: Tool, *arguments: object) -> Result:
    return _as_pair(await tool.run(get_runtime(Question).context, *arguments))


def _as_pair(result: ToolResult) -> Result:
    record = result.record
    for handout in result.handouts:
        if isinstance(handout, ShownPage):
            record.shown = Excerpt.of(Passage(handout.edition, handout.page, 0, 0))
        elif isinstance(handout, ChangeList):
            record.compared = handout.edition.id
    return result.text, record.model_dump(mode="json", exclude_defaults=True)
