import re
import shutil
import subprocess
import sys
from pathlib import Path

from bots.cli.main import cli
from infra.settings import Settings
from tests.running import environment

ROOT = Path(__file__).parents[2]


def test_every_setting_and_command_is_documented():
    settings, usage = ((ROOT / "docs" / name).read_text() for name in ("settings.md", "usage.md"))
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in settings] == []
    assert [name for name in cli.commands if f"`{name}" not in usage] == []


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_python_example_runs(tmp_path, database_url):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    (script := tmp_path / "example.py").write_text(example)
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    settings = environment(database_url=database_url, data_dir=tmp_path, rerank_model="none")
    output = subprocess.check_output(
        [sys.executable, script], cwd=tmp_path, env=settings, text=True
    )
    assert output.startswith("added") and re.search(r"(?s)handbook\.pdf 2 .*20 days", output)
