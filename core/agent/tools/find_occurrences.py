"""Finding every place where a word occurs, and not only the best few."""

from core.agent.tool import Tool, ToolResult
from core.agent.tools.parts import SEND, editions_meant, name_of, paged_facts, sent
from core.answers.answer import Question, Step
from core.answers.handouts import Whole
from core.whole.occurrences import Place, unread_pages
from core.whole.wholes import Wholes


class FindOccurrences(Tool):
    name = "find_occurrences"
    description = (
        "Count and list every section in which an exact word, phrase or identifier occurs. Use it "
        f"for 'which' and 'how many': a search finds only the best few. {SEND}"
    )

    def __init__(self, wholes: Wholes) -> None:
        self._wholes = wholes

    async def run(
        self,
        question: Question,
        term: str,
        document: str | None = None,
        edition: int | None = None,
        part: int = 1,
        send: bool = False,
    ) -> ToolResult:
        editions = editions_meant(question, document, edition)
        question.report(Step("search", term))
        places = await self._wholes.occurrences(editions, term)
        unread = unread_pages(editions)
        caveat = f" This may be partial, as {unread} pages were not read whole." if unread else ""
        if not places:
            # The term is the model's own, so it must not become a fact by being repeated here.
            advice = "Try the documents' own language and spelling."
            return ToolResult(f"It occurs nowhere.{caveat} {advice}")
        if send:
            return sent(Whole("occurrences", tuple(editions), term))
        count = sum(place.count for place in places)
        lead = f"{term} occurs {count} times in {len(places)} sections.{caveat}"
        lines = [_line(term, place) for place in places]
        return paged_facts(lead, lines, part, [place.edition for place in places])


def _line(term: str, place: Place) -> str:
    where = " > ".join([name_of(place.edition), *place.headings[-2:]])
    role = "" if place.role == "content" else f", in the {place.role}"
    return f"- {where} has {term} (pages {', '.join(map(str, place.pages))}{role})."
