"""`duties`, `changes --out` and `impact`, run as people run them."""

from functools import partial

import docx
import openpyxl

from bots.app.wiring import open_documents
from tests.duties.lifts import NEW, OLD


async def test_a_new_edition_yields_its_register_its_table_and_its_impact(
    command, tmp_path, settings
):
    run = partial(command, database_url=settings.postgres_dsn)
    async with open_documents(settings) as documents:
        for name, text in (("act.txt", OLD), ("manual.txt", "자체점검 기록은 2년 보관한다.")):
            await documents.ingestor.add(name, text.encode(), actor="test")
    (tmp_path / "act.txt").write_text(NEW)
    assert "that act.txt touches: 1" in (await run("ingest", "act.txt")).errors

    [summary] = (await run("impact", "act.txt", "--out", "impact.xlsx", "--json")).lines
    assert (summary["total"], summary["counts"]) == (1, {"conflicts": 1})
    assert openpyxl.load_workbook(tmp_path / "impact.xlsx").active["C2"].value == "manual.txt"

    await run("changes", "act.txt", "--out", "table.docx")
    [table] = docx.Document(tmp_path / "table.docx").tables
    assert "제4조 → 제5조\n보험" in [row.cells[0].text for row in table.rows]

    [summary] = (
        await run("duties", "act.txt", "--party", "소유자", "--out", "d.xlsx", "--json")
    ).lines
    assert summary["counts"] == {"duty": 1, "prohibition": 1}
    refused = await run("duties", "act.txt", "--out", "d.pdf")
    assert refused.status and ".xlsx" in refused.errors
