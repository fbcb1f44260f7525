"""Files on their way in or out. They wait in Postgres, where every replica can reach them."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from uuid import UUID

from infra.database.links import NO_LINKS, Links
from infra.database.postgres import Connection, Database, storable
from infra.disk import DiskFullError, is_full
from infra.errors import UserError


@dataclass(frozen=True)
class Upload:
    content: bytes
    unlocked: bytes | None = None
    """The same file without its password, if it had one."""


class WaitingUploads:
    """Files that have been received and not yet read."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def store(self, upload: Upload, links: Links = NO_LINKS) -> int:
        if is_full(self._database.data_dir, len(upload.content)):
            raise DiskFullError
        query = """INSERT INTO uploads (content, unlocked, people, threads, editions)
                   VALUES (%b, %b, %s, %s, %s) RETURNING id"""
        [row] = await self._database.rows(query, [upload.content, upload.unlocked, *links.values])
        return int(row["id"])

    async def get(self, upload_id: int) -> Upload:
        content, unlocked = [
            await self._database.blob(f"SELECT {column} FROM uploads WHERE id = %s", [upload_id])
            for column in ("content", "unlocked")
        ]
        if content is None:
            raise UserError("the upload has expired: send it again")
        return Upload(content, unlocked)

    async def set_aside(self, upload_id: int, within: Connection | None = None) -> int:
        """A new id, for a file that waits for an answer. Its turn or job then ends without it."""
        query = "UPDATE uploads SET id = DEFAULT, received_at = now() WHERE id = %s RETURNING id"
        async with nullcontext(within) if within else self._database.transaction() as connection:
            if row := await (await connection.execute(query, [upload_id])).fetchone():
                return int(row["id"])
        raise UserError("the upload has expired: send it again")

    async def discard(self, upload_ids: Sequence[int]) -> None:
        if upload_ids:
            await self._database.execute("DELETE FROM uploads WHERE id = ANY(%s)", [upload_ids])


@dataclass(frozen=True)
class FileReference:
    """How a reply or a job's result names a file that the bot has made."""

    token: str
    name: str


@dataclass(frozen=True)
class OutgoingFile:
    name: str
    content: bytes
    media_type: str
    token: str = ""


class ResultFiles:
    """Files that the bot has made. Whoever hands one out must check who is asking for it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(
        self,
        file: OutgoingFile,
        owner: str,
        links: Links = NO_LINKS,
        *,
        job: int | None = None,
        turn: int | None = None,
    ) -> FileReference:
        """Raises if the `job` or the `turn` that made it has been cancelled or forgotten."""
        values = [storable(owner), storable(file.name), file.media_type, file.content]
        # With that row locked, an erasure either comes first or finds the file.
        row = await self._database.row(
            """INSERT INTO result_files
                   (owner, name, media_type, content, people, threads, editions)
               SELECT %s, %s, %s, %b, %s, %s, %s
               WHERE coalesce(%s::bigint, %s::bigint) IS NULL
                  OR EXISTS (SELECT FROM turns WHERE id = %s FOR KEY SHARE)
                  OR EXISTS (SELECT FROM long_jobs WHERE id = %s AND state = 'running' FOR SHARE)
               RETURNING token::text, name""",
            [*values, *links.values, job, turn, turn, job],
        )
        if row is None:
            raise UserError("it was cancelled")
        return FileReference(**row)

    async def discard(self, token: str) -> None:
        await self._database.execute("DELETE FROM result_files WHERE token = %s", [UUID(token)])

    async def open(self, token: str) -> OutgoingFile | None:
        """None once it has expired."""
        try:
            key = [UUID(token)]
        except ValueError:
            return None
        query = "SELECT {} FROM result_files WHERE token = %s"
        row = await self._database.row(query.format("name, media_type"), key)
        content = await self._database.blob(query.format("content"), key)
        return OutgoingFile(**row, content=content, token=token) if row and content else None
