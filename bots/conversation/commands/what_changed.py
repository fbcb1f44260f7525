"""Answering "what changed?" in chat."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bots.conversation.commands import grammar
from bots.conversation.commands.feature import ButtonHandler, CommandHandler, Feature
from bots.conversation.commands.which_document import which_document
from bots.conversation.context import TurnContext
from bots.conversation.replies.listings import further_choices, save_spreadsheet
from bots.conversation.replies.places import reference
from core.answers.handouts import ChangeList
from core.changes.change import Change
from core.changes.comparison import Comparer
from core.changes.describing import bracketed, describe_change
from core.library.document_names import documents_meant, names_a_document
from core.library.page_requests import split_edition
from core.library.shelf import Edition
from core.records.messages import Choice, PageReference, Reply
from core.search.search import Search
from core.text.escaping import literal, paragraphs
from core.text.wording import Phrases
from core.whole.change_requests import ChangeRequest, parse_change_request
from core.whole.changes import changes_about, changes_within
from core.whole.paging import part_of
from infra.database.stored_files import ResultFiles

BUTTON = "changes"
SHOWN_IN_CHAT = 10
CHANGE_REQUEST = grammar.request("change_request", parse_change_request)


class ChangeLists(Feature):
    def __init__(
        self, comparer: Comparer, files: ResultFiles, search: Search, *, has_model: bool
    ) -> None:
        self._comparer = comparer
        self._files = files
        self._search = search
        self._has_model = has_model

    def commands(self) -> Mapping[grammar.Syntax, CommandHandler]:
        return {
            grammar.CHANGES: self.changes,
            grammar.WHAT_CHANGED: self.changes,
            CHANGE_REQUEST: self.narrowed,
        }

    def buttons(self) -> Mapping[str, ButtonHandler]:
        return {BUTTON: self._pressed}

    async def changes(self, context: TurnContext, document: str = "") -> Reply | None:
        """None where `document` names nothing, as in "changes in revenue"."""
        wishes = context.arguments_of(CHANGE_REQUEST.name) or {}
        if any(value for name, value in wishes.items() if name != "document"):
            return None  # It asks for more than the plain list, and `narrowed` has it.
        return await self._requested(context, ChangeRequest(document))

    async def narrowed(self, context: TurnContext, **fields: Any) -> Reply | None:
        request = ChangeRequest(**fields)
        if request.explain and self._can_explain(context):
            return None
        name, _ = split_edition(request.document)
        if name and not names_a_document(name, context.shelf):
            return None
        # In a library without editions, "what changed about revenue?" asks about the revenue.
        if not (request.as_file or _revised(context, context.shelf.current)):
            return None
        document = context.message.document or request.document
        return await self._requested(context, replace(request, document=document))

    async def hand_out(self, context: TurnContext, asked: ChangeList) -> Reply:
        return await self.present(
            context, asked.edition, subject=asked.subject, as_file=asked.as_file
        )

    async def present(
        self,
        context: TurnContext,
        new: Edition,
        old: Edition | None = None,
        *,
        subject: str = "",
        number: int = 1,
        as_file: bool = False,
    ) -> Reply:
        """`number` is that of the part."""
        say = context.say
        old = old or context.shelf.before(new)
        context.progress.add(say("step_compare", detail=literal(new.document)))
        changes = await changes_about(self._comparer, old, new, [subject])
        phrase = "changes_about" if subject else "changes_found"
        if subject and not changes:
            # The subject may be in other words than the document's, or in another language.
            hits = (await self._search.find([subject], [old, new])).hits
            found = [hit.passage for hit in hits]
            changes = changes_within(await self._comparer.changes(old, new), old, found)
            phrase = "changes_near"
        values = {"document": new.document, "old": old.number, "new": new.number}
        if not changes:
            phrase = "no_changes_about" if subject else "no_changes"
            return context.reply(phrase, subject=subject, **values)
        lead = context.reply(phrase, count=len(changes), subject=subject, **values).text
        if as_file:
            name = say("changes_file", **values)
            header, *rows = _sheet(say, changes, new)
            file = await save_spreadsheet(context, self._files, name, header, rows, [old, new])
            return Reply(paragraphs(lead, say("all_in_file")), files=(file,))
        part = part_of(changes, number, lambda change: 1, SHOWN_IN_CHAT)
        numbered = enumerate(part.items, part.skipped + 1)
        left = part.total - part.skipped - len(part.items)
        text = paragraphs(
            lead,
            *(_entry(say, n, change, old, new) for n, change in numbered),
            say("more_changes", count=left) if left else "",
        )
        data = {"old": old.id, "new": new.id, "subject": subject}
        choices = further_choices(context, BUTTON, part, offers_file=True, **data)
        if self._can_explain(context):
            choices += (_explain_button(context, old, new, subject),)
        return Reply(text, pictures=_pictures(part.items[0], old, new), choices=choices)

    def _can_explain(self, context: TurnContext) -> bool:
        return self._has_model and not context.over_budget

    async def _requested(self, context: TurnContext, request: ChangeRequest) -> Reply | None:
        name, number = split_edition(request.document)
        name = name.removeprefix("since").strip()
        shelf = context.shelf
        revised = _revised(context, documents_meant(name, shelf) if name else shelf.current)
        if not revised:
            return None if name and not shelf.named(name) else context.reply("no_earlier_edition")
        if len(revised) > 1:
            return which_document(context, revised)
        [current] = revised
        new = shelf.to_compare(current.document, number)
        if number and re.search(r"\bsince\b|이후", context.message.text, re.IGNORECASE):
            old, new = new, current
        else:
            old = shelf.before(new)
        subject = request.subject
        is_left_to_model = subject and self._can_explain(context)
        if is_left_to_model and not await changes_about(self._comparer, old, new, [subject]):
            return None  # The model can put the subject into the document's own words.
        return await self.present(context, new, old, subject=subject, as_file=request.as_file)

    async def _pressed(self, context: TurnContext, choice: Choice) -> Reply:
        data = choice.data
        old, new = context.shelf.by_id(data["old"]), context.shelf.by_id(data["new"])
        if old is None or new is None:
            return context.reply("button_expired")
        as_file = data["wish"] == "file"
        return await self.present(
            context, new, old, subject=data["subject"], number=data["part"], as_file=as_file
        )


def _revised(context: TurnContext, editions: Sequence[Edition]) -> list[Edition]:
    return [edition for edition in editions if len(context.shelf.history(edition)) > 1]


def _explain_button(context: TurnContext, old: Edition, new: Edition, subject: str) -> Choice:
    """It has no intent, so its text goes to the model as a question."""
    phrase = "explain_changes_about" if subject else "explain_changes"
    text = context.say(
        phrase, document=new.document, old=old.number, new=new.number, subject=subject
    )
    label = context.say("button_explain")
    return context.choice("resend", label, open_to="anyone", about="explain", intents=(), text=text)


def _sheet(say: Phrases, changes: Sequence[Change], new: Edition) -> list[list[Any]]:
    was, now = (f"{name}{'_coming' * new.is_coming}" for name in ("was", "now"))
    sides = [say(f"column_{name}", day=new.force_as_shown) for name in (was, "page", now, "page")]
    rows: list[list[Any]] = [["#", say("column_section"), *sides, say("column_important")]]
    for number, change in enumerate(changes, 1):
        row: list[str | int] = [number, change.section]
        for wording in (change.old, change.new):
            row += [bracketed(wording), wording.page] if wording else ["", ""]
        rows.append([*row, "✓" if change.important else ""])
    return rows


def _entry(say: Phrases, number: int, change: Change, old: Edition, new: Edition) -> str:
    heading = f"**{number}.** {literal(change.section)}".rstrip()
    return "\n".join([heading, *describe_change(say, change, old, new)])


def _pictures(change: Change, old: Edition, new: Edition) -> tuple[PageReference, ...]:
    sides = ((old, change.old), (new, change.new))
    return tuple(reference(edition, w.page, w.label, w.spans) for edition, w in sides if w)
