"""A quotation in its surroundings: its whole sentence or row, its headings and its neighbours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.answers.answer import Passage, Related
from core.claims.rows import Row, row_of
from core.library.pages import Block
from core.text.sentences import Span, sentence_spans, sentences
from core.text.words import plain
from core.whole.units import Stretch, merged

# In characters.
HEADING_LENGTH = 100
# A "sentence" or a cell that runs on for longer than this is a list or a badly read table.
REST_OF_SENTENCE = 400

_POINTS_AHEAD = re.compile(r"\bfollow(?:ing|s)\b|\bbelow\b|다음|아래|각 ?호|:\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Premise:
    quoted: str
    """The quotation, widened to whole sentences or rows, one a line."""
    worded: str
    """The same for a model to read, with each cell beside its column's name."""
    heading: str = ""
    before: str = ""
    """The sentence before it."""
    after: str = ""
    lead_in: str = ""
    """The last sentence of its section that points ahead, such as "The following are banned:"."""
    rows: tuple[Row, ...] = ()
    titles: str = ""
    """The document's name, every heading above the quotation, and its table's header."""
    page: str = ""
    exceptions: tuple[str, ...] = ()
    """To its provision, wherever they stand."""

    @property
    def in_words(self) -> str:
        return f"{self.heading}: {self.worded}" if self.heading else self.worded


def premises_of(passages: Sequence[Passage], related: Sequence[Related] = ()) -> list[Premise]:
    joined = merged(Stretch(passage) for passage in passages if passage.text.strip())
    lead_ins, exceptions = (
        tuple(plain(each.passage.text) for each in related if each.relation == relation)
        for relation in ("lead_in", "exception")
    )
    return [
        replace(premise, lead_in=" ".join(lead_ins) or premise.lead_in, exceptions=exceptions)
        for premise in (_of_passage(stretch.passage) for stretch in joined)
    ]


def _of_passage(passage: Passage) -> Premise:
    page = passage.page
    blocks = list(page.blocks_in(passage.start, passage.end))
    if len(blocks) > 1 and blocks[0][1].kind == "heading":
        blocks = blocks[1:]  # It is read as the heading of what follows.
    spans = [_widened(passage, offset, block) for offset, block in blocks]
    lines = [plain(page.text[start:end]) for start, end in spans]
    rows = [row_of(block, line, page) for (_, block), line in zip(blocks, lines, strict=True)]
    first, last = blocks[0][1], blocks[-1][1]
    headings = [heading for heading in (*last.section[-1:], last.table_title) if heading]
    named = (passage.edition.document, passage.edition.title, first.context, last.context)
    start, end = spans[0][0], spans[-1][1]
    titled = [offset for offset, block in page.blocks_in(0, start) if block.kind == "heading"]
    above = sentences(plain(page.text[titled[-1] if titled else 0 : start]))
    return Premise(
        quoted="\n".join(lines),
        worded=" ".join(
            row.in_words if row else line for row, line in zip(rows, lines, strict=True)
        ),
        heading=plain(", ".join(h for h in headings if len(h) <= HEADING_LENGTH)),
        before="" if first.kind == "row" else "".join(above[-1:]),
        after="".join(sentences(plain(page.text[end:]))[:1]),
        lead_in=next((line for line in reversed(above) if _POINTS_AHEAD.search(line)), ""),
        rows=tuple(row for row in rows if row),
        titles=plain("\n".join(named)),
        page=plain(page.text),
    )


def _widened(passage: Passage, offset: int, block: Block) -> Span:
    start, end = max(passage.start - offset, 0), min(passage.end - offset, len(block.text))
    if block.kind == "row" and len(block.text) <= end - start + REST_OF_SENTENCE:
        return offset, offset + len(block.text)
    touched = [(a, b) for a, b in sentence_spans(block.text) if a < end and start < b]
    touched = touched or [(start, end)]
    first, last = touched[0][0], touched[-1][1]
    if first < start - REST_OF_SENTENCE:
        first = block.text.find(" ", start - REST_OF_SENTENCE, start) + 1 or start
    if last > end + REST_OF_SENTENCE:
        last = max(block.text.rfind(" ", end, end + REST_OF_SENTENCE), end)
    return offset + first, offset + last
