"""Turns the plugins file into tools, once at start."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

import structlog
from dotenv import dotenv_values

from core.plugins.config import Config, read_config
from core.plugins.entries import Entry
from core.plugins.guard import Guard
from core.plugins.names import BUILT_IN_NAMES, tool_name
from core.plugins.plugin import Plugin, PluginError
from core.plugins.webhook import open_webhook
from infra.settings import Settings

log = structlog.get_logger()

# OpenAI refuses a request with more than 128 tools.
MAX_TOOLS = 128 - len(BUILT_IN_NAMES)


@dataclass(frozen=True)
class Plugins:
    tools: Sequence[Plugin] = ()
    debug: bool = False
    """Show each call's input and output in the thread."""
    inactive: Sequence[tuple[str, str]] = ()
    """The title of each entry that offers no tool, and why."""


@asynccontextmanager
async def open_plugins(settings: Settings) -> AsyncIterator[Plugins]:
    if settings.plugins_file is None:
        yield Plugins()
        return
    config = read_config(settings.plugins_file, _environment(settings))
    tools: list[Plugin] = []
    inactive = list(config.disabled)
    taken = {*BUILT_IN_NAMES, *(entry.name for entry in config.entries if entry.api)}
    async with AsyncExitStack() as stack:
        # Side by side, so that several dead servers delay the start by one timeout.
        async with asyncio.TaskGroup() as group:
            openings = [group.create_task(_open(entry, config, stack)) for entry in config.entries]
        for entry, opening in zip(config.entries, openings, strict=True):
            offered = opening.result()
            if isinstance(offered, PluginError):
                inactive.append((entry.title, str(offered)))
            elif len(tools) + len(offered) > MAX_TOOLS:
                inactive.append((entry.title, f"it would make more than {MAX_TOOLS} tools in all"))
            else:
                for plugin in offered:
                    name = tool_name(plugin.name, taken) if entry.mcp else plugin.name
                    taken.add(name)
                    tools.append(replace(plugin, name=name))
        for title, reason in inactive:
            log.warning("plugin is inactive", plugin=title, reason=reason)
        yield Plugins(tools, config.debug, inactive)


async def _open(entry: Entry, config: Config, stack: AsyncExitStack) -> list[Plugin] | PluginError:
    if entry.api:
        opening = open_webhook(entry, entry.api)
    else:
        # Here, because the MCP library takes a second to import.
        from core.plugins.mcp_tools import open_mcp_tools

        assert entry.mcp
        opening = open_mcp_tools(entry, entry.mcp, config)
    guard = Guard(entry, config.variable_values)
    try:
        async with guard.attempt():
            plugins = await stack.enter_async_context(opening)
        return [guard.protect(plugin) for plugin in plugins]
    except PluginError as error:
        return error


def _environment(settings: Settings) -> dict[str, str]:
    """The variables that settings are read from: the environment, over `.env`."""
    env_file = settings.model_config.get("env_file")
    encoding = settings.model_config.get("env_file_encoding")
    saved = dotenv_values(str(env_file), encoding=encoding) if env_file else {}
    return {name: value for name, value in (*saved.items(), *os.environ.items()) if value}
