import sys
from functools import partial

import pytest
from mcp import Client, StdioServerParameters

from bots.app.answering import tools_of
from bots.app.wiring import open_documents
from bots.mcp_server import build_server
from core.library.pages import Block, Page
from core.search.search import Search
from infra.metrics import Metrics
from tests.readings import publish


@pytest.fixture
async def ours(settings, library, publisher):
    await publish(publisher, "garden.pdf", ["Roses need sun."])
    await publish(publisher, "garden.pdf", ["Roses need water.", "Plant | Month\nTulip | October"])
    await publish(publisher, "pay.pdf", ["Tulip growers earn well."], collection="private")
    async with open_documents(settings) as documents:
        tools = tools_of(documents, Metrics())
        yield build_server(documents, tools, partial(library.shelf, ["default"]))


async def test_what_a_client_sends_is_masked_before_it_is_searched_for(ours, monkeypatch):
    searched, find = [], Search.find

    def noting(search, phrasings, *rest):
        searched.extend(phrasings)
        return find(search, phrasings, *rest)

    monkeypatch.setattr(Search, "find", noting)
    async with Client(ours) as client:
        await client.call_tool("search_documents", {"query": "roses of 900101-1234568"})
        lost = await client.call_tool("read_section", {"section": "900101-1234568"})
    assert "roses" in searched[0] and "1234568" not in f"{searched} {lost}"


async def test_a_client_lists_searches_and_reads_one_collection(ours):
    async with Client(ours) as client:

        async def call(name, **arguments):
            return (await client.call_tool(name, arguments)).structured_content

        assert all(tool.annotations.read_only_hint for tool in (await client.list_tools()).tools)
        source = {"collection": "default", "document": "garden.pdf", "edition": 2}
        assert await call("list_documents") == {"documents": [{**source, "title": "", "pages": 2}]}

        [found] = (await call("search_documents", query="tulip"))["results"]
        assert found.items() >= {**source, "page": 2, "label": None}.items()
        assert "Tulip | October" in found["text"]

        read = await call("read_pages", document="garden.pdf", pages=[1], edition=1)
        assert [page["text"] for page in read["pages"]] == ["Roses need sun."]

        for name, arguments, message in [
            ("read_pages", {"document": "garden.pdf", "pages": [3]}, "has pages 1 to 2, not 3"),
            ("read_pages", {"document": "pay.pdf", "pages": [1]}, "no document named"),
            ("search_documents", {"query": "tulip", "document": "pay.pdf"}, "no document named"),
            ("search_documents", {"query": " "}, "at least 1 character"),
        ]:
            result = await client.call_tool(name, arguments)
            assert result.is_error and message in result.content[0].text


async def test_a_client_gets_whole_things_in_parts(ours, publisher):
    under = {"section": ("1. Beds",), "table_header": "Bed | Plant"}
    rows = [Block("row", f"{n} | Tulip", **under) for n in range(400)]
    pages = [Page(1, (Block("heading", "1. Beds"), *rows[:200])), Page(2, tuple(rows[200:]))]
    await publish(publisher, "beds.pdf", pages)
    async with Client(ours) as client:

        async def items(name, **arguments):
            found, part = [], {"part": 0, "parts": 1}
            while part["part"] < part["parts"]:
                result = await client.call_tool(name, arguments | {"part": part["part"] + 1})
                part = result.structured_content
                found += part["items"]
            assert len(found) == part["total"]
            return found

        beds = {"document": "beds.pdf"}
        heading = {"title": "1. Beds", "level": 1, "first_page": 1, "last_page": 2}
        assert await items("read_outline", **beds) == [heading]
        assert [item["page"] for item in await items("read_section", section="Beds")] == [1, 2]
        assert len(await items("read_page_range", **beds, first=1, last=9)) == 2
        table = await items("read_tables", **beds, page=2)
        assert [(r["cells"][0], *r["pages"]) for r in table] == [
            (str(n), 1 + n // 200) for n in range(400)
        ]
        places = await items("find_occurrences", term="tulip")
        assert {p["document"]: p["count"] for p in places} == {"beds.pdf": 400, "garden.pdf": 1}
        [change] = await items("read_changes", document="garden.pdf", about="roses")
        assert "sun" in change["old"]["text"] and "water" in change["new"]["text"]
        assert (await client.call_tool("read_outline", {"document": "pay.pdf"})).is_error


async def test_the_command_serves_a_real_client_over_stdio(database_url, publisher, tmp_path):
    await publish(publisher, "정원.pdf", ["Roses need water."], collection="garden")
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "bots.cli", "mcp", "--collection", "garden"],
        env={"DATABASE_URL": database_url, "DATA_DIR": str(tmp_path), "RERANK_MODEL": "none"},
        cwd=tmp_path,
    )
    stray_output = []

    async def notice(message):
        stray_output.append(message)

    async with Client(command, message_handler=notice) as client:
        found = await client.call_tool("search_documents", {"query": "roses"})
        read = await client.call_tool("read_pages", {"document": "정원.pdf", "pages": [1]})
        places = await client.call_tool("find_occurrences", {"term": "roses"})
    assert places.structured_content["count"] == 1
    assert found.structured_content["results"][0]["document"] == "정원.pdf"
    assert read.structured_content["pages"][0]["text"] == "Roses need water."
    assert not stray_output
