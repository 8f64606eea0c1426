"""Writing to the agent from a terminal."""

import asyncio
import sys
import threading
from typing import Annotated
from uuid import uuid4

from cyclopts import Parameter

from mostrador.cli.session import AsJson, print_json, running_stack
from mostrador.client import Client
from mostrador.domain.chats import Incoming, Sender
from mostrador.domain.errors import BadInput, TooMany, Unavailable
from mostrador.store import replies

# The chat API's channel, so that a conversation begun there can go on here.
CHANNEL = "api"


async def send(
    text: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    phone: str,
    session: str = "terminal",
    message_id: str | None = None,
    as_json: AsJson = False,
) -> None:
    """Send one message and print its reply.

    Example: `mostrador send --phone +525588112299 "¿Dónde está mi pedido 4522?"`

    Args:
        text: What the customer writes.
        phone: The customer's phone, which decides whose orders the agent sees.
        session: Messages in one session share their memory.
        message_id: Sending the same id again returns the same reply and does nothing twice.
    """
    async with running_stack() as client:
        sender = Sender.by_phone(await client.business.get(), CHANNEL, phone, session)
        external_id = message_id or uuid4().hex
        _, reply = await client.send(Incoming(sender=sender, external_id=external_id, text=text))
        if reply is None:
            raise Unavailable(
                "The message is stored, but no reply has come yet: staff hold this chat, or no "
                f"worker is running. To wait again, repeat this with --message-id {external_id}"
            )
        if as_json:
            print_json(client.shown(reply))
        else:
            print(reply.text)


async def chat(*, phone: str = "+52 55 8811 2299", session: str | None = None) -> None:
    """Talk to the agent as a customer. Late replies appear as they come; Ctrl-D ends it.

    Example: `mostrador chat --phone +525588112299`

    Args:
        phone: The customer's phone. The default is the sample customer's.
        session: Go on with an earlier session.
    """
    async with running_stack() as client:
        business = await client.business.get()
        sender = Sender.by_phone(business, CHANNEL, phone, session or uuid4().hex[:8])
        print(f"{business.name}, as {sender.phone}, in session {sender.session}. Ctrl-D ends it.")
        screen = _Screen(client, sender.conversation_id(business))
        await screen.print_news()
        following = asyncio.create_task(screen.follow())
        lines = _typed_lines()
        while line := await lines.get():
            if line.strip():
                await _say(client, Incoming(sender=sender, external_id=uuid4().hex, text=line))
                await screen.print_news()
        following.cancel()


async def _say(client: Client, incoming: Incoming) -> None:
    try:
        await client.send(incoming)
    except (BadInput, TooMany) as error:
        print(f"Error: {error}", file=sys.stderr)


class _Screen:
    def __init__(self, client: Client, conversation_id: str) -> None:
        self._client, self._conversation_id, self._last = client, conversation_id, 0

    async def print_news(self) -> None:
        for reply in await replies.since(self._client.pool, self._conversation_id, self._last):
            if reply.id > self._last:
                self._last = reply.id
                made = reply.author or " → ".join(receipt.tool for receipt in reply.receipts)
                print(f"\n{reply.text}\n  [{made}]\n", flush=True)

    async def follow(self) -> None:
        await self._client.listener.until(self._conversation_id, self.print_news, float("inf"))


def _typed_lines() -> asyncio.Queue[str]:
    """Ends with an empty string. A daemon thread reads, so that Ctrl-C need not wait for it."""
    lines, loop = asyncio.Queue[str](), asyncio.get_running_loop()

    def read() -> None:
        for line in iter(sys.stdin.readline, ""):
            loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, "")

    threading.Thread(target=read, daemon=True).start()
    return lines
