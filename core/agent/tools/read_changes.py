"""Giving the model what changed between two editions, in passages that it can cite."""

import json
from dataclasses import replace

from core.agent.tool import (
    Json,
    Tool,
    ToolResult,
    edition_meant,
    has_older_editions,
    passages_result,
)
from core.agent.tools.parts import as_part
from core.answers.answer import Question, Step
from core.changes.change import Wording
from core.changes.comparison import Comparer
from core.library.library import Library
from core.library.shelf import Edition, Shelf
from core.whole.changes import changes_about, passage_of
from core.whole.paging import PASSAGE_OVERHEAD, part_of

ADVICE = "Say what each edition says in a sentence of its own, and cite that edition's passage."


class ReadChanges(Tool):
    name = "read_changes"
    description = "Read what changed since the edition before, or `since`. `about` narrows it."

    def __init__(self, library: Library, comparer: Comparer) -> None:
        self._library = library
        self._comparer = comparer

    def is_of_use(self, shelf: Shelf) -> bool:
        return has_older_editions(shelf)

    async def run(
        self,
        question: Question,
        document: str,
        about: list[str] | str = "",
        edition: int | None = None,
        since: int | None = None,
        part: int = 1,
    ) -> ToolResult:
        new, shelf = edition_meant(question, document, edition), question.shelf
        old = shelf.find(new.document, since) if since else shelf.before(new)
        question.report(Step("read", new.document))
        subjects = [about] if isinstance(about, str) else about
        changes = await changes_about(self._comparer, old, new, subjects)
        sides = [[(e, w) for e, w in ((old, c.old), (new, c.new)) if w] for c in changes]
        pages = await self._library.pages_at({(e, w.page) for pair in sides for e, w in pair})
        entries = [
            [(passage_of(e, pages[e.file_id, w.page], w), w) for e, w in pair] for pair in sides
        ]
        shown = part_of(
            entries,
            part,
            lambda entry: sum(len(p.text) + len(w.text) + PASSAGE_OVERHEAD for p, w in entry),
        )
        day = new.force_as_shown
        was, now = (f"before {day}", f"from {day}") if new.is_coming else ("was", "now")
        listed = [
            {was if p.edition == old else now: f"{p.id}: {w.text}" for p, w in entry}
            for entry in shown.items
        ]
        count = (
            f"{new.document} has {len(changes)} changes from edition {old.number} to {new.number}."
        )
        result = passages_result([passage for entry in shown.items for passage, _ in entry])
        lines = [count, ADVICE, json.dumps(listed, ensure_ascii=False), result.text]
        # Only the whole count is a fact: that of a subject depends on the model's choice of words.
        record = result.record.model_copy(update={"facts": None if about else count})
        items = [
            {
                "section": c.section,
                "old": _side(old, c.old),
                "new": _side(new, c.new),
                "important": c.important,
            }
            for c in changes[shown.skipped :][: len(shown.items)]
        ]
        return as_part(replace(result, text="\n".join(lines), record=record), shown, items)


def _side(edition: Edition, wording: Wording | None) -> Json | None:
    return (
        {"edition": edition.number, "page": wording.page, "text": wording.text} if wording else None
    )
