"""Naming the place in a document that a reply points to."""

from collections.abc import Iterable
from dataclasses import replace

from bots.conversation.context import TurnContext
from bots.conversation.messages import PageReference
from bots.conversation.replies.escaping import literal
from bots.conversation.replies.wording import Phrases
from core.answers.answer import Passage
from core.library.shelf import Edition
from ingestion.formats.kinds import REFLOWED_TYPES, SLIDE_TYPES

MAX_RANGES = 4


def page_name(say: Phrases, page: int, label: str | None) -> str:
    if label is None or label == str(page):
        return say("page", page=page)
    return say("page_and_label", page=page, label=label)


def place_name(say: Phrases, edition: Edition, page: int, label: str | None) -> str:
    """A page as the users of its format would name it, where only its number is at hand."""
    if edition.media_type in SLIDE_TYPES:
        return say("slide", page=page)
    if edition.media_type in REFLOWED_TYPES:
        return say("reflowed_page", page=page)
    return page_name(say, page, label)


def place_of(say: Phrases, passage: Passage) -> str:
    """Where the passage is, in plain text. An empty passage stands for its whole page."""
    place = _place(say, passage)
    return f"{place} · {say('your_file')}" if passage.edition.is_attachment else place


def _place(say: Phrases, passage: Passage) -> str:
    page = passage.page
    quoted = [block for _, block in page.blocks_in(passage.start, passage.end)]
    rows = [block.sheet_row for block in quoted or page.blocks if block.sheet_row]
    parts = [say("sheet", name=page.sheet)] if page.sheet else []
    if rows:
        parts.append(say("row" if len(rows) == 1 else "rows", numbers=_ranges(rows)))
    place = ", ".join(parts) or place_name(say, passage.edition, page.number, page.label)
    asides = dict.fromkeys(say(f"aside_{block.aside}") for block in quoted if block.aside)
    return " · ".join([place, *asides])


def _ranges(numbers: list[int]) -> str:
    """Such as "1, 41–43", where a header is printed again above later rows."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    if len(firsts) > MAX_RANGES:
        firsts, lasts = firsts[:1], lasts[-1:]
    pairs = zip(firsts, lasts, strict=True)
    return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in pairs)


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


def reference_to(passage: Passage, say: Phrases | None = None) -> PageReference:
    """The passage's page, with the passage highlighted, and with its place named by `say`."""
    page = passage.page
    spans = [(passage.start, passage.end)] if passage.end else []
    marked = reference(passage.edition, page.number, page.label, spans)
    return replace(marked, place=place_of(say, passage) if say else None)


def source_name(context: TurnContext, edition: Edition, page: int, label: str | None) -> str:
    return _in_document(context, edition, place_name(context.say, edition, page, label))


def source_of(context: TurnContext, passage: Passage) -> str:
    """The document and place, with anything that should lower the reader's trust in the words."""
    name = _in_document(context, passage.edition, _place(context.say, passage))
    if passage.page.role != "content":
        name += f" · {context.say(f'role_{passage.page.role}')}"
    return f"{name} · OCR" if passage.page.is_by_ocr(passage.start, passage.end) else name


def _in_document(context: TurnContext, edition: Edition, place: str) -> str:
    """The edition is named only where there is more than one."""
    name = literal(edition.document)
    if edition.is_attachment:
        name = f"{context.say('your_file')} {name}"
    elif len(context.shelf.history(edition)) > 1:
        phrase = "current_edition" if edition.is_current else "other_edition"
        name += f" ({context.say(phrase, number=edition.number)})"
    return f"{name}, {literal(place)}"
