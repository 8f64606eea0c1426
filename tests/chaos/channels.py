"""Each way in, used as its real callers use it.

`hand_in` returns once the product has acknowledged the message, and raises if it has not.
`transcript` is everything that has reached the customer.
"""

import re
from datetime import timedelta

import mcp
from mcp.client.oauth import BearerAuth

from mostrador.domain import tokens
from mostrador.domain.chats import Incoming, Sender
from mostrador.gateway.passes import customer_token
from tests.standins.meta import text_of
from tests.whatsapp import Person, deliver


class Channel:
    answers_at_once = True

    def __init__(self, site, customer):
        self.site, self.shop, self.customer = site, site.shop, customer

    def answered(self, message_id, text):
        self.customer.answers.setdefault(message_id, []).append(text)

    def token(self, audience):
        return customer_token(self.shop.settings, audience, self.customer.phone, timedelta(days=1))


class Api(Channel):
    async def hand_in(self, message_id, line):
        response = await self.shop.post(line.text, self.customer.phone, messageId=message_id)
        if response.raise_for_status().status_code == 200:
            self.answered(message_id, response.json()["output"])

    async def transcript(self):
        response = await self.shop.post("", self.customer.phone, action="loadPreviousSession")
        lines = response.raise_for_status().json()["data"]
        return [line["kwargs"]["content"] for line in lines if line["id"][-1] == "AIMessage"]


class Starter(Api):
    """What `starter.py` does, without a process for each message."""

    async def hand_in(self, message_id, line):
        business = await self.shop.client.business.get()
        sender = Sender.by_phone(business, "api", self.customer.phone, "s1")
        incoming = Incoming(sender=sender, external_id=message_id, text=line.text)
        if reply := (await self.shop.client.send(incoming))[1]:
            self.answered(message_id, reply.text)


class Web(Channel):
    answers_at_once = False

    async def hand_in(self, message_id, line):
        await self._request("POST", "messages", json={"id": message_id, "text": line.text})

    async def transcript(self):
        lines = (await self._request("GET", "lines")).json()["lines"]
        return [line["text"] for line in lines if line["key"].startswith("reply:")]

    async def _request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token(tokens.WEB_CHAT)}"}
        response = await self.shop.http.request(method, f"/web/{path}", headers=headers, **options)
        return response.raise_for_status()


class WhatsApp(Channel):
    answers_at_once = False

    async def hand_in(self, message_id, line):
        person = Person.number(self.customer.number)
        self.site.meta.customer_wrote(*person.ids)
        await deliver(self.shop, person.text(line.text) | {"id": f"wamid.{message_id}"})

    async def transcript(self):
        own = re.compile(f"{self.customer.number}$")
        return [
            text_of(message)
            for message in self.site.meta.delivered
            if own.search(message.get("to") or message["recipient"])
        ]


class Mcp(Channel):
    async def hand_in(self, message_id, line):
        if line.tool:
            result = await self._call(line.tool, idempotency_key=message_id, **line.arguments)
        else:
            asked = [r["confirmation_id"] for r in await self._replies() if "confirmation_id" in r]
            result = await self._call("mostrador_confirm", confirmation_id=asked[-1], agree=True)
        if result["status"] != "accepted":
            self.answered(message_id, result["text"])

    async def transcript(self):
        return [reply["text"] for reply in await self._replies()]

    async def _replies(self):
        return (await self._call("mostrador_replies"))["replies"]

    async def _call(self, tool, **arguments):
        auth = BearerAuth(self.token(tokens.MCP))
        async with mcp.Client(f"{self.shop.url}/mcp", auth=auth) as agent:
            result = await agent.call_tool(tool, arguments)
        if result.is_error:
            raise ConnectionError(result.content)
        return result.structured_content


BY_NAME = {"api": Api, "starter": Starter, "web": Web, "whatsapp": WhatsApp, "mcp": Mcp}
