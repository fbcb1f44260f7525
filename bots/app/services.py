"""The objects that `bots.app.wiring` builds once at start, for adapters and commands to use."""

from collections.abc import Mapping
from dataclasses import dataclass

from redis.asyncio import Redis

from bots.conversation.delivery.runner import TurnRunner
from bots.conversation.delivery.uploads import Uploads
from bots.conversation.inbox import Inbox
from bots.conversation.platform import Platform
from core.access.audiences import Audiences
from core.access.channels import Channels
from core.access.conversations import Conversations
from core.access.identities import Identities
from core.agent.memories import Memories
from core.answers.answerer import Answerer
from core.audit.approval_review import ApprovalReview
from core.audit.approvals import Approvals
from core.audit.exports import Exports
from core.audit.gaps import Gaps
from core.audit.outdated import OutdatedAnswers
from core.audit.outdated_notices import OutdatedNotices
from core.audit.timeliness import Timeliness
from core.changes.comparison import Comparer
from core.duties.reports import Reports
from core.library.library import Library
from core.library.page_images import PageImages
from core.library.publishing import Publisher
from core.plugins.registry import Plugins
from core.records.forgetting import Forgetting
from core.records.requests import PersonRequests
from core.records.turns import Turns
from core.records.usage import Ledger
from core.records.votes import Feedback
from core.records.watches import Watches
from core.review.reviews import Reviews
from core.search.search import Search
from core.text.wording import Wording
from core.whole.wholes import Wholes
from infra.background import Work
from infra.children import ChildProcesses
from infra.database.postgres import Database
from infra.database.stored_files import ResultFiles
from infra.jobs import JobQueue
from infra.long_jobs import LongJobs
from infra.metrics import Metrics
from infra.rate_limits import RateLimits
from infra.settings import Settings
from ingestion.attachments import Attachments
from ingestion.formats.files import FileReader
from ingestion.ingestor import Ingestor
from ingestion.intake import Intake
from ingestion.reading.reader import PdfReader
from ingestion.rereading import Rereading
from ingestion.sources.syncing import Syncing


@dataclass(frozen=True)
class Audit:
    """The use cases that look after answers once they have been given."""

    exports: Exports
    outdated: OutdatedAnswers
    notices: OutdatedNotices
    watches: Watches
    requests: PersonRequests
    approvals: Approvals
    approval_review: ApprovalReview
    gaps: Gaps
    timeliness: Timeliness


@dataclass(frozen=True)
class Documents:
    """All that is needed to search and change the library, and to read and forget the record."""

    settings: Settings
    database: Database
    jobs: JobQueue
    library: Library
    search: Search
    reader: PdfReader
    reading_children: ChildProcesses
    publisher: Publisher
    intake: Intake
    ingestor: Ingestor
    images: PageImages
    comparer: Comparer
    reports: Reports
    file_reader: FileReader
    files: ResultFiles
    long_jobs: LongJobs
    rereading: Rereading
    attachments: Attachments
    syncing: Syncing
    wholes: Wholes
    wording: Wording
    platforms: dict[str, Platform]
    """By name. An adapter's turns can run once it is entered here."""
    channels: Channels
    identities: Identities
    conversations: Conversations
    audiences: Audiences
    turns: Turns
    feedback: Feedback
    ledger: Ledger
    memories: Memories
    forgetting: Forgetting
    audit: Audit


@dataclass(frozen=True)
class Bot(Documents):
    """And all that is needed to hold a conversation."""

    redis: Redis | None
    limits: RateLimits
    metrics: Metrics
    plugins: Plugins
    answerer: Answerer
    uploads: Uploads
    inbox: Inbox
    runner: TurnRunner
    reviews: Reviews
    background: Mapping[str, Work]
    """What `serve` keeps running beside the adapters and the workers, by name."""
