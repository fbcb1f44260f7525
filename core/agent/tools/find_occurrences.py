"""Finding every place where a word occurs, and not only the best few."""

from core.agent.tool import Tool, ToolResult
from core.agent.tools.parts import SEND, editions_meant, name_of, paged_facts, sent
from core.answers.answer import Question, Step
from core.answers.handouts import Whole
from core.whole.occurrences import Place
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
        if not places:
            # The term is the model's own, so it must not become a fact by being repeated here.
            return ToolResult("It occurs nowhere. Try the documents' own language and spelling.")
        if send:
            return sent(Whole("occurrences", tuple(editions), term))
        lead = f"{term} occurs {sum(p.count for p in places)} times in {len(places)} sections."
        return paged_facts(lead, [_line(term, place) for place in places], part)


def _line(term: str, place: Place) -> str:
    where = " > ".join([name_of(place.edition), *place.headings[-2:]])
    role = "" if place.role == "content" else f", in the {place.role}"
    return f"- {where} has {term} (pages {', '.join(map(str, place.pages))}{role})."
