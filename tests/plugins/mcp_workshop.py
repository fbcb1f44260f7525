"""A real MCP server for the tests, good and bad tools alike. Run as a script, it serves stdio."""

import asyncio
import json
import os

from mcp.server import MCPServer
from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations


def workshop():
    server = MCPServer("workshop", log_level=None)

    @server.tool(title="Add", annotations=ToolAnnotations(read_only_hint=True))
    def add(a: int, b: int) -> int:
        """Adds two numbers."""
        return a + b

    @server.tool(name="say.back")
    def say_back(text: str, times: int = 1) -> str:
        return text * times

    @server.tool()
    def about() -> str:
        return json.dumps({"pid": os.getpid(), "folder": os.path.realpath("."), **os.environ})

    @server.tool()
    def complain() -> str:
        raise ToolError(f"no luck\nwith {os.environ.get('KEY')} at postgres://me:pw@db/x")

    @server.tool()
    def picture():
        return ["A chart", Image(data=b"png", format="png")]

    @server.tool()
    async def nap() -> str:
        await asyncio.sleep(60)
        return "rested"

    @server.tool()
    def crash() -> str:
        os._exit(1)

    return server


if __name__ == "__main__":
    workshop().run()
