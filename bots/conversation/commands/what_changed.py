"""Answering "what changed?" in chat."""

import re
from collections.abc import Mapping
from itertools import pairwise

from bots.conversation.commands import grammar
from bots.conversation.commands.feature import CommandHandler, Feature
from bots.conversation.commands.which_document import which_document
from bots.conversation.context import TurnContext
from bots.conversation.messages import PageReference, Reply
from bots.conversation.replies.escaping import literal
from bots.conversation.replies.places import place_name, reference
from bots.conversation.replies.presenting import paragraphs
from bots.conversation.replies.wording import Phrases
from core.changes.change import Change, Wording
from core.changes.comparison import Comparer
from core.library.document_names import documents_meant
from core.library.page_requests import split_edition
from core.library.shelf import Edition

SHOWN_IN_CHAT = 10


class ChangeLists(Feature):
    def __init__(self, comparer: Comparer) -> None:
        self._comparer = comparer

    def commands(self) -> Mapping[grammar.Syntax, CommandHandler]:
        return {grammar.CHANGES: self.changes, grammar.WHAT_CHANGED: self.changes}

    async def changes(self, context: TurnContext, document: str = "") -> Reply | None:
        """None where `document` names nothing, as in "changes in revenue"."""
        name, number = split_edition(document)
        name = name.removeprefix("since").strip()
        shelf = context.shelf
        candidates = documents_meant(name, shelf) if name else shelf.current
        revised = [edition for edition in candidates if len(shelf.history(edition)) > 1]
        if not revised:
            return None if name and not shelf.named(name) else context.reply("no_earlier_edition")
        if len(revised) > 1:
            return which_document(context, revised)
        [current] = revised
        if number and re.search(r"\bsince\b|이후", context.message.text, re.IGNORECASE):
            return await self.present(context, current, shelf.find(current.document, number))
        return await self.present(context, shelf.find(current.document, number))

    async def present(
        self, context: TurnContext, new: Edition, old: Edition | None = None
    ) -> Reply:
        say = context.say
        old = old or context.shelf.before(new)
        context.progress.add(say("step_compare", detail=literal(new.document)))
        changes = await self._comparer.changes(old, new)
        values = {"document": new.document, "old": old.number, "new": new.number}
        if not changes:
            return context.reply("no_changes", **values)
        shown = changes[:SHOWN_IN_CHAT]
        text = paragraphs(
            context.reply("changes_found", count=len(changes), **values).text,
            *(_entry(say, number, change, old, new) for number, change in enumerate(shown, 1)),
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


def _entry(say: Phrases, number: int, change: Change, old: Edition, new: Edition) -> str:
    heading = f"**{number}.** {literal(change.section)}".rstrip()
    return "\n".join([heading, *describe_change(say, change, old, new)])


def describe_change(say: Phrases, change: Change, old: Edition, new: Edition) -> list[str]:
    """The old and the new wording, as the items of a list."""
    lines = []
    for phrase, edition, wording in (
        ("was" if change.new else "removed_text", old, change.old),
        ("now" if change.old else "added_text", new, change.new),
    ):
        if wording:
            page = literal(place_name(say, edition, wording.page, wording.label))
            lines.append(f"- {say(phrase, page=page)} {_marked(wording)}")
    return lines


def _pictures(change: Change, old: Edition, new: Edition) -> tuple[PageReference, ...]:
    sides = ((old, change.old), (new, change.new))
    return tuple(reference(edition, w.page, w.label, w.spans) for edition, w in sides if w)
