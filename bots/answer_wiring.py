"""Building what answers a question: the agent where there is a chat model, and quote mode."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bots.services import Documents
from core.agent.memories import Memories
from core.agent.prompts import Prompts
from core.agent.tool import Tool
from core.agent.tools.current_time import CurrentTime
from core.agent.tools.list_documents import ListDocuments
from core.agent.tools.read_pages import ReadPages
from core.agent.tools.search_documents import SearchDocuments
from core.agent.tools.show_changes import ShowChanges
from core.agent.tools.show_page import ShowPage
from core.answers.answerer import Answerer, Writer
from core.plugins.registry import Plugins
from infra.metrics import Metrics

# A whole turn with the model may take as long as this many model calls that each time out.
TURN_TIMEOUTS = 4


@asynccontextmanager
async def open_answerer(
    documents: Documents, memories: Memories, plugins: Plugins, prompts: Prompts, metrics: Metrics
) -> AsyncIterator[Answerer]:
    agent = _agent(documents, memories, plugins, prompts, metrics)
    deadline = documents.settings.model_timeout_seconds * TURN_TIMEOUTS
    yield Answerer(documents.search, agent, metrics, deadline)


def _tools(documents: Documents, metrics: Metrics) -> list[Tool]:
    """What the model may call. A new tool is a module in `core.agent.tools` and a line here."""
    return [
        SearchDocuments(documents.search, metrics),
        ReadPages(documents.library),
        ShowPage(documents.library),
        ListDocuments(),
        ShowChanges(),
        CurrentTime(),
    ]


def _agent(
    documents: Documents, memories: Memories, plugins: Plugins, prompts: Prompts, metrics: Metrics
) -> Writer | None:
    settings = documents.settings
    if settings.active_chat_model is None:
        return None
    # These take seconds to import, which quote mode is spared.
    from core.agent.agent import DocumentAgent
    from core.agent.toolbox import Toolbox
    from infra.models.chat_model import build_chat_model
    from infra.models.tokens import TokenCounter, fetch_encoding

    return DocumentAgent(
        model=build_chat_model(settings, settings.active_chat_model),
        memories=memories,
        library=documents.library,
        toolbox=Toolbox(_tools(documents, metrics), plugins.tools, prompts),
        prompts=prompts,
        tokens=TokenCounter(fetch_encoding(settings)),
        metrics=metrics,
        settings=settings,
    )
