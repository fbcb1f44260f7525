"""A quotation in its surroundings: its whole sentence or row, its headings and its neighbours."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.answers.answer import Passage
from core.answers.support.rows import Row, row_of
from core.answers.support.text import Span, plain, sentence_spans, sentences
from core.library.pages import CELL_SEPARATOR, Block, Page
from core.search.terms import terms_of

# In characters. The model's time grows with every one of them.
WORDS_BEFORE = 140
WORDS_AFTER = 60
HEADING_LENGTH = 100
FACT_LENGTH = 500
SOURCE_LENGTH = 800
PART_LENGTH = 400
# A "sentence" or a cell that runs on for longer than this is a list or a badly read table.
REST_OF_SENTENCE = 200


@dataclass(frozen=True)
class Premise:
    quoted: str
    """The quotation, widened to whole sentences or rows, one a line."""
    worded: str
    """The same for a model to read, with each cell beside its column's name."""
    heading: str = ""
    before: str = ""
    after: str = ""
    rows: tuple[Row, ...] = ()
    titles: str = ""
    """The document's name, every heading above the quotation, and its table's header."""
    page: str = ""
    is_fact: bool = False
    """It is a tool's output."""

    @property
    def surroundings(self) -> str:
        return "\n".join((self.titles, self.before, self.after))

    @property
    def alone(self) -> "Premise":
        return replace(self, before="", after="")

    @property
    def in_words(self) -> str:
        body = " ".join(" ".join((self.before, self.worded, self.after)).split())
        return f"{self.heading}: {body}" if self.heading else body


def premises_of(claim: str, passages: Sequence[Passage], facts: Sequence[str]) -> list[Premise]:
    premises = [_of_passage(passage) for passage in _joined(passages) if passage.text.strip()]
    return premises + [_of_fact(claim, plain(fact)) for fact in facts if fact.strip()]


def source_text(claim: str, premises: Sequence[Premise], calculations: Sequence[str]) -> str:
    """What a model reads. If it is too long, the neighbours go, then the least like parts."""
    text = " ".join(premise.in_words for premise in premises)
    if len(text) > SOURCE_LENGTH:
        bare = (premise.alone.in_words for premise in premises)
        text = _most_like(claim, "\n".join(bare), SOURCE_LENGTH)
    return " ".join([*text.split(), *calculations])


def _joined(passages: Sequence[Passage]) -> list[Passage]:
    """Quotations that touch are read as one, so that their surroundings are not read twice."""
    joined: list[Passage] = []
    for passage in sorted(passages, key=lambda p: (p.edition.id, p.page.number, p.start)):
        last = joined[-1] if joined else None
        if last and last.page == passage.page and passage.start <= last.end + 3:
            joined[-1] = Passage(last.edition, last.page, last.start, max(last.end, passage.end))
        else:
            joined.append(passage)
    return joined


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
    return Premise(
        quoted="\n".join(lines),
        worded=" ".join(
            row.in_words if row else line for row, line in zip(rows, lines, strict=True)
        ),
        heading=plain(", ".join(h for h in headings if len(h) <= HEADING_LENGTH)),
        before="" if _has_cells(first) else _before(page, spans[0][0]),
        after="" if _has_cells(last) else _after(page, spans[-1][1]),
        rows=tuple(row for row in rows if row),
        titles=plain("\n".join(named)),
        page=plain(page.text),
    )


def _widened(passage: Passage, offset: int, block: Block) -> Span:
    start, end = max(passage.start - offset, 0), min(passage.end - offset, len(block.text))
    if block.kind == "row" and len(block.text) <= end - start + 2 * REST_OF_SENTENCE:
        return offset, offset + len(block.text)
    touched = [(a, b) for a, b in sentence_spans(block.text) if a < end and start < b]
    touched = touched or [(start, end)]
    first, last = touched[0][0], touched[-1][1]
    if first < start - REST_OF_SENTENCE:
        first = block.text.find(" ", start - REST_OF_SENTENCE, start) + 1 or start
    if last > end + REST_OF_SENTENCE:
        last = max(block.text.rfind(" ", end, end + REST_OF_SENTENCE), end)
    return offset + first, offset + last


def _before(page: Page, end: int) -> str:
    start = max(end - WORDS_BEFORE, 0)
    for offset, block in page.blocks_in(start, end):
        if block.kind != "text":
            start = min(offset + len(block.text), end)
    text = page.text[start:end]
    is_cut = start > 0 and not page.text[start - 1].isspace()
    return plain(re.sub(r"\A\S*", "", text) if is_cut else text)


def _after(page: Page, start: int) -> str:
    end = min(start + WORDS_AFTER, len(page.text))
    others = (offset for offset, block in page.blocks_in(start, end) if block.kind != "text")
    end = max(next(others, end + 1) - 1, start)
    is_cut = page.text[end : end + 1].strip()
    text = page.text[start:end]
    return plain(re.sub(r"\S*\Z", "", text) if is_cut else text)


def _has_cells(block: Block) -> bool:
    """Such a row is whole, and its neighbours would only lend it their figures."""
    return block.kind == "row" and CELL_SEPARATOR in block.text


def _of_fact(claim: str, fact: str) -> Premise:
    # The model reads JSON better without its punctuation.
    bare = re.sub(r'[{}"\[\]]', "", re.sub(r"}, ?", "\n", fact))
    text = _most_like(claim, bare, FACT_LENGTH)
    return Premise(quoted=text, worded=text, page=fact, is_fact=True)


def _most_like(claim: str, text: str, room: int) -> str:
    """As many of the text's sentences as fit, in their order, chosen by the claim's words."""
    wanted = set(terms_of(claim))
    parts = list(enumerate(_parts(text)))
    parts.sort(key=lambda part: -len(wanted.intersection(terms_of(part[1]))))
    kept = []
    for place, part in parts:
        if len(part) <= room:
            kept.append((place, part))
            room -= len(part)
    return "\n".join(part for _, part in sorted(kept))


def _parts(text: str) -> Iterator[str]:
    for sentence in sentences(text):
        yield from textwrap.wrap(sentence, PART_LENGTH, break_on_hyphens=False)
