"""The one place that builds everything and connects it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bots.conversation.changes import ChangeLists
from bots.conversation.channel_commands import ChannelCommands
from bots.conversation.channels import Channels
from bots.conversation.desk import Desk
from bots.conversation.feedback import Feedback
from bots.conversation.inbox import Inbox
from bots.conversation.library_commands import LibraryCommands
from bots.conversation.pictures import Pictures
from bots.conversation.platform import Platform
from bots.conversation.questions import Questions
from bots.conversation.runner import TurnRunner
from bots.conversation.turns import Turns
from bots.conversation.uploads import Uploads
from bots.conversation.wording import Wording
from bots.services import Bot, Documents
from core.answering import Answerer, Writer
from core.changes.comparison import Comparer
from core.library import Library
from core.memories import Memories
from core.page_images import PageImages
from core.plugin_calls import Confirmations
from core.plugins.registry import Plugins, open_plugins
from core.prompts import Prompts
from core.search.search import open_search
from infra.checkpoints import open_checkpoints
from infra.children import ChildProcesses
from infra.jobs import JobQueue
from infra.metrics import Metrics
from infra.postgres import open_database
from infra.rate_limits import RateLimits
from infra.redis import open_redis
from infra.settings import Settings
from ingestion.ingestor import VECTORS_JOB, Ingestor
from ingestion.reading.reader import PdfReader

READING_PROCESSES = 2
DRAWING_PROCESSES = 1
# A whole turn with the model may take as long as this many model calls that each time out.
TURN_TIMEOUTS = 4


@asynccontextmanager
async def open_documents(settings: Settings) -> AsyncIterator[Documents]:
    async with (
        open_database(settings) as database,
        open_search(settings, database, library := Library(database)) as search,
        # Two pools, so that a long ingest never holds up a page image.
        ChildProcesses(READING_PROCESSES) as reading,
        ChildProcesses(DRAWING_PROCESSES) as drawing,
    ):
        jobs = JobQueue(database, settings.takeover_seconds)
        await jobs.open()
        jobs.register(VECTORS_JOB, search.fill_vectors)
        reader = PdfReader(settings, reading)
        wants_vectors = settings.active_embedding_model is not None
        yield Documents(
            settings=settings,
            database=database,
            jobs=jobs,
            library=library,
            search=search,
            reader=reader,
            ingestor=Ingestor(database, library, reader, search, jobs, wants_vectors),
            images=PageImages(library, drawing),
            comparer=Comparer(library, reading),
        )


@asynccontextmanager
async def open_bot(settings: Settings) -> AsyncIterator[Bot]:
    prompts = Prompts(settings.prompts_file)
    async with (
        open_plugins(settings) as plugins,
        open_redis(settings) as redis,
        open_documents(settings) as documents,
    ):
        database, library = documents.database, documents.library
        memories = Memories(database, await open_checkpoints(settings, database, redis))
        metrics, wording = Metrics(), Wording()
        agent = _agent(documents, memories, plugins, prompts, metrics)
        deadline = settings.model_timeout_seconds * TURN_TIMEOUTS
        answerer = Answerer(documents.search, agent, metrics, deadline)
        turns = Turns(database, documents.jobs)
        uploads = Uploads(database, documents.reader, settings.max_pdf_bytes)
        feedback, channels = Feedback(database), Channels(database)
        changes = ChangeLists(documents.comparer)
        desk = Desk(
            settings=settings,
            wording=wording,
            library=library,
            turns=turns,
            channels=channels,
            questions=Questions(library, answerer, plugins, Confirmations(database), changes),
            changes=changes,
            library_commands=LibraryCommands(
                library, documents.ingestor, uploads, documents.comparer
            ),
            channel_commands=ChannelCommands(channels, memories, feedback, plugins),
        )
        platforms: dict[str, Platform] = {}
        pictures = Pictures(library, documents.images, wording)
        runner = TurnRunner(platforms, turns, desk, pictures, uploads, metrics)
        documents.jobs.register("turn", partial(runner.run, "turn"))
        documents.jobs.register("ingest", partial(runner.run, "ingest"))
        yield Bot(
            **vars(documents),
            redis=redis,
            limits=RateLimits(redis),
            metrics=metrics,
            plugins=plugins,
            memories=memories,
            answerer=answerer,
            turns=turns,
            uploads=uploads,
            feedback=feedback,
            inbox=Inbox(turns, uploads, feedback, wording, settings.allow_shared_channels),
            runner=runner,
            platforms=platforms,
        )


def _agent(
    documents: Documents, memories: Memories, plugins: Plugins, prompts: Prompts, metrics: Metrics
) -> Writer | None:
    settings = documents.settings
    if settings.active_chat_model is None:
        return None
    # These take seconds to import, which quote mode is spared.
    from core.agent.agent import Agent
    from infra.chat_model import build_chat_model
    from infra.tokens import TokenCounter, fetch_encoding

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
