import random
from itertools import pairwise

from core.library.pages import Block, Page
from ingestion.chunks import CHUNK_OVERLAP, CHUNK_SIZE, chunks_of


def random_page(chance):
    words = ["a", "rule.", "규칙을", "|", "文。", "x" * 40, "y" * 700]
    texts = (
        " ".join(chance.choices(words, [30, 9, 30, 5, 3, 2, 0.2], k=chance.choice([1, 9, 60, 400])))
        for _ in range(chance.randrange(12))
    )
    return Page(1, tuple(Block(chance.choice(["heading", "text", "row"]), t) for t in texts))


def test_chunks_are_slices_that_cover_the_page_and_cut_no_block_that_fits():
    chance = random.Random(2)
    for _ in range(300):
        page = random_page(chance)
        chunks = chunks_of(page)
        spans = [(chunk.start, chunk.start + len(chunk.text)) for chunk in chunks]
        assert [page.text[start:end] for start, end in spans] == [chunk.text for chunk in chunks]
        assert all(0 < end - start <= CHUNK_SIZE for start, end in spans)
        for (start, end), (next_start, next_end) in pairwise([(-1, 0), *spans]):
            assert start < next_start and end < next_end
            assert end - next_start <= CHUNK_OVERLAP
            assert not page.text[end:next_start].strip()
        assert not spans or spans[-1][1] == len(page.text)
        for offset, block in page.blocks_in(0, len(page.text)):
            if len(block.text) <= CHUNK_SIZE:
                inside = range(offset + 1, offset + len(block.text))
                assert not any(edge in inside for span in spans for edge in span)


def test_long_prose_is_cut_between_sentences_with_an_overlap():
    text = " ".join(f"Sentence number {number} says little." for number in range(40))
    chunks = chunks_of(Page(1, (Block("text", text),)))
    assert all(c.text.startswith("Sentence") and c.text.endswith(".") for c in chunks)
    assert all(b.start < a.start + len(a.text) for a, b in pairwise(chunks))


def test_a_chunk_stays_within_its_section():
    blocks = (
        Block("text", "Monthly.", section=("Pay",)),
        Block("heading", "Leave"),
        Block("row", "Annual | 20", section=("Leave",), table_header="Kind | Days"),
    )
    assert [(chunk.text, chunk.context) for chunk in chunks_of(Page(1, blocks))] == [
        ("Monthly.", "Pay"),
        ("Leave\nAnnual | 20", "Leave\nKind | Days"),
    ]
