"""The job queue: procrastinate, with take-over of dead workers' jobs and restart after outages.

A job runs at least once. It is retried until its handler returns, so handlers decide when to
give up, and must be safe to repeat.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence

import procrastinate
import psycopg
import structlog
from procrastinate import BaseRetryStrategy, JobContext, RetryDecision
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Job
from procrastinate.manager import JobManager
from psycopg.types.json import Jsonb

from infra.database.postgres import Connection, Database

log = structlog.get_logger()

# Postgres wakes a worker for its next job. Polls find those that were put off, or missed.
POLL_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 60
RECHECK_SECONDS = 2
# How long a stopping worker finishes its jobs before it hands them over.
GRACE_SECONDS = 8

# One statement, so that two replicas cannot both hand out the same job.
_RELEASE_ABANDONED = """
    UPDATE procrastinate_jobs job SET status = 'todo', attempts = attempts + 1
    WHERE status = 'doing' AND (id = ANY(%s) OR NOT EXISTS (
        SELECT FROM procrastinate_workers worker
        WHERE worker.id = job.worker_id AND last_heartbeat > now() - make_interval(secs => %s)))
"""


def new_job(name: str, *, queue: str, lock: str, **ids: int) -> Job:
    """Jobs with one `lock` run singly and in order. They carry ids, never text."""
    return Job(task_name=name, queue=queue, lock=lock, queueing_lock=None, task_kwargs=dict(ids))


class NotYetError(Exception):
    """Raised by a handler to be called again later, although nothing has gone wrong."""


class _KeepTrying(BaseRetryStrategy):
    def get_retry_decision(self, *, exception: BaseException, job: Job) -> RetryDecision:
        if isinstance(exception, asyncio.CancelledError):
            return RetryDecision(retry_in={"seconds": 0})
        if isinstance(exception, NotYetError):
            return RetryDecision(retry_in={"seconds": RECHECK_SECONDS})
        log.warning("Job failed and will be retried", job=job.task_name, cause=_kind(exception))
        return RetryDecision(retry_in={"seconds": min(job.attempts**2, LONGEST_RETRY_SECONDS)})


def _kind(exception: BaseException) -> str:
    return type(exception).__name__


class _SteadyJobManager(JobManager):
    """Rides out a lost connection, which would otherwise cost a worker its running jobs.

    After one failed heartbeat procrastinate sends no more, and after one failed fetch it stops.
    """

    def __init__(self, connector: procrastinate.BaseConnector, database: Database) -> None:
        super().__init__(connector)
        self._database = database
        self.workers: set[int] = set()

    async def register_worker(self) -> int:
        self.workers.add(worker_id := await super().register_worker())
        return worker_id

    async def update_heartbeat(self, worker_id: int) -> None:
        for _ in range(2):
            try:
                return await super().update_heartbeat(worker_id)
            except (ConnectorException, psycopg.Error):
                await self._database.pool.check()
        return None

    async def fetch_job(self, queues: Iterable[str] | None, worker_id: int) -> Job | None:
        try:
            return await super().fetch_job(queues, worker_id)
        except ConnectorException as error:
            # Anything else means that the worker was given up for dead, and must register again.
            if not isinstance(error.__cause__, psycopg.OperationalError):
                raise
            return None


class JobQueue:
    def __init__(self, database: Database, takeover_seconds: float) -> None:
        self._database = database
        self._takeover_seconds = takeover_seconds
        logging.getLogger("procrastinate.blueprints").setLevel(logging.ERROR)
        self._app = procrastinate.App(connector=procrastinate.PsycopgConnector())
        self._app.job_manager = self._manager = _SteadyJobManager(self._app.connector, database)
        self._running: set[int | None] = set()

    async def open(self) -> None:
        await self._app.open_async(self._database.pool)

    def register(self, name: str, handler: Callable[..., Awaitable[None]]) -> None:
        async def run(context: JobContext, /, **ids: int) -> None:
            self._running.add(context.job.id)
            try:
                await handler(**ids)
            finally:
                self._running.discard(context.job.id)

        self._app.task(name=name, pass_context=True, retry=_KeepTrying())(run)

    async def defer(self, connection: Connection, *jobs: Job) -> None:
        """Add jobs in the caller's transaction."""
        await self._app.job_manager.batch_defer_jobs_async(list(jobs), connection)

    async def withdraw(self, connection: Connection, name: str, **ids: int) -> None:
        """Take back a job that no worker has begun."""
        await connection.execute(
            "DELETE FROM procrastinate_jobs WHERE task_name = %s AND args = %s AND status = 'todo'",
            [name, Jsonb(ids)],
        )

    async def waiting(self) -> dict[str, int]:
        """The number of unfinished jobs in each queue."""
        query = "SELECT queue_name, count(*) FROM procrastinate_jobs GROUP BY 1"
        return {row["queue_name"]: row["count"] for row in await self._database.rows(query)}

    async def work(
        self, queues: Sequence[str], slots: int, poll_seconds: float = POLL_SECONDS
    ) -> None:
        """Run jobs until cancelled."""
        while True:
            try:
                await self._app.run_worker_async(
                    queues=queues,
                    concurrency=slots,
                    fetch_job_polling_interval=poll_seconds,
                    update_heartbeat_interval=self._takeover_seconds / 5,
                    stalled_worker_timeout=self._takeover_seconds * 10,
                    shutdown_graceful_timeout=GRACE_SECONDS,
                    install_signal_handlers=False,
                    delete_jobs="always",
                )
            except (ConnectorException, psycopg.Error) as error:
                log.warning("Worker lost Postgres and will start again", cause=_kind(error))
            # A failure while shutting down takes the place of the cancellation.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError
            await asyncio.sleep(1)

    async def take_over_abandoned_jobs(self) -> None:
        """Until cancelled, free the jobs of dead workers, and keep the database usable."""
        interval = self._takeover_seconds / 5
        unaccounted: set[int] = set()
        while True:
            await asyncio.sleep(interval)
            try:
                # A job of ours whose result could not be stored stays marked as running.
                previous, unaccounted = unaccounted, await self._own_jobs() - self._running
                await self._database.execute(
                    _RELEASE_ABANDONED, [list(previous & unaccounted), self._takeover_seconds]
                )
            except psycopg.OperationalError:
                await self._database.mend()
                # After an outage every heartbeat is old: give living workers time to show it.
                await asyncio.sleep(self._takeover_seconds)

    async def _own_jobs(self) -> set[int]:
        rows = await self._database.rows(
            "SELECT id FROM procrastinate_jobs WHERE status = 'doing' AND worker_id = ANY(%s)",
            [list(self._manager.workers)],
        )
        return {row["id"] for row in rows}
