"""Starting up, Socket Mode, rate limits, `doctor` and the manifest."""

import asyncio
import subprocess
import sys

import pytest

from bots.slack import adapter, client, socket_mode
from bots.slack.client import open_client
from bots.slack.diagnosis import diagnose_slack
from bots.slack.manifest import slack_manifest
from infra.errors import UserError
from infra.rate_limits import RateLimits
from infra.settings import Settings
from tests.running import eventually, running_bot
from tests.standins.slack import failing, slack_chat


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(client, "RETRY_SECONDS", 0)
    monkeypatch.setattr(adapter, "IDENTIFY_AGAIN_SECONDS", 0.05)
    monkeypatch.setattr(socket_mode, "CHECK_SECONDS", 0.02)
    monkeypatch.setattr(socket_mode, "CONNECT_SECONDS", 0.5)
    monkeypatch.setattr(socket_mode, "PATIENCE_SECONDS", 0.2)


@pytest.fixture
async def slack():
    async with slack_chat(socket_mode=True) as chat:
        yield chat


async def test_socket_mode_rides_out_outages_and_reports_them(settings, slack):
    async def down(call):
        return 503

    async def is_answered():
        await eventually(lambda: slack.sockets and not problem())
        thread = slack.thread(direct=True)
        await slack.send(thread, "help")
        await running.settled()
        return len(thread.messages) == 1

    slack.fault = down
    async with running_bot(settings, **slack.settings) as running:
        problem = running.bot.platforms["slack"].problem
        assert problem()
        slack.fault = None
        assert await is_answered()
        assert "SLACK_ADMINS" in await slack.command(user="member")

        # Slack renews each connection every few hours.
        [old] = slack.sockets
        await old.send_json({"type": "disconnect", "reason": "refresh_requested"})
        await eventually(lambda: old not in slack.sockets)
        assert await is_answered()

        # The next attempt fails, and uses up its ticket.
        slack.fault = failing("socket", 503)
        await slack.sockets[0].close()
        assert "disconnected" in await eventually(problem)
        assert await is_answered()
    await eventually(lambda: not slack.sockets)


@pytest.mark.parametrize(
    ("setting", "token"), [("slack_bot_token", "xoxb-stale"), ("slack_app_token", "xapp-stale")]
)
async def test_a_refused_token_is_one_line_at_start(settings, slack, setting, token):
    with pytest.raises(UserError, match=rf"^Slack refused {setting.upper()} [^\n]+$") as raised:
        async with running_bot(settings, **slack.settings | {setting: token}):
            pass
    assert token not in str(raised.value)


async def test_replicas_share_the_limits_and_progress_leaves_room_for_answers(slack):
    limits, settings = RateLimits(), Settings(**slack.settings)
    async with open_client(settings, limits) as one, open_client(settings, limits) as two:
        first = await one.chat_postMessage(channel="C1", text="…")
        where = {"channel": "C1", "ts": first["ts"]}
        for replica in [one, two] * 50:
            await replica.update_if_spare(**where, text="progress")
        await asyncio.gather(*(r.chat_update(**where, text="answer") for r in [one, two] * 15))
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(one.chat_update(**where, text="one too many"), 0.1)
        burst = asyncio.gather(*(two.chat_postMessage(channel="C2", text="…") for _ in range(9)))
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(burst, 0.2)
    versions = slack.place("C1").messages[0].versions
    assert (versions.count("progress"), versions.count("answer")) == (20, 30)
    assert slack.refused == []


async def test_doctor_names_each_fault_with_its_remedy(slack):
    async def faults(**changes):
        findings = await diagnose_slack(Settings(**slack.settings | changes))
        assert all(finding.remedy for finding in findings if finding.state != "ok")
        return " ".join(finding.detail for finding in findings if finding.state != "ok")

    assert await faults() == ""
    assert "no token" in await faults(slack_bot_token=None, slack_app_token=None)
    for token in ("xoxb-stale", "xoxp-a-user", "xoxb-two\nlines"):
        assert "refused SLACK_BOT_TOKEN" in await faults(slack_bot_token=token)
    assert "refused SLACK_APP_TOKEN" in await faults(slack_app_token="xapp-stale")
    assert "nobody" in await faults(slack_admins="")
    assert "@name" in await faults(slack_admins="U0ADMIN, @name")
    slack.scopes -= {"files:read", "commands"}
    assert await faults() == "missing commands, files:read"
    slack.fault = failing("auth.test", 503, times=9)
    assert "cannot be reached" in await faults()


@pytest.mark.parametrize("path", ["", "/", "/slack/events"])
def test_the_manifest_for_http_names_the_route_three_times(path):
    manifest = slack_manifest(f"https://bot.example.com{path}")
    assert str(manifest).count("'https://bot.example.com/slack/events'") == 3
    assert not manifest["settings"]["socket_mode_enabled"]


@pytest.mark.parametrize("url", ["", "bot.example.com", "http://bot.example.com", "https://["])
def test_the_manifest_refuses_an_address_that_slack_would(url):
    with pytest.raises(UserError, match="https://"):
        slack_manifest(url)


def test_the_manifest_asks_for_the_pane_only_when_told_to():
    for pane in (False, True):
        manifest = slack_manifest(pane=pane)
        assert ("agent_view" in manifest["features"]) is pane
        assert ("assistant:write" in manifest["oauth_config"]["scopes"]["bot"]) is pane


def test_the_manifest_is_for_socket_mode_and_loads_no_sdk():
    assert slack_manifest()["settings"]["socket_mode_enabled"]
    assert "url" not in str(slack_manifest())
    code = "import sys, bots.slack.manifest; assert not {'slack_sdk', 'aiohttp'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
