"""The record of what admins did: who, what and when."""

from dataclasses import dataclass
from datetime import datetime

from infra.database.postgres import Connection, Database


@dataclass(frozen=True)
class AdminAction:
    at: datetime
    actor: str
    action: str
    subject: str


async def record(connection: Connection, actor: str, action: str, subject: str) -> None:
    """Call this in the transaction that makes the change, so that neither exists alone."""
    await connection.execute(
        "INSERT INTO admin_actions (actor, action, subject) VALUES (%s, %s, %s)",
        [actor, action, subject],
    )


async def latest_actions(database: Database, limit: int | None = None) -> list[AdminAction]:
    rows = await database.rows(
        "SELECT at, actor, action, subject FROM admin_actions ORDER BY id DESC LIMIT %s", [limit]
    )
    return [AdminAction(**row) for row in rows]
