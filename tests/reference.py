"""The manual's pages that are made from the code. `python -m tests.reference` writes them again."""

import ast
import inspect
from itertools import pairwise
from pathlib import Path

import click

from bots.cli.main import cli
from infra.settings import Settings

DOCS = Path(__file__).parents[1] / "docs"
RENEW = "uv run python -m tests.reference"

SETTINGS = """\
# Settings

Settings come from the environment, or from a UTF-8 file `.env` in the working folder. None is
required. Lists are separated by commas, and an empty value counts as unset.
"""
COMMANDS = """\
# The command line

Run each command as `mydata-bot COMMAND`, and add `--help` to have its options explained. None needs
a running `serve`, and each fails with a non-zero status. All but `rclone` take `--json`, and those
that work on documents take `--collection`. In chat, `help` lists the chat commands.
"""


def table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def setting(name, field):
    default = None if field.default_factory else field.default
    if default is None or default == ():
        return f"`{name.upper()}`"
    value = ",".join(default) if isinstance(default, tuple) else str(default)
    return f"`{name.upper()}={value.lower() if isinstance(default, bool) else value}`"


def descriptions(group):
    """Pydantic could read these too, but would then parse the source in every process."""
    [definition] = ast.parse(inspect.getsource(group)).body
    return {
        field.target.id: " ".join(after.value.value.split())
        for field, after in pairwise(definition.body)
        if isinstance(after, ast.Expr)
    }


def settings_page():
    page = SETTINGS
    for group in Settings.__bases__:
        rows, described = [], descriptions(group)
        for name, field in group.model_fields.items():
            if name in described:
                rows.append([setting(name, field), described[name]])
            else:
                rows[-1][0] += f", {setting(name, field)}"
        page += f"\n## {group.__doc__}\n\n{table(['Setting and its default', 'Meaning'], rows)}"
    return page


def command_row(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    usage = [command.name, *(each.make_metavar(click.Context(command)) for each in arguments)]
    options = [each.opts[0] for each in command.params if each not in arguments]
    summary = command.help.partition("\n")[0]
    own = [f" `{name}`" for name in options if name not in ("--json", "--collection")]
    return [f"`{' '.join(usage)}`{''.join(own)}".replace("|", r"\|"), summary]


def commands_page():
    rows = map(command_row, cli.commands.values())
    return f"{COMMANDS}\n{table(['Command and its options', 'What it does'], rows)}"


def pages():
    note = f"<!-- Made by `{RENEW}` -->\n\n"
    return {"settings.md": note + settings_page(), "commands.md": note + commands_page()}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text)
