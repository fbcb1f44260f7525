"""The commands and their options. Each imports its work late, so that `--help` is instant."""

import asyncio
import gc
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from infra.errors import UserError

INTERRUPTED = 130
# At Python's own 700, a third of a command's start goes on looking for garbage among imports.
OBJECTS_BETWEEN_COLLECTIONS = 20_000

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
collection_option = click.option("--collection", default="default", show_default=True)
any_collection_option = click.option("--collection", help="Default: all.")
document_option = click.option("--document", help="Only this document, by its file name.")
edition_option = click.option("--edition", type=click.IntRange(1), help="Default: the current one.")
ROLE = click.Choice(["member", "expert", "auditor", "admin"], case_sensitive=False)
PATH = click.Path(path_type=Path, readable=False)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mydata-bot")
def cli() -> None:
    """Answers from your documents, with the page to prove it. Settings: docs/settings.md."""


@cli.command()
@click.argument("paths", nargs=-1, type=PATH)
@collection_option
@json_option
def serve(**options: Any) -> None:
    """Add the files or folders given, then run the web chat, Slack and Teams."""
    _run("serving", "serve", options)


@cli.command()
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option("--password", help="Opens protected files. It is not stored.")
@click.option("--replaces", metavar="DOCUMENT", help="Add the file as its next edition.")
@click.option("--in-force", metavar="DATE", help="Its day of force. Default: the one it states.")
@click.option("--yes", is_flag=True, help="Even if it looks like a document that fewer people see.")
@collection_option
@json_option
def ingest(**options: Any) -> None:
    """Add files, or folders of them."""
    _run("ingesting", "ingest", options)


@cli.command()
@click.argument("document", required=False)
@collection_option
@json_option
def reread(**options: Any) -> None:
    """Read a document, or all of them, again with today's reader and settings."""
    _run("ingesting", "reread", options)


@cli.command()
@click.argument("source")
@click.option("--forget", is_flag=True, help="Stop following it, and keep its documents.")
@click.option("--remove", is_flag=True, help="Stop following it, and remove its documents.")
@click.option("--yes", is_flag=True, help="Withdraw a large part, and add the files that are held.")
@collection_option
@json_option
def sync(**options: Any) -> None:
    """Bring a collection into step with a folder or an rclone remote.

    The status is 1 if the pass failed, refused a file or waits for --yes.
    """
    _run("syncing", "sync", options)


@cli.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def rclone(**options: Any) -> None:
    """Run the rclone that `sync` uses, as in `rclone config`."""
    _run("syncing", "rclone", {**options, "as_json": False})


@cli.command()
@any_collection_option
@json_option
def sources(**options: Any) -> None:
    """Show each synced source's last pass, and the files that it refused."""
    _run("syncing", "sources", options)


@cli.command()
@click.argument("question")
@click.option("--session", help="Continue the conversation with this id.")
@click.option("--as-of", metavar="DATE", help="Answer from the editions in force on that day.")
@collection_option
@document_option
@edition_option
@json_option
def ask(**options: Any) -> None:
    """Answer one question."""
    _run("asking", "ask", options)


@cli.command()
@click.argument("file", type=PATH)
@click.option("--out", required=True, type=PATH, help="The workbook to write, ending in .xlsx.")
@click.option("--as", "kind", type=click.Choice(["questionnaire", "draft"]), help="Default: guess.")
@click.option("--column", help="The column that has the questions, by its header or letter.")
@click.option("--against", metavar="DOCUMENT", help="Hold the file against this document's duties.")
@click.option("--party", help="With --against: only this party's duties.")
@click.option("--password", help="Opens a protected file. It is not stored.")
@collection_option
@json_option
def review(**options: Any) -> None:
    """Answer each row of a questionnaire, or check each statement of a draft."""
    _run("reviewing", "review", options)


@cli.command()
@click.argument("file", type=PATH)
@click.option("--column", help="The column that has the questions, by its header or letter.")
@collection_option
@json_option
def approve(**options: Any) -> None:
    """Approve the rows of a reviewed workbook whose status was changed to "approve"."""
    _run("reviewing", "approve", options)


@cli.command()
@click.argument("query")
@click.option("--top", type=click.IntRange(1, 50), help="Default: RETRIEVER_TOP_N.")
@collection_option
@document_option
@edition_option
@json_option
def search(**options: Any) -> None:
    """List the pages that match best."""
    _run("documents", "search", options)


@cli.command("eval")
@click.argument("questions", type=PATH)
@click.option("--answers", is_flag=True, help="Score whole answers instead of search.")
@collection_option
@json_option
def evaluate(**options: Any) -> None:
    """Score the library on a file of questions."""
    _run("evaluating", "evaluate", options)


@cli.command()
@collection_option
@json_option
def documents(**options: Any) -> None:
    """List the documents."""
    _run("documents", "list_documents", options)


@cli.command()
@click.argument("document")
@click.option("--edition", type=click.IntRange(1), help="Delete only this edition.")
@collection_option
@json_option
def remove(**options: Any) -> None:
    """Delete a document with all its editions."""
    _run("documents", "remove", options)


@cli.command()
@click.argument("document")
@click.option("--edition", type=click.IntRange(1), help="Default: the one before the current.")
@collection_option
@json_option
def rollback(**options: Any) -> None:
    """Make another edition the current one."""
    _run("documents", "roll_back", options)


@cli.command("in-force")
@click.argument("document")
@click.argument("day", metavar="DATE")
@click.option("--edition", type=click.IntRange(1), help="Default: the latest.")
@collection_option
@json_option
def in_force(**options: Any) -> None:
    """Give an edition its day of force, or `none`."""
    _run("documents", "set_day_of_force", options)


@cli.command()
@click.argument("document")
@click.option("--out", type=PATH, help="Write the side-by-side table to this .docx or .xlsx.")
@collection_option
@edition_option
@json_option
def changes(out: Path | None, **options: Any) -> None:
    """List what changed since the edition before."""
    if out:
        _run("reporting", "report", {**options, "kind": "table", "out": out})
    else:
        _run("documents", "changes", options)


@cli.command()
@click.argument("document")
@click.option("--out", required=True, type=PATH, help="The workbook to write, ending in .xlsx.")
@click.option("--party", metavar="NAME", help="Only the duties of this party.")
@collection_option
@edition_option
@json_option
def duties(**options: Any) -> None:
    """List each duty and prohibition of a document."""
    _run("reporting", "report", {**options, "kind": "duties"})


@cli.command()
@click.argument("document")
@click.option("--out", required=True, type=PATH, help="The workbook to write, ending in .xlsx.")
@collection_option
@edition_option
@json_option
def impact(**options: Any) -> None:
    """List the passages of other documents that a document's newest edition touches."""
    _run("reporting", "report", {**options, "kind": "impact"})


@cli.command()
@click.option("--csv", "csv_file", type=PATH, help="Write the gaps to this file.")
@click.option("--questions", type=PATH, help="Write up-voted answers to this file, for eval.")
@any_collection_option
@json_option
def gaps(**options: Any) -> None:
    """List unanswered and down-voted questions, most frequent first."""
    _run("stored_data", "gaps", options)


@cli.command()
@any_collection_option
@json_option
def usage(**options: Any) -> None:
    """Show questions, tokens and cost by month and channel."""
    _run("stored_data", "usage", options)


@cli.command()
@click.argument("person")
@json_option
def erase(**options: Any) -> None:
    """Delete the conversations of one e-mail address, token name, user id or web session."""
    _run("stored_data", "erase", options)


@cli.command()
@click.option("--add", metavar="NAME", help="Make a token for this person, and print it once.")
@click.option("--role", type=ROLE, default="admin", help="Default: admin.")
@click.option("--collection", "collections", multiple=True, help="Where the role holds. Repeat it.")
@click.option("--revoke", metavar="NAME", help="Stop this person's token from working.")
@json_option
def tokens(**options: Any) -> None:
    """List people's own tokens, or make or revoke one."""
    _run("tokens", "tokens", options)


@cli.command()
@click.option(
    "--grant", metavar="GROUP", multiple=True, help="A group, @slack-group or e-mail address."
)
@click.option("--revoke", metavar="GROUP", multiple=True, help="Take the collection from this one.")
@click.option("--role", type=ROLE, help="Of those granted. Default: member.")
@collection_option
@json_option
def access(**options: Any) -> None:
    """Show who may see a collection and why, or change it."""
    _run("access", "access", options)


@cli.command()
@click.option("--out", type=PATH, required=True, help="The PDF to write.")
@click.option("--session", help="One conversation, by its id.")
@click.option("--channel", help="One channel, by its id in Slack or Teams, or `web`.")
@click.option("--since", metavar="DATE", help="The first day, such as 2026-01-01, or a time.")
@click.option("--until", metavar="DATE", help="The last day, or a time.")
@click.option(
    "--collection",
    "collections",
    multiple=True,
    default=["default"],
    show_default=True,
    help="Repeat it for a channel that sees several.",
)
@json_option
def export(**options: Any) -> None:
    """Write questions, their answers and the cited pages to one PDF, for an auditor."""
    _run("auditing", "export", options)


@cli.command()
@collection_option
@json_option
def outdated(**options: Any) -> None:
    """List earlier answers whose quotations a newer edition changed or removed."""
    _run("auditing", "outdated", options)


@cli.command()
@json_option
def audit(**options: Any) -> None:
    """List what admins did, latest first."""
    _run("stored_data", "audit", options)


@cli.command()
@collection_option
@json_option
def mcp(**options: Any) -> None:
    """Offer search and page reading to an MCP client, over standard input and output."""
    _run("documents", "serve_to_mcp", options)


@cli.command()
@click.option(
    "--rehearse",
    metavar="CHANNEL",
    multiple=True,
    help="Do a real round trip in this channel (its id or link), and with the model. "
    "Repeat it to name a channel on each platform.",
)
@collection_option
@json_option
def doctor(**options: Any) -> None:
    """Check the set-up, and say how to mend it."""
    _run("doctor", "doctor", options)


@cli.command()
@click.argument("folder", required=False, type=PATH)
@json_option
def prefetch(**options: Any) -> None:
    """Download every program and model into FOLDER (default: CACHE_DIR), for a closed network."""
    _run("installing", "prefetch", options)


@cli.command()
@click.argument("platform", type=click.Choice(["slack", "teams"]))
@click.option(
    "--url",
    help="Slack: this server's public address, instead of Socket Mode. "
    "Teams: your organisation's page about the app.",
)
@click.option(
    "--pane",
    is_flag=True,
    help="Slack: add the assistant pane (paid plans; bars guests).",
)
@click.option("--app-id", help="Teams: the bot's app id. Default: TEAMS_APP_ID.")
@click.option("--output", "-o", type=PATH, default="mydata-bot-teams.zip", show_default=True)
@json_option
def manifest(**options: Any) -> None:
    """Print the Slack app's manifest, or write the Teams app package."""
    _run("installing", "manifest", options)


@cli.command()
@click.argument("file", type=PATH)
@json_option
def backup(**options: Any) -> None:
    """Write the library, the record, people and their grants to FILE."""
    _run("stored_data", "backup", options)


@cli.command()
@click.argument("file", type=PATH)
@json_option
def restore(**options: Any) -> None:
    """Load a backup into an empty database."""
    _run("stored_data", "restore", options)


def _run(module: str, function: str, options: dict[str, Any]) -> None:
    from bots.cli.terminal import Terminal
    from core.library.shelf import collection_name
    from infra.database.outages import PostgresDownError
    from infra.logs import configure_logging
    from infra.settings import env_file_warnings, load_settings

    with suppress(UnicodeDecodeError):  # which `load_settings` explains
        for warning in env_file_warnings():
            click.echo(f"mydata-bot: {warning}", err=True)
    settings = load_settings()
    if options.get("collection") is not None:
        options["collection"] = collection_name(options["collection"])
    configure_logging(settings.log_level, for_service=function == "serve")
    work = getattr(import_module(f"bots.cli.{module}"), function)
    terminal = Terminal(as_json=options.pop("as_json"))
    try:
        asyncio.run(_until_signalled(lambda: work(settings, terminal, **options)))
    except asyncio.CancelledError:
        sys.exit(0 if function == "serve" else INTERRUPTED)
    except PostgresDownError as error:
        raise UserError(f"Lost the connection to Postgres: {error}") from error


async def _until_signalled(work: Callable[[], Awaitable[None]]) -> None:
    """Ctrl-C and SIGTERM cancel the work, so that everything it opened is closed in order."""
    task = asyncio.ensure_future(work())
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    await task


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        cli(prog_name="mydata-bot", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except (UserError, OSError) as error:
        _fail(str(error), 1)
    finally:
        gc.freeze()  # or leaving would search every object for garbage, several times


def _fail(message: str, status: int) -> None:
    line = "".join(c if c.isprintable() else " " for c in message)
    click.echo(f"mydata-bot: {' '.join(line.split())}", err=True)
    sys.exit(status)
