"""Naming the place in a document that a reply points to."""

from collections.abc import Iterable

from bots.conversation.context import TurnContext
from bots.conversation.messages import PageReference
from bots.conversation.replies.escaping import literal
from bots.conversation.replies.wording import Phrases
from core.answers.answer import Passage
from core.library.shelf import Edition


def page_name(say: Phrases, page: int, label: str | None) -> str:
    if label is None or label == str(page):
        return say("page", page=page)
    return say("page_and_label", page=page, label=label)


def reference(
    edition: Edition, page: int, label: str | None, spans: Iterable[tuple[int, int]] = ()
) -> PageReference:
    return PageReference(
        edition.collection,
        edition.document,
        edition.number,
        edition.id,
        page,
        label,
        tuple(spans),
        edition.reading_id,
    )


def reference_to(passage: Passage) -> PageReference:
    """The passage's page, with the passage highlighted."""
    page = passage.page
    return reference(passage.edition, page.number, page.label, [(passage.start, passage.end)])


def source_name(context: TurnContext, edition: Edition, page: int, label: str | None) -> str:
    """The edition is named only where there is more than one."""
    name = literal(edition.document)
    if len(context.shelf.history(edition)) > 1:
        phrase = "current_edition" if edition.is_current else "other_edition"
        name += f" ({context.say(phrase, number=edition.number)})"
    return f"{name}, {literal(page_name(context.say, page, label))}"


def source_of(context: TurnContext, passage: Passage) -> str:
    """The document and page, with anything that should lower the reader's trust in the words."""
    name = source_name(context, passage.edition, passage.page.number, passage.page.label)
    if passage.page.role != "content":
        name += f" · {context.say(f'role_{passage.page.role}')}"
    return f"{name} · OCR" if passage.page.ocr else name
