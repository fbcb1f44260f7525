"""The first check of a draft, of its quotations alone. `core.answers.draft_check` replaced it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.agent.tool_results import Excerpt, Record, passages_of
from core.answers.answer import Passage, Question
from core.answers.citations import cited_passage
from core.answers.figures import unsupported_figures, unsupported_quotations
from core.library.library import Library

MAX_CITATIONS = 20

_MARKER = re.compile(r" ?\[\[(.*?)(?:\]\](?!\])|\Z)", re.DOTALL)
_OWN_MARK = re.compile(r"(?<![A-Za-z_])\[(\d+)\]")


@dataclass
class Verdict:
    text: str = ""
    """The draft with a mark such as [1] for each citation that holds."""
    unmarked: str = ""
    passages: list[Passage] = field(default_factory=list)
    declined: bool = False
    quotations: int = 0
    valid_quotations: int = 0
    faults: list[str] = field(default_factory=list)
    """What is wrong with the citations, in words for the model."""
    unsupported: list[str] = field(default_factory=list)

    @property
    def problems(self) -> list[str]:
        figures = [f"{figure} is in none of the cited passages" for figure in self.unsupported]
        return [*self.faults, *figures]


async def check(
    draft: str,
    question: Question,
    records: Sequence[Record],
    turn: Sequence[Record],
    library: Library,
) -> Verdict:
    """`records` are those of the whole remembered thread, and `turn` those of this turn."""
    verdict = Verdict(unmarked=_OWN_MARK.sub(r"(\1)", _MARKER.sub("", draft)).strip())
    excerpts = [excerpt for record in records for excerpt in record.excerpts]
    small_talk = False
    # Splitting on a group puts the markers at the odd places.
    for index, piece in enumerate(_MARKER.split(draft)):
        if index % 2 == 0:
            verdict.text += _OWN_MARK.sub(r"(\1)", piece)  # only our marks may look like marks
        elif piece.strip().lower() == "none":
            verdict.declined = True
        elif piece.strip().lower() == "chat":
            small_talk = True
        else:
            await _add_citation(verdict, piece, question, excerpts, library)
    verdict.text = verdict.text.strip()

    other_source = question.confirmed or any(r.facts is not None or r.compared for r in turn)
    if not (verdict.quotations or verdict.declined or small_talk or other_source):
        verdict.faults.append("It cites no passage")
    elif not (verdict.unmarked or verdict.declined or any(r.shown or r.compared for r in turn)):
        verdict.faults.append("It has no text of its own")
    sources = "\n".join(
        [
            question.text,
            question.earlier or "",
            question.confirmed.output if question.confirmed else "",
            *(record.facts or "" for record in records),
            *(_surroundings(passage, excerpts) for passage in verdict.passages),
        ]
    )
    verdict.faults += [
        f'"{phrase}" stands in quotation marks but is in no cited passage'
        for phrase in unsupported_quotations(verdict.unmarked, sources)
    ]
    verdict.unsupported = unsupported_figures(verdict.unmarked, sources)
    if verdict.unsupported and not (verdict.passages or other_source):
        verdict.faults.append("It states figures and cites no passage")
    return verdict


async def _add_citation(
    verdict: Verdict, marker: str, question: Question, excerpts: list[Excerpt], library: Library
) -> None:
    verdict.quotations += 1
    if verdict.quotations > MAX_CITATIONS:
        verdict.faults.append(f"It has more than {MAX_CITATIONS} citations")
    elif passage := await _cited_passage(marker, question, excerpts, library):
        verdict.valid_quotations += 1
        if passage not in verdict.passages:
            verdict.passages.append(passage)
        verdict.text += f" [{verdict.passages.index(passage) + 1}]"
    else:
        verdict.faults.append(
            f"[[{marker[:300]}]]: that passage does not have these exact words, "
            "or they are cut off from a figure or a negation beside them"
        )


async def _cited_passage(
    marker: str, question: Question, excerpts: list[Excerpt], library: Library
) -> Passage | None:
    shown = await passages_of(excerpts, question.shelf, library)
    return await cited_passage(marker.strip(), question, shown[::-1], library)


def _surroundings(passage: Passage, excerpts: list[Excerpt]) -> str:
    """All that the model was given along with the quotation."""
    edition, page = passage.edition, passage.page
    spans = [
        (e.start, e.end) for e in excerpts if (e.edition_id, e.page) == (edition.id, page.number)
    ]
    blocks = [
        block
        for span in (*spans, (passage.start, passage.end))
        for _, block in page.blocks_in(*span)
    ]
    return "\n".join([edition.document, *(f"{block.context}\n{block.text}" for block in blocks)])
