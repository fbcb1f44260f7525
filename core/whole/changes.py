"""Narrowing a list of changes to a subject, and finding the passages that it is about."""

from collections.abc import Sequence

from core.answers.answer import Passage
from core.changes.change import Change, Wording
from core.changes.comparison import Comparer
from core.library.pages import Page
from core.library.shelf import Edition
from core.search.terms import fold, korean_words, stems


async def changes_about(
    comparer: Comparer, old: Edition, new: Edition, subjects: Sequence[str] = ()
) -> list[Change]:
    """Those whose heading or wording has all the words of any one subject."""
    changes = await comparer.changes(old, new)
    wanted = [subject for subject in subjects if subject.strip()]
    return [c for c in changes if not wanted or any(_mentions(c, subject) for subject in wanted)]


def changes_within(
    changes: Sequence[Change], old: Edition, found: Sequence[Passage]
) -> list[Change]:
    """Those that touch a passage which a search of the two editions found."""
    return [
        change
        for change in changes
        if any(_touches(change.old if p.edition.id == old.id else change.new, p) for p in found)
    ]


def passage_of(edition: Edition, page: Page, wording: Wording) -> Passage:
    """The whole paragraphs and rows that hold the changed words."""
    edges = [edge for span in wording.spans for edge in span]
    # Where words were only added, the other edition has nothing marked.
    blocks = list(page.blocks_in(min(edges), max(edges))) if edges else []
    if not blocks:
        return Passage(edition, page, 0, len(page.text))
    return Passage(edition, page, blocks[0][0], blocks[-1][0] + len(blocks[-1][1].text))


def _touches(wording: Wording | None, passage: Passage) -> bool:
    if wording is None or wording.page != passage.page.number:
        return False
    return any(start < passage.end and passage.start < end for start, end in wording.spans)


def _mentions(change: Change, subject: str) -> bool:
    text = fold("\n".join([change.section, *(w.text for w in (change.old, change.new) if w)]))
    # Korean words stand inside longer ones, as 토큰 does in 접근토큰.
    korean = [word.removeprefix("=") for word in korean_words(fold(subject))]
    others = set(stems(fold(subject)))
    if not (korean or others):
        return fold(subject) in text
    return others <= set(stems(text)) and all(word in text.replace(" ", "") for word in korean)
