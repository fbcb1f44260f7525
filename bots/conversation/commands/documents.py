"""The commands that list and change the library."""

from dataclasses import replace
from functools import partial

from bots.conversation.channels import actor_of
from bots.conversation.commands.which_document import which_document
from bots.conversation.context import TurnContext
from bots.conversation.delivery.uploads import Uploads
from bots.conversation.messages import Attachment, Choice, Message, Reply
from bots.conversation.replies.escaping import literal
from bots.conversation.replies.presenting import paragraphs
from bots.conversation.replies.wording import Phrases
from core.changes.comparison import Comparer
from core.library.document_names import documents_meant, names_a_document
from core.library.library import Library
from core.library.page_requests import split_edition
from core.library.pages import Report
from core.library.shelf import DEFAULT_COLLECTION, Edition, collection_name
from infra.errors import NotFoundError
from ingestion.ingestor import Ingested, Ingestor

LISTED_DOCUMENTS = 200
LISTED_PAGES = 20


class LibraryCommands:
    def __init__(
        self, library: Library, ingestor: Ingestor, uploads: Uploads, comparer: Comparer
    ) -> None:
        self._library = library
        self._ingestor = ingestor
        self._uploads = uploads
        self._comparer = comparer

    async def docs(self, context: TurnContext) -> Reply:
        editions = context.shelf.current
        if not editions:
            return context.reply("no_documents")
        lines = [
            context.reply(
                "document_line", document=e.document, pages=e.page_count, edition=e.number
            ).text
            for e in editions[:LISTED_DOCUMENTS]
        ]
        return Reply("\n".join([context.say("documents", count=len(editions)), *lines]))

    async def remove(self, context: TurnContext, document: str = "") -> Reply:
        if exact := context.shelf.named(document):
            await self._ingestor.remove(exact, actor_of(context.message.origin))
            return context.reply("removed", document=exact.document)
        # A loose name never deletes anything unasked.
        return which_document(context, documents_meant(document, context.shelf), "which_to_remove")

    async def rollback(self, context: TurnContext, document: str = "") -> Reply:
        shelf = context.shelf
        name = split_edition(document)[0].removesuffix(" to")
        if (current := shelf.named(name)) is None:
            return which_document(context, documents_meant(name, shelf))
        _, number = split_edition(context.message.text)
        # One step back from the latest and no further, so that a retried turn does the same.
        before_latest = shelf.before(shelf.history(current)[-1])
        target = shelf.find(current.document, number or min(current.number, before_latest.number))
        await self._ingestor.roll_back(target, actor_of(context.message.origin))
        return context.reply("rolled_back", document=target.document, edition=target.number)

    async def ingest(
        self, context: TurnContext, collection: str = "", document: str = ""
    ) -> Reply | Message:
        """Fetches the files and returns the message; adds them once on the ingestion queue."""
        message, say = context.message, context.say
        if not message.attachments:
            return Reply(context.platform.ingest_hint(message.origin, say.language))
        if context.turn.stage == "turn":
            context.progress.add(say("step_download"))
            return await self._uploads.fetch(context.platform, message, say)
        collection = collection_name(collection or context.channel.collections[0])
        replaces = await self._to_replace(collection, document) if document else None
        if replaces and len(message.attachments) > 1:
            return context.reply("replace_one_at_a_time")
        add = partial(self._add, context, collection, replaces)
        replies = [await add(attachment) for attachment in message.attachments]
        choices = tuple(choice for reply in replies for choice in reply.choices)
        return Reply(paragraphs(*(reply.text for reply in replies)), choices=choices)

    async def replace(self, context: TurnContext, choice: Choice) -> Reply:
        shelf = await self._library.shelf([choice.data["collection"]])
        newer, older = shelf.find(choice.data["about"]), shelf.find(choice.data["older"])
        edition = await self._ingestor.join(newer, older, actor_of(context.message.origin))
        return Reply(_outcome(context.say, Ingested(edition.document, "replaced", edition)))

    async def _to_replace(self, collection: str, document: str) -> str:
        shelf = await self._library.shelf([collection])
        candidates = documents_meant(document, shelf)
        if len(candidates) != 1 or not names_a_document(document, shelf):
            raise NotFoundError(f"{document!r} does not name one document to replace")
        return candidates[0].document

    async def _add(
        self, context: TurnContext, collection: str, replaces: str | None, attachment: Attachment
    ) -> Reply:
        say, name = context.say, literal(attachment.name)
        if attachment.upload is None:
            return context.reply("refused", document=attachment.name, reason=attachment.problem)
        context.progress.add(say("step_read", detail=name))
        result = await self._ingestor.add(
            attachment.name,
            await self._uploads.content(attachment.upload),
            actor=actor_of(context.message.origin),
            collection=collection,
            replaces=replaces,
            progress=lambda done, total: context.progress.revise(
                say("step_pages", document=name, done=done, total=total)
            ),
        )
        reply = Reply(_outcome(say, result))
        if result.edition and result.edition.number == 1:
            return await self._offer_replacement(context, reply, result.edition)
        return reply

    async def _offer_replacement(self, context: TurnContext, reply: Reply, new: Edition) -> Reply:
        shelf = await self._library.shelf([new.collection])
        older = await self._comparer.lookalike(new, [e for e in shelf.current if e.id < new.id])
        if older is None:
            return reply
        about = {"about": new.document, "older": older.document, "collection": new.collection}
        choices = (
            context.choice(
                "replace", context.say("button_replace", document=older.document), **about
            ),
            context.choice("keep_both", **about),
        )
        question = context.reply("does_it_replace", document=older.document).text
        return replace(reply, text=paragraphs(reply.text, question), choices=choices)


def _outcome(say: Phrases, result: Ingested) -> str:
    edition = result.edition
    if edition is None:
        reason = say.reason(result.error) if result.error else ""
        return say("refused", document=literal(result.file), reason=literal(reason))
    line = say(result.status, document=literal(edition.document), edition=edition.number)
    if edition.collection != DEFAULT_COLLECTION:
        line += f" {say('in_collection', collection=literal(edition.collection))}"
    return f"{line} {describe_report(say, edition.page_count, edition.report)}"


def describe_report(say: Phrases, pages: int, report: Report) -> str:
    unread = report.unreadable_pages
    text = say(
        "report", pages=pages, tables=report.tables, ocr=len(report.ocr_pages), unread=len(unread)
    )
    if unread:
        numbers = ", ".join(map(str, unread[:LISTED_PAGES])) + (
            " …" if unread[LISTED_PAGES:] else ""
        )
        text += f" {say('unread_pages', pages=numbers)}"
    return f"{text} {literal(report.warning)}" if report.warning else text
