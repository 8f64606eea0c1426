"""A running business, and each way of writing to it. Every way returns the reply's text."""

import asyncio
import hmac
import json
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from pathlib import Path
from uuid import uuid4

import aiohttp
from aiohttp import web

from bench.race.contestants import CHECKOUT
from bench.race.lane import defaults
from bench.race.model import served
from bench.wide.features import Feature, give_orders
from mostrador.cli.stack.stack import Stack, throwaway
from mostrador.client import Client, open_client
from mostrador.domain import tokens
from mostrador.domain.base import Facts
from mostrador.gateway.passes import customer_token

WHATSAPP = {"whatsapp_token": "t", "whatsapp_phone_id": "1", "whatsapp_app_secret": "s"}
# The pause that joins WhatsApp's fragments is a choice, not a cost, and the shelves never empty.
SHOP_EDITS: Facts = {"chats": {"join_fragments": "0.001 seconds"}}
DISHES = {
    dish: {"stock": 100_000} for dish in ("taco_pastor", "taco_suadero", "horchata", "jamaica")
}
RESTAURANT_EDITS: Facts = {"restaurant": {"menu": DISHES, "complaints": {"monthly_budget": 10**9}}}


@dataclass
class Counter:
    stack: Stack
    client: Client
    http: aiohttp.ClientSession
    inboxes: defaultdict[str, asyncio.Queue[str]]
    _numbers: Iterator[int] = field(default_factory=lambda: count(5_510_000_000))

    async def new_customer(self) -> str:
        phone = f"+52{next(self._numbers)}"
        await give_orders(self.client.pool, self.stack.business, phone)
        return phone

    async def by_http(self, phone: str, feature: Feature) -> str:
        body = {"sessionId": "s", "customerPhone": phone, "chatInput": feature.text_for(phone)}
        return str((await self._ask("POST", "/chat", self.stack.settings.api_key, body))["output"])

    async def by_web_chat(self, phone: str, feature: Feature) -> str:
        token, message_id = self._token(tokens.WEB_CHAT, phone), uuid4().hex
        message = {"id": message_id, "text": feature.text_for(phone)}
        await self._ask("POST", "/web/messages", token, message)
        chat = await self._ask("GET", "/web/lines", token)
        while chat["lines"][-1]["key"] == f"own:{message_id}":
            chat = await self._ask("GET", f"/web/lines?seen={chat['version']}", token)
        return str(chat["lines"][-1]["text"])

    async def by_whatsapp(self, phone: str, feature: Feature) -> str:
        await self.webhook(phone, feature.text_for(phone))
        return await self.inboxes[phone].get()

    async def by_mcp(self, phone: str, feature: Feature) -> str:
        tool, arguments = feature.tool, feature.arguments_for(phone)
        if tool == "mostrador_confirm":
            query = "SELECT proposal_message_id FROM conversations WHERE customer = $1"
            asked = await self.client.pool.fetchval(query, phone)
            arguments = {"confirmation_id": asked, "agree": True}
        call = {"method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        token, envelope = self._token(tokens.MCP, phone), {"jsonrpc": "2.0", "id": 1}
        answer = await self._ask("POST", "/mcp", token, envelope | call)
        return str(answer["result"]["structuredContent"]["text"])

    async def by_starter(self, phone: str, feature: Feature) -> str:
        command = (CHECKOUT / "starter.py", "--phone", phone, feature.text_for(phone))
        starter = await asyncio.create_subprocess_exec(
            *(sys.executable, *command),
            env=dict(self.stack.settings.environment),
            stdout=asyncio.subprocess.PIPE,
        )
        return (await starter.communicate())[0].decode()

    async def webhook(self, phone: str, text: str) -> None:
        message = {"from": phone[1:], "id": f"wamid.{uuid4().hex}", "type": "text"}
        content: Facts = {"timestamp": str(int(time.time())), "text": {"body": text}}
        value = {"metadata": {"phone_number_id": "1"}, "messages": [message | content]}
        entry = {"changes": [{"field": "messages", "value": value}]}
        body = json.dumps({"object": "whatsapp_business_account", "entry": [entry]}).encode()
        signature = hmac.new(WHATSAPP["whatsapp_app_secret"].encode(), body, "sha256").hexdigest()
        headers = {"X-Hub-Signature-256": f"sha256={signature}"}
        async with self.http.post("/whatsapp", data=body, headers=headers):
            pass

    def _token(self, audience: str, phone: str) -> str:
        return customer_token(self.stack.settings, audience, phone, timedelta(hours=1))

    async def _ask(self, method: str, path: str, token: str, body: Facts | None = None) -> Facts:
        accept = "application/json, text/event-stream"
        headers = {"Authorization": f"Bearer {token}", "Accept": accept}
        async with self.http.request(method, path, json=body, headers=headers) as response:
            answer: Facts = await response.json()
            return answer


WAYS = {
    "HTTP": Counter.by_http,
    "Web chat": Counter.by_web_chat,
    "WhatsApp": Counter.by_whatsapp,
    "MCP": Counter.by_mcp,
    "starter.py": Counter.by_starter,
}


@asynccontextmanager
async def open_counter(cache: Path, business: str) -> AsyncIterator[Counter]:
    inboxes: defaultdict[str, asyncio.Queue[str]] = defaultdict(asyncio.Queue)

    async def to_a_phone(request: web.Request) -> web.Response:
        message = await request.json()
        text = (
            message["text"]["body"] if "text" in message else message["interactive"]["body"]["text"]
        )
        inboxes[f"+{message['to'].lstrip('+')}"].put_nowait(text)
        return web.json_response({"messages": [{"id": f"wamid.{uuid4().hex}"}]})

    async with AsyncExitStack() as exits:
        meta = await exits.enter_async_context(served("/1/messages", to_a_phone))
        stack = await exits.enter_async_context(
            throwaway(defaults(cache), business=business, whatsapp_api_url=meta, **WHATSAPP)
        )
        client = await exits.enter_async_context(open_client(stack.settings))
        await client.business.edit(
            SHOP_EDITS | (RESTAURANT_EDITS if stack.business.restaurant else {})
        )
        jar = aiohttp.CookieJar(unsafe=True)  # It refuses a cookie from a bare address otherwise.
        http = aiohttp.ClientSession(stack.settings.base_url, raise_for_status=True, cookie_jar=jar)
        yield Counter(stack, client, await exits.enter_async_context(http), inboxes)
