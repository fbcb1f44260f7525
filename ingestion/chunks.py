"""Cutting a page's text into overlapping chunks, at the largest boundary that lets them fit."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.library.pages import Block, Chunk, Page

CHUNK_SIZE = 512
CHUNK_OVERLAP = 128

# Where an over-long block is cut, by preference: cells, sentences, words, anywhere.
_BOUNDARIES = tuple(map(re.compile, (r"(?<= \|) ", r"(?<=[.!?]) |(?<=。)", " ", "(?<=.)")))

Span = tuple[int, int]


def chunks_of(page: Page, size: int = CHUNK_SIZE, overlap: int = CHUNK_OVERLAP) -> list[Chunk]:
    """Every chunk is a slice of `page.text`. A block is cut only if no chunk could hold it."""
    return [
        Chunk(page.number, start, page.text[start:end], _context(page, start, end))
        for passage in _passages(page, size)
        for start, end in _pack(passage, size, overlap)
    ]


def _passages(page: Page, size: int) -> Iterator[list[Span]]:
    """Uncuttable spans, grouped by section so that a chunk's context is true of all of it."""
    spans: list[Span] = []
    has_body = False
    previous = None
    for offset, block in page.blocks_in(0, len(page.text)):
        if (block.kind == "heading" and has_body) or (previous and _stand_apart(previous, block)):
            yield spans
            spans, has_body = [], False
        previous = block
        has_body |= block.kind != "heading"
        spans += _cut(page.text, offset, offset + len(block.text), size)
    yield spans


def _stand_apart(above: Block, below: Block) -> bool:
    """A remark is never mixed with the document's words, nor a picture with another section."""
    has_moved = below.in_picture and above.kind != "heading" and above.section != below.section
    return above.aside != below.aside or has_moved


def _cut(text: str, start: int, end: int, size: int, level: int = 0) -> Iterator[Span]:
    if end - start > size:
        for boundary in _BOUNDARIES[level].finditer(text, start, end):
            yield from _cut(text, start, boundary.start(), size, level + 1)
            start = boundary.end()
        yield from _cut(text, start, end, size, level + 1)
    elif start < end:
        yield start, end


def _pack(spans: list[Span], size: int, overlap: int) -> Iterator[Span]:
    first = 0
    for index, (_, end) in enumerate(spans):
        if end - spans[first][0] > size:
            reached = spans[index - 1][1]
            yield spans[first][0], reached
            while spans[first][0] < max(reached - overlap, end - size):
                first += 1
    if spans:
        yield spans[first][0], spans[-1][1]


def _context(page: Page, start: int, end: int) -> str:
    blocks = [block for _, block in page.blocks_in(start, end)]
    footnotes = dict.fromkeys(note for block in blocks for note in block.footnotes)
    outside = tuple(note for note in footnotes if note not in page.text[start:end])
    telling = next((block for block in blocks if block.table_header), blocks[-1])
    return replace(telling, footnotes=outside).context
