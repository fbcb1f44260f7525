"""Editions in the library, compared in a real child process."""

from dataclasses import replace

import pytest

from core.changes.comparison import Comparer
from core.library.pages import Block, Page, Reading, Report
from infra.children import ChildProcesses
from infra.errors import NotFoundError
from ingestion.reading.reader import PdfReader
from tests.changes.editions import marked_pairs, rule_book, typeset
from tests.readings import publish


@pytest.fixture(scope="module")
async def children():
    async with ChildProcesses(1) as started:
        yield started


@pytest.fixture
def comparer(library, children):
    return Comparer(library, children)


async def test_a_pdf_set_afresh_shows_only_what_changed(comparer, publisher, settings, children):
    book = [*rule_book("en", 15), *rule_book("ko", 15, first_figure=500)]
    revised = [paragraph.replace("503일", "30일") for paragraph in book]
    revised.append(revised.pop(3))
    editions = []
    for paragraphs, style in ((book, {}), (revised, {"width": 420, "height": 595, "size": 12})):
        reading = await PdfReader(settings, children).read(typeset(paragraphs, **style))
        editions.append(await publish(publisher, "port.pdf", reading.pages))
    assert editions[0].page_count < editions[1].page_count
    assert marked_pairs(await comparer.changes(*editions)) == [("503일", "30일")]


async def test_an_edition_that_an_older_reader_read_is_read_again_first(
    library, children, publisher
):
    async def reread(edition):
        reading = Reading(
            b"", "", (Page(1, (Block("text", "The fee is $25¹."),)),), (), Report(), 2
        )
        await publisher.add_reading(edition.file_id, reading)

    old = await publish(publisher, "fees.pdf", ["The fee is $251."])
    new = await publish(publisher, "fees.pdf", ["The fee is $25¹."])
    old, new = replace(old, reader_version=1), replace(new, reader_version=2)
    assert await Comparer(library, children).changes(old, new)
    assert await Comparer(library, children, reread).changes(old, new) == []


async def test_contents_and_revision_history_are_not_changes(comparer, publisher):
    def pages(n):
        return [
            Page(1, (Block("text", f"Dues are on {n}"),), role="contents"),
            Page(2, (Block("text", f"Revised {n} times"),), role="history"),
            *rule_book("en", 70),
            Page(73),
            f"Tugs pay {n} euros.",
        ]

    old, new = [await publish(publisher, "port.pdf", pages(n)) for n in (3, 4)]
    [change] = await comparer.changes(old, new)
    assert (change.old.page, change.new.text) == (74, "Tugs pay 4 euros.")

    await publisher.remove(new, "test")
    with pytest.raises(NotFoundError, match="has been removed"):
        await comparer.changes(old, new)


async def test_the_lookalike_is_the_closest_earlier_edition(comparer, publisher):
    book, news = rule_book("ko", 40), rule_book("ko", 10, seed=9, first_figure=700)
    shelf = {
        "same topic.pdf": rule_book("ko", 40, seed=1, first_figure=300),
        "extract.pdf": book[:4],
        "oldest.pdf": [*book[:30], *rule_book("en", 2)],
        "previous.pdf": book,
        "blank.pdf": [""],
    }
    others = [await publish(publisher, name, pages) for name, pages in shelf.items()]
    new = await publish(publisher, "new.pdf", [" ".join(book[:20]), " ".join(book[20:] + news)])
    assert (await comparer.lookalike(new, [*others, new])).document == "previous.pdf"
    assert await comparer.lookalike(new, others[:2]) is None
    assert await comparer.lookalike(others[-1], others) is None
    assert await comparer.lookalike(new, []) is None
