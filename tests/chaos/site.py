"""One business with its customers, its staff and the outside servers that it talks to."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from mostrador.client import TEMPORAL_DOWN
from mostrador.domain.calls import Verdict
from mostrador.domain.errors import Unavailable
from mostrador.staff import kitchen
from mostrador.store.database import OUTAGES
from tests.chaos import channels
from tests.chaos.customers import give_orders
from tests.chaos.mischief import Model
from tests.shop import Shop, open_shop
from tests.standins.meta import Meta
from tests.standins.openai import OpenAI

SEND_SECONDS = 4
TIMERS = {
    "MOSTRADOR_SWEEP_SECONDS": "3",
    "MOSTRADOR_SEND_TIMEOUT_SECONDS": str(SEND_SECONDS),
    "MOSTRADOR_REPLY_WAIT_SECONDS": "10",
    "MOSTRADOR_DELIVERY_WAIT_SECONDS": "2",
    "MOSTRADOR_MODEL_TIMEOUT_SECONDS": "4",
}
STOCK = 100_000
RULES = {
    "tutienda": {},
    "taqueria": {
        "restaurant": {
            "menu": {
                dish: {"stock": STOCK}
                for dish in ("taco_pastor", "taco_suadero", "horchata", "jamaica")
            },
            "complaints": {"monthly_budget": 1_000_000},
        }
    },
}
# A customer gives up waiting and writes on. Whatever was accepted must be answered all the same.
WAIT_SECONDS = 20
REFUSED_FOR_SECONDS = 180
AT_REST = """SELECT NOT EXISTS (SELECT FROM messages WHERE reply_id IS NULL)
    AND NOT EXISTS (SELECT FROM deliveries WHERE state IN ('queued', 'sending'))
    AND NOT EXISTS (SELECT FROM approvals WHERE state = 'pending')
    AND NOT EXISTS (SELECT FROM food_orders WHERE status = 'received' OR follow_at <= now())"""


@dataclass
class Site:
    business: str
    shop: Shop
    customers: list
    model: OpenAI
    meta: Meta
    mail: object

    async def converse(self, customer, turn_to_write=None):
        channel = channels.BY_NAME[customer.channel](self, customer)
        for position, line in enumerate(customer.lines):
            if turn_to_write:
                await turn_to_write()
            message_id, heard = f"{customer.number}-{position}", 0
            if not channel.answers_at_once:
                heard = len(await _insist(channel.transcript))
            copies = (_insist(channel.hand_in, message_id, line) for _ in range(line.copies))
            await asyncio.gather(*copies)
            customer.accepted += 1
            if message_id not in customer.answers:
                await _await_reply(channel, message_id, line, heard)

    async def staff_at_work(self, rng):
        """Two people decide each approval at once, and two cooks mark each order ready."""
        client = self.shop.client
        while True:
            work = []
            with suppress(*OUTAGES):
                for approval in await self.shop.rows("approvals", "state = 'pending'"):
                    for name in ("Ana", "Luis"):
                        decision = rng.choice(("approved", "approved", "denied"))
                        work.append(
                            (client.decide, approval["id"], Verdict(decision=decision, by=name))
                        )
                for order in await self.shop.rows("food_orders", "status = 'received'"):
                    for name in ("Ana", "Luis"):
                        work.append((kitchen.advance, client, order["order_id"], "ready", name))
            await asyncio.gather(*(_try(*task) for task in work), asyncio.sleep(0.3))

    async def come_to_rest(self, seconds):
        """Whatever is still open after that long is for the checker to count."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not await _insist(self.shop.db.fetchval, AT_REST):  # noqa: ASYNC110
                    await asyncio.sleep(0.2)

    async def collect_what_was_received(self):
        for customer in self.customers:
            channel = channels.BY_NAME[customer.channel](self, customer)
            customer.received = await _insist(channel.transcript)


async def _await_reply(channel, message_id, line, heard):
    with suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS):
            if channel.answers_at_once:
                while message_id not in channel.customer.answers:
                    await _insist(channel.hand_in, message_id, line)
            else:
                while len(await _insist(channel.transcript)) == heard:  # noqa: ASYNC110
                    await asyncio.sleep(0.3)


async def _insist(request, *arguments):
    """Sends the same again until it is acknowledged, as Meta, a browser or a shop's server does."""
    for _ in range(REFUSED_FOR_SECONDS * 2):
        with suppress(Exception):
            return await request(*arguments)
        await asyncio.sleep(0.5)
    return await request(*arguments)


async def _try(action, *arguments):
    with suppress(Unavailable, *OUTAGES, *TEMPORAL_DOWN):
        await action(*arguments)


@asynccontextmanager
async def open_site(servers, under, business, customers, rng, mail, variables=(), **options):
    async with AsyncExitStack() as exits:
        standins = [await exits.enter_async_context(s) for s in (OpenAI(), Meta(), mail)]
        standins[0].otherwise = Model(rng, customers)
        variables = {"MOSTRADOR_MAILBOX_URL": ""} | TIMERS | dict(variables)
        for standin in standins:
            variables |= standin.variables
        rules = {"chats": {"join_fragments": "0.2 seconds"}, **RULES[business]}
        shop = await exits.enter_async_context(
            open_shop(servers, under, business, variables=variables, **rules, **options)
        )
        await give_orders(shop.db, business, customers)
        yield Site(business, shop, customers, *standins)
