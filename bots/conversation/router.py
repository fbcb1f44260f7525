"""Deciding what a turn is, whether it is allowed, and who works out its reply."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from itertools import takewhile

from bots.conversation.channels import Channels
from bots.conversation.commands.channel import ChannelCommands
from bots.conversation.commands.documents import LibraryCommands
from bots.conversation.commands.grammar import Command, parse_command
from bots.conversation.commands.what_changed import ChangeLists
from bots.conversation.context import TurnContext
from bots.conversation.delivery.progress import Progress
from bots.conversation.delivery.turns import Turn, Turns
from bots.conversation.messages import MAX_QUESTION_CHARACTERS, Choice, Message, Reply
from bots.conversation.platform import Platform
from bots.conversation.replies.presenting import paragraphs
from bots.conversation.replies.questions import Questions
from bots.conversation.replies.wording import Phrases, Wording, language_of
from core.library.document_names import names_a_document
from core.library.library import Library
from core.library.page_requests import split_edition
from infra.errors import UserError
from infra.settings import Settings

# A message is handed on to ingestion, and None says that it was a question after all.
Handler = Callable[..., Awaitable[Reply | Message | None]]


class Router:
    def __init__(
        self,
        *,
        settings: Settings,
        wording: Wording,
        library: Library,
        turns: Turns,
        channels: Channels,
        questions: Questions,
        changes: ChangeLists,
        library_commands: LibraryCommands,
        channel_commands: ChannelCommands,
    ) -> None:
        self._settings = settings
        self._wording = wording
        self._library = library
        self._turns = turns
        self._channels = channels
        self._questions = questions
        self._library_commands = library_commands
        self._channel_commands = channel_commands
        self._commands: dict[str, Handler] = {
            "help": channel_commands.help,
            "reset": channel_commands.reset,
            "plugins": channel_commands.plugins,
            "plugin_access": channel_commands.plugin_access,
            "bind": channel_commands.bind,
            "experts": channel_commands.experts,
            "gaps": channel_commands.gaps,
            "docs": library_commands.docs,
            "ingest": library_commands.ingest,
            "remove": library_commands.remove,
            "rollback": library_commands.rollback,
            "changes": changes.changes,
            "what_changed": changes.changes,
        }

    def phrases(self, turn: Turn, history: list[Turn]) -> Phrases:
        earlier = next((t.reply.language for t in reversed(history) if t.reply), None)
        message = turn.message
        return self._wording.of(language_of(message.text) or earlier or message.locale or "en")

    async def handle(
        self, turn: Turn, history: list[Turn], platform: Platform, progress: Progress
    ) -> Reply | Message:
        """The reply, or the message with its files fetched if it must go on to ingestion."""
        channel = await self._channels.of(turn.message)
        remembered = takewhile(lambda t: _is_remembered(t, channel.collections), reversed(history))
        context = TurnContext(
            turn,
            platform,
            progress,
            self.phrases(turn, history),
            channel,
            await self._library.shelf(channel.collections),
            history=list(remembered)[::-1],
            opens_thread=not history,
        )
        try:
            result = await self._refusal(context) or await self._route(context)
        except UserError as error:
            result = context.reply("cannot", reason=context.say.reason(error))
        if isinstance(result, Message):
            return result
        choices = (replace(c, value=f"{turn.token}:{n}") for n, c in enumerate(result.choices))
        language, collections = context.say.language, channel.collections
        return replace(result, choices=tuple(choices), language=language, collections=collections)

    async def _refusal(self, context: TurnContext) -> Reply | None:
        message, limit = context.message, self._settings.user_questions_per_minute
        if message.origin.outsiders and not self._settings.allow_shared_channels:
            return context.reply("outsiders")
        if len(message.text) > MAX_QUESTION_CHARACTERS:
            return context.reply("too_long", limit=MAX_QUESTION_CHARACTERS)
        # A press cannot be made again, and files should not have to be sent again.
        exempt = message.choice or (message.attachments and message.origin.admin)
        if not exempt and await self._turns.count_minute_before(context.turn) >= limit:
            return context.reply("slow_down", limit=limit)
        return None

    async def _route(self, context: TurnContext) -> Reply | Message:
        message = context.message
        if message.choice and message.choice.kind != "resend":
            return await self._chosen(context, message.choice)
        command = parse_command(
            message.text, has_files=bool(message.attachments), has_mentions=bool(message.mentions)
        )
        if command and not _is_about_a_document(command, context):
            command = None  # as in "rollback procedure for patches"
        result = None
        if command and command.for_admins and not message.origin.admin:
            setting = context.platform.admin_setting
            return context.reply("admins_only", user=message.origin.sender, setting=setting)
        if command:
            arguments = dict(command.arguments)
            if message.choice and message.document:
                arguments["document"] = message.document
            result = await self._commands[command.name](context, **arguments)
        result = result or await self._questions.reply(context)
        if (
            isinstance(result, Reply)
            and message.attachments
            and not (command and command.name == "ingest")
        ):
            names = ", ".join(attachment.name for attachment in message.attachments)
            note = context.reply("file_not_read", names=names).text
            return replace(result, text=paragraphs(note, result.text))
        return result

    async def _chosen(self, context: TurnContext, choice: Choice) -> Reply:
        match choice.kind:
            case "run_plugin":
                return await self._questions.run_confirmed(context, choice)
            case "replace":
                return await self._library_commands.replace(context, choice)
            case "ask_person":
                return await self._channel_commands.ask_person(context)
            case "keep_both":
                return context.reply("kept_both")
            case _:
                return context.reply("cancelled")


def _is_about_a_document(command: Command, context: TurnContext) -> bool:
    name, _ = split_edition(command.arguments.get("document", ""))
    return command.name == "ingest" or names_a_document(name, context.shelf)


def _is_remembered(turn: Turn, collections: tuple[str, ...]) -> bool:
    reply = turn.reply
    return reply is None or (
        reply.outcome != "reset" and set(reply.collections) <= set(collections)
    )
