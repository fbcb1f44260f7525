"""`duties`, `side-by-side` and `impact` in chat."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bots.conversation.commands.feature import CommandHandler, Feature
from bots.conversation.commands.grammar import Syntax, politely
from bots.conversation.commands.which_document import which_document
from bots.conversation.context import TurnContext
from core.access.people import actor_of
from core.duties.describing import describe_report
from core.duties.errors import ReportCancelledError
from core.duties.reports import Kind, Reports, Request, Suffix
from core.library.document_names import documents_meant, names_a_document
from core.library.shelf import Edition
from core.records.messages import Intent, Reply
from core.text.escaping import literal, paragraphs
from core.text.wording import language_of
from infra.errors import UserError

_NAME = r"[^?？\n]{1,255}?"
_MAKE = r"(?:(?:list|show|make|give)(?: me)? )?(?:all )?(?:the |a )?"
_OF_KO = rf"(?:(?P<document_ko>{_NAME})(?:의|에서)? )?"
_MAKE_KO = r"[을를]?(?: 좀)?(?: ?(?:작성|정리)| (?:만들어|보여|뽑아|알려) ?(?:줘요?|주세요))?"
DUTIES = Syntax(
    "duties",
    politely(
        rf"{_MAKE}(?:register of )?(?:duties|obligations)(?: (?:in |of "
        rf"|under )?(?P<document>{_NAME}))??"
        r"(?: (?:for|--party) (?P<party>[^?]{1,60}?))?"
        rf"|(?:(?P<document_ko>{_NAME})(?:의"
        rf"|에서)? )??(?:(?<=에서 )(?P<party_ko>[^?]{{1,60}}?)의? )?"
        rf"의무 ?(?:사항 ?)?(?:목록|대장){_MAKE_KO}"
    ),
    is_long=True,
)
TABLE = Syntax(
    "side_by_side",
    politely(
        rf"{_MAKE}(?:side[- ]by[- ]side(?: table)?|comparison table|신구 ?(?:조문 ?)?대[비조]표)"
        rf"(?: (?:of |for )?(?!작성|정리|만들어|보여|뽑아|알려|좀|부탁)(?P<document>{_NAME}))?"
        rf"|{_OF_KO}신구 ?(?:조문 ?)?대[비조]표{_MAKE_KO}"
    ),
    is_long=True,
)
IMPACT = Syntax(
    "impact",
    politely(
        rf"{_MAKE}impact(?: (?:of )?(?P<document>{_NAME}))?|{_OF_KO}(?:개정 ?)?영향 ?분석{_MAKE_KO}"
    ),
    is_long=True,
)
WHAT_TO_CHANGE = Syntax(
    "what_to_change",
    r"what (?:must|should|do) we (?:(?:need|have) to )?(?:change|update) (?:because of|after) "
    rf"(?:th(?:e|is) (?:new |latest )?(?:edition|amendment|revision)|(?P<document>{_NAME}))\??"
    rf"|(?:이번 )?{_OF_KO}개정(?:으로| 때문에|에 따라) (?:우리[가는]? )?(?:무엇을|뭘|어디를) "
    r"(?:바꿔|고쳐|수정해|변경해)야 ?\S*",
    is_long=True,
)
_SUFFIXES: dict[Kind, list[Suffix]] = {"table": [".docx", ".xlsx"]}


class ReportCommands(Feature):
    help_phrase = "duties_help"

    def __init__(self, reports: Reports) -> None:
        self._reports = reports

    def commands(self) -> Mapping[Syntax, CommandHandler]:
        return {
            DUTIES: partial(self._report, "duties"),
            TABLE: partial(self._report, "table"),
            IMPACT: partial(self._report, "impact"),
            WHAT_TO_CHANGE: self._what_to_change,
        }

    async def after_adding(self, context: TurnContext, reply: Reply, edition: Edition) -> Reply:
        """`reply`, which reports a new edition, with how many passages that touches."""
        shelf = await context.fresh_shelf()
        if shelf.by_id(edition.id) is None:
            return reply  # it went into a collection that those who read here do not see
        try:
            count = await self._reports.passages_touched(shelf, edition)
        except UserError as error:  # the edition is in, and the admin must hear that all the same
            why = context.reply("cannot", reason=context.say.reason(error)).text
            return replace(reply, text=paragraphs(reply.text, why))
        if not count:
            return reply
        button = context.choice(
            "resend",
            context.say("button_impact"),
            open_to="anyone",
            intents=(Intent(IMPACT.name, {"edition_id": edition.id}),),
            about=f"impact:{edition.id}",
        )
        text = paragraphs(reply.text, context.say("impact_by_edition", count=count))
        return replace(reply, text=text, choices=(*reply.choices, button))

    async def _what_to_change(self, context: TurnContext, document: str = "") -> Reply | None:
        """In a library without editions it is a question like any other."""
        has_editions = len(context.shelf.editions) > len(context.shelf.current)
        return await self._report("impact", context, document) if has_editions else None

    async def _report(
        self,
        kind: Kind,
        context: TurnContext,
        document: str = "",
        party: str = "",
        edition_id: int | None = None,
    ) -> Reply | None:
        """None where `document` names none, as in "impact of inflation". That is a question."""
        edition = self._edition(context, kind, document, edition_id)
        if not isinstance(edition, Edition):
            return edition
        say, origin = context.say, context.message.origin
        # A file's name does not tell the asker's language, and then the document's is taken.
        language = language_of(context.message.text.replace(document, "").replace(party, ""))
        job = await self._reports.start(
            Request(kind, party, _SUFFIXES.get(kind, [".xlsx"]), language),
            context.shelf,
            edition,
            actor=actor_of(origin),
            links=origin.links,
            # A retried turn finds its job again, unless the channel's collections have changed.
            key=f"report:{context.turn.token}:{','.join(context.shelf.collections)}",
        )

        def show(done: int, total: int) -> None:
            context.progress.revise(say("step_report_documents", done=done, total=total))

        context.progress.revise(say("step_report", name=literal(edition.document)))
        try:
            report = await self._reports.finish(job, show)
        except ReportCancelledError:
            return context.reply("duties_cancelled")
        return Reply(
            describe_report(say, kind, edition.document, report), files=tuple(report.files)
        )

    def _edition(
        self, context: TurnContext, kind: Kind, document: str, edition_id: int | None
    ) -> Edition | Reply | None:
        shelf = context.shelf
        if edition_id is not None:
            return shelf.by_id(edition_id) or context.reply("button_expired")
        if picked := context.message.document:
            meant = shelf.all_named(picked)
        elif not document:
            meant = shelf.current
        elif not (meant := shelf.all_named(document)):
            meant = documents_meant(document, shelf) if names_a_document(document, shelf) else []
            if not meant:
                return None
        if kind != "duties" and not (meant := [e for e in meant if len(shelf.history(e)) > 1]):
            return context.reply("no_earlier_edition")
        if len(meant) != 1:
            return which_document(context, meant)
        [current] = meant
        if kind == "duties":
            return current
        return shelf.within(current.collection).to_compare(current.document)
