"""Looking up and cancelling the customer's own orders."""

from functools import partial

from activities.desk import Job
from mostrador.domain.calls import Result, Row
from mostrador.domain.orders import IN_WAREHOUSE, Order, Status
from mostrador.domain.orders_table import ORDERS_TABLE
from mostrador.domain.parcels import Parcel
from mostrador.domain.text import quoted
from mostrador.store import earlier, replacements
from mostrador.store.database import lock
from mostrador.store.orders import record_cancellation
from mostrador.store.shop_orders import ShopOrders

LISTED = 5


def not_found(job: Job, order_id: str) -> Result:
    """Repeats the id only if the customer typed it: a model's invention stays unsaid."""
    return Result.refusal("not_found", order_id=quoted(order_id, job.cause.said))


async def lookup_order(job: Job, order_id: str, customer_phone: str) -> Result:
    if (order := await job.orders.find(order_id, customer_phone)) is None:
        return not_found(job, order_id)
    awaited = order.status not in (Status.DELIVERED, Status.CANCELLED, Status.UNKNOWN)
    request = await replacements.standing(job.db, [order.order_id], customer_phone)
    return Result.of(
        "found",
        **order.facts(),
        awaited=awaited,
        late=awaited and order.eta is not None and order.eta < job.business.today(),
        request=request and {"request_id": request.request_id, "decision": request.ruling.decision},
    )


async def list_orders(job: Job, customer_phone: str) -> Result:
    orders = await job.orders.recent(customer_phone, LISTED)
    return Result.of("listed" if orders else "none", orders=[order.facts() for order in orders])


async def cancel_order(job: Job, order_id: str, customer_phone: str, reason: str = "") -> Result:
    orders = job.orders
    finding = orders.find if isinstance(orders, ShopOrders) else partial(orders.find, lock=True)
    if (order := await finding(order_id, customer_phone)) is None:
        return not_found(job, order_id)
    if order.status is Status.CANCELLED:
        return Result.refusal("already_cancelled", **order.facts())
    if order.status is Status.UNKNOWN:
        return Result.refusal("unclear", **order.facts())
    if order.status not in IN_WAREHOUSE:
        return Result.refusal("too_late", **order.facts(), approved=job.call.verdict is not None)
    if isinstance(orders, ShopOrders):
        return await _cancel_outside(job, order, customer_phone, orders.mapping.may_cancel)
    approver = job.call.verdict.by if job.call.verdict else ""
    await orders.set_status(order.order_id, Status.CANCELLED)
    await record_cancellation(job.db, order.order_id, customer_phone, approver, job.call.key)
    cancelled = job.business.status_words.word(Status.CANCELLED)
    row = Row(table="orders", match={"order_id": order.order_id, "status": cancelled})
    # No status: these facts also describe a cancellation that was only rehearsed.
    facts = {name: value for name, value in order.facts().items() if name != "status"}
    return Result.of("cancelled", **facts, terms=order.order_id, row=row)


async def _cancel_outside(job: Job, order: Order, phone: str, may_cancel: bool) -> Result:
    """The shop's table is written only through the ledger, or else by the team itself."""
    tool, terms = job.call.tool, order.order_id
    facts = order.facts() | {"customer_message": await job.said()}
    if may_cancel:
        content = {"order_id": order.order_id, "phone": phone}
        parcel = Parcel(connector=ORDERS_TABLE, content=content)
        return Result.of("accepted", **facts, terms=terms, parcel=parcel)
    await lock(job.db, f"cancellation {terms}")
    if await earlier.same_write(job.db, tool, "passed_on", terms, "notify_support_team"):
        return Result.refusal("already_passed_on", **facts)
    return Result.of("passed_on", **facts, terms=terms)


TOOLS = (lookup_order, list_orders, cancel_order)
