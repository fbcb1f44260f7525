"""The commands that read and change the library."""

import asyncio
from functools import partial

from bots.app.searching import search_results
from bots.app.wiring import open_documents
from bots.cli.terminal import Terminal, actor
from bots.conversation.replies.reports import describe_coming, describe_force
from bots.shapes import (
    ChangesJson,
    DatedEditionJson,
    DocumentsJson,
    EditionJson,
    RemovedJson,
)
from core.changes.describing import bracketed
from core.records.messages import MAX_QUESTION_CHARACTERS
from core.text.days import day_or_none
from infra.errors import UserError
from infra.metrics import Metrics
from infra.settings import Settings


async def search(
    settings: Settings,
    terminal: Terminal,
    query: str,
    top: int | None,
    collection: str,
    document: str | None,
    edition: int | None,
) -> None:
    if not 0 < len(query.strip()) <= MAX_QUESTION_CHARACTERS:
        raise UserError(f"A query must have 1 to {MAX_QUESTION_CHARACTERS} characters")
    async with open_documents(settings) as documents:
        shelf = await documents.audiences.operator_shelf(collection)
        editions = shelf.select(document, edition)
        await documents.search.load_models()
        found = await search_results(documents, query, shelf, editions, top)
    for stage in found.searched_without:
        terminal.note(f"Searched without the {stage}; `doctor` says why")
    entries = []
    for each in found.results:
        name = f"{each.document} {each.provision or ''}".strip()
        lines = [f"{name}, {_page(each.page, each.label)}", *each.warnings, each.text, ""]
        entries.append("\n".join(lines))
    terminal.show(found.to_json(), *entries or ["Nothing matched."])


async def list_documents(settings: Settings, terminal: Terminal, collection: str) -> None:
    async with open_documents(settings) as documents:
        shelf = await documents.audiences.operator_shelf(collection)
        others = [name for name in await documents.library.collections() if name != collection]
    say = documents.wording.of("en")
    lines = [
        f"{e.document}: {e.page_count} page{'s' * (e.page_count != 1)}, edition {e.number}"
        + describe_coming(say, shelf, e).replace("\\", "")
        for e in shelf.current
    ]
    terminal.show(
        DocumentsJson.of(shelf).to_json(),
        *lines or ["No documents yet: `mydata-bot ingest` adds one."],
    )
    if others:
        terminal.note(f"Other collections: {', '.join(others)}")


async def remove(
    settings: Settings, terminal: Terminal, document: str, collection: str, edition: int | None
) -> None:
    async with open_documents(settings) as documents:
        shelf = await documents.audiences.operator_shelf(collection)
        if not shelf.named(document):
            shelf = await documents.library.withdrawn(collection)
        found = shelf.find(document, edition)
        names = [found.document] if edition else shelf.names_of(found)
        question = f"Its editions are {', '.join(names)}. Delete them all? (--edition deletes one)"
        if edition:
            await documents.publisher.remove_edition(found, actor())
        elif len(names) == 1 or terminal.confirm(question, unattended=True):
            await documents.publisher.remove(found, actor())
        else:
            raise UserError("Nothing was removed")
    removed = f"edition {edition} of {found.document}" if edition else ", ".join(names)
    terminal.show(RemovedJson.of(found, files=names).to_json(), f"Removed {removed}")


async def roll_back(
    settings: Settings, terminal: Terminal, document: str, collection: str, edition: int | None
) -> None:
    async with open_documents(settings) as documents:
        shelf = await documents.audiences.operator_shelf(collection)
        target = shelf.find(document, edition)
        target = target if edition else shelf.to_roll_back_to(target)
        target = await documents.publisher.roll_back(target, actor())
    terminal.show(
        EditionJson.of(target).to_json(), f"Edition {target.number} is current: {target.document}"
    )


async def set_day_of_force(
    settings: Settings,
    terminal: Terminal,
    document: str,
    day: str,
    collection: str,
    edition: int | None,
) -> None:
    async with open_documents(settings) as documents:
        shelf = (await documents.audiences.operator_shelf(collection)).on(None)
        found = shelf.find(document, edition)
        found = await documents.publisher.set_day(found, day_or_none(day), actor())
    line = describe_force(documents.wording.of("en"), found).replace("\\", "")
    terminal.show(
        DatedEditionJson.of(found).to_json(), f"{found.document}, edition {found.number}. {line}"
    )


async def changes(
    settings: Settings, terminal: Terminal, document: str, collection: str, edition: int | None
) -> None:
    async with open_documents(settings) as documents:
        shelf = await documents.audiences.operator_shelf(collection)
        new = shelf.to_compare(document, edition)
        old = shelf.before(new)
        found = await documents.comparer.changes(old, new)
    lines = [f"{len(found)} changes from edition {old.number} to {new.number}"]
    for number, change in enumerate(found, 1):
        lines.append(f"\n{number}. {change.section}")
        for sign, wording in (("-", change.old), ("+", change.new)):
            if wording:
                lines.append(f"  {sign} {_page(wording.page, wording.label)}: {bracketed(wording)}")
    terminal.show(ChangesJson.between(old, new, found).to_json(), *lines)


async def serve_to_mcp(settings: Settings, terminal: Terminal, collection: str) -> None:
    from bots.app.answering import tools_of
    from bots.mcp_server import build_server

    async with open_documents(settings) as documents:
        loading = asyncio.create_task(documents.search.load_models())
        shelf = partial(documents.audiences.operator_shelf, collection)
        server = build_server(documents, tools_of(documents, Metrics()), shelf)
        try:
            await server.run_stdio_async()
        finally:
            loading.cancel()


def _page(number: int, label: str | None) -> str:
    return f"p. {number}" if label in (None, str(number)) else f"p. {number}, printed {label}"
