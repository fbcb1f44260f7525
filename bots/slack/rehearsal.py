"""A real round trip in one Slack channel, for `doctor --rehearse`."""

import asyncio
import re

from bots.rehearsal import OPENING, SAMPLE_REPLY, Steps, sample_page
from bots.slack import blocks, files
from bots.slack.client import SlackClient, SlackError, SlackRefusedError, open_client
from bots.slack.diagnosis import REMEDIES
from bots.transfers import INTERRUPTIONS, TransferError
from infra.findings import Finding
from infra.settings import Settings

# Slack works on a new file for a moment before it serves it.
DOWNLOAD_PAUSES = (0.5, 2)

_REINSTALL = "under OAuth & Permissions, then reinstall the app"
_NETWORK = "Allow HTTPS to slack.com and its subdomains, and check HTTPS_PROXY"
_REMEDIES = {
    "channel_not_found": "Give the channel's id (at the foot of its About tab), and invite the bot",
    "not_in_channel": "Invite the bot to the channel with /invite",
    "is_archived": "Choose a channel that is not archived",
    "missing_scope": f"Add the scopes that `mydata-bot manifest slack` lists {_REINSTALL}",
    "invalid_auth": REMEDIES["SLACK_BOT_TOKEN"],
    "restricted_action": "Let the bot post in this channel, in its posting permissions",
    "file_uploads_disabled": "Ask a workspace owner to allow uploads, or answers have no pictures",
    "storage_limit_reached": "Free some of the workspace's file storage",
    "ratelimited": "Slack is limiting the app: try again in a minute",
    "refused": f"Add the scope files:read {_REINSTALL}",
    "web_page": f"Slack served a sign-in page. Add the scope files:read {_REINSTALL}",
    "elsewhere": "Check SLACK_API_URL and any proxy: the file was not on one of Slack's hosts",
    "changed": "Exempt files.slack.com from any proxy that rewrites downloads",
}


async def rehearse_slack(settings: Settings, channel: str) -> list[Finding]:
    """`channel` is an id, a name, or the channel's link."""
    if link := re.search(r"/(?:archives|client/\w+)/(\w+)", channel):
        channel = link[1]
    steps = Steps("Slack", (SlackError, TransferError, *INTERRUPTIONS), _remedy_for)
    async with open_client(settings) as client:
        posted = None
        with steps.step("post", f"posted in {channel}"):
            opening = blocks.message(OPENING, [blocks.note(OPENING)])
            posted = await client.chat_postMessage(channel=channel, **opening)
        if posted:
            await _rehearse_thread(client, steps, posted["channel"], posted["ts"])
    return steps.findings


async def _rehearse_thread(client: SlackClient, steps: Steps, channel: str, ts: str) -> None:
    uploaded: list[str] = []
    try:
        with steps.step("edit", "the message became an answer with a table and a button"):
            await client.chat_update(
                channel=channel, ts=ts, **next(blocks.layouts(SAMPLE_REPLY, ""))
            )
        with steps.step("thread", "the bot can read a thread"):
            await client.conversations_replies(channel=channel, ts=ts)
        with steps.step("picture", "uploaded into the thread"):
            picture = {"file": sample_page("PNG"), "filename": "rehearsal.png"}
            uploaded += await files.upload(client, channel, ts, [picture])
        # It is a PDF, because Slack serves those differently from other files.
        with steps.step("download", "a PDF came back as it was sent"):
            pdf = sample_page("PDF")
            uploaded += await files.upload(
                client, channel, ts, [{"file": pdf, "filename": "rehearsal.pdf"}]
            )
            if await _download(client, uploaded[-1]) != pdf:
                raise SlackError("changed")
    finally:
        with steps.step("tidy up", "the message and its files are deleted"):
            try:
                for file in uploaded:
                    await client.files_delete(file=file)
            finally:
                await client.chat_delete(channel=channel, ts=ts)


async def _download(client: SlackClient, file_id: str) -> bytes:
    async def attempt() -> bytes:
        return await files.fetch(client, (await client.files_info(file=file_id))["file"], 2**20)

    for pause in DOWNLOAD_PAUSES:
        try:
            return await attempt()
        except TransferError:
            await asyncio.sleep(pause)
    return await attempt()


def _remedy_for(error: Exception) -> str:
    unknown = "Look this error up at docs.slack.dev/reference/methods"
    return _REMEDIES.get(str(error), unknown if isinstance(error, SlackRefusedError) else _NETWORK)
