"""The agent's tools. Each reaches documents only through the asker's shelf."""

import json
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from langgraph.runtime import get_runtime

from core.agent.prompts import Prompts
from core.agent.tool_results import Excerpt, Record, passage_id
from core.answers.answer import Passage, PluginCall, Question, Step
from core.library.document_names import documents_meant
from core.library.library import Library
from core.library.page_requests import find_page
from core.library.shelf import Edition
from core.plugins.calls import call_plugin
from core.plugins.plugin import Plugin
from core.search.search import Search
from infra.errors import NotFoundError
from infra.metrics import Metrics

MAX_PHRASINGS = 4
MAX_PHRASING_CHARACTERS = 500
MAX_PAGES = 4
MAX_PAGE_CHARACTERS = 8000
MAX_PLUGIN_CHARACTERS = 12_000
MAX_LISTED = 200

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
        question = _question()
        phrasings = [q[:MAX_PHRASING_CHARACTERS] for q in queries if q.strip()][:MAX_PHRASINGS]
        phrasings = phrasings or [question.text]
        editions = question.editions
        if document:
            editions = [_edition(document, edition)]
        elif edition:
            editions = question.shelf.select(number=edition)
        question.report(Step("search", phrasings[0]))
        with self._metrics.seconds.labels("search").time():
            results = await self._search.find(phrasings, editions)
        return _passages([hit.passage for hit in results.hits], notices=list(results.missing))

    async def read_pages(
        self,
        document: str,
        first: int,
        last: int | None = None,
        printed: bool = False,
        edition: int | None = None,
    ) -> Result:
        source = _edition(document, edition)
        start = (await find_page(self._library, source, str(first), printed=printed)).number
        count = min(max((last or first) - first + 1, 1), MAX_PAGES)
        _question().report(Step("read", f"{source.document} p. {start}"))
        pages = await self._library.pages_at((source, start + n) for n in range(count))
        return _passages(
            [
                Passage(source, page, 0, min(len(page.text), MAX_PAGE_CHARACTERS))
                for _, page in sorted(pages.items())
            ]
        )

    async def show_page(
        self, document: str, page: int, printed: bool = False, edition: int | None = None
    ) -> Result:
        source = _edition(document, edition)
        found = await find_page(self._library, source, str(page), printed=printed)
        _question().report(Step("show", f"{source.document} p. {found.number}"))
        text = (
            f"The asker will get page {found.number} (printed {found.label}) of {source.document}."
        )
        return _result(text, facts=text, shown=Excerpt.of(Passage(source, found, 0, 0)))

    async def list_documents(self) -> Result:
        question = _question()
        question.report(Step("list"))
        text = describe_library(question.shelf.current, MAX_LISTED)
        return _result(text, facts=text)

    async def show_changes(self, document: str) -> Result:
        source = _edition(document, None)
        _question().shelf.before(source)  # the model is told if there is none
        return _result("The asker will get the list of changes.", compared=source.id)

    async def current_time(self) -> Result:
        now = datetime.now().astimezone().strftime("%A %Y-%m-%d %H:%M %Z (UTC%z)")
        return _result(now, facts=now)


def plugin_schema(plugin: Plugin) -> dict[str, Any]:
    function = {"name": plugin.name, "description": plugin.description}
    return {"type": "function", "function": {**function, "parameters": plugin.parameters}}


async def run_plugin(plugin: Plugin, arguments: dict[str, Any]) -> Result:
    """Not a LangChain tool, since those swallow arguments with names such as `config`."""
    if plugin.needs_confirmation:
        awaiting = PluginCall(plugin.name, plugin.title, arguments)
        return _result("Not run: the asker has been asked to confirm.", awaiting=awaiting)
    _question().report(Step("plugin", plugin.title))
    call = await call_plugin(plugin, arguments)
    return _result(describe_call(call), facts=call.output, plugin_call=call)


def describe_call(call: PluginCall) -> str:
    # As JSON, so that the output cannot pose as a passage or as the end of itself.
    key = "error" if call.failed else "output"
    return json.dumps(
        {"plugin": call.name, key: call.output[:MAX_PLUGIN_CHARACTERS]}, ensure_ascii=False
    )


def describe_library(editions: Sequence[Edition], limit: int) -> str:
    lines = [f"- {e.document} ({e.page_count} pages, edition {e.number})" for e in editions[:limit]]
    return "\n".join([f"{len(editions)} documents", *lines])


def _question() -> Question:
    return get_runtime(Question).context


def _edition(document: str, number: int | None) -> Edition:
    question = _question()
    candidates = documents_meant(document, question.shelf)
    if len(candidates) != 1:
        names = describe_library(candidates or question.shelf.current, 20)
        raise NotFoundError(f"{document!r} does not name one document. There are {names}")
    [current] = candidates
    if number is None:
        # An API caller may have asked about an older edition.
        return next((e for e in question.editions if e.document_id == current.document_id), current)
    return question.shelf.find(current.document, number)


def _passages(passages: Sequence[Passage], **record: Any) -> Result:
    described = [
        {
            "id": passage_id(passage.edition.id, passage.page.number),
            "document": passage.edition.document,
            "edition": passage.edition.number,
            "page": passage.page.number,
            "printed": passage.page.label,
            "kind": passage.page.role,
            "under": passage.context,
            "text": passage.text,
        }
        for passage in passages
    ]
    excerpts = [Excerpt.of(passage) for passage in passages]
    return _result(json.dumps(described, ensure_ascii=False), excerpts=excerpts, **record)


def _result(text: str, **record: Any) -> Result:
    return text, Record(**record).model_dump(mode="json", exclude_defaults=True)
