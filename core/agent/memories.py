"""The agent's checkpoints, each listed in a row by which it is forgotten in either store."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from infra.database.postgres import Database

if TYPE_CHECKING:  # LangGraph is slow to import, and only a chat model needs it
    from infra.database.checkpoints import Checkpoints

# As `used_at`, it marks a memory whose checkpoint is still to be deleted.
FORGOTTEN = "-infinity"


class Memories:
    def __init__(
        self, database: Database, open_checkpoints: Callable[[], Awaitable[Checkpoints]]
    ) -> None:
        self._database = database
        self._open_checkpoints = open_checkpoints
        self._checkpoints: Checkpoints | None = None

    async def connect(self) -> Checkpoints:
        """Put off until needed, so that most commands work without Redis."""
        self._checkpoints = self._checkpoints or await self._open_checkpoints()
        return self._checkpoints

    @property
    def checkpoints(self) -> Checkpoints:
        assert self._checkpoints, "connect() comes first"
        return self._checkpoints

    async def open(self, thread: str, collections: Sequence[str]) -> str:
        """The id of the thread's checkpoint, whose older versions are dropped."""
        # A hash, since Redis mishandles some characters of platform ids. The collections are in
        # it so that a rebound channel cannot recall what it may no longer see.
        memory = hashlib.sha256(json.dumps([thread, sorted(collections)]).encode()).hexdigest()
        await self._delete("id = %s AND used_at = %s", memory, FORGOTTEN)
        [row] = await self._database.rows(
            """INSERT INTO memories (id, thread, threads)
               VALUES (%(id)s, %(thread)s, ARRAY[%(thread)s])
               ON CONFLICT (id) DO UPDATE SET used_at = now() RETURNING xmax = 0 AS is_new""",
            {"id": memory, "thread": thread},
        )
        if not row["is_new"]:
            await self.checkpoints.aprune([memory])
        return memory

    async def note_written(self, memory: str, editions: Iterable[int]) -> None:
        """The checkpoint now holds words of these editions."""
        if not await self._database.execute(
            """UPDATE memories
               SET editions = ARRAY(SELECT DISTINCT unnest(editions || %s::bigint[]))
               WHERE id = %s""",
            [list(editions), memory],
        ):
            await self.checkpoints.adelete_thread(memory)  # it was forgotten while the model wrote

    async def forget(self, thread: str) -> None:
        await self._delete("thread = %s", thread)

    async def delete_forgotten(self) -> None:
        await self._delete("used_at = %s", FORGOTTEN)

    async def _delete(self, condition: str, *parameters: str) -> None:
        for row in await self._database.rows(
            f"SELECT id FROM memories WHERE {condition}", parameters
        ):
            await (await self.connect()).adelete_thread(row["id"])
            await self._database.execute("DELETE FROM memories WHERE id = %s", [row["id"]])
