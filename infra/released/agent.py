"""The agent as it was built before it was handed its tools."""

from collections.abc import Sequence
from dataclasses import replace

from langchain_core.language_models import BaseChatModel

from core.agent.agent import DocumentAgent
from core.agent.memories import Memories
from core.agent.prompts import Prompts
from core.agent.toolbox import Toolbox
from core.agent.tools.current_time import CurrentTime
from core.agent.tools.list_documents import ListDocuments
from core.agent.tools.read_pages import ReadPages
from core.agent.tools.search_documents import SearchDocuments
from core.agent.tools.show_changes import ShowChanges
from core.agent.tools.show_page import ShowPage
from core.answers.answer import Answer, Question
from core.answers.draft_check import DraftChecker
from core.answers.spending import counting
from core.answers.support.checker import ClaimChecker
from core.library.library import Library
from core.plugins.plugin import Plugin
from core.search.search import Search
from infra.metrics import Metrics
from infra.models.tokens import TokenCounter
from infra.settings import Settings


class Agent(DocumentAgent):
    def __init__(
        self,
        *,
        model: BaseChatModel,
        memories: Memories,
        library: Library,
        search: Search,
        plugins: Sequence[Plugin],
        prompts: Prompts,
        tokens: TokenCounter,
        metrics: Metrics,
        settings: Settings,
    ) -> None:
        tools = [
            SearchDocuments(search, metrics),
            ReadPages(library),
            ShowPage(library),
            ListDocuments(),
            ShowChanges(),
            CurrentTime(),
        ]
        super().__init__(
            model=model,
            memories=memories,
            library=library,
            toolbox=Toolbox(tools, plugins, prompts),
            drafts=DraftChecker(ClaimChecker(), library),
            prompts=prompts,
            tokens=tokens,
            metrics=metrics,
            settings=settings,
        )

    async def answer(self, question: Question) -> Answer:
        with counting() as spent:
            answer = await super().answer(question)
        return replace(answer, usage=spent.usage)
