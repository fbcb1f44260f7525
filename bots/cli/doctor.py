"""`doctor`: trying each part of the set-up for real."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from bots.cli.terminal import Terminal
from infra.database.postgres import open_database
from infra.errors import UserError
from infra.findings import Finding
from infra.models.entailment import EntailmentModel
from infra.models.local_models import LocalEmbedder, LocalModel, Reranker
from infra.settings import Settings

Check = Callable[[Settings], Awaitable[list[Finding]]]

MODEL_REMEDY = "check OPENAI_API_KEY, OPENAI_BASE_URL and {}, and any proxy"


async def doctor(
    settings: Settings,
    terminal: Terminal,
    rehearse: Sequence[str] = (),
    collection: str = "default",
) -> None:
    checks: dict[str, tuple[Check, str]] = {
        "Postgres": (_postgres, "it must be running, and have the pgvector extension (0.8+)"),
        "Redis": (_redis, "start it, or unset REDIS_URL and REDIS_HOST"),
        "Chat model": (_chat_model, MODEL_REMEDY.format("CHAT_MODEL")),
        "Vectors": (_vectors, MODEL_REMEDY.format("EMBEDDING_MODEL")),
        "Local models": (check_models, "run `mydata-bot prefetch`"),
        "OCR": (_ocr, "install Tesseract with those languages, or change OCR_LANGUAGES"),
        "Old formats": (_old_formats, "install LibreOffice"),
        "Prompts and plugins": (_files, "correct the file"),
        "Sign-on": (_sign_on, "see docs/access.md"),
        "Slack": (_slack, "see docs/slack.md"),
        "Teams": (_teams, "see docs/teams.md"),
    }
    if rehearse:
        checks |= {
            "Slack rehearsal": (partial(_rehearse_slack, rehearse), "see docs/slack.md"),
            "Teams rehearsal": (partial(_rehearse_teams, rehearse), "see docs/teams.md"),
            "Model rehearsal": (_rehearse_model, MODEL_REMEDY.format("CHAT_MODEL")),
        }
    findings: list[Finding] = []
    for name, (check, remedy) in checks.items():
        try:
            findings += await check(settings)
        except (UserError, OSError) as error:
            findings.append(Finding(name, "failed", str(error), remedy))
    show_findings(terminal, findings)


def show_findings(terminal: Terminal, findings: list[Finding]) -> None:
    lines = [
        f"{f.state:<7}{f.name}: {f.detail}" + (f"\n       → {f.remedy}" if f.remedy else "")
        for f in findings
    ]
    terminal.show({"checks": [asdict(finding) for finding in findings]}, *lines)
    if failed := [finding.name for finding in findings if finding.state == "failed"]:
        raise UserError(f"Failed: {', '.join(failed)}")


async def _sign_on(settings: Settings) -> list[Finding]:
    if settings.oidc_issuer is None:
        return []
    from infra.oidc import Provider

    provider = Provider(settings)
    await provider.check_client()
    detail = f"the provider knows this client; its redirect address must be {provider.redirect_uri}"
    if settings.public_url is None and settings.host not in ("127.0.0.1", "localhost"):
        return [
            Finding("Sign-on", "failed", detail, "set PUBLIC_URL to the address that people open")
        ]
    return [Finding("Sign-on", "ok", detail)]


async def _postgres(settings: Settings) -> list[Finding]:
    async with open_database(settings) as database:
        row = await database.versions()
    detail = "version {server}, pgvector {pgvector}, documents: {documents}".format(**row)
    if [int(part) for part in row["pgvector"].split(".")] < [0, 8]:
        return [Finding("Postgres", "failed", detail, "vector search needs pgvector 0.8 or later")]
    return [Finding("Postgres", "ok", detail)]


async def _redis(settings: Settings) -> list[Finding]:
    from infra.database.checkpoints import check_redis_modules
    from infra.redis import open_redis

    async with open_redis(settings) as redis:
        if redis is None:
            return [Finding("Redis", "off", "only replicas need it", "set REDIS_URL")]
        if settings.checkpoints_in_redis:
            await check_redis_modules(redis)
    return [Finding("Redis", "ok", "reachable")]


async def _chat_model(settings: Settings) -> list[Finding]:
    if (name := settings.active_chat_model) is None:
        return [Finding("Chat model", "off", "answers are quotations", "set OPENAI_API_KEY")]
    from infra.models.chat_model import build_chat_model, failure_of
    from infra.models.model_size import ModelSize

    def ping() -> None:
        """Answer a ping."""

    try:
        model = build_chat_model(settings, name)
        if await ModelSize(settings, name, model.root_async_client).is_small():
            await model.ainvoke("Say ok.")
            detail = f"{name} at {settings.model_host} answers; being small, it is given no tools"
            return [Finding("Chat model", "ok", detail)]
        reply = await model.bind_tools([ping]).ainvoke("Call ping.")
    except Exception as error:  # a server that is not quite compatible fails in any way
        raise UserError(f"{settings.model_host}: {failure_of(error)}") from error
    if not reply.tool_calls:
        remedy = "switch on tool calling in the model's server, or set SMALL_CHAT_MODEL=true"
        return [Finding("Chat model", "failed", f"{name} did not call a tool", remedy)]
    return [Finding("Chat model", "ok", f"{name} at {settings.model_host} calls tools")]


async def _vectors(settings: Settings) -> list[Finding]:
    if (name := settings.active_embedding_model) is None:
        return [Finding("Vectors", "off", "no hosted embeddings", "set EMBEDDING_MODEL")]
    from infra.models.embeddings import HostedEmbedder

    [vector] = await HostedEmbedder(settings, name).embed_queries(["ping"])
    return [Finding("Vectors", "ok", f"{name}, {len(vector)} dimensions")]


async def check_models(settings: Settings) -> list[Finding]:
    """Load each local model, after fetching whichever of them is not cached yet."""
    return [*await _search_models(settings), await _claim_model(settings)]


async def _search_models(settings: Settings) -> list[Finding]:
    if (name := settings.active_rerank_model) is None:
        return [Finding("Local models", "off", "keyword order only", "unset RERANK_MODEL")]
    reranker = Reranker(settings, name)
    models = (reranker, LocalEmbedder(settings, reranker))
    return [await _loaded(model, "RERANK_MODEL") for model in models]


async def _claim_model(settings: Settings) -> Finding:
    if name := settings.local_claim_model:
        return await _loaded(EntailmentModel(settings, name), "CLAIM_MODEL")
    if settings.chat_model_may_judge:
        return Finding("Claim model", "ok", "the chat model judges claims")
    return Finding("Claim model", "off", "no claim is checked", "unset CLAIM_MODEL")


async def _loaded(model: LocalModel[Any], setting: str) -> Finding:
    await model.load()
    is_ready = model.is_ready
    model.close()
    if is_ready:
        return Finding(model.name, "ok", model.status)
    remedy = (
        f"allow huggingface.co and *.hf.co, carry in a `prefetch` folder, or set {setting}=none"
    )
    return Finding(model.name, "failed", model.status, remedy)


async def _ocr(settings: Settings) -> list[Finding]:
    from ingestion.reading.ocr import find_tesseract

    if program := await find_tesseract(settings, install=False):
        return [Finding("OCR", "ok", f"{program} reads {', '.join(settings.ocr_languages)}")]
    detail = "scans cannot be read" if settings.offline else "installed with the first scan"
    return [Finding("OCR", "off", detail, "`mydata-bot prefetch` installs it now")]


async def _old_formats(settings: Settings) -> list[Finding]:
    from ingestion.formats.libreoffice import find_libreoffice

    formats = "doc, rtf, odt, ppt and xls"
    if program := find_libreoffice():
        return [Finding("Old formats", "ok", f"{program} reads {formats}")]
    return [Finding("Old formats", "off", f"{formats} are refused", "install LibreOffice")]


async def _files(settings: Settings) -> list[Finding]:
    from core.agent.prompts import Prompts
    from core.plugins.registry import open_plugins

    Prompts(settings.prompts_file)
    async with open_plugins(settings) as plugins:
        working = [Finding(f"Plugin {plugin.title}", "ok", "declared") for plugin in plugins.tools]
        return working + [Finding(f"Plugin {title}", "off", why) for title, why in plugins.inactive]


async def _slack(settings: Settings) -> list[Finding]:
    if not settings.slack_bot_token:
        return [Finding("Slack", "off", "no token", "docs/slack.md sets it up")]
    from bots.slack.diagnosis import diagnose_slack

    return await diagnose_slack(settings)


async def _teams(settings: Settings) -> list[Finding]:
    if not settings.teams_app_id:
        return [Finding("Teams", "off", "no credentials", "docs/teams.md sets it up")]
    from bots.teams.diagnosis import diagnose_teams

    return await diagnose_teams(settings)


async def _rehearse_slack(channels: Sequence[str], settings: Settings) -> list[Finding]:
    from bots.slack.rehearsal import rehearse_slack

    own = [channel for channel in channels if not _is_for_teams(channel, settings)]
    return await _rehearse(
        "Slack", bool(settings.slack_bot_token), own, partial(rehearse_slack, settings)
    )


async def _rehearse_teams(channels: Sequence[str], settings: Settings) -> list[Finding]:
    from bots.teams.rehearsal import rehearse_teams

    own = [channel for channel in channels if _is_for_teams(channel, settings)]
    return await _rehearse(
        "Teams", bool(settings.teams_app_id), own, partial(rehearse_teams, settings)
    )


async def _rehearse_model(settings: Settings) -> list[Finding]:
    from core.agent.rehearsal import rehearse_model

    # Without a chat model, the check above has already said so.
    return await rehearse_model(settings) if settings.active_chat_model else []


def _is_for_teams(channel: str, settings: Settings) -> bool:
    """An id's shape tells its platform. Anything else is Slack's, unless only Teams is set up."""
    from bots.teams.rehearsal import conversation_id

    return bool(
        conversation_id(channel) or (settings.teams_app_id and not settings.slack_bot_token)
    )


async def _rehearse(
    platform: str,
    is_connected: bool,
    channels: Sequence[str],
    round_trip: Callable[[str], Awaitable[list[Finding]]],
) -> list[Finding]:
    """The bot posts only in a channel that the operator has named."""
    name = f"{platform} rehearsal"
    if not is_connected:
        remedy = f"docs/{platform.lower()}.md sets it up"
        return [Finding(name, "off", f"{platform} is not connected", remedy)] if channels else []
    if not channels:
        remedy = f"give --rehearse again, with the id or link of a {platform} channel"
        return [Finding(name, "off", f"no {platform} channel was named", remedy)]
    return [finding for channel in channels for finding in await round_trip(channel.strip())]
