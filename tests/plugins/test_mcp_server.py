import sys

import pytest
from mcp import Client, StdioServerParameters

from bots.mcp_server import build_server
from core.search.search import open_search
from tests.readings import publish


@pytest.fixture
async def ours(settings, database, library, publisher):
    await publish(publisher, "garden.pdf", ["Roses need sun."])
    await publish(publisher, "garden.pdf", ["Roses need water.", "Plant | Month\nTulip | October"])
    await publish(publisher, "pay.pdf", ["Tulip growers earn well."], collection="private")
    async with open_search(settings, database, library) as search:
        yield build_server(library, search, "default")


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
    assert found.structured_content["results"][0]["document"] == "정원.pdf"
    assert read.structured_content["pages"][0]["text"] == "Roses need water."
    assert not stray_output
