import random
import re
import subprocess
import sys

import pytest

from core.plugins.names import tool_name
from core.plugins.registry import open_plugins
from infra.errors import UserError
from infra.settings import Settings

# As chatgpt-wechat's files are: the section among many others, which are not ours to judge.
FILE = """\
Name: chat-api
Mysql:
  DataSource: chat:${DB_PASSWORD}@tcp(mysql:3306)/chat
  DataSource: twice
Custom: !tag [1, 2]
Plugins:
  Enable: true
  Debug: true
  List:
    - NameForHuman: "재고 조회"
      NameForModel: "stock"
      DescForHuman: "Counts parts"
      DescModel: "Returns the stock of a part."
      Auth:
        Type: "none"
      API:
        URL: "http://127.0.0.1:8885/stock"
    - NameForHuman: "Retired"
      NameForModel: "stock"
      Enable: false
      Auth: {Type: bearer, Token: "${NEVER_SET}"}
"""


@pytest.fixture
def read(tmp_path):
    async def read(content):
        path = tmp_path / "plugins.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        async with open_plugins(Settings(plugins_file=path)) as plugins:
            return plugins

    return read


async def test_no_file_means_no_plugins():
    async with open_plugins(Settings()) as plugins:
        assert (list(plugins.tools), plugins.debug, list(plugins.inactive)) == ([], False, [])


@pytest.mark.parametrize(
    "content",
    [
        FILE,
        "\ufeff" + FILE.replace("\n", "\r\n\r\n"),
        FILE.encode("utf-16"),
        re.sub(r"\w+(?=:\s)", lambda key: key[0].lower(), FILE),
        FILE.replace("true", '"True"').replace("false", "no"),
        FILE.replace('"none"', '""'),
        FILE.replace('Type: "none"', ""),
        FILE.replace("Name: chat-api", "Shared: &shared {Type: None}").replace(
            'Type: "none"', "<<: *shared"
        ),
    ],
    ids=["plain", "windows", "utf-16", "case", "booleans", "blank", "empty", "merge"],
)
async def test_a_chatgpt_wechat_file_works_unchanged(read, content):
    plugins = await read(content)
    [tool] = plugins.tools
    assert (tool.name, tool.title, tool.summary) == ("stock", "재고 조회", "Counts parts")
    assert tool.description == "Returns the stock of a part."
    assert list(tool.parameters["properties"]) == tool.parameters["required"] == ["command"]
    assert not tool.needs_confirmation
    assert plugins.debug
    assert plugins.inactive == [("Retired", "disabled")]


async def test_plugins_are_off_until_enabled(read):
    plugins = await read(FILE.replace("  Enable: true\n", ""))
    assert not plugins.tools
    assert plugins.inactive[0] == ("재고 조회", "Plugins.Enable is not true")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"Confrim": True}, "unknown key 'Confrim'; did you mean Confirm?"),
        ({"DescForModel": "x"}, "unknown key 'DescForModel'; did you mean DescModel?"),
        ({"Confirm": "maybe"}, "Confirm: Input should be a valid boolean"),
        ({"Confirm": None}, "Confirm needs a value"),
        ({"Confirm": True, "confirm": False}, "a key is given twice"),
        ({"Enable": "maybe"}, "Enable: Input should be a valid boolean"),
        ({"Timeout": 0}, "Timeout: Input should be greater than 0"),
        ({"NameForModel": " "}, "NameForModel: is missing"),
        ({"NameForModel": "first"}, "an earlier entry has the same NameForModel"),
        ({"NameForModel": "read_pages"}, "a built-in tool is named read_pages"),
        ({"DescModel": "", "DescForHuman": ""}, "needs DescModel"),
        ({"API": None}, "needs either API"),
        ({"API": "http://127.0.0.1/"}, "API: must hold keys such as URL"),
        ({"API": {"URL": "ftp://me:hunter22@127.0.0.1"}}, "API.URL: must be an address"),
        ({"API": {"URL": "http://me:hunter22/x@127.0.0.1"}}, "API.URL"),
        ({"Auth": {"Type": "oauth"}}, "Auth.Type: Input should be 'none', 'bearer'"),
        ({"Auth": {"Type": "bearer"}}, "Type bearer needs Token"),
        ({"Auth": {"Token": "${SECRET}"}}, "Type none does not use Token"),
        ({"Auth": {"Type": "bearer", "Token": "hunter22"}}, "Auth.Token: write ${NAME} here"),
        ({"Auth": {"Type": "bearer", "Token": "${NEVER_SET}"}}, "NEVER_SET is not set"),
        ({"Auth": {"Type": "bearer", "Token": "${SECRET}\nX: y"}}, "must be one line of ASCII"),
        ({"API": None, "MCP": {}}, "MCP: needs either URL or Command"),
        ({"API": None, "MCP": {"Command": "x", "Args": "-y z"}}, "MCP.Args: must be a list"),
    ],
)
async def test_a_mistake_is_named_with_its_entry(declare, server, monkeypatch, keys, message):
    monkeypatch.setenv("SECRET", "hunter22")
    with pytest.raises(UserError) as raised:
        async with declare(server.entry("first"), server.entry("second", **keys)):
            pass
    said = str(raised.value)
    assert said.startswith("plugins.yaml, entry 2 ('")
    assert message in said
    assert "hunter22" not in said and "\n" not in said


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "must have one top-level key named Plugins"),
        ("Plugins:\n  List: [text]\n  Enable: true", "entry 1: must hold keys"),
        ("Plugins:\n  Enabled: true", "did you mean Enable"),
        ("Plugins:\n\tEnable: true", "line 2"),
        (FILE.replace('- NameForHuman: "Retired"', '  NameForHuman: "R"'), "line 18: NameForHuman"),
        (FILE.encode("cp949"), "save it as UTF-8"),
    ],
)
async def test_a_broken_file_is_explained(read, content, message):
    with pytest.raises(UserError, match=message):
        await read(content)


async def test_a_missing_file_is_explained(tmp_path):
    with pytest.raises(UserError, match="PLUGINS_FILE: cannot read"):
        async with open_plugins(Settings(plugins_file=tmp_path / "absent.yaml")):
            pass


def test_any_names_become_distinct_valid_tool_names():
    rng = random.Random(8)
    wanted = {"".join(rng.choices("ab_-. /\n날씨", k=length)) for length in [1, 2, 3, 70] * 100}
    names = {tool_name(name) for name in wanted}
    assert len(names) == len(wanted)
    assert all(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name) for name in names)


def test_the_mcp_library_is_not_imported_for_http_plugins(tmp_path):
    (tmp_path / "plugins.yaml").write_text(FILE, encoding="utf-8")
    script = """
import asyncio, sys
from core.plugins.registry import Settings, open_plugins
async def main():
    async with open_plugins(Settings(_env_file=None, plugins_file=sys.argv[1])) as plugins:
        assert plugins.tools and "mcp" not in sys.modules
asyncio.run(main())
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "plugins.yaml"], check=True)
