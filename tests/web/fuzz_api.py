"""Generated requests must never get a 500. Slow, so run by name: pytest tests/web/fuzz_api.py"""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from tests.web.client import ADMIN

# Most requests name a real document, or they would all end at "not found".
CONFIGURATION = """
[dictionaries.documents]
values = ["rules.pdf"]
[dictionaries.numbers]
values = [1, 2]
[dictionaries.collections]
values = ["default"]
[parameters]
document = { dictionary = "documents", probability = 0.8 }
page = { dictionary = "numbers", probability = 0.7 }
edition = { dictionary = "numbers", probability = 0.7 }
collection = { dictionary = "collections", probability = 0.8 }
"""


@pytest.mark.timeout(900)
@pytest.mark.parametrize("which", ["--exclude-method=DELETE", "--include-method=DELETE"])
async def test_schemathesis_finds_no_server_error(api, tmp_path, which):
    for days in (14, 30):
        await api.add("rules.pdf", [f"A refund is paid within {days} days.", "Badges are orange."])
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{api.url}/openapi.yaml", which, "--seed=1", "--max-examples=100"),
        "--checks=not_a_server_error,status_code_conformance,content_type_conformance",
        f"--header=Authorization: Bearer {ADMIN}",
    ]
    finished = await asyncio.to_thread(subprocess.run, command, cwd=tmp_path)
    assert finished.returncode == 0
