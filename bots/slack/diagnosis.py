"""Checking the Slack settings against Slack, for `doctor` and at start."""

import asyncio
import re
from collections.abc import Sequence

from bots.slack.client import Identity, SlackClient, SlackError, SlackRefusedError, open_client
from bots.slack.manifest import EVENTS_PATH, SCOPES
from infra.findings import Finding
from infra.settings import Settings

CHECK_SECONDS = 5
REMEDIES = {
    "SLACK_BOT_TOKEN": "Copy the Bot User OAuth Token (xoxb-…) from OAuth & Permissions",
    "SLACK_APP_TOKEN": "Make an App-Level Token (xapp-…) with connections:write "
    "under Basic Information",
}
_FIND_ID = "Set SLACK_ADMINS to member ids such as U012AB3CD (profile, ⋮, Copy member ID)"


async def check_token(client: SlackClient, settings: Settings, setting: str) -> None:
    """Raises SlackRefusedError for a bad token, and another SlackError if Slack does not say."""
    is_app_token = setting == "SLACK_APP_TOKEN"
    secret = settings.slack_app_token if is_app_token else settings.slack_bot_token
    token = secret.get_secret_value() if secret else ""
    # Anything else cannot go in a header, and a user's token would answer as that user.
    if not re.fullmatch(r"[!-~]+", token) or token.startswith("xoxp-"):
        raise SlackRefusedError("not_allowed_token_type")
    try:
        async with asyncio.timeout(CHECK_SECONDS):
            await (
                client.apps_connections_open(app_token=token) if is_app_token else client.identify()
            )
    except TimeoutError:
        raise SlackError("timed out") from None


def missing_scopes(bot: Identity) -> list[str]:
    return [] if bot.scopes is None else [scope for scope in SCOPES if scope not in bot.scopes]


async def diagnose_slack(settings: Settings) -> list[Finding]:
    if settings.slack_bot_token is None:
        remedy = "Set SLACK_BOT_TOKEN and SLACK_APP_TOKEN; docs/slack.md shows where to get them"
        return [Finding("Slack", "off", "no token is set", remedy)]
    async with open_client(settings) as client:
        failure = await _failure("Slack", client, settings, "SLACK_BOT_TOKEN")
        findings = [failure] if failure else _installation(await client.identify())
        name = "Slack events"
        if settings.slack_app_token:
            failure = await _failure(name, client, settings, "SLACK_APP_TOKEN")
            findings.append(failure or Finding(name, "ok", "Socket Mode"))
        else:
            detail = f"HTTP at {EVENTS_PATH}; only an event from Slack can test the signing secret"
            findings.append(Finding(name, "ok", detail))
    return [*findings, _admins(settings.slack_admins)]


async def _failure(
    name: str, client: SlackClient, settings: Settings, setting: str
) -> Finding | None:
    try:
        await check_token(client, settings, setting)
    except SlackRefusedError as error:
        return Finding(name, "failed", f"Slack refused {setting} ({error})", REMEDIES[setting])
    except SlackError as error:
        remedy = "Check the network, HTTPS_PROXY and SLACK_API_URL"
        return Finding(name, "failed", f"Slack cannot be reached ({error})", remedy)
    return None


def _installation(bot: Identity) -> list[Finding]:
    findings = [Finding("Slack", "ok", f"@{bot.name} in {bot.team_name}")]
    if missing := missing_scopes(bot):
        remedy = "Add them under OAuth & Permissions, then reinstall the app"
        findings.append(Finding("Slack scopes", "failed", f"missing {', '.join(missing)}", remedy))
    elif bot.scopes:
        findings.append(Finding("Slack scopes", "ok", "all granted"))
    return findings


def _admins(admins: Sequence[str]) -> Finding:
    if not admins:
        return Finding("Slack admins", "off", "nobody can add documents from Slack", _FIND_ID)
    if wrong := [admin for admin in admins if not re.fullmatch(r"[UW][A-Z0-9]+", admin)]:
        return Finding("Slack admins", "failed", f"not member ids: {', '.join(wrong)}", _FIND_ID)
    return Finding("Slack admins", "ok", ", ".join(admins))
