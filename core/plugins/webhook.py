"""chatgpt-wechat's protocol: `POST {"command"}`, answered by `{"msg", "wrapper"}`."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from core.plugins.entries import Api, Entry
from core.plugins.http import http_client
from core.plugins.plugin import Plugin, PluginError, PluginReply


@asynccontextmanager
async def open_webhook(entry: Entry, api: Api) -> AsyncIterator[list[Plugin]]:
    async with http_client(entry.auth, entry.max_bytes) as client:

        async def call(arguments: dict[str, Any]) -> PluginReply:
            # Anything more would be shown for confirmation, and then not sent.
            if arguments.keys() != {"command"} or not isinstance(arguments["command"], str):
                raise PluginError("it takes one argument, a string named command")
            response = await client.post(api.url, json=arguments)
            return _read_reply(response.content, response.status_code)

        plugin = Plugin(
            name=entry.name,
            title=entry.title,
            description=entry.desc_model or entry.desc_for_human,
            summary=entry.desc_for_human or entry.desc_model,
            parameters={
                "type": "object",
                "properties": {"command": {"type": "string", "description": "The tool's input."}},
                "required": ["command"],
                "additionalProperties": False,
            },
            needs_confirmation=bool(entry.confirm),
            call=call,
        )
        yield [plugin]


def _read_reply(body: bytes, status: int) -> PluginReply:
    """As in the original, keys match in any case and a well-formed body counts at any status."""
    try:
        reply = json.loads(body.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        reply = None
    fields = {key.lower(): reply[key] for key in reply} if isinstance(reply, dict) else {}
    text, wrapper = fields.get("msg"), fields.get("wrapper")
    if not isinstance(text, str) or not isinstance(wrapper, bool | None):
        if status >= 400:
            raise PluginError(f"it answered with HTTP status {status}")
        raise PluginError('its reply is not of the form {"msg": text, "wrapper": true or false}')
    # The model can make sense of an empty result, but the asker must not get an empty answer.
    if not wrapper and not text.strip():
        raise PluginError("its reply is empty")
    return PluginReply(text, ends_turn=not wrapper)
