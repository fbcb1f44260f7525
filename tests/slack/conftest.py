"""One workspace and one bot for each module, since starting a bot takes longer than most tests."""

import pytest
from psycopg.conninfo import make_conninfo

from bots.slack.manifest import slack_manifest
from infra.settings import Settings
from tests.running import running_bot
from tests.standins.slack import slack_chat

ADMINS = {"slack_admins": "U0ADMIN,U0SEOUL"}


@pytest.fixture(scope="module")
def manifest():
    return slack_manifest()


@pytest.fixture(scope="module")
async def workspace(postgres, template, tmp_path_factory, manifest):
    folder = tmp_path_factory.mktemp("slack")
    await postgres.execute(f"CREATE DATABASE {folder.name} TEMPLATE {template}")
    settings = Settings(
        database_url=make_conninfo(postgres.dsn, dbname=folder.name),
        data_dir=folder,
        rerank_model="none",
        claim_model="none",
        max_pdf_mb=1,
        platform_rate_limits=False,
        user_questions_per_minute=1000,
    )
    async with slack_chat() as slack:
        slack.scopes = set(manifest["oauth_config"]["scopes"]["bot"])
        async with running_bot(settings, **slack.settings | ADMINS) as running:
            slack.bot_url, slack.enforce_rates = running.url, False
            yield slack, running
    await postgres.execute(f"DROP DATABASE {folder.name} WITH (FORCE)")


@pytest.fixture
def slack(workspace):
    slack, _ = workspace
    scopes = set(slack.scopes)
    yield slack
    slack.fault = slack.after_call = None
    slack.scopes = scopes
    for record in (slack.errors, slack.calls, slack.refused, slack.views, slack.threads):
        record.clear()


@pytest.fixture
def running(workspace):
    return workspace[1]
