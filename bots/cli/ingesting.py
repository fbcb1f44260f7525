"""Adding files and folders from this machine."""

import asyncio
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from bots.cli.terminal import Terminal, actor
from bots.conversation.commands.documents import describe_report
from bots.conversation.replies.wording import Wording
from bots.services import Documents
from bots.wiring import open_documents
from infra.errors import UserError
from infra.settings import Settings
from ingestion.ingestor import Ingested
from ingestion.refusals import RefusedError


async def ingest(
    settings: Settings,
    terminal: Terminal,
    paths: Sequence[Path],
    password: str | None,
    replaces: str | None,
    collection: str,
) -> None:
    files = pdfs_in(paths)
    if not files:
        raise UserError("There is no PDF in that folder")
    if replaces and len(files) > 1:
        raise UserError("--replaces takes one file")
    async with open_documents(settings) as documents:
        results = await add_files(
            documents, terminal, files, collection, password=password, replaces=replaces
        )
        if model := settings.active_embedding_model:
            terminal.note(f"Sending document text to {settings.model_host} for vectors ({model})")
            try:
                await documents.search.fill_vectors()
            except Exception as error:  # the files are in, and the job that `serve` runs remains
                terminal.note(f"Vectors are left for `serve` to fill ({type(error).__name__})")
    if refused := [result for result in results if result.status == "refused"]:
        raise UserError(f"{len(refused)} of {len(results)} files refused: {refused[0].error}")


def pdfs_in(paths: Sequence[Path]) -> list[Path]:
    """A file that is named counts whatever it is called, so that it is never skipped in silence."""
    files: list[Path] = []
    for path in paths:
        if path.is_dir():
            found = (file for file in path.rglob("*.[pP][dD][fF]") if file.is_file())
            # Hidden files include the "._name.pdf" companions that macOS leaves on shared drives.
            files += sorted(file for file in found if not file.name.startswith("."))
        else:
            files.append(path)
    return list(dict.fromkeys(files))


async def add_files(
    documents: Documents,
    terminal: Terminal,
    files: Sequence[Path],
    collection: str,
    *,
    password: str | None = None,
    replaces: str | None = None,
    skip_withdrawn: bool = False,
) -> list[Ingested]:
    results: list[Ingested] = []
    taken: dict[str, int] = {}
    for file in files:
        name = unicodedata.normalize("NFC", file.name)
        try:
            content = await asyncio.to_thread(_read, file, documents.settings)
            if taken.setdefault(name, hash(content)) != hash(content):
                raise UserError("another of these files has the same name: rename one")
        except UserError as error:
            result = Ingested(name, "refused", error=error)
        else:
            if skip_withdrawn and await documents.ingestor.was_withdrawn(content, collection):
                terminal.note(f"skipped    {name}: an admin has removed or replaced it")
                continue
            result = await documents.ingestor.add(
                name,
                content,
                actor=actor(),
                collection=collection,
                replaces=replaces,
                password=password,
                progress=terminal.page_counter(name),
            )
        terminal.show(result.to_json(), _line(result))
        results.append(result)
    return results


def _read(file: Path, settings: Settings) -> bytes:
    try:
        with file.open("rb") as stream:
            content = stream.read(settings.max_pdf_bytes + 1)
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}") from error
    if len(content) > settings.max_pdf_bytes:
        raise RefusedError("too_large", settings.max_pdf_mb)
    return content


def _line(result: Ingested) -> str:
    if (edition := result.edition) is None:
        return f"{result.status:<10} {result.file}: {result.error}"
    report = describe_report(Wording().of("en"), edition.page_count, edition.report)
    return f"{result.status:<10} {edition.document} (edition {edition.number}). {report}"
