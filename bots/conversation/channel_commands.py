"""The commands about a thread or a channel."""

import asyncio
from dataclasses import replace

from bots.conversation.channels import Channels
from bots.conversation.exchange import Exchange
from bots.conversation.feedback import Feedback
from bots.conversation.gaps import group_misses
from bots.conversation.inert import literal
from bots.conversation.messages import Person, Reply
from bots.conversation.presenting import paragraphs
from core.memories import Memories
from core.plugins.registry import Plugins
from core.shelf import collection_name

LISTED_GAPS = 15
GAP_CHARACTERS = 200


class ChannelCommands:
    def __init__(
        self, channels: Channels, memories: Memories, feedback: Feedback, plugins: Plugins
    ) -> None:
        self._channels = channels
        self._memories = memories
        self._feedback = feedback
        self._plugins = plugins

    async def help(self, exchange: Exchange) -> Reply:
        admin_help = exchange.say("admin_help") if exchange.message.origin.admin else ""
        return Reply(paragraphs(exchange.say("help"), admin_help))

    async def reset(self, exchange: Exchange) -> Reply:
        await self._memories.forget(exchange.message.origin.thread)
        return exchange.reply("was_reset", "reset")

    async def plugins(self, exchange: Exchange) -> Reply:
        entries = [*((p.title, p.summary) for p in self._plugins.tools), *self._plugins.inactive]
        if not entries:
            return exchange.reply("no_plugins")
        lines = [f"- {literal(title)}: {literal(about)}" for title, about in entries]
        heading = "plugin_list" if exchange.channel.plugins_allowed else "plugins_off_here"
        return Reply("\n".join([exchange.say(heading), *lines]))

    async def plugin_access(self, exchange: Exchange, verdict: str, collection: str) -> Reply:
        allowed = verdict.lower() == "allow"
        origin = exchange.message.origin
        await self._channels.allow_plugins(origin, collection_name(collection), allowed=allowed)
        return exchange.reply(
            "plugins_allowed" if allowed else "plugins_denied", collection=collection
        )

    async def bind(self, exchange: Exchange, collections: str = "") -> Reply:
        origin = exchange.message.origin
        if origin.direct:
            return exchange.reply("bind_in_a_channel")
        names = [collection_name(name.strip()) for name in collections.split(",") if name]
        if names:
            await self._channels.bind(origin, names)
        return exchange.reply("bound", collections=", ".join(names or exchange.channel.collections))

    async def experts(self, exchange: Exchange, names: str = "") -> Reply:
        named = tuple(Person("", name.strip()) for name in names.split(",") if name.strip())
        experts = exchange.message.mentions or (() if names.lower() == "none" else named)
        if experts or names:
            await self._channels.set_experts(exchange.message.origin, experts)
        else:
            experts = exchange.channel.experts
        listed = ", ".join(expert.name or expert.id for expert in experts)
        return (
            exchange.reply("experts_are", names=listed) if experts else exchange.reply("no_experts")
        )

    async def ask_person(self, exchange: Exchange) -> Reply:
        experts = exchange.channel.experts
        return replace(
            exchange.reply("calling_experts" if experts else "no_experts"), mentions=experts
        )

    async def gaps(self, exchange: Exchange) -> Reply:
        misses = await self._feedback.misses(exchange.shelf.collections)
        gaps = await asyncio.to_thread(group_misses, misses)
        if not gaps:
            return exchange.reply("no_gaps")
        lines = [f"- {g.count}× {literal(g.question[:GAP_CHARACTERS])}" for g in gaps[:LISTED_GAPS]]
        return Reply("\n".join([exchange.say("gaps"), *lines]))
