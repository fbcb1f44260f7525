"""Reading a document's headings."""

from core.agent.tool import Tool, ToolResult, edition_meant
from core.agent.tools.parts import SEND, name_of, paged_facts, sent
from core.answers.answer import Question, Step
from core.answers.handouts import Whole
from core.whole.wholes import Wholes


class ReadOutline(Tool):
    name = "read_outline"
    description = f"Read a document's table of contents: every heading with its page. {SEND}"

    def __init__(self, wholes: Wholes) -> None:
        self._wholes = wholes

    async def run(
        self,
        question: Question,
        document: str,
        edition: int | None = None,
        part: int = 1,
        send: bool = False,
    ) -> ToolResult:
        source = edition_meant(question, document, edition)
        question.report(Step("read", source.document))
        if send:
            return sent(Whole("outline", (source,)))
        lines = [
            f"{'#' * len(section.headings)} {section.title} (page {section.first_page})"
            for section in await self._wholes.outline([source])
        ]
        return paged_facts(f"{name_of(source)} has {len(lines)} headings.", lines, part, [source])
