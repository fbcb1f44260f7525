"""The one place that builds everything and connects it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

from bots.app.answering import open_answerer
from bots.app.reviewing import reviews_of
from bots.app.services import Audit, Bot, Documents
from bots.app.upkeep import upkeep_of
from bots.conversation.attached_files import AttachedFiles
from bots.conversation.commands.adding import AddingCommands
from bots.conversation.commands.approving import Approving
from bots.conversation.commands.asking_a_person import AskingAPerson
from bots.conversation.commands.cancelling import CancelCommand
from bots.conversation.commands.channel import ChannelCommands
from bots.conversation.commands.days_of_force import DaysOfForce
from bots.conversation.commands.documents import LibraryCommands
from bots.conversation.commands.erasing import EraseCommand
from bots.conversation.commands.exporting import ExportCommand
from bots.conversation.commands.helping import Help
from bots.conversation.commands.outdated import OutdatedCommand
from bots.conversation.commands.page_ranges import PageRanges
from bots.conversation.commands.reporting import ReportCommands
from bots.conversation.commands.reviewing import ReviewCommand
from bots.conversation.commands.sources import SourceCommands
from bots.conversation.commands.usage import UsageCommand
from bots.conversation.commands.watching import Watching
from bots.conversation.commands.what_changed import ChangeLists
from bots.conversation.commands.whole_things import WholeThings
from bots.conversation.delivery.pictures import Pictures
from bots.conversation.delivery.runner import TurnRunner
from bots.conversation.delivery.uploads import Uploads
from bots.conversation.inbox import Inbox
from bots.conversation.platform import Platform
from bots.conversation.replies.handouts import Layouts
from bots.conversation.replies.questions import Questions
from bots.conversation.router import Router
from core.access.accounts import Accounts
from core.access.audiences import Audiences
from core.access.channels import Channels
from core.access.conversations import Conversations
from core.access.identities import Identities
from core.agent.memories import Memories
from core.agent.prompts import Prompts
from core.answers.answerer import Answerer
from core.answers.handouts import ChangeList, ShownPages, Whole
from core.audit.approval_records import ApprovalRecords
from core.audit.approval_review import ApprovalReview
from core.audit.approvals import Approvals
from core.audit.exports import Exports
from core.audit.gaps import Gaps
from core.audit.outdated import OutdatedAnswers
from core.audit.outdated_notices import OutdatedNotices
from core.audit.timeliness import Timeliness
from core.changes.comparison import Comparer
from core.changes.quotation_checks import QuotationChecks
from core.duties.reports import Reports
from core.library.library import Library
from core.library.page_images import PageImages
from core.library.publishing import Publisher
from core.plugins.calls import Confirmations
from core.plugins.registry import Plugins, open_plugins
from core.records.forgetting import Forgetting
from core.records.requests import PersonRequests
from core.records.turns import Turns
from core.records.usage import Ledger
from core.records.votes import Feedback
from core.records.watches import Watches
from core.review.reviews import Reviews
from core.search.search import open_search
from core.text.masking import Masker
from core.text.wording import Wording
from core.whole.wholes import Wholes
from infra.children import ChildProcesses
from infra.database.postgres import Database, open_database
from infra.database.stored_files import ResultFiles
from infra.jobs import JobQueue
from infra.long_jobs import LongJobs
from infra.metrics import Metrics
from infra.rate_limits import RateLimits
from infra.redis import open_redis
from infra.settings import Settings
from ingestion.attachments import Attachments
from ingestion.formats.files import FileReader
from ingestion.ingestor import Ingestor
from ingestion.intake import VECTORS_JOB, Intake
from ingestion.reading.reader import PdfReader
from ingestion.rereading import Rereading
from ingestion.sources.syncing import Syncing

if TYPE_CHECKING:
    from infra.database.checkpoints import Checkpoints

READING_PROCESSES = 2
DRAWING_PROCESSES = 1


@asynccontextmanager
async def open_documents(settings: Settings) -> AsyncIterator[Documents]:
    async with (
        open_database(settings) as database,
        open_search(settings, database, library := Library(database)) as search,
        # Two pools, so that a long ingest never holds up a page image.
        ChildProcesses(READING_PROCESSES) as reading,
        ChildProcesses(DRAWING_PROCESSES) as drawing,
        ChildProcesses(1) as exporting,
        # A question can need a quotation checked, and must not wait behind a file or an export.
        ChildProcesses(1) as checking,
        AsyncExitStack() as stack,
    ):
        jobs = JobQueue(database, settings.takeover_seconds)
        await jobs.open()
        jobs.register(VECTORS_JOB, search.fill_vectors)

        async def checkpoints() -> "Checkpoints":
            from infra.database.checkpoints import open_checkpoints

            redis = await stack.enter_async_context(open_redis(settings))
            return await open_checkpoints(settings, database, redis)

        memories = Memories(database, checkpoints)
        forgetting = Forgetting(database, memories, search, settings.retention_days)
        await forgetting.expire()  # here, so that it happens without `serve` too
        reader = PdfReader(settings, reading)
        wants_vectors = settings.active_embedding_model is not None
        file_reader = FileReader(settings, reading, reader)
        publisher = Publisher(database, forgetting.after_removal)
        intake = Intake(
            library, publisher, file_reader, search, jobs, wants_vectors, settings.data_dir
        )
        long_jobs = LongJobs(database, jobs, settings.takeover_seconds)
        rereading = Rereading(database, intake, long_jobs)
        comparer = Comparer(library, reading, rereading.now)
        files, wording, channels = ResultFiles(database), Wording(), Channels(database)
        platforms: dict[str, Platform] = {}
        identities = Identities(database, _accounts(settings, database), platforms)
        audiences = Audiences(settings, library, channels, identities, platforms)
        turns = Turns(database, jobs, wording)
        checks = QuotationChecks(library, checking, rereading.now)
        outdated = OutdatedAnswers(database, turns, audiences, checks)
        records = ApprovalRecords(database, turns, channels, wording)
        review = ApprovalReview(database, records, audiences, outdated, search)
        audit = Audit(
            Exports(
                database=database,
                library=library,
                turns=turns,
                approvals=records,
                outdated=outdated,
                jobs=long_jobs,
                files=files,
                children=exporting,
                wording=wording,
            ),
            outdated,
            OutdatedNotices(database, turns, audiences, outdated, wording),
            Watches(database, turns, audiences, wording),
            PersonRequests(database, turns, audiences, wording),
            Approvals(database, turns, audiences, records, review, Masker(settings), wording),
            review,
            Gaps(database, turns, audiences),
            Timeliness(database, library, checks),
        )
        yield Documents(
            settings=settings,
            database=database,
            jobs=jobs,
            library=library,
            search=search,
            reader=reader,
            reading_children=reading,
            publisher=publisher,
            intake=intake,
            ingestor=Ingestor(database, intake, comparer, long_jobs),
            images=PageImages(library, drawing),
            comparer=comparer,
            reports=Reports(library, comparer, exporting, long_jobs, files, wording),
            file_reader=file_reader,
            files=files,
            long_jobs=long_jobs,
            rereading=rereading,
            attachments=Attachments(settings, database, intake, reading, long_jobs),
            syncing=Syncing(settings, database, intake, comparer, long_jobs),
            wholes=Wholes(database, library),
            wording=wording,
            platforms=platforms,
            channels=channels,
            identities=identities,
            conversations=Conversations(database),
            audiences=audiences,
            turns=turns,
            feedback=Feedback(database),
            ledger=Ledger(settings, database),
            memories=memories,
            forgetting=forgetting,
            audit=audit,
        )


@asynccontextmanager
async def open_bot(settings: Settings) -> AsyncIterator[Bot]:
    prompts = Prompts(settings.prompts_file)
    async with (
        open_plugins(settings) as plugins,
        open_redis(settings) as redis,
        open_documents(settings) as documents,
        AsyncExitStack() as stack,
    ):
        if settings.active_chat_model or redis:  # a Redis that will not do is named at the start
            await documents.memories.connect()
        metrics, turns, wording = Metrics(), documents.turns, documents.wording
        answerer = await stack.enter_async_context(
            open_answerer(documents, documents.memories, plugins, prompts, metrics)
        )
        uploads = Uploads(documents.database, documents.file_reader, settings.max_pdf_bytes)
        reviews = reviews_of(documents, answerer, prompts)
        router = _router(documents, answerer, plugins, uploads, reviews)
        pictures = Pictures(documents.library, documents.audiences, documents.images, wording)
        runner = TurnRunner(
            documents.platforms,
            turns,
            router,
            pictures,
            uploads,
            metrics,
            documents.files,
            documents.audiences,
        )
        documents.jobs.register("turn", runner.run)
        yield Bot(
            **vars(documents),
            redis=redis,
            limits=RateLimits(redis),
            metrics=metrics,
            plugins=plugins,
            answerer=answerer,
            uploads=uploads,
            inbox=Inbox(
                turns,
                uploads,
                documents.feedback,
                wording,
                documents.audiences,
                router.grammar,
                Masker(settings),
            ),
            reviews=reviews,
            runner=runner,
            background=upkeep_of(documents),
        )


def _accounts(settings: Settings, database: Database) -> Accounts:
    if settings.oidc_issuer is None:
        return Accounts(database, None)
    from infra.oidc import Provider

    return Accounts(database, Provider(settings))


def _router(
    documents: Documents, answerer: Answerer, plugins: Plugins, uploads: Uploads, reviews: Reviews
) -> Router:
    """A new chat command is a `Feature` and a line here."""
    library, audit, turns, jobs = (
        documents.library,
        documents.audit,
        documents.turns,
        documents.long_jobs,
    )
    changes = ChangeLists(
        documents.comparer, documents.files, documents.search, has_model=answerer.has_model
    )
    whole_things = WholeThings(library, documents.wholes, documents.files)
    pages = PageRanges(library, has_model=answerer.has_model)
    outdated = OutdatedCommand(audit.outdated, audit.notices)
    approving = Approving(audit.approvals, audit.requests, turns)
    days_of_force = DaysOfForce(documents.publisher, audit.timeliness, documents.search)
    reports = ReportCommands(documents.reports)
    features = [
        AddingCommands(
            documents.audiences,
            documents.ingestor,
            uploads,
            documents.comparer,
            documents.publisher,
            jobs,
            outdated,
            reports,
        ),
        CancelCommand(turns, jobs),
        ReviewCommand(reviews, uploads),
        reports,
        SourceCommands(documents.syncing),
        UsageCommand(documents.ledger),
        EraseCommand(documents.forgetting),
        ExportCommand(audit.exports, jobs),
        outdated,
        Watching(audit.watches, changes, documents.wording),
        AskingAPerson(audit.requests, turns, documents.platforms),
        approving,
        days_of_force,
        whole_things,
        changes,
        pages,
        LibraryCommands(documents.publisher),
        ChannelCommands(documents.channels, documents.forgetting, audit.gaps, plugins),
    ]
    layouts: Layouts = {
        Whole: whole_things.present,
        ShownPages: pages.present,
        ChangeList: changes.hand_out,
    }
    return Router(
        settings=documents.settings,
        wording=documents.wording,
        turns=turns,
        audiences=documents.audiences,
        ledger=documents.ledger,
        attached_files=AttachedFiles(documents.attachments, uploads, jobs, documents.ingestor),
        features=[Help(features), *features],
        days_of_force=days_of_force,
        approved_answer=approving.approved_answer,
        questions=Questions(answerer, plugins, Confirmations(documents.database), layouts),
    )
