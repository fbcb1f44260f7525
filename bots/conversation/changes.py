"""Answering "what changed?" in chat."""

import re
from itertools import pairwise

from bots.conversation.exchange import Exchange
from bots.conversation.inert import literal
from bots.conversation.messages import PageReference, Reply
from bots.conversation.picking import which_document
from bots.conversation.presenting import page_name, paragraphs, reference
from bots.conversation.wording import Phrases
from core.changes.change import Change, Wording
from core.changes.comparison import Comparer
from core.document_names import documents_meant
from core.page_requests import split_edition
from core.shelf import Edition

SHOWN_IN_CHAT = 10


class ChangeLists:
    def __init__(self, comparer: Comparer) -> None:
        self._comparer = comparer

    async def changes(self, exchange: Exchange, document: str = "") -> Reply | None:
        """None where `document` names nothing, as in "changes in revenue"."""
        name, number = split_edition(document)
        name = name.removeprefix("since").strip()
        shelf = exchange.shelf
        candidates = documents_meant(name, shelf) if name else shelf.current
        revised = [edition for edition in candidates if len(shelf.history(edition)) > 1]
        if not revised:
            return None if name and not shelf.named(name) else exchange.reply("no_earlier_edition")
        if len(revised) > 1:
            return which_document(exchange, revised)
        [current] = revised
        if number and re.search(r"\bsince\b|이후", exchange.message.text, re.IGNORECASE):
            return await self.present(exchange, current, shelf.find(current.document, number))
        return await self.present(exchange, shelf.find(current.document, number))

    async def present(self, exchange: Exchange, new: Edition, old: Edition | None = None) -> Reply:
        say = exchange.say
        old = old or exchange.shelf.before(new)
        exchange.progress.add(say("step_compare", detail=literal(new.document)))
        changes = await self._comparer.changes(old, new)
        values = {"document": new.document, "old": old.number, "new": new.number}
        if not changes:
            return exchange.reply("no_changes", **values)
        shown = changes[:SHOWN_IN_CHAT]
        text = paragraphs(
            exchange.reply("changes_found", count=len(changes), **values).text,
            *(_entry(say, number, change) for number, change in enumerate(shown, 1)),
            say("more_changes", count=len(changes) - len(shown)) if changes != shown else "",
        )
        return Reply(text, pictures=_pictures(shown[0], old, new))


def pieces_of(wording: Wording) -> list[tuple[str, bool]]:
    """The text in stretches, each with whether it is what changed."""
    edges = [0, *(edge for mark in wording.marks for edge in mark), len(wording.text)]
    return [(wording.text[a:b], n % 2 == 1) for n, (a, b) in enumerate(pairwise(edges)) if a < b]


def _marked(wording: Wording) -> str:
    """The changed words in bold, set off by spaces, without which bold fails beside punctuation."""
    pieces = ((literal(text), changed) for text, changed in pieces_of(wording))
    return " ".join(f"**{text}**" if changed else text for text, changed in pieces if text)


def _entry(say: Phrases, number: int, change: Change) -> str:
    lines = [f"**{number}.** {literal(change.section)}".rstrip()]
    for phrase, wording in (
        ("was" if change.new else "removed_text", change.old),
        ("now" if change.old else "added_text", change.new),
    ):
        if wording:
            page = literal(page_name(say, wording.page, wording.label))
            lines.append(f"- {say(phrase, page=page)} {_marked(wording)}")
    return "\n".join(lines)


def _pictures(change: Change, old: Edition, new: Edition) -> tuple[PageReference, ...]:
    sides = ((old, change.old), (new, change.new))
    return tuple(reference(edition, w.page, w.label, w.spans) for edition, w in sides if w)
