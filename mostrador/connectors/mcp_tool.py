"""One tool of an outside MCP server. Each call has its own session, and process if any."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from subprocess import DEVNULL
from typing import Any, TextIO, TypeVar, cast

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, TextContent, Tool

from mostrador.connectors.base import Claim, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.declared import MAX_ANSWER_BYTES, Readable, refusing_bad_input, values_of
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.declared.placeholders import filled, secret, with_secrets
from mostrador.domain.declared.targets import Mcp
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.domain.names import missing
from mostrador.settings import Settings

MAX_PAGES = 20
Done = TypeVar("Done")


class McpTool(Readable):
    def __init__(
        self, settings: Settings, business: Business, tool: DeclaredTool, mcp: Mcp
    ) -> None:
        super().__init__(business, tool)
        self._mcp, self._environment = mcp, settings.environment

    async def read(self, values: Facts) -> object:
        result = await self._in_session(lambda client: self._call(client, values))
        if not result.is_error:
            return _answer(result)
        if self._tool.belongs_to:
            # It may mean "no such record", which must read the same as someone else's.
            return None
        raise Unavailable(f"The MCP tool {self._mcp.tool} answered with an error.")

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        values, claimed = values_of(outgoing, self._tool), False
        unclaimed: Exception | None = None

        async def write(client: Client) -> CallToolResult:
            nonlocal claimed, unclaimed
            try:
                await claim(None)
            except Exception as error:
                unclaimed = error
                raise
            claimed = True
            return await self._call(client, values)

        try:
            with refusing_bad_input():
                result = await self._in_session(write)
        except Unavailable as error:
            raise unclaimed or (InDoubt if claimed else NotSent)(str(error)) from None
        return self._outcome(result)

    async def check(self) -> str:
        tools, name = await self._in_session(_tools_of), self._mcp.tool
        for fault in missing("the server's tools", [name], tools):
            raise BadInput(f"Among {fault}.")
        schema = tools[name].input_schema
        if lacking := set(schema.get("required", ())) - self._mcp.arguments.keys():
            raise BadInput(f"{name} needs {', '.join(sorted(lacking))} under `arguments`.")
        if known := schema.get("properties"):
            for fault in missing(f"the arguments of {name}", self._mcp.arguments, known):
                raise BadInput(f"Among {fault}.")
        return f"the MCP server offers {name}"

    def _outcome(self, result: CallToolResult) -> Sent:
        if result.is_error:
            raise Refused(f"{self._mcp.tool} failed: {self._told(result)}")
        sent = Sent()
        with suppress(BadInput):
            sent = self._sent(_answer(result))
        if self._tool.facts and not sent.facts:
            # Some servers pass on their API's refusal as if it were a result.
            raise InDoubt(f"{self._mcp.tool} answered without the facts: {self._told(result)}")
        return sent

    def _told(self, result: CallToolResult) -> str:
        text = _text(result)
        for name in self._mcp.secrets:
            text = text.replace(secret(name, self._environment), f"${{{name}}}")
        return "".join(filter(str.isprintable, text[:300]))

    async def _call(self, client: Client, values: Facts) -> CallToolResult:
        arguments: Any = filled(self._mcp.arguments, values)
        return await client.call_tool(self._mcp.tool, arguments)

    async def _in_session(self, work: Callable[[Client], Awaitable[Done]]) -> Done:
        """What was done stands even if the session then ends badly."""
        secrets = with_secrets(self._mcp.headers or self._mcp.env, self._environment)
        done: list[Done] = []
        try:
            async with asyncio.timeout(self._tool.seconds), AsyncExitStack() as stack:
                done.append(await work(await self._connect(stack, secrets)))
        except Exception as error:
            if not done:
                raise Unavailable(f"The MCP server did not answer ({_cause(error)}).") from None
        return done[0]

    async def _connect(self, stack: AsyncExitStack, secrets: dict[str, str]) -> Client:
        if self._mcp.url:
            http = httpx2.AsyncClient(headers=secrets, timeout=self._tool.seconds)
            transport = streamable_http_client(
                self._mcp.url, http_client=await stack.enter_async_context(http)
            )
        else:
            # The library adds only PATH, HOME and the like. The server's log could hold anything.
            program, *options = self._mcp.command
            server = StdioServerParameters(
                command=program, args=options, env=secrets, cwd=self._business.folder
            )
            transport = stdio_client(server, cast(TextIO, DEVNULL))
        return await stack.enter_async_context(Client(transport, validate_tool_results=False))


async def _tools_of(client: Client) -> dict[str, Tool]:
    tools: dict[str, Tool] = {}
    cursor = None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools |= {tool.name: tool for tool in page.tools}
        if not (cursor := page.next_cursor):
            break
    return tools


def _text(result: CallToolResult) -> str:
    return "\n".join(part.text for part in result.content if isinstance(part, TextContent))


def _answer(result: CallToolResult) -> object:
    """Structured content, else the text as JSON, else the text under `text`."""
    if len(text := _text(result)) > MAX_ANSWER_BYTES:
        raise BadInput(f"The MCP server answered more than {MAX_ANSWER_BYTES:,} characters.")
    if result.structured_content is not None:
        return result.structured_content
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(text), dict | list):
            return parsed
    return {"text": text}


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return type(error).__name__
