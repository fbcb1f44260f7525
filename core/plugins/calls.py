"""Calling a plugin, and calling one with side effects no more than once."""

from dataclasses import asdict
from typing import Any

from core.answers.answer import PluginCall
from core.plugins.plugin import Plugin, PluginError
from infra.database.postgres import Database, storable_json


async def call_plugin(plugin: Plugin, arguments: dict[str, Any]) -> PluginCall:
    try:
        reply = await plugin.call(arguments)
    except PluginError as error:
        return PluginCall(plugin.name, plugin.title, arguments, str(error), failed=True)
    return PluginCall(plugin.name, plugin.title, arguments, reply.text, ends_turn=reply.ends_turn)


class Confirmations:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def run_once(
        self, turn_id: int, plugin: Plugin, arguments: dict[str, Any]
    ) -> PluginCall | None:
        """None if an earlier run was cut off, so that nobody knows whether the call was made."""
        claim = "INSERT INTO confirmed_calls VALUES (%s) ON CONFLICT DO NOTHING"
        if await self._database.execute(claim, [turn_id]):
            result = storable_json(asdict(await call_plugin(plugin, arguments)))
            query = "UPDATE confirmed_calls SET result = %s WHERE turn_id = %s"
            await self._database.execute(query, [result, turn_id])
        query = "SELECT result FROM confirmed_calls WHERE turn_id = %s"
        [row] = await self._database.rows(query, [turn_id])
        return PluginCall(**row["result"]) if row["result"] else None
