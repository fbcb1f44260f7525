"""Telling a thread that an answer in it is out of date, each time that its quotations change."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import structlog

from core.access.audiences import Audiences
from core.audit.outdated import OutdatedAnswer, OutdatedAnswers, name_as_related
from core.changes.describing import describe_change
from core.records import admin_log
from core.records.messages import Reply
from core.records.turns import Turns
from core.text.escaping import literal, paragraphs
from core.text.wording import Phrases, Wording
from infra.database.postgres import Database
from infra.errors import UserError

log = structlog.get_logger()

ANSWERS_IN_A_NOTICE = 3
# An edition that was added by mistake can be taken back before everyone hears of it.
TIME_TO_UNDO = timedelta(minutes=10)


class OutdatedNotices:
    def __init__(
        self,
        database: Database,
        turns: Turns,
        audiences: Audiences,
        answers: OutdatedAnswers,
        wording: Wording,
    ) -> None:
        self._database = database
        self._turns = turns
        self._audiences = audiences
        self._answers = answers
        self._wording = wording
        self._gone_through: dict[int, int] = {}
        """Each document's current edition when this process last told its askers."""

    async def post(self, answers: Sequence[OutdatedAnswer], actor: str | None = None) -> int:
        """One notice in each thread that has not been told. Returns how many were posted."""
        threads: dict[tuple[str, str | None], list[OutdatedAnswer]] = defaultdict(list)
        for answer in answers:
            if not answer.was_told:
                message = answer.turn.message
                threads[message.origin.thread, message.collection].append(answer)
        posted = sum([await self._post(in_thread) for in_thread in threads.values()])
        if posted and actor:
            async with self._database.transaction() as connection:
                await admin_log.record(connection, actor, "posted outdated notices", str(posted))
        return posted

    async def catch_up(self) -> None:
        """Editions arrive in any process, so they are found from the tables."""
        everything = await self._audiences.operator()
        shelf = await self._audiences.shelf(everything)
        for edition in shelf.current:
            is_new = self._gone_through.get(edition.document_id) != edition.id
            is_settled = datetime.now(UTC) - edition.added_at >= TIME_TO_UNDO
            if is_new and is_settled and shelf.history(edition)[1:]:
                try:
                    await self.post(await self._answers.find(everything, edition))
                except UserError as error:  # one that cannot be compared must not stop the rest
                    log.warning("Outdated answers were not looked for", cause=type(error).__name__)
                self._gone_through[edition.document_id] = edition.id

    async def _post(self, answers: list[OutdatedAnswer]) -> bool:
        # The channel may since have lost the collection, and must not learn the new wording then.
        audience = await self._audiences.of(answers[0].turn.message)
        async with self._database.transaction() as connection:
            # Of two replicas or presses at once, only one changes the rows.
            changed = await connection.execute(
                """INSERT INTO outdated_notices (turn_id, wording)
                   SELECT id, wording FROM unnest(%s::bigint[], %s::text[]) told (id, wording)
                   JOIN turns USING (id) ON CONFLICT (turn_id) DO UPDATE
                   SET wording = excluded.wording, told_at = now()
                   WHERE outdated_notices.wording IS DISTINCT FROM excluded.wording""",
                [[a.turn.id for a in answers], [a.wording for a in answers]],
            )
            if not changed.rowcount:
                return False
            turn, say = answers[0].turn, self._wording.of(answers[0].turn.language)
            shown = [a for a in answers if audience.may_see(_sources([a]))][:ANSWERS_IN_A_NOTICE]
            more = len(answers) - len(shown)
            text = paragraphs(
                say("outdated_notice"),
                *(describe_answer(say, answer) for answer in shown),
                say("more_in_thread", count=more) if more else "",
            )
            notice = Reply(text, language=say.language, collections=_sources(shown))
            return await self._turns.notify(turn.message, f"outdated:{uuid4()}", notice, connection)


def _sources(answers: Sequence[OutdatedAnswer]) -> tuple[str, ...]:
    return tuple({q.current.collection for answer in answers for q in answer.quotations})


def describe_answer(say: Phrases, answer: OutdatedAnswer) -> str:
    """The question, and the main change to what its answer quoted."""
    quotation = max(answer.quotations, key=lambda quotation: quotation.changes[0].important)
    heading = say(
        "outdated_answer",
        question=answer.turn.reference(),
        date=answer.turn.received_at.astimezone().date(),
        document=literal(quotation.current.document),
        edition=quotation.current.number,
    )
    wordings = describe_change(say, quotation.changes[0], quotation.cited, quotation.current)
    if quotation.citation.relation:
        heading += f" · {literal(name_as_related(say, quotation.citation))}"
    return "\n".join([heading, *wordings])
