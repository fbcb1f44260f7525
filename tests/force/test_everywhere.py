"""Search, MCP and reviews know provisions and days as answers do."""

from datetime import date
from functools import partial

import pytest
from mcp import Client

from bots.api import open_mydata_bot
from bots.app.answering import tools_of
from bots.mcp_server import build_server
from core.review.reviews import Request
from infra.metrics import Metrics
from infra.spreadsheets import workbook_of
from tests.readings import publish
from tests.review.test_reviews import rows_of
from tests.web.client import ADMIN, serving_api

ACT = """주차장법
제1조(목적) 이 법은 주차장의 운영을 정한다.
제2조(요금) 사업자는 주차 요금표를 게시하여야 한다.
제3조(기록) 사업자는 출입 기록을 {}년 동안 보관하여야 한다.
제4조(자전거) 사업자는 자전거를 뒤뜰에 세워 두어야 한다."""
ADDENDA = (
    "부칙 <제1호, 2020.1.5>\n이 법은 공포한 날부터 시행한다. "
    "다만, 제2조의 개정규정은 2090년 7월 1일부터 시행한다."
)
DAYS = {"제2조": ["2090-07-01"], "제3조": ["2091-03-09"], "제4조": []}


def days_in(words):
    return [day for day in ("2090-07-01", "2091-03-09") if day in str(words)]


@pytest.fixture
async def api(settings, publisher):
    await publish(publisher, "주차장법.pdf", [ACT.format(3), ADDENDA])
    coming = await publish(publisher, "주차장법.pdf", [ACT.format(5), ADDENDA])
    await publisher.set_day(coming, date(2091, 3, 9), "test")
    async with serving_api(settings) as served:
        yield served


async def test_a_search_finds_a_provision_by_number_and_warns_of_its_day(api):
    shelf = partial(api.bot.audiences.operator_shelf, "default")
    async with Client(build_server(api.bot, tools_of(api.bot, Metrics()), shelf)) as client:
        for number, days in DAYS.items():
            query = f"주차장법 {number}"
            by_mcp = await client.call_tool("search_documents", {"query": query})
            by_http = await api.get("/api/search", ADMIN, q=query)
            for first, *_ in (by_mcp.structured_content["results"], by_http.json["results"]):
                assert (first["provision"], days_in(first["warnings"])) == (number, days)
                assert first["text"].startswith(number)
    changes = await api.get("/api/documents/주차장법.pdf/changes", ADMIN)
    assert changes.json["coming_on"] == "2091-03-09"


async def test_a_review_warns_beside_each_row(api):
    async def rows(name, content, **request):
        upload, reviews = await api.bot.ingestor.store(content), api.bot.reviews
        job = await reviews.start(name, upload, Request(["default"], **request), actor="me")
        return (await rows_of(api.bot, await reviews.finish(job)))[1:]

    questions = workbook_of(["질문"], [[f"주차장법 {number}의 내용은?"] for number in DAYS])
    assert [days_in(row) for row in await rows("q.xlsx", questions)] == [*DAYS.values()]

    policy = "사업자는 출입 기록을 3년 동안 보관하여야 한다.".encode()
    [row] = await rows("draft.txt", policy, kind="draft")
    assert days_in(row) == DAYS["제3조"]

    [act] = (await api.bot.library.shelf()).current
    duties = await rows("policy.txt", policy, against=act.id)
    assert {row[0]: days_in(row) for row in duties} == DAYS


async def test_python_gives_and_asks_about_a_day(settings, tmp_path):
    file = tmp_path / "parking.txt"
    async with open_mydata_bot(settings) as bot:

        async def fee(**options):
            return (await bot.ask("What is the parking fee?", **options))["citations"][0]["quote"]

        for euros, day in ((10, "1 May 2020"), (25, date(2091, 3, 9))):
            file.write_text(f"The parking fee is {euros} euros a month.")
            added = await bot.add(file, in_force=day)
        assert (added["in_force"], added["in_force_source"]) == ("2091-03-09", "admin")
        assert "10 euros" in await fee()
        assert "25 euros" in await fee(as_of=date(2091, 3, 9))
        assert days_in((await bot.search("parking fee"))["results"][0]) == ["2091-03-09"]
        await bot.set_in_force("parking.txt", None)
        assert "25 euros" in await fee()
