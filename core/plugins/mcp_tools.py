"""An MCP server's tools, as plugins."""

import json
import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Any

from mcp import Client, MCPError
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import (
    CallToolResult,
    ContentBlock,
    EmbeddedResource,
    ResourceLink,
    TextContent,
    TextResourceContents,
    Tool,
)

from core.plugins.config import Config
from core.plugins.entries import Entry, Mcp
from core.plugins.guard import causes_of
from core.plugins.mcp_connections import HttpServer, StdioServer
from core.plugins.mcp_schemas import parameters_of
from core.plugins.plugin import Plugin, PluginError, PluginReply

Server = HttpServer | StdioServer


@asynccontextmanager
async def open_mcp_tools(entry: Entry, mcp: Mcp, config: Config) -> AsyncIterator[list[Plugin]]:
    # The library logs the messages that it cannot parse, and addresses. "client" is its too.
    for logger in ("mcp", "client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    server = (
        HttpServer(mcp.url, entry.auth)
        if mcp.url
        else StdioServer(mcp, config.folder, entry.timeout, show_errors=config.debug)
    )
    async with aclosing(server):
        async with _session(server) as client:
            tools = await _list_tools(client)
        if missing := set(mcp.tools or ()) - tools.keys():
            raise PluginError(f"it has no tool named {min(missing)}, only {', '.join(tools)}")
        if not tools:
            raise PluginError("it offers no tools")
        yield [_plugin(entry, server, tools[name]) for name in dict.fromkeys(mcp.tools or tools)]


@asynccontextmanager
async def _session(server: Server) -> AsyncIterator[Client]:
    try:
        async with server.client() as client:
            yield client
    except Exception as error:
        failure = next((cause for cause in causes_of(error) if isinstance(cause, MCPError)), None)
        if failure is None or failure.__cause__:
            raise
        if isinstance(failure, ConnectionClosedError):
            raise PluginError("it stopped without answering") from None
        raise PluginError(f"it reported an error: {failure.message}") from None


async def _list_tools(client: Client) -> dict[str, Tool]:
    tools, cursor = {}, None
    while True:
        page = await client.list_tools(cursor=cursor)
        tools.update({tool.name: tool for tool in page.tools})
        if not (cursor := page.next_cursor):
            return tools


def _plugin(entry: Entry, server: Server, tool: Tool) -> Plugin:
    description = (tool.description or "").strip()
    read_only = tool.annotations is not None and tool.annotations.read_only_hint
    return Plugin(
        name=f"{entry.name}_{tool.name}",
        title=f"{entry.title}: {tool.title or tool.name}",
        description=f"{entry.desc_model}\n{description}".strip() or tool.name,
        summary=description.partition("\n")[0] or entry.desc_for_human,
        parameters=parameters_of(tool.name, tool.input_schema),
        needs_confirmation=not read_only if entry.confirm is None else entry.confirm,
        call=partial(_call, server, tool.name),
    )


async def _call(server: Server, name: str, arguments: dict[str, Any]) -> PluginReply:
    async with _session(server) as client:
        result = await client.call_tool(name, arguments)
    if result.is_error:
        raise PluginError(f"it reported an error: {_result_text(result)}")
    return PluginReply(_result_text(result))


def _result_text(result: CallToolResult) -> str:
    if not result.content and result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False)
    return "\n".join(map(_block_text, result.content))


def _block_text(block: ContentBlock) -> str:
    match block:
        case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
            return text
        case ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out]"
