"""Deciding what a turn is, whether it is allowed, and who works out its reply."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from itertools import takewhile

from bots.conversation.changes import ChangeLists
from bots.conversation.channel_commands import ChannelCommands
from bots.conversation.channels import Channels
from bots.conversation.commands import Command, parse_command
from bots.conversation.exchange import Exchange
from bots.conversation.library_commands import LibraryCommands
from bots.conversation.messages import MAX_QUESTION_CHARACTERS, Choice, Message, Reply
from bots.conversation.platform import Platform
from bots.conversation.presenting import paragraphs
from bots.conversation.progress import Progress
from bots.conversation.questions import Questions
from bots.conversation.turns import Turn, Turns
from bots.conversation.wording import Phrases, Wording, language_of
from core.document_names import names_a_document
from core.library import Library
from core.page_requests import split_edition
from infra.errors import UserError
from infra.settings import Settings

# A message is handed on to ingestion, and None says that it was a question after all.
Handler = Callable[..., Awaitable[Reply | Message | None]]


class Desk:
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
        exchange = Exchange(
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
            result = await self._refusal(exchange) or await self._route(exchange)
        except UserError as error:
            result = exchange.reply("cannot", reason=exchange.say.reason(error))
        if isinstance(result, Message):
            return result
        choices = (replace(c, value=f"{turn.token}:{n}") for n, c in enumerate(result.choices))
        language, collections = exchange.say.language, channel.collections
        return replace(result, choices=tuple(choices), language=language, collections=collections)

    async def _refusal(self, exchange: Exchange) -> Reply | None:
        message, limit = exchange.message, self._settings.user_questions_per_minute
        if message.origin.outsiders and not self._settings.allow_shared_channels:
            return exchange.reply("outsiders")
        if len(message.text) > MAX_QUESTION_CHARACTERS:
            return exchange.reply("too_long", limit=MAX_QUESTION_CHARACTERS)
        # A press cannot be made again, and files should not have to be sent again.
        exempt = message.choice or (message.attachments and message.origin.admin)
        if not exempt and await self._turns.count_minute_before(exchange.turn) >= limit:
            return exchange.reply("slow_down", limit=limit)
        return None

    async def _route(self, exchange: Exchange) -> Reply | Message:
        message = exchange.message
        if message.choice and message.choice.kind != "resend":
            return await self._chosen(exchange, message.choice)
        command = parse_command(
            message.text, has_files=bool(message.attachments), has_mentions=bool(message.mentions)
        )
        if command and not _is_about_a_document(command, exchange):
            command = None  # as in "rollback procedure for patches"
        result = None
        if command and command.for_admins and not message.origin.admin:
            setting = exchange.platform.admin_setting
            return exchange.reply("admins_only", user=message.origin.sender, setting=setting)
        if command:
            arguments = dict(command.arguments)
            if message.choice and message.document:
                arguments["document"] = message.document
            result = await self._commands[command.name](exchange, **arguments)
        result = result or await self._questions.reply(exchange)
        if (
            isinstance(result, Reply)
            and message.attachments
            and not (command and command.name == "ingest")
        ):
            names = ", ".join(attachment.name for attachment in message.attachments)
            note = exchange.reply("file_not_read", names=names).text
            return replace(result, text=paragraphs(note, result.text))
        return result

    async def _chosen(self, exchange: Exchange, choice: Choice) -> Reply:
        match choice.kind:
            case "run_plugin":
                return await self._questions.run_confirmed(exchange, choice)
            case "replace":
                return await self._library_commands.replace(exchange, choice)
            case "ask_person":
                return await self._channel_commands.ask_person(exchange)
            case "keep_both":
                return exchange.reply("kept_both")
            case _:
                return exchange.reply("cancelled")


def _is_about_a_document(command: Command, exchange: Exchange) -> bool:
    name, _ = split_edition(command.arguments.get("document", ""))
    return command.name == "ingest" or names_a_document(name, exchange.shelf)


def _is_remembered(turn: Turn, collections: tuple[str, ...]) -> bool:
    reply = turn.reply
    return reply is None or (
        reply.outcome != "reset" and set(reply.collections) <= set(collections)
    )
