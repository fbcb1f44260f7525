"""A review against a document: the rows are its duties, and the file is the evidence."""

import asyncio
from dataclasses import replace

from core.answers.answer import Passage
from core.audit.timeliness import Timeliness
from core.duties.register import binds, duties_of
from core.library.library import Library
from core.library.shelf import Edition, Shelf
from core.review.columns import Column
from core.review.errors import MAX_ROWS, NoDutiesError, NothingToReviewError, TooManyDutiesError
from core.review.holding import Policy
from core.review.intake import Intake
from core.review.sheets import Reader
from core.text.wording import Phrases
from infra.spreadsheets import workbook_of


async def policy_of(reader: Reader, name: str, content: bytes, against: Edition) -> Policy:
    pages = (await reader.read(name, content)).pages
    if not any(page.text.strip() for page in pages):
        raise NothingToReviewError
    return Policy(name, pages, against)


async def take_duties(
    reader: Reader, library: Library, policy: Policy, party: str | None, say: Phrases
) -> Intake:
    """With a `party`, its duties and those that name no one."""
    rule = policy.against
    pages, tree = await library.pages(rule), await library.trees.of(rule)
    duties = await asyncio.to_thread(duties_of, pages, tree)
    if party:
        is_named = any(binds(duty, party) for duty in duties)
        duties = [d for d in duties if is_named and (binds(d, party) or not d.terms.who)]
    if not duties:
        raise NoDutiesError(party)
    if len(duties) > MAX_ROWS:
        raise TooManyDutiesError
    provisions = [[duty.provision] for duty in duties]
    workbook = await reader.in_child(workbook_of, [say("review_provision")], provisions)
    column = Column(0, 1, {number: duty.in_full for number, duty in enumerate(duties, 2)})
    about = {"review_file": policy.name, "review_against": rule.document}
    about |= {"review_edition": str(rule.number)} | ({"review_party": party} if party else {})
    return Intake("gaps", workbook, [column], duties=dict(enumerate(duties, 2)), about=about)


async def with_warnings(
    intake: Intake,
    rule: Edition,
    shelf: Shelf,
    library: Library,
    timeliness: Timeliness,
    say: Phrases,
) -> Intake:
    pages = {page.number: page for page in await library.pages(rule)}
    firsts = [duty.spans[0] for duty in intake.duties.values()]
    passages = [Passage(rule, pages[span.page], span.start, span.end) for span in firsts]
    warnings = await timeliness.warnings(passages, shelf, say)
    return replace(intake, warnings=dict(zip(intake.duties, warnings, strict=True)))
