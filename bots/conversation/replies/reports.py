"""Telling an admin what became of a file."""

from core.library.pages import Report
from core.library.shelf import DEFAULT_COLLECTION, Edition, Shelf
from core.text.escaping import literal
from core.text.wording import Phrases
from ingestion.outcomes import Ingested

LISTED_PAGES = 20


def describe_outcome(say: Phrases, result: Ingested) -> str:
    edition = result.edition
    if edition is None:
        reason = say.reason(result.error) if result.error else ""
        return say("refused", document=literal(result.file), reason=literal(reason))
    line = say(result.status, document=literal(edition.document), edition=edition.number)
    if edition.collection != DEFAULT_COLLECTION:
        line += f" {say('in_collection', collection=literal(edition.collection))}"
    report = describe_report(say, edition.page_count, edition.report)
    return f"{line} {report} {describe_force(say, edition)}"


def describe_force(say: Phrases, edition: Edition) -> str:
    """Its day of force, who says so, and what follows for today's answers."""
    force, day = edition.force, literal(edition.force_as_shown)
    if force is None or force.day is None:
        return say("force_unknown" if edition.is_current else "force_is_past")
    if force.unclear:
        return say("force_unclear", day=day, last=force.day)
    line = say(f"force_by_{force.source}", day=day)
    if edition.is_coming:
        return f"{line} {say('force_warns' if edition.is_current else 'force_waits')}"
    return line if edition.is_current else f"{line} {say('force_is_past')}"


def describe_coming(say: Phrases, shelf: Shelf, edition: Edition) -> str:
    """The end of a document's line in a list."""
    coming = [edition] * edition.is_coming + shelf.coming(edition)
    return "".join(
        say("coming_in_list", edition=e.number, day=literal(e.force_as_shown)) for e in coming
    )


def describe_report(say: Phrases, pages: int, report: Report) -> str:
    counts = {"ocr": len(report.ocr_pages), "unread": len(report.unreadable_pages)}
    remarks = {
        "unread_pages": report.unreadable_pages,
        "partly_read_pages": report.partly_read_pages,
        "unordered_pages": report.unordered_pages,
        "pages_with_omissions": report.pages_with_omissions,
        "pending_pages": report.pending_pages,
    }
    sentences = [
        say("report", pages=pages, tables=report.tables, **counts),
        *(say(phrase, pages=_listed(numbers)) for phrase, numbers in remarks.items() if numbers),
        f"{literal(report.warning.removesuffix('.'))}." if report.warning else "",
    ]
    return " ".join(filter(None, sentences))


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers[:LISTED_PAGES])) + (" …" if numbers[LISTED_PAGES:] else "")
