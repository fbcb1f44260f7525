"""The commands that prepare an installation: `prefetch` and `manifest`."""

import asyncio
import json
from pathlib import Path

from bots.cli.doctor import check_models, show_findings
from bots.cli.terminal import Terminal
from infra import programs
from infra.errors import UserError
from infra.findings import Finding
from infra.models.tokens import fetch_encoding
from infra.settings import Settings

TABLE_SECONDS = 60


async def prefetch(settings: Settings, terminal: Terminal, folder: Path | None) -> None:
    cache = folder.absolute() if folder else settings.cache_dir
    settings = settings.model_copy(update={"cache_dir": cache, "offline": False})
    findings = []
    for program in (programs.POSTGRES, programs.TESSERACT, programs.RCLONE, *programs.CONVERTERS):
        try:
            findings.append(
                Finding(program.name, "ok", str(await programs.install(settings, program)))
            )
        except UserError as error:  # the others can still be fetched
            findings.append(Finding(program.name, "failed", str(error), "see docs/operations.md"))
    findings += await check_models(settings)
    try:
        await asyncio.wait_for(asyncio.wrap_future(fetch_encoding(settings)), TABLE_SECONDS)
        findings.append(Finding("tiktoken", "ok", "its table is cached"))
    except (OSError, ValueError) as error:
        # Not a failure: the bot does without it.
        findings.append(
            Finding(
                "tiktoken", "off", f"not fetched ({type(error).__name__}), so tokens are estimated"
            )
        )
    terminal.note(f"On the closed network, set CACHE_DIR to a copy of {cache}, and OFFLINE=true")
    show_findings(terminal, findings)


async def manifest(
    settings: Settings,
    terminal: Terminal,
    platform: str,
    url: str | None,
    pane: bool,
    app_id: str | None,
    output: Path,
) -> None:
    if platform == "slack":
        from bots.slack.manifest import slack_manifest

        app = slack_manifest(url, pane=pane)
        terminal.show(app, json.dumps(app, indent=2, ensure_ascii=False))
        return
    from bots.teams.manifest import teams_package

    if not (app_id := app_id or settings.teams_app_id):
        raise UserError("Give the bot's app id with --app-id or TEAMS_APP_ID")
    output.write_bytes(teams_package(app_id, url))
    advice = [] if url else ["To link it to your own privacy statement and terms, give --url."]
    terminal.show({"file": str(output)}, f"Wrote {output}", *advice)
