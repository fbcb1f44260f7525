"""Deciding whether a turn is allowed, and which of its intents works out its reply."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from bots.conversation.attached_files import AttachedFiles
from bots.conversation.commands.days_of_force import DaysOfForce
from bots.conversation.commands.feature import ButtonHandler, Feature
from bots.conversation.commands.grammar import Grammar, Syntax
from bots.conversation.context import TurnContext
from bots.conversation.delivery.progress import Progress
from bots.conversation.platform import Platform
from bots.conversation.replies.listings import typed_wish
from bots.conversation.replies.questions import Questions
from core.access.audiences import Audience, Audiences
from core.library.document_names import names_a_document
from core.library.page_requests import split_edition
from core.library.shelf import Shelf
from core.records.messages import MAX_QUESTION_CHARACTERS, Intent, Message, Reply
from core.records.turns import Turn, Turns
from core.records.usage import Account, Ledger
from core.text.escaping import paragraphs
from core.text.masking import Masker
from core.text.wording import Phrases, Wording, language_of
from infra.errors import UserError
from infra.settings import Settings

TYPED_BUTTON = Syntax("typed_button", typed_wish)


class Router:
    def __init__(
        self,
        *,
        settings: Settings,
        wording: Wording,
        turns: Turns,
        audiences: Audiences,
        ledger: Ledger,
        attached_files: AttachedFiles,
        features: Sequence[Feature],
        approved_answer: Callable[[TurnContext], Awaitable[Reply | None]],
        days_of_force: DaysOfForce,
        questions: Questions,
    ) -> None:
        """Earlier features are asked first."""
        self._settings = settings
        self._wording = wording
        self._turns = turns
        self._audiences = audiences
        self._ledger = ledger
        self._attached_files = attached_files
        self._approved_answer = approved_answer
        self._days_of_force = days_of_force
        self._questions = questions
        commands = {syntax: run for each in features for syntax, run in each.commands().items()}
        commands = {TYPED_BUTTON: self._press_typed, **commands}
        self.grammar = Grammar(commands)
        self._handlers = {syntax.name: handler for syntax, handler in commands.items()}
        self._buttons: dict[str, ButtonHandler] = {"run_plugin": questions.run_confirmed}
        for feature in features:
            self._buttons |= feature.buttons()

    def phrases(self, turn: Turn, history: list[Turn]) -> Phrases:
        earlier = next((t.reply.language for t in reversed(history) if t.reply), None)
        message = turn.message
        return self._wording.of(language_of(message.text) or earlier or message.locale or "en")

    async def handle(
        self, turn: Turn, history: list[Turn], platform: Platform, progress: Progress
    ) -> Reply:
        if notice := turn.message.notice:
            return _with_buttons(turn, notice)
        # The inbox has read no further than it needed to.
        turn = replace(turn, message=self.grammar.read(turn.message))
        channel = await self._audiences.channel_of(turn.message)
        audience = Audience(channel.collections, turn.message.origin)
        fresh_shelf = partial(self._shelf, turn.message)
        remembered = takewhile(lambda t: _is_remembered(t, audience), reversed(history))
        context = TurnContext(
            turn,
            platform,
            progress,
            self.phrases(turn, history),
            channel,
            audience,
            await self._shelf(turn.message, audience),
            history=list(remembered)[::-1],
            opens_thread=not history,
            fresh_shelf=fresh_shelf,
            rights=partial(self._audiences.rights_at, turn.message.origin),
            mask=Masker(self._settings),
            over_budget=await self._ledger.is_over_budget(),
        )
        try:
            result = await self._refusal(context) or await self._route(context)
        except UserError as error:
            result = context.reply("cannot", reason=context.say.reason(error))
        if result.outcome in ("answered", "unanswered") or result.usage.tokens:
            await self._ledger.record(
                Account.of(turn.message.origin), channel.collections, result.usage
            )
        if kinds := ", ".join(context.say(f"masked_{kind}") for kind in turn.message.masked):
            result = with_note(context.say("masked", kinds=kinds), result)
        has_files = turn.message.attachments or context.shelf.has_attachments
        collections = audience.visible if has_files else audience.collections
        collections = result.collections or collections  # `bind` has just changed them
        result = replace(result, language=context.say.language, collections=collections)
        return _with_buttons(turn, result)

    async def _shelf(self, message: Message, audience: Audience | None = None) -> Shelf:
        shelf = await self._audiences.shelf(audience or await self._audiences.of(message))
        choice = message.choice
        # A button that picks a document says which collection's, and can only narrow the shelf.
        picked = choice.data.get("collection") if choice and choice.kind == "resend" else None
        return shelf.within(picked) if picked else shelf

    async def _refusal(self, context: TurnContext) -> Reply | None:
        message, limit = context.message, self._settings.user_questions_per_minute
        if len(message.text) > MAX_QUESTION_CHARACTERS:
            return context.reply("too_long", limit=MAX_QUESTION_CHARACTERS)
        # A press cannot be made again, and files should not have to be sent again.
        exempt = message.choice or (message.attachments and message.origin.admin)
        if not exempt and await self._turns.count_minute_before(context.turn) >= limit:
            return context.reply("slow_down", limit=limit)
        return None

    async def _route(self, context: TurnContext) -> Reply:
        message = context.message
        if (choice := message.choice) and choice.kind != "resend":
            pressed = self._buttons.get(choice.kind)
            return await pressed(context, choice) if pressed else context.reply("cancelled")
        for intent in self._intents(message, commands=True):
            if reply := await self._command(context, intent):
                return reply
        if not message.attachments:
            return await self._answer(context)
        note = await self._attached_files.read(context)
        if not message.text.strip():
            return with_note(note, context.reply("ask_about_attachment"))
        context = replace(context, shelf=await context.fresh_shelf())
        return with_note(note, await self._answer(context))

    def _intents(self, message: Message, *, commands: bool) -> list[Intent]:
        syntaxes = self.grammar.syntaxes
        return [i for i in message.intents or () if syntaxes[i.name].is_command == commands]

    async def _command(self, context: TurnContext, intent: Intent) -> Reply | None:
        """None if the message only looks like a command."""
        message, syntax = context.message, self.grammar.syntaxes[intent.name]
        if not _is_about_a_document(intent, context):
            return None
        if syntax.for_admins and not await context.is_admin_or(*syntax.also_for):
            setting = context.platform.admin_setting
            phrase = "admins_only" if setting else "admins_sign_in"
            return context.reply(phrase, user=message.origin.shown_sender, setting=setting)
        picked = {"document": message.document} if message.choice and message.document else {}
        reply = await self._handlers[intent.name](context, **intent.arguments | picked)
        if reply and message.attachments and not syntax.takes_files:
            names = ", ".join(attachment.name for attachment in message.attachments)
            return with_note(context.reply("file_not_read", names=names).text, reply)
        return reply

    async def _answer(self, context: TurnContext) -> Reply:
        return await self._days_of_force.on_the_day(context, self._answer_on_its_day)

    async def _answer_on_its_day(self, context: TurnContext) -> Reply:
        message = self.grammar.read(context.message)  # again, if a day was taken out of it
        context = replace(context, turn=replace(context.turn, message=message))
        for intent in self._intents(context.message, commands=False):
            if reply := await self._handlers[intent.name](context, **intent.arguments):
                return reply
        return await self._approved_answer(context) or await self._questions.reply(context)

    async def _press_typed(self, context: TurnContext, wish: str) -> Reply | None:
        """The latest reply's button for "more", or for "as a file"."""
        latest = context.history[-1].reply if context.history else None
        for choice in latest.choices if latest else ():
            if choice.data.get("wish") == wish:
                return await self._buttons[choice.kind](context, choice)
        return None


def with_note(note: str, reply: Reply) -> Reply:
    body = None if reply.body is None else paragraphs(note, reply.body)
    return replace(reply, text=paragraphs(note, reply.text), body=body)


def _with_buttons(turn: Turn, reply: Reply) -> Reply:
    choices = (replace(c, value=f"{turn.token}:{n}") for n, c in enumerate(reply.choices))
    return replace(reply, choices=tuple(choices))


def _is_about_a_document(intent: Intent, context: TurnContext) -> bool:
    """False for a question that only looks like a command: "rollback procedure for patches"."""
    name, _ = split_edition(intent.arguments.get("document", ""))
    return intent.name == "ingest" or not name or names_a_document(name, context.shelf)


def _is_remembered(turn: Turn, audience: Audience) -> bool:
    reply = turn.reply
    return reply is None or (reply.outcome != "reset" and audience.may_see(reply.collections))
