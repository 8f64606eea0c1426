"""What the tests of connectors share."""

import asyncio
import uuid
from contextlib import asynccontextmanager

from mostrador.connectors.base import Outgoing
from mostrador.domain.parcels import Mail
from mostrador.settings import Settings


class Taken(Exception):
    """Another attempt holds the delivery."""


class Delivery:
    """One row of a ledger: counts its claims and keeps its first handle."""

    def __init__(self, content):
        self.content = content
        self.reference = uuid.uuid4().hex
        self.handle = None
        self.claims = 0

    @property
    def outgoing(self):
        return Outgoing(self.reference, self.content, self.handle)

    async def claim(self, handle):
        self.claims += 1
        self.handle = self.handle or handle
        return self.handle

    async def through(self, connector):
        return await connector.send(self.outgoing, self.claim)


async def taken(handle):
    raise Taken


def mail(**changes):
    usual = Mail(
        sender="bot@example.com",
        sender_name="Taquería Ñandú",
        to="team@example.com",
        subject="Solicitud de reemplazo #12",
        body="Llegó roto.\n",
    )
    return Delivery(usual.model_dump() | changes)


def settings_of(standin, **changes):
    return Settings.of(standin.variables).changed(**changes)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 (stand-ins keep plain lists)
            await asyncio.sleep(0.01)


@asynccontextmanager
async def closing(connector):
    try:
        yield connector
    finally:
        await connector.close()
