"""Reading tables to their last row, however many pages they take."""

from core.agent.tool import Tool, ToolResult, edition_meant
from core.agent.tools.parts import SEND, paged_passages, sent
from core.answers.answer import Question, Step
from core.answers.handouts import Whole
from core.whole.paging import part_of_passages
from core.whole.wholes import Wholes


class ReadTables(Tool):
    name = "read_tables"
    description = (
        "Read whole tables, joined across their pages: those with a row on `page`, or those whose "
        f"section or caption is `name`. {SEND}"
    )

    def __init__(self, wholes: Wholes) -> None:
        self._wholes = wholes

    async def run(
        self,
        question: Question,
        document: str,
        name: str = "",
        page: int | None = None,
        edition: int | None = None,
        part: int = 1,
        send: bool = False,
    ) -> ToolResult:
        source = edition_meant(question, document, edition)
        question.report(Step("read", f"{source.document} {name}"))
        tables = await self._wholes.tables(source, name, page)
        if send:
            return sent(Whole("tables", (source,), name, page))
        lead = "\n".join(
            f"A table of {len(table.rows)} rows on pages {table.pages[0]} to {table.pages[-1]}."
            + (" It may begin earlier: read the page before." if table.may_begin_earlier else "")
            + (" It may go on overleaf: read the next page too." if table.may_go_on else "")
            for table in tables
        )
        passages = (passage for table in tables for passage in table.passages)
        return paged_passages(part_of_passages(passages, part), lead)
