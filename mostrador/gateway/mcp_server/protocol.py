"""One MCP request, served by the `mcp` package. Nothing outlives it, so any gateway will do."""

import json
from importlib.metadata import version

from mcp import types
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from mostrador.domain.errors import MostradorError, explain
from mostrador.gateway.mcp_server.tools import CONFIRM, REPLIES, Counter
from mostrador.store.database import OUTAGES

VERSION = version("mostrador")
INSTRUCTIONS = f"""\
You act for one customer of {{business}}, whom your token names. Pass each result's text on to them.
If its status is needs_confirmation, nothing has happened yet: ask them, then call {CONFIRM}.
An outcome of pending_approval means that staff decide; fetch how it ends with {REPLIES}."""


class Exchange(Response):
    def __init__(self, counter: Counter) -> None:
        super().__init__()
        self._counter = counter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        business = self._counter.business
        server = Server(
            business.id,
            version=VERSION,
            title=business.name,
            instructions=INSTRUCTIONS.format(business=business.name),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
        )
        transport = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
        try:
            async with transport.run():
                await transport.handle_request(scope, receive, send)
        except* HTTPException as refusals:  # The gateway's limit on a body's size.
            raise refusals.exceptions[0] from None

    async def _list_tools(self, _context: object, _page: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[*map(types.Tool.model_validate, self._counter.listed())]
        )

    async def _call_tool(
        self, _: object, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            text, result = await self._counter.call(call.name, call.arguments or {})
        except ValidationError as error:
            return _failure(f"Bad arguments. {explain(error)}")
        except MostradorError as error:
            return _failure(str(error))
        except OUTAGES:
            return _failure("The database is not answering. Repeat the call with the same key.")
        # Many clients show a model only the text blocks, and it needs the ids too.
        details = {name: value for name, value in result.items() if name != "text"}
        blocks = [_block(text), _block(json.dumps(details, ensure_ascii=False))]
        return types.CallToolResult(content=blocks, structured_content=result)


def _block(text: str) -> types.ContentBlock:
    return types.TextContent(type="text", text=text)


def _failure(why: str) -> types.CallToolResult:
    return types.CallToolResult(content=[_block(why)], is_error=True)
