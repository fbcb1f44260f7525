"""Calling a channel's experts as the first release did it, with no request that stays open."""

from dataclasses import replace

from bots.conversation.context import TurnContext
from bots.conversation.messages import Reply


async def ask_person(self: object, exchange: TurnContext) -> Reply:
    experts = exchange.channel.experts
    return replace(exchange.reply("calling_experts" if experts else "no_experts"), mentions=experts)
