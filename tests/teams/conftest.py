"""One bot serves a whole module, since starting it takes longer than its tests."""

from uuid import uuid4

import pytest
from psycopg.conninfo import make_conninfo

from infra.settings import Settings
from tests.running import running_bot
from tests.standins.chat_model import chat_model
from tests.standins.teams import teams_chat


@pytest.fixture
async def standin():
    """Teams with no bot behind it."""
    async with teams_chat() as chat:
        yield chat


@pytest.fixture(scope="module")
async def deployment(postgres, tmp_path_factory):
    name = f"teams_{uuid4().hex}"
    await postgres.execute(f"CREATE DATABASE {name}")
    settings = Settings(
        database_url=make_conninfo(postgres.dsn, dbname=name),
        data_dir=tmp_path_factory.mktemp("teams"),
        rerank_model="none",
        claim_model="none",
        platform_rate_limits=False,
        user_questions_per_minute=1000,
    )
    async with (
        teams_chat() as chat,
        chat_model() as model,
        running_bot(settings, **chat.settings, **model.settings) as running,
    ):
        chat.bot_url, chat.enforce_rates = running.url, False
        yield chat, model, running
    await postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def chat(deployment):
    chat, _, running = deployment
    yield chat
    chat.fault = None
    await running.settled()
    assert chat.refusals == []


@pytest.fixture
def model(deployment):
    model = deployment[1]
    model.script.clear()
    model.requests.clear()
    return model


@pytest.fixture
def running(deployment):
    return deployment[2]
