"""The stored record of each turn, from acceptance to delivery."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter

from bots.conversation.messages import Message, Reply
from infra.jobs import JobQueue
from infra.postgres import Connection, Database, storable, storable_json

Stage = Literal["turn", "ingest", "done"]


class SupersededError(Exception):
    """A later run has taken this turn over, and this one must stop."""


@dataclass(frozen=True)
class Turn:
    id: int
    token: UUID
    message: Message
    received_at: datetime
    stage: Stage
    run: int
    tries: int
    placeholder: str | None
    reply: Reply | None
    parts_sent: int
    pictures_sent: bool


_TURN = TypeAdapter(Turn)


def queue_name(stage: Stage, platform: str) -> str:
    # A queue for each platform, because a replica may lack another platform's credentials.
    return f"{stage}:{platform}"


def _json(value: Message | Reply) -> Jsonb:
    return storable_json(asdict(value))


class Turns:
    def __init__(self, database: Database, jobs: JobQueue) -> None:
        self._database = database
        self._jobs = jobs

    async def add(self, message: Message, *, queued: bool = True) -> int | None:
        """Store the message and its job together. None means that it was a duplicate.

        A twin that brings the files which the first delivery lacked starts the turn again, on
        the same placeholder.
        """
        origin = message.origin
        async with self._database.transaction() as connection:
            added = await connection.execute(
                """INSERT INTO turns (platform, key, thread, sender, message)
                   VALUES (%s, %s, %s, %s, %s)
                   ON CONFLICT (platform, key) DO UPDATE
                   SET message = excluded.message, stage = 'turn', run = turns.run + 1,
                       reply = NULL, parts_sent = 0
                   WHERE turns.message->'attachments' = '[]'
                     AND excluded.message->'attachments' <> '[]'
                   RETURNING id""",
                [
                    *storable([origin.platform, message.key, origin.thread, origin.sender]),
                    _json(message),
                ],
            )
            if (row := await added.fetchone()) is None:
                return None
            if queued:
                await self._defer(connection, "turn", row["id"], message, lock=origin.thread)
            return int(row["id"])

    async def begin(self, turn_id: int, stage: Stage) -> Turn | None:
        """Claim the turn for a new run, unless it has moved past `stage`."""
        query = "UPDATE turns SET run = run + 1 WHERE id = %s AND stage = %s RETURNING *"
        return await self._one(query, turn_id, stage)

    async def update(self, turn: Turn, **changes: Any) -> Turn:
        async with self._database.pool.connection() as connection:
            return await _update(connection, turn, changes)

    async def keep_placeholder(self, turn: Turn, placeholder: str) -> None:
        # Whichever run posted it: a twin may have restarted the turn meanwhile.
        await self._database.execute(
            "UPDATE turns SET placeholder = coalesce(placeholder, %s) WHERE id = %s",
            [placeholder, turn.id],
        )

    async def hand_to_ingestion(self, turn: Turn, message: Message) -> None:
        """Move the turn to the ingestion queue, so that its thread is free for questions."""
        async with self._database.transaction() as connection:
            await _update(connection, turn, {"message": message, "stage": "ingest", "tries": 0})
            lock = f"ingest:{message.origin.thread}"
            await self._defer(connection, "ingest", turn.id, message, lock=lock)

    async def get(self, turn_id: int) -> Turn | None:
        return await self._one("SELECT * FROM turns WHERE id = %s", turn_id)

    async def by_token(self, token: UUID) -> Turn | None:
        return await self._one("SELECT * FROM turns WHERE token = %s", token)

    async def by_key(self, platform: str, key: str) -> Turn | None:
        query = "SELECT * FROM turns WHERE platform = %s AND key = %s"
        return await self._one(query, platform, storable(key))

    async def in_thread(self, thread: str, limit: int, before: int | None = None) -> list[Turn]:
        """The thread's latest turns, oldest first."""
        rows = await self._database.rows(
            """SELECT * FROM turns WHERE thread = %s AND id < coalesce(%s::bigint, id + 1)
               ORDER BY id DESC LIMIT %s""",
            [thread, before, limit],
        )
        return [_TURN.validate_python(row) for row in reversed(rows)]

    async def count_minute_before(self, turn: Turn) -> int:
        """How many messages the same person sent in the minute before this one."""
        [row] = await self._database.rows(
            """SELECT count(*) FROM turns WHERE platform = %s AND sender = %s AND id < %s
               AND received_at > %s - interval '1 minute'""",
            [turn.message.origin.platform, turn.message.origin.sender, turn.id, turn.received_at],
        )
        return int(row["count"])

    async def expire(self, days: int) -> None:
        await self._database.execute(
            "DELETE FROM turns WHERE received_at < now() - make_interval(days => %s)", [days]
        )

    async def _one(self, query: str, *parameters: object) -> Turn | None:
        row = await self._database.row(query, parameters)
        return _TURN.validate_python(row) if row else None

    async def _defer(
        self, connection: Connection, stage: Stage, turn_id: int, message: Message, lock: str
    ) -> None:
        queue = queue_name(stage, message.origin.platform)
        await self._jobs.defer(connection, stage, queue=queue, lock=storable(lock), turn_id=turn_id)


async def _update(connection: Connection, turn: Turn, changes: dict[str, Any]) -> Turn:
    columns = ", ".join(f"{name} = %s" for name in changes)
    values = [_json(v) if isinstance(v, Message | Reply) else v for v in changes.values()]
    updated = await connection.execute(
        f"UPDATE turns SET {columns} WHERE id = %s AND run = %s RETURNING *",
        [*values, turn.id, turn.run],
    )
    if (row := await updated.fetchone()) is None:
        raise SupersededError
    return _TURN.validate_python(row)
