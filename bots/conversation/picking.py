"""Settling which document a request is about, with buttons where it is unclear."""

from collections.abc import Sequence

from bots.conversation.exchange import Exchange
from bots.conversation.inert import literal
from bots.conversation.messages import Reply
from core.shelf import Edition

MAX_OFFERED = 5


def which_document(
    exchange: Exchange, candidates: Sequence[Edition], phrase: str = "which_document"
) -> Reply:
    """Pressing a button sends the same request again, about that document."""
    offered = list(candidates or exchange.shelf.current)[:MAX_OFFERED]
    if not offered:
        return exchange.reply("no_documents")
    lines = [f"- {literal(edition.document)}" for edition in offered]
    choices = tuple(
        exchange.choice("resend", e.document, text=exchange.message.text, document=e.document)
        for e in offered
    )
    return Reply("\n".join([exchange.say(phrase), *lines]), choices=choices)


def last_document(exchange: Exchange) -> Edition | None:
    """The document of the thread's latest picture."""
    pictures = (
        t.reply.pictures[0] for t in reversed(exchange.history) if t.reply and t.reply.pictures
    )
    return next((exchange.shelf.named(picture.document) for picture in pictures), None)
