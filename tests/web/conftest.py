"""A module's tests share one server, since starting its child processes takes the most time."""

from uuid import uuid4

import pytest
from psycopg.conninfo import make_conninfo

from infra.settings import Settings
from tests.web.client import serving_api


@pytest.fixture(scope="module")
async def module_settings(postgres, tmp_path_factory):
    name = f"web_{uuid4().hex}"
    await postgres.execute(f"CREATE DATABASE {name}")
    yield Settings(
        database_url=make_conninfo(postgres.dsn, dbname=name),
        data_dir=tmp_path_factory.mktemp("data"),
        rerank_model="none",
        max_pdf_mb=1,
        takeover_seconds=3,
        api_requests_per_minute=100_000,
    )
    await postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
async def api(module_settings):
    async with serving_api(module_settings) as served:
        yield served
