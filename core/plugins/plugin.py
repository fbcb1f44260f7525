"""What the agent knows of a plugin, whichever protocol is behind it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any


class PluginError(Exception):
    """One call failed. The message is one line without secrets, fit to show to the asker."""


@dataclass(frozen=True)
class PluginReply:
    text: str
    """Untrusted, like any text from outside."""
    ends_turn: bool = False
    """The text goes to the asker as it is, and the model writes nothing more."""


Call = Callable[[dict[str, Any]], Awaitable[PluginReply]]


@dataclass(frozen=True)
class Plugin:
    name: str
    """Unique, and valid as an OpenAI tool name."""
    title: str
    """The name that people see."""
    description: str
    """For the model."""
    summary: str
    """For people."""
    parameters: dict[str, Any]
    """The JSON schema of the arguments."""
    needs_confirmation: bool
    call: Call
    """Raises only `PluginError`."""
