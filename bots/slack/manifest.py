"""The Slack app's manifest. This module imports nothing heavy, so that printing it is quick."""

from typing import Any
from urllib.parse import urlsplit

from infra.errors import UserError

EVENTS_PATH = "/slack/events"
DESCRIPTION = "Answers from your team's documents, and shows the page."
COMMAND = "/mydata-ingest"
SHORTCUT = "ingest_pdf"
SCOPES = (
    "app_mentions:read",
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "files:read",
    "files:write",
    "groups:history",
    "groups:read",
    "im:history",
    "im:read",
    "im:write",
    "mpim:history",
    "mpim:read",
    "usergroups:read",
    "users:read",
    "users:read.email",
)
# Slack ties the assistant pane to a paid plan, and closes an app that has it to guests.
PANE_FEATURES = {"agent_view": {"agent_description": DESCRIPTION}}
PANE_SCOPE = "assistant:write"
# After one of these, what was looked up about a person or a channel no longer holds.
CHANGES = ("channel_shared", "channel_unshared", "member_left_channel", "user_change")
EVENTS = (
    "app_home_opened",
    "app_mention",
    "member_joined_channel",
    "message.channels",
    "message.groups",
    "message.im",
    "message.mpim",
    *CHANGES,
)


def slack_manifest(url: str | None = None, *, pane: bool = False) -> dict[str, Any]:
    """For Socket Mode, or for HTTP mode given the bot's public address."""

    def address(field: str) -> dict[str, str]:
        return {} if url is None else {field: _events_url(url)}

    command = {
        "command": COMMAND,
        "description": "Add documents to the library",
        "usage_hint": "[into COLLECTION] [replaces DOCUMENT]",
    }
    shortcut = {
        "name": "Add files to the library",
        "type": "message",
        "callback_id": SHORTCUT,
        "description": "Add this message's files to the library",
    }
    return {
        "display_information": {
            "name": "MyData Bot",
            "description": DESCRIPTION,
        },
        "features": {
            "bot_user": {"display_name": "mydata", "always_online": True},
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            **(PANE_FEATURES if pane else {}),
            "slash_commands": [command | address("url")],
            "shortcuts": [shortcut],
        },
        "oauth_config": {"scopes": {"bot": sorted([*SCOPES, PANE_SCOPE] if pane else SCOPES)}},
        "settings": {
            "socket_mode_enabled": url is None,
            "token_rotation_enabled": False,
            "interactivity": {"is_enabled": True, **address("request_url")},
            "event_subscriptions": {"bot_events": list(EVENTS), **address("request_url")},
        },
    }


def _events_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme != "https" or not parts.hostname or parts.query or parts.fragment:
        raise UserError("Slack needs a public address such as https://bot.example.com")
    return parts.geturl().rstrip("/").removesuffix(EVENTS_PATH) + EVENTS_PATH
