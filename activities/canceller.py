"""Carries a cancellation from the ledger to the shop's own orders table."""

from collections.abc import Iterator
from contextlib import contextmanager

from mostrador.connectors.base import Claim, Connector, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.declared import refusing_bad_input
from mostrador.domain.errors import Unavailable
from mostrador.domain.orders import IN_WAREHOUSE, Status
from mostrador.store.live_business import LiveBusiness
from mostrador.store.outside import OutsideDatabases
from mostrador.store.shop_orders import ShopOrders


class Canceller(Connector):
    """`sent` means that the table was asked. What it answered is the outcome."""

    looks_up = True

    def __init__(self, business: LiveBusiness, databases: OutsideDatabases) -> None:
        self._business, self._databases = business, databases

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        with _failing_as(NotSent):
            orders = await self._orders()
            order = await orders.find(**outgoing.content)
        await claim(None)
        if order is None:
            raise Refused("The order is no longer among this customer's in the orders table.")
        if order.status not in IN_WAREHOUSE:
            cancelled = order.status is Status.CANCELLED
            return _answer("already_cancelled" if cancelled else "too_late", order.status)
        with _failing_as(InDoubt):
            if await orders.cancel(order):
                return _answer("cancelled", Status.CANCELLED)
        raise NotSent("The order changed just now, so it will be read again.")

    async def look_up(self, outgoing: Outgoing) -> Sent | None:
        with _failing_as(NotSent):
            order = await (await self._orders()).find(**outgoing.content)
        cancelled = order is not None and order.status is Status.CANCELLED
        return _answer("cancelled", Status.CANCELLED) if cancelled else None

    async def check(self) -> str:
        return (await self._orders()).table

    async def close(self) -> None:
        await self._databases.close()

    async def _orders(self) -> ShopOrders:
        business = await self._business.get()
        if not (business.orders_table and business.orders_table.may_cancel):
            raise Refused("The business file no longer allows cancelling in the orders table.")
        return ShopOrders(self._databases, business, business.orders_table)


def _answer(outcome: str, status: Status) -> Sent:
    return Sent(facts={"outcome": outcome, "status": status, "approved": True})


@contextmanager
def _failing_as(outage: type[Exception]) -> Iterator[None]:
    try:
        with refusing_bad_input():
            yield
    except Unavailable as error:
        raise outage(str(error)) from None
