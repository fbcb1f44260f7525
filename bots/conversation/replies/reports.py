"""Telling an admin what became of a file."""

from bots.conversation.replies.escaping import literal
from bots.conversation.replies.wording import Phrases
from core.library.pages import Report
from core.library.shelf import DEFAULT_COLLECTION
from ingestion.ingestor import Ingested

LISTED_PAGES = 20


def describe_outcome(say: Phrases, result: Ingested) -> str:
    edition = result.edition
    if edition is None:
        reason = say.reason(result.error) if result.error else ""
        return say("refused", document=literal(result.file), reason=literal(reason))
    line = say(result.status, document=literal(edition.document), edition=edition.number)
    if edition.collection != DEFAULT_COLLECTION:
        line += f" {say('in_collection', collection=literal(edition.collection))}"
    return f"{line} {describe_report(say, edition.page_count, edition.report)}"


def describe_report(say: Phrases, pages: int, report: Report) -> str:
    unread = report.unreadable_pages
    text = say(
        "report", pages=pages, tables=report.tables, ocr=len(report.ocr_pages), unread=len(unread)
    )
    if unread:
        numbers = ", ".join(map(str, unread[:LISTED_PAGES])) + (
            " …" if unread[LISTED_PAGES:] else ""
        )
        text += f" {say('unread_pages', pages=numbers)}"
    if report.pending_pages:
        text += f" {say('pending_pages', pages=len(report.pending_pages))}"
    return f"{text} {literal(report.warning)}" if report.warning else text
