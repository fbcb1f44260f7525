"""The `ingest` command: handing attached files to long jobs, and reporting on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bots.conversation.commands import grammar
from bots.conversation.commands.feature import ButtonHandler, CommandHandler, Feature
from bots.conversation.commands.outdated import OutdatedCommand
from bots.conversation.commands.reporting import ReportCommands
from bots.conversation.context import TurnContext
from bots.conversation.delivery.uploads import Uploads
from bots.conversation.replies.reports import describe_outcome
from core.access.audiences import Audiences
from core.access.people import actor_of
from core.changes.comparison import Comparer
from core.library.document_names import documents_meant, names_a_document
from core.library.publishing import Publisher
from core.library.shelf import Edition, collection_name
from core.records.messages import Attachment, Choice, Intent, Reply
from core.text.days import one_day
from core.text.escaping import literal, paragraphs
from infra.database.links import Links
from infra.errors import NotFoundError
from infra.long_jobs import LongJob, LongJobs
from ingestion.ingestor import Ingestor, Wish
from ingestion.outcomes import Ingested


class AddingCommands(Feature):
    def __init__(
        self,
        audiences: Audiences,
        ingestor: Ingestor,
        uploads: Uploads,
        comparer: Comparer,
        publisher: Publisher,
        long_jobs: LongJobs,
        outdated: OutdatedCommand,
        reports: ReportCommands,
    ) -> None:
        self._audiences = audiences
        self._ingestor = ingestor
        self._uploads = uploads
        self._comparer = comparer
        self._publisher = publisher
        self._long_jobs = long_jobs
        self._outdated = outdated
        self._reports = reports

    def commands(self) -> Mapping[grammar.Syntax, CommandHandler]:
        return {grammar.INGEST: self.ingest}

    def buttons(self) -> Mapping[str, ButtonHandler]:
        return {"replace": self.replace, "keep_both": self.keep_both}

    async def ingest(
        self,
        context: TurnContext,
        collection: str = "",
        document: str = "",
        in_force: str | None = None,
        kept: Sequence[tuple[str, int]] = (),
        asked: Sequence[int] = (),
        answer: str = "",
    ) -> Reply:
        """A button gives the `kept` files, or the `answer` to the jobs that `asked`."""
        if asked:
            return await self._answer(context, asked, answer)
        files = [Attachment(name, upload=upload) for name, upload in kept]
        if not (files := files or list(context.message.attachments)):
            return Reply(context.platform.ingest_hint(context.message.origin, context.say.language))
        if document and len(files) > 1:
            return context.reply("replace_one_at_a_time")
        in_force = in_force and one_day(in_force).isoformat()
        places = [collection_name(collection)] if collection else context.channel.collections
        replaces = await self._to_replace(places, document) if document else None
        if len(places) > 1 and not replaces:
            return await self._which_collection(context, files, in_force)
        wish = Wish(replaces.collection, replaces.document) if replaces else Wish(places[0])
        wish = replace(wish, in_force=in_force)
        # Every file is fetched before any is waited for, since a download's address expires.
        started = [await self._start(context, n, file, wish) for n, file in enumerate(files)]
        return await self._report_all(context, started)

    async def replace(self, context: TurnContext, choice: Choice) -> Reply:
        shelf = await self._audiences.operator_shelf(choice.data["collection"])
        newer, older = shelf.find(choice.data["about"]), shelf.find(choice.data["older"])
        edition = await self._publisher.join(newer, older, actor_of(context.message.origin))
        text = describe_outcome(context.say, Ingested(edition.document, "replaced", edition))
        return await self._with_consequences(context, Reply(text), edition)

    async def keep_both(self, context: TurnContext, choice: Choice) -> Reply:
        return context.reply("kept_both")

    async def _to_replace(self, collections: Sequence[str], document: str) -> Edition:
        shelf = await self._audiences.operator_shelf(*collections)
        candidates = shelf.all_named(document) or documents_meant(document, shelf)
        if len(candidates) != 1 or not names_a_document(document, shelf):
            raise NotFoundError(f"{document!r} does not name one document to replace")
        return candidates[0]

    async def _which_collection(
        self, context: TurnContext, files: list[Attachment], in_force: str | None
    ) -> Reply:
        fetched = [await self._fetch(context, file) for file in files]
        refusals = [_not_fetched(context, file).text for file in fetched if file.upload is None]
        kept = [(f.name, await self._ingestor.set_aside(f.upload)) for f in fetched if f.upload]
        if not kept:
            return Reply(paragraphs(*refusals))
        choices = tuple(
            _button(context, name, "collection", collection=name, kept=kept, in_force=in_force)
            for name in context.channel.collections
        )
        question = context.reply("which_collection", names=", ".join(name for name, _ in kept))
        return Reply(paragraphs(*refusals, question.text), choices=choices)

    async def _answer(self, context: TurnContext, asked: Sequence[int], answer: str) -> Reply:
        jobs = [await self._long_jobs.get(job_id) for job_id in asked]
        if answer == "no":
            for job in jobs:
                await self._ingestor.decline(job)
            return context.reply("left_out", names=", ".join(job.subject for job in jobs))
        started = [
            await self._ingestor.confirm(
                job,
                actor_of(context.message.origin),
                beside_the_other=answer == "beside",
                key=f"{context.turn.token}:{number}",
            )
            for number, job in enumerate(jobs)
        ]
        return await self._report_all(context, started)

    async def _fetch(self, context: TurnContext, file: Attachment) -> Attachment:
        context.progress.revise(context.say("step_download"))
        links = _links(context)
        return await self._uploads.fetch_one(context.platform, file, context.say.reason, links)

    async def _start(
        self, context: TurnContext, number: int, file: Attachment, wish: Wish
    ) -> LongJob | Reply:
        """The file's job, which a retried turn finds again, or why it has none."""
        key, actor = f"{context.turn.token}:{number}", actor_of(context.message.origin)
        if job := await self._long_jobs.by_key(key):
            return job
        if (file := await self._fetch(context, file)).upload is None:
            return _not_fetched(context, file)
        return await self._ingestor.start(
            file.name, file.upload, wish, actor=actor, links=_links(context), key=key
        )

    async def _report_all(self, context: TurnContext, started: Sequence[LongJob | Reply]) -> Reply:
        replies = [
            await self._report(context, job) if isinstance(job, LongJob) else job for job in started
        ]
        jobs = [await self._long_jobs.get(job.id) for job in started if isinstance(job, LongJob)]
        if asked := [job for job in jobs if job.result and job.result.get("waiting_upload")]:
            replies.append(_ask_before_widening(context, asked))
        choices = tuple(choice for reply in replies for choice in reply.choices)
        return Reply(paragraphs(*(reply.text for reply in replies)), choices=choices)

    async def _report(self, context: TurnContext, job: LongJob) -> Reply:
        say, name = context.say, literal(job.subject)

        def show(done: int, total: int) -> None:
            context.progress.revise(say("step_pages", document=name, done=done, total=total))

        context.progress.add(say("step_read", detail=name))
        job = await self._long_jobs.wait(job.id, show)
        if job.state == "cancelled":
            return context.reply("ingest_cancelled", document=job.subject)
        result = await self._ingestor.outcome(job)
        reply = Reply(paragraphs(*(describe_outcome(say, file) for file in result.files)))
        if not (context.message.origin.direct or _is_seen(context, result)):
            return reply  # the rest would tell of other documents and answers in that collection
        if result.edition and result.edition.number == 1 and not result.members:
            return await self._offer_replacement(context, reply, result.edition)
        for file in result.files:
            if file.edition and file.status == "replaced":
                reply = await self._with_consequences(context, reply, file.edition)
        return reply

    async def _with_consequences(self, context: TurnContext, reply: Reply, new: Edition) -> Reply:
        reply = await self._outdated.after_adding(context, reply, new)
        return await self._reports.after_adding(context, reply, new)

    async def _offer_replacement(self, context: TurnContext, reply: Reply, new: Edition) -> Reply:
        shelf = await self._audiences.operator_shelf(new.collection)
        older = await self._comparer.lookalike(new, [e for e in shelf.current if e.id < new.id])
        if older is None:
            return reply
        about: dict[str, Any] = {
            "about": new.document,
            "older": older.document,
            "collection": new.collection,
        }
        choices = (
            context.choice(
                "replace", context.say("button_replace", document=older.document), **about
            ),
            context.choice("keep_both", **about),
        )
        question = context.reply("does_it_replace", document=older.document).text
        return replace(reply, text=paragraphs(reply.text, question), choices=choices)


def _is_seen(context: TurnContext, result: Ingested) -> bool:
    return context.audience.may_see([f.edition.collection for f in result.files if f.edition])


def _ask_before_widening(context: TurnContext, jobs: list[LongJob]) -> Reply:
    """The other document is not named, since those who read here may not know of it."""
    say, asked, collection = context.say, [job.id for job in jobs], jobs[0].arguments["collection"]
    labels = {
        "beside": say("button_beside"),
        "yes": say("button_add_anyway", collection=collection),
        "no": say("button_leave_out"),
    }
    choices = (_button(context, labels[a], "widening", asked=asked, answer=a) for a in labels)
    return Reply(say("add_anyway"), choices=tuple(choices))


def _button(context: TurnContext, label: str, about: str, **arguments: Any) -> Choice:
    intents = (Intent(grammar.INGEST.name, arguments),)
    return context.choice("resend", label, open_to="admins", intents=intents, about=about)


def _not_fetched(context: TurnContext, file: Attachment) -> Reply:
    return context.reply("refused", document=file.name, reason=file.problem)


def _links(context: TurnContext) -> Links:
    """A file on its way into the library does not go with its conversation."""
    return Links(people=context.message.origin.links.people)
