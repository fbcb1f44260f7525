"""Every test gets a clean environment and, on request, its own database on one real Postgres."""

import gc
import itertools
import multiprocessing
import os
import tempfile
from pathlib import Path

import pytest
from psycopg.conninfo import make_conninfo

from bots.cli.main import OBJECTS_BETWEEN_COLLECTIONS
from core.library.library import Library
from infra import children, disk
from infra.database.postgres import open_database
from infra.settings import Settings
from tests.readings import publisher_of
from tests.standins.chat_model import chat_model

_database_numbers = itertools.count()
gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    gc.freeze()  # as `serve` does, once its imports are made


@pytest.fixture(scope="session", autouse=True)
def clean_environment():
    """No test may reach a real model or platform through the developer's own settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name in Settings.model_fields.keys() - {"cache_dir"}:
            patch.delenv(name.upper(), raising=False)
        patch.setenv("NO_PROXY", f"127.0.0.1,localhost,{os.environ.get('NO_PROXY', '')}")
        patch.setitem(Settings.model_config, "env_file", None)
        yield


@pytest.fixture(scope="session", autouse=True)
def quick_children(clean_environment):
    """Hundreds of tests each start children, whose imports would take a third of the suite's time.

    The tests of commands and replicas still start theirs as the product does.
    """
    multiprocessing.set_forkserver_preload(
        ["pytest", "ingestion.formats.files", "core.library.page_images", "core.changes.comparison"]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(children, "START_METHOD", "forkserver")
        yield


@pytest.fixture(scope="session", autouse=True)
def little_spare_room():
    """Or each of hundreds of bots would set 64 MB of the disk aside."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(disk, "SPARE_BYTES", 0)
        yield


@pytest.fixture(scope="session")
async def postgres(clean_environment):
    # Not pytest's own folders: as root, Postgres runs as a user who cannot enter them.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        async with open_database(Settings(data_dir=Path(folder))) as server:
            await server.execute("ALTER SYSTEM SET fsync = off")
            await server.execute("SELECT pg_reload_conf()")
            yield server


@pytest.fixture(scope="session")
async def template(postgres):
    """The database that each test's own is a copy of, which is quicker than migrating."""
    await postgres.execute("CREATE DATABASE migrated")
    async with open_database(Settings(database_url=make_conninfo(postgres.dsn, dbname="migrated"))):
        return "migrated"


@pytest.fixture
async def database_url(postgres, template):
    name = f"test_{next(_database_numbers)}"
    await postgres.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield make_conninfo(postgres.dsn, dbname=name)
    await postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def settings(database_url, tmp_path):
    no_models = {"rerank_model": "none", "claim_model": "none"}
    return Settings(database_url=database_url, data_dir=tmp_path / "data", **no_models)


@pytest.fixture
async def database(settings):
    async with open_database(settings) as opened:
        yield opened


@pytest.fixture
def library(database):
    return Library(database)


@pytest.fixture
def publisher(database):
    return publisher_of(database)


@pytest.fixture
async def model():
    async with chat_model() as standin:
        yield standin
    assert standin.rejected == []
