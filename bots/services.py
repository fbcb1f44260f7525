"""The objects that `bots.wiring` builds once at start, for adapters and commands to use."""

from dataclasses import dataclass

from redis.asyncio import Redis

from bots.conversation.delivery.runner import TurnRunner
from bots.conversation.delivery.turns import Turns
from bots.conversation.delivery.uploads import Uploads
from bots.conversation.feedback.votes import Feedback
from bots.conversation.inbox import Inbox
from bots.conversation.platform import Platform
from core.agent.memories import Memories
from core.answers.answerer import Answerer
from core.changes.comparison import Comparer
from core.library.library import Library
from core.library.page_images import PageImages
from core.plugins.registry import Plugins
from core.search.search import Search
from infra.database.postgres import Database
from infra.jobs import JobQueue
from infra.metrics import Metrics
from infra.rate_limits import RateLimits
from infra.settings import Settings
from ingestion.ingestor import Ingestor
from ingestion.reading.reader import PdfReader


@dataclass(frozen=True)
class Documents:
    """All that is needed to search and change the library."""

    settings: Settings
    database: Database
    jobs: JobQueue
    library: Library
    search: Search
    reader: PdfReader
    ingestor: Ingestor
    images: PageImages
    comparer: Comparer


@dataclass(frozen=True)
class Bot(Documents):
    """And all that is needed to hold a conversation."""

    redis: Redis | None
    limits: RateLimits
    metrics: Metrics
    plugins: Plugins
    memories: Memories
    answerer: Answerer
    turns: Turns
    uploads: Uploads
    feedback: Feedback
    inbox: Inbox
    runner: TurnRunner
    platforms: dict[str, Platform]
    """By name. An adapter's turns can run once it is entered here."""
