"""What the larger groups of routes use of a `Bot`. The others take their objects one by one."""

from typing import Protocol

from bots.conversation.delivery.turns import Turns
from bots.conversation.inbox import Inbox
from core.answers.answerer import Answerer
from core.changes.comparison import Comparer
from core.library.library import Library
from core.library.page_images import PageImages
from core.search.search import Search
from infra.database.postgres import Database
from infra.database.stored_files import ResultFiles
from infra.jobs import JobQueue
from infra.long_jobs import LongJobs
from infra.metrics import Metrics
from infra.rate_limits import RateLimits
from infra.settings import Settings
from ingestion.ingestor import Ingestor
from ingestion.jobs import IngestJobs


class GateServices(Protocol):
    @property
    def settings(self) -> Settings: ...
    @property
    def database(self) -> Database: ...
    @property
    def library(self) -> Library: ...
    @property
    def limits(self) -> RateLimits: ...


class AskingServices(Protocol):
    @property
    def database(self) -> Database: ...
    @property
    def inbox(self) -> Inbox: ...
    @property
    def turns(self) -> Turns: ...
    @property
    def files(self) -> ResultFiles: ...


class ReadingServices(Protocol):
    @property
    def settings(self) -> Settings: ...
    @property
    def database(self) -> Database: ...
    @property
    def library(self) -> Library: ...
    @property
    def search(self) -> Search: ...
    @property
    def images(self) -> PageImages: ...
    @property
    def comparer(self) -> Comparer: ...
    @property
    def answerer(self) -> Answerer: ...
    @property
    def metrics(self) -> Metrics: ...


class AdminServices(Protocol):
    @property
    def settings(self) -> Settings: ...
    @property
    def library(self) -> Library: ...
    @property
    def comparer(self) -> Comparer: ...
    @property
    def ingestor(self) -> Ingestor: ...
    @property
    def ingest_jobs(self) -> IngestJobs: ...
    @property
    def long_jobs(self) -> LongJobs: ...
    @property
    def jobs(self) -> JobQueue: ...
    @property
    def metrics(self) -> Metrics: ...
