"""The life of the agent's checkpoints: naming, resetting and expiring them."""

import hashlib
import json
from collections.abc import Sequence

from infra.database.checkpoints import Checkpoints
from infra.database.postgres import Database


class Memories:
    def __init__(self, database: Database, checkpoints: Checkpoints) -> None:
        self._database = database
        self.checkpoints = checkpoints

    async def open(self, thread: str, collections: Sequence[str]) -> str:
        """The id of the thread's checkpoint, whose older versions are dropped."""
        # A hash, since Redis mishandles some characters of platform ids. The collections are in
        # it so that a rebound channel cannot recall what it may no longer see.
        memory = hashlib.sha256(json.dumps([thread, sorted(collections)]).encode()).hexdigest()
        await self._database.execute(
            """INSERT INTO memories (id, thread) VALUES (%s, %s)
               ON CONFLICT (id) DO UPDATE SET used_at = now()""",
            [memory, thread],
        )
        await self.checkpoints.aprune([memory])
        return memory

    async def forget(self, thread: str) -> None:
        await self._delete("SELECT id FROM memories WHERE thread = %s", thread)

    async def expire(self, days: int) -> None:
        query = "SELECT id FROM memories WHERE used_at < now() - make_interval(days => %s)"
        await self._delete(query, days)

    async def _delete(self, query: str, parameter: object) -> None:
        for row in await self._database.rows(query, [parameter]):
            await self.checkpoints.adelete_thread(row["id"])
            await self._database.execute("DELETE FROM memories WHERE id = %s", [row["id"]])
