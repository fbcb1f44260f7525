import asyncio
import json
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.running import COMMAND, environment
from tests.standins import redis


@dataclass
class Outcome:
    status: int
    output: str
    errors: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.output.splitlines()]


@pytest.fixture
def command(tmp_path):
    async def run(*arguments, **settings):
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            *arguments,
            env=environment(
                **{"rerank_model": "none", "claim_model": "none", "data_dir": tmp_path / "data"}
                | settings
            ),
            cwd=tmp_path,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        output, errors = await process.communicate()
        assert b"Traceback" not in errors, errors.decode()
        return Outcome(process.returncode, output.decode(), errors.decode())

    return run


@pytest.fixture
def data_dir():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield Path(folder)


@pytest.fixture
async def plain_redis():
    if redis.PROGRAM is None and not os.environ.get("CI"):
        pytest.skip("redis-server is not installed")
    server = redis.PlainRedis()
    await server.start()
    yield server
    await server.stop()
