"""What admins have set for a channel: its collections, its experts and its plugins."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from psycopg.types.json import Jsonb

from bots.conversation.messages import Message, Origin, Person
from core.library import audit
from core.library.shelf import DEFAULT_COLLECTION
from infra.database.postgres import Database

# What the audit log calls whoever holds the web's shared token.
SHARED_ADMIN = "ADMIN_TOKEN"


@dataclass(frozen=True)
class Channel:
    collections: tuple[str, ...]
    experts: tuple[Person, ...]
    plugins_allowed: bool


def actor_of(origin: Origin) -> str:
    return f"{origin.platform}:{origin.signed_in_as or origin.sender}"


class Channels:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, message: Message) -> Channel:
        origin = message.origin
        [row] = await self._database.rows(
            """SELECT collections, experts, ARRAY(TABLE collections_with_plugins) AS with_plugins,
                      collection_spelling(%s) AS named
               FROM (SELECT) always_a_row LEFT JOIN channels ON platform = %s AND id = %s""",
            [message.collection, origin.platform, origin.channel],
        )
        bound = () if origin.direct else row["collections"]
        collections = [row["named"]] if message.collection else bound or [DEFAULT_COLLECTION]
        return Channel(
            tuple(collections),
            tuple(Person(**expert) for expert in row["experts"] or ()),
            # A plugin could carry a restricted collection's text out.
            plugins_allowed=set(collections) <= {DEFAULT_COLLECTION, *row["with_plugins"]},
        )

    async def bind(self, origin: Origin, collections: Sequence[str]) -> None:
        query = "SELECT collection_spelling(unnest(%s::text[])) AS name"
        names = [row["name"] for row in await self._database.rows(query, [list(collections)])]
        await self._set(origin, "collections", names, ", ".join(names))

    async def set_experts(self, origin: Origin, experts: Sequence[Person]) -> None:
        names = ", ".join(expert.id or expert.name for expert in experts)
        await self._set(origin, "experts", Jsonb([asdict(expert) for expert in experts]), names)

    async def allow_plugins(self, origin: Origin, collection: str, *, allowed: bool) -> None:
        query = (
            "INSERT INTO collections_with_plugins VALUES (collection_spelling(%s)) "
            "ON CONFLICT DO NOTHING"
            if allowed
            else "DELETE FROM collections_with_plugins WHERE collection = collection_spelling(%s)"
        )
        async with self._database.transaction() as connection:
            await connection.execute(query, [collection])
            action = "allowed plugins" if allowed else "denied plugins"
            await audit.record(connection, actor_of(origin), action, collection)

    async def _set(self, origin: Origin, column: str, value: object, summary: str) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                f"""INSERT INTO channels (platform, id, {column}) VALUES (%s, %s, %s)
                    ON CONFLICT (platform, id) DO UPDATE SET {column} = excluded.{column}""",
                [origin.platform, origin.channel, value],
            )
            subject = f"{origin.channel}: {summary}"
            await audit.record(connection, actor_of(origin), f"set {column}", subject)
