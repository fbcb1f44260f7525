import re
import shutil
import subprocess
import sys

import pytest

from tests import reference
from tests.running import environment

ROOT = reference.DOCS.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("name", reference.pages())
def test_a_generated_page_is_up_to_date(name):
    written = (reference.DOCS / name).read_text()
    assert written == reference.pages()[name], f"docs/{name} is stale. Run: {reference.RENEW}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {file}#{anchor}"


def test_the_pages_that_the_code_names_exist():
    folders = ("benchmarks", "bots", "core", "examples", "infra", "ingestion")
    files = [file for each in folders for file in (ROOT / each).rglob("*")]
    sources = [file for file in files if file.suffix in (".py", ".yaml", ".js")]
    for source in (*sources, ROOT / ".env.example", ROOT / "compose.yaml"):
        for name in re.findall(r"\bdocs/[\w.]+\.md", source.read_text()):
            assert (ROOT / name).exists(), f"{source}: {name}"


def test_the_measurements_name_every_benchmark():
    manual = "".join(page.read_text() for page in PAGES)
    for file in ROOT.glob("benchmarks/*.py"):
        if "__main__" in file.read_text():
            assert re.search(rf"`(benchmarks\.)?{file.stem}\b", manual), file.name


def test_the_python_example_runs(tmp_path, database_url):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    (script := tmp_path / "example.py").write_text(example)
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    settings = environment(database_url=database_url, data_dir=tmp_path, rerank_model="none")
    output = subprocess.check_output(
        [sys.executable, script], cwd=tmp_path, env=settings, text=True
    )
    assert output.startswith("added") and re.search(r"(?s)handbook\.pdf 2 .*20 days", output)
