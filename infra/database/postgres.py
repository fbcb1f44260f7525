"""The connection pool and schema migrations."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import psycopg
from procrastinate.schema import SchemaManager
from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg.types.json import Jsonb
from psycopg_pool import AsyncConnectionPool

from infra.database.embedded_postgres import EmbeddedPostgres, embedded_postgres
from infra.errors import UserError
from infra.settings import Settings

Connection = AsyncConnection[DictRow]
Parameters = Sequence[Any] | dict[str, Any] | None

POOL_SIZE = 16
CONNECT_SECONDS = 10
SLICE_BYTES = 2**20
# Keep-alives notice a server that vanished without closing its connections.
CONNECTION_OPTIONS: dict[str, Any] = {
    "row_factory": dict_row,
    "connect_timeout": CONNECT_SECONDS,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}
# As JSON writes NUL and the halves of surrogate pairs.
_UNSTORABLE = re.compile(r"\\u(?:0000|d[89a-f])")


class _Pool(AsyncConnectionPool[Connection]):
    async def getconn(self, timeout: float | None = None) -> Connection:
        """Python 3.11 can swallow a cancellation that arrives together with the connection."""
        task = asyncio.current_task()
        assert task
        requests = task.cancelling()
        connection = await super().getconn(timeout)
        if task.cancelling() > requests:
            await self.putconn(connection)
            raise asyncio.CancelledError
        return connection


class Database:
    def __init__(self, dsn: str, data_dir: Path, embedded: EmbeddedPostgres | None = None) -> None:
        self.dsn = dsn
        self.data_dir = data_dir
        """Its disk is the embedded server's, and under compose the other's too."""
        self._embedded = embedded
        self.pool = _Pool(
            dsn,
            kwargs=CONNECTION_OPTIONS,
            # Not among the options: procrastinate reuses those, and adds this one itself.
            configure=lambda connection: connection.set_autocommit(True),
            min_size=1,
            max_size=POOL_SIZE,
            timeout=CONNECT_SECONDS,
            # The pool's own back-off doubles without limit; giving up early starts it afresh.
            reconnect_timeout=4,
            open=False,
        )

    async def connect(self) -> Connection:
        """A connection outside the pool, for the caller to close."""
        return await Connection.connect(self.dsn, autocommit=True, **CONNECTION_OPTIONS)

    async def rows(self, query: str, parameters: Parameters = None) -> list[DictRow]:
        async with self.pool.connection() as connection:
            return await (await connection.execute(query, parameters)).fetchall()

    async def row(self, query: str, parameters: Parameters = None) -> DictRow | None:
        return next(iter(await self.rows(query, parameters)), None)

    async def blob(self, query: str, parameters: Parameters = None) -> bytes | None:
        """The one value that the query selects, fetched as binary: text would be twice the size.

        It comes in slices, because a connection keeps a buffer as large as its largest row.
        """
        sliced = f"""SELECT at, substring(value FROM at FOR {SLICE_BYTES}) AS slice
                     FROM ({query}) AS one (value),
                          generate_series(1, length(value) + 1, {SLICE_BYTES}) AS at"""
        async with self.pool.connection() as connection:
            rows = await (await connection.execute(sliced, parameters, binary=True)).fetchall()
        rows.sort(key=lambda row: row["at"])
        return b"".join(row["slice"] for row in rows) if rows else None

    async def execute(self, query: str, parameters: Parameters = None) -> int:
        """Run one statement and return the number of rows it touched."""
        async with self.pool.connection() as connection:
            return (await connection.execute(query, parameters)).rowcount

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.pool.connection() as connection, connection.transaction():
            yield connection

    @asynccontextmanager
    async def exclusive(self, name: str) -> AsyncIterator[None]:
        """Like `lock`, for long work: it holds no transaction open, and dies with its process."""
        async with await self.connect() as connection:
            await connection.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [name])
            yield

    async def versions(self) -> DictRow:
        """The server's and pgvector's, and the number of documents."""
        [row] = await self.rows(
            """SELECT current_setting('server_version') AS server, extversion AS pgvector,
                      (SELECT count(*) FROM documents) AS documents
               FROM pg_extension WHERE extname = 'vector'"""
        )
        return row

    async def is_up(self) -> bool:
        try:
            async with asyncio.timeout(2):
                await self.execute("SELECT 1")
        except (psycopg.OperationalError, TimeoutError):
            return False
        return True

    async def mend(self) -> None:
        """After a failure: restart the embedded server if it died, and drop dead connections."""
        if self._embedded:
            with suppress(UserError):  # `/readyz` shows it, and the next failure tries again
                await asyncio.to_thread(self._embedded.start)
        await self.pool.check()


def storable(value: Any) -> Any:
    """Postgres takes neither NUL nor half a surrogate pair, and JSON can carry both."""
    if isinstance(value, str):
        return value.replace("\0", "").encode(errors="replace").decode()
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [storable(item) for item in value]
    return value


def storable_json(value: Any) -> Jsonb:
    return Jsonb(storable(value) if _UNSTORABLE.search(json.dumps(value)) else value)


async def one(connection: Connection, query: str, parameters: Parameters = None) -> DictRow:
    """The row of a statement that always returns exactly one."""
    [row] = await (await connection.execute(query, parameters)).fetchall()
    return row


async def lock(connection: Connection, name: str) -> None:
    """Exclude every other process that locks `name`, until this transaction ends."""
    await connection.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


async def migrate(connection: Connection) -> None:
    """Apply the migrations not yet recorded. Replicas that start together take turns."""
    scripts = {"0000_queue": SchemaManager.get_schema()} | {
        path.name.removesuffix(".sql"): path.read_text(encoding="utf-8")
        for path in files("infra").joinpath("migrations").iterdir()
    }
    async with connection.transaction():
        await lock(connection, "migrations")
        await connection.execute("CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)")
        applied = {row["name"] async for row in await connection.execute("TABLE migrations")}
        if applied - scripts.keys():
            raise UserError("This database was written by a newer mydata-bot: upgrade this one")
        for name in sorted(scripts.keys() - applied):
            await connection.execute(scripts[name])
            await connection.execute("INSERT INTO migrations VALUES (%s)", [name])


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    """The configured Postgres, or else the embedded one, with its schema up to date."""
    async with AsyncExitStack() as stack:
        if settings.postgres_dsn:
            database = Database(settings.postgres_dsn, settings.data_dir)
        else:
            embedded = await stack.enter_async_context(embedded_postgres(settings))
            database = Database(embedded.dsn, settings.data_dir, embedded)
        try:
            async with await database.connect() as connection:
                await migrate(connection)
        except psycopg.Error as error:
            reason = str(error).partition("\n")[0]
            raise UserError(f"Cannot use Postgres (DATABASE_URL, POSTGRES_*): {reason}") from error
        await stack.enter_async_context(database.pool)
        yield database
