"""Finding the words that a model cited on their page. Code, not the model, names each source."""

import re
from collections.abc import Sequence

from core.answers.answer import Passage, Question
from core.answers.quotations import locate
from core.library.library import Library

_CITATION = re.compile(r"d(\d{1,15})p(\d{1,6})[\s:|,]*(.*)", re.DOTALL)


def quotes_nothing(citation: str) -> bool:
    """True of a passage's id alone, which is as good as no citation."""
    parsed = _CITATION.fullmatch(citation)
    return parsed is not None and not parsed[3]


def cites_a_picture(citation: str) -> bool:
    """Such as `d3p12: picture`."""
    parsed = _CITATION.fullmatch(citation)
    return parsed is not None and parsed[3].lower() in ("picture", "image", "그림")


def cited_picture(citation: str, seen: Sequence[Passage]) -> Passage | None:
    parsed = _CITATION.fullmatch(citation)
    place = parsed and (int(parsed[1]), int(parsed[2]))
    return next((p for p in seen if (p.edition.id, p.page.number) == place), None)


async def cited_passage(
    citation: str, question: Question, shown: Sequence[Passage], library: Library
) -> Passage | None:
    """`citation` is such as `d3p12: "the exact words"`. None if the page does not have them."""
    parsed = _CITATION.fullmatch(citation)
    edition = question.shelf.by_id(int(parsed[1])) if parsed else None
    if parsed is None or edition is None or not 1 <= int(parsed[2]) <= edition.page_count:
        return None
    given = [p for p in shown if (p.edition.id, p.page.number) == (edition.id, int(parsed[2]))]
    if edition not in question.editions and not given:
        return None  # The edition was replaced since the model last saw it.
    page = given[0].page if given else await library.page(edition, int(parsed[2]))
    # Passages reach the model as JSON, and it may copy the escapes.
    words = parsed[3].replace('\\"', '"').replace("\\n", "\n")
    words = words[1:-1] if words[:1] in "\"“'" and words[-1:] in "\"”'" else words
    # The same words can stand twice on a page: prefer the place that the model was reading.
    for offset in (*(page.text.rfind("\n", 0, p.start) + 1 for p in given), 0):
        if span := locate(words, page.text[offset:]):
            return Passage(edition, page, offset + span[0], offset + span[1])
    return None
