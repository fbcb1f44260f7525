"""Building what answers a question: the agent where there is a chat model, and quote mode."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bots.services import Documents
from core.agent.memories import Memories
from core.agent.prompts import Prompts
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


def _agent(
    documents: Documents, memories: Memories, plugins: Plugins, prompts: Prompts, metrics: Metrics
) -> Writer | None:
    settings = documents.settings
    if settings.active_chat_model is None:
        return None
    # These take seconds to import, which quote mode is spared.
    from core.agent.agent import Agent
    from infra.models.chat_model import build_chat_model
    from infra.models.tokens import TokenCounter, fetch_encoding

    return Agent(
        model=build_chat_model(settings, settings.active_chat_model),
        memories=memories,
        library=documents.library,
        search=documents.search,
        plugins=plugins.tools,
        prompts=prompts,
        tokens=TokenCounter(fetch_encoding(settings)),
        metrics=metrics,
        settings=settings,
    )
