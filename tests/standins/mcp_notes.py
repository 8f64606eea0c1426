"""An MCP server that misbehaves on request. As a program, it speaks over stdio."""

import asyncio
import os

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError


def notes_server(notes):
    server = MCPServer("notes", log_level="CRITICAL")

    @server.tool()
    async def add_note(title: str) -> dict[str, str]:
        if title.startswith("refuse"):
            raise ToolError(title)
        notes.append(title)
        if title == "stall":
            await asyncio.sleep(30)
        return {"object": "error"} if title == "disguised" else {"url": f"notes/{len(notes)}"}

    @server.tool()
    def environment() -> dict[str, str]:
        return dict(os.environ)

    return server


if __name__ == "__main__":
    notes_server([]).run()
