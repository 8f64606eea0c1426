"""Ordering at the taquería in a test."""

from uuid import uuid4

from mostrador.domain.catalog import contracts_of
from mostrador.domain.chats import Incoming, Sender
from mostrador.store.restaurant import rewards, stock
from tests.shop import PHONE

SAMPLE_ORDER = "1000"


def phone(number):
    return f"+5255700{number:05}"


async def ask(shop, tool, who=PHONE, session="s1", **arguments):
    """One call, as another agent would make it, so that no decider has a say."""
    business = await shop.client.business.get()
    sender = Sender.by_phone(business, "api", who, session)
    call = contracts_of(business)[tool].checked(arguments, said=str(arguments))
    return await send(shop, Incoming(sender=sender, external_id=uuid4().hex, call=call))


async def write(shop, text="", who=PHONE, session="s1", **fields):
    sender = Sender.by_phone(await shop.client.business.get(), "api", who, session)
    return await send(shop, Incoming(sender=sender, external_id=uuid4().hex, text=text, **fields))


async def send(shop, incoming):
    _, reply = await shop.client.send(incoming)
    assert "no pude redactar" not in reply.text
    return reply


def keys(reply):
    return [receipt.key for receipt in reply.receipts]


def facts(reply):
    """Of the last receipt that is not a mail."""
    return [r for r in reply.receipts if not r.call.delivery_id][-1].result.facts


async def quote(shop, dishes, who=PHONE, session="s1", **checkout):
    items = [{"item": item, "quantity": quantity} for item, quantity in dishes.items()]
    return await ask(shop, "place_order", who, session, items=items, **checkout)


async def order(shop, dishes, who=PHONE, session="s1", **checkout):
    """The id of an order that was read back and confirmed."""
    await quote(shop, dishes, who, session, **checkout)
    return facts(await write(shop, "sí", who, session))["order_id"]


async def left(shop, item):
    return (await stock.shelf(shop.db, (await shop.client.business.get()).restaurant))[item].left


async def points(shop, who="+525588112299"):
    return (await rewards.points(shop.db, who))[0]


async def placed(shop):
    """The food orders that are not samples."""
    return await shop.rows("food_orders", "call_key IS NOT NULL")
