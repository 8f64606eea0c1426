"""An order after it was placed: how it is going, news of it, and taking it back."""

from activities.desk import Job
from activities.tools import orders
from activities.tools.restaurant.alerts import call_a_person
from activities.tools.restaurant.questions import teller_for
from mostrador.domain.calls import Result, Row
from mostrador.domain.orders import Status
from mostrador.store.restaurant import food_orders


async def lookup_order(job: Job, order_id: str, customer_phone: str) -> Result:
    found = await orders.lookup_order(job, order_id, customer_phone)
    order = await food_orders.find(job.db, found.facts["order_id"]) if found.ok else None
    if order is None:
        return found
    facts = found.facts | {"product": teller_for(job).summary(order.bill.lines)}
    if not order.is_awaited:
        return Result.of("found", **facts)
    overdue = order.is_overdue(job.business.now())
    return Result.of("under_way", **facts, due_at=order.due_at, overdue=overdue)


async def cancel_order(job: Job, order_id: str, customer_phone: str) -> Result:
    """At once while the kitchen has not begun. After that it is for a person."""
    if (own := await job.orders.find(order_id, customer_phone)) is None:
        return orders.not_found(job, order_id)
    order = await food_orders.find(job.db, own.order_id, lock=True)
    status = order.status if order else own.status
    facts = {"order_id": own.order_id, "status": status}
    if status is Status.CANCELLED:
        return Result.refusal("already_cancelled", **facts)
    if status is Status.DELIVERED:
        return Result.refusal("too_late", **facts)
    if order is None or status is not Status.RECEIVED:
        case_id, mail = await call_a_person(job, "cancellation")
        row = Row(table="cases", match={"id": case_id})
        return Result.of("begun", **facts, case_id=case_id, row=row, launches=[mail])
    await food_orders.move(job.db, job.business, order, Status.CANCELLED, None)
    # Its workflow reads the row under a lock, so it waits for this transaction to end.
    await job.desk.waker.start("food-order", order.order_id, "wake")
    cancelled = facts | {"status": Status.CANCELLED}
    return Result.of(
        "withdrawn",
        **cancelled,
        coupon=order.bill.coupon,
        points_spent=order.bill.points_spent,
        row=Row(table="food_orders", match=cancelled),
    )


async def tell_order_news(job: Job, order_id: str, news: str) -> Result:
    """Says where the order is by now, which may be further than when the news was queued."""
    order = await food_orders.find(job.db, order_id)
    if order is None:
        return Result.of("gone", order_id=order_id)
    return Result.of(
        news,
        order_id=order_id,
        product=teller_for(job).summary(order.bill.lines),
        status=order.status,
        is_delivery=order.destination is not None,
        to_collect=order.to_collect or None,
        coupon=order.bill.coupon,
        points_spent=order.bill.points_spent,
        row=Row(table="food_orders", match={"order_id": order_id}),
    )


TOOLS = (tell_order_news,)
IN_PLACE_OF_A_SHOPS = (lookup_order, cancel_order)
