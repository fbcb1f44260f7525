import re
from pathlib import Path

from bots.cli.main import cli
from infra.settings import Settings

ROOT = Path(__file__).parents[2]


def test_every_setting_and_command_is_documented():
    settings, usage = ((ROOT / "docs" / name).read_text() for name in ("settings.md", "usage.md"))
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in settings] == []
    assert [name for name in cli.commands if f"`{name}" not in usage] == []


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
