"""Pricing an order, and placing it once the customer has agreed to that very price."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from activities.desk import Job
from activities.tools.restaurant.alerts import call_a_person, warn_of_low_stock
from activities.tools.restaurant.questions import reopening, teller_for
from mostrador.domain.base import Facts, digest
from mostrador.domain.calls import Launch, Result, Row
from mostrador.domain.restaurant.complaints import tells_of_illness
from mostrador.domain.restaurant.food_orders import FoodOrder
from mostrador.domain.restaurant.places import Destination, locate
from mostrador.domain.restaurant.pricing import ZERO, Bill, price
from mostrador.domain.restaurant.settings import coupon_code
from mostrador.domain.restaurant.stock import Shelf, Wanted, counted, fill
from mostrador.domain.restaurant.telling import minutes, restaurant_of
from mostrador.store import messages
from mostrador.store.restaurant import food_orders, rewards, stock
from mostrador.temporal.waker import launch_of


@dataclass(frozen=True)
class Quote:
    bill: Bill
    destination: Destination | None
    takes: timedelta
    shelf: Shelf
    facts: Facts

    @property
    def terms(self) -> str:
        agreed = self.bill.model_dump(exclude={"points_earned"})
        return digest(agreed, self.destination and self.destination.model_dump())


async def quote_order(job: Job, **order: Any) -> Result:
    quote = await _quote(job, **order)
    if isinstance(quote, Result):
        return quote
    return Result.of("quoted", **quote.facts, terms=quote.terms)


async def place_order(job: Job, customer_phone: str, items: list[Facts], **checkout: Any) -> Result:
    await rewards.hold(job.db, customer_phone)
    await stock.hold(job.db, restaurant_of(job.business), (line["item"] for line in items))
    quote = await _quote(job, customer_phone, items, **checkout)
    if isinstance(quote, Result):
        return Result.refusal("refused", snag=quote.outcome, **quote.facts)
    if quote.terms != job.call.agreed:
        return Result.refusal("changed", **quote.facts)
    order_id, launches = await send_to_kitchen(job, customer_phone, quote)
    facts = quote.facts | {"order_id": order_id}
    if tells_of_illness(job.cause.said):
        # The decider may have left an allergy out of the notes.
        facts["case_id"], mail = await call_a_person(job, "allergy")
        launches.append(mail)
    row = Row(table="food_orders", match={"order_id": order_id})
    return Result.of("placed", **facts, row=row, launches=launches)


async def send_to_kitchen(
    job: Job, phone: str, quote: Quote, remake_of: str | None = None
) -> tuple[str, list[Launch]]:
    """The new order's id, and the workflows that it needs. The caller holds its dishes."""
    now = job.business.now()
    order = FoodOrder(
        order_id=await food_orders.next_id(job.db),
        customer_phone=phone,
        conversation_id=job.cause.conversation_id,
        bill=quote.bill,
        destination=quote.destination,
        remake_of=remake_of,
        placed_at=now,
        due_at=now + quote.takes,
    )
    await food_orders.add(job.db, job.business, order, job.call.key)
    following = launch_of(job.business.id, "food-order", order.order_id)
    return order.order_id, [following, *await warn_of_low_stock(job, quote.bill.lines, quote.shelf)]


async def _quote(
    job: Job,
    customer_phone: str,
    items: list[Facts],
    coupon: str | None = None,
    delivery: bool | None = None,
    place: str | None = None,
    use_points: bool | None = None,
) -> Quote | Result:
    """A result is the reason why there can be no order."""
    restaurant, teller, now = restaurant_of(job.business), teller_for(job), job.business.now()
    if restaurant.hours and not restaurant.hours.takes_orders(now):
        return Result.refusal("closed", **reopening(restaurant.hours, now))
    shelf = await stock.shelf(job.db, restaurant)
    lines, short = fill((Wanted(**line) for line in items), shelf)
    if not lines:
        return Result.refusal("sold_out", **teller.shortage(short, shelf))
    is_delivered = bool(place) if delivery is None else delivery
    destination = await _destination(job, place) if is_delivered else None
    if isinstance(destination, Result):
        return destination
    code = coupon_code(coupon or "")
    held = (await rewards.coupons(job.db, restaurant, customer_phone)).get(code) if code else None
    points, _ = await rewards.points(job.db, customer_phone) if use_points else (0, 0)
    fee, travel = (destination.fee, destination.travel) if destination else (ZERO, timedelta())
    bill = price(restaurant, lines, now.date(), fee=fee, coupon=held, points=points)
    takes = restaurant.kitchen.time_for(counted(lines).total()) + travel
    facts = teller.bill(bill, destination) | teller.shortage(short, shelf)
    facts |= {"minutes": minutes(takes), "no_points": use_points and not bill.points_spent}
    if code and not bill.coupon:
        facts |= {"coupon": code, "coupon_state": held.state(now.date()) if held else "unknown"}
        facts |= {"offer": held and teller.offer(held.offer)}
    return Quote(bill, destination, takes, shelf, facts)


async def _destination(job: Job, place: str | None) -> Destination | Result:
    if (delivery := restaurant_of(job.business).delivery) is None:
        return Result.refusal("pickup_only")
    pin = await messages.last_location(job.db, job.cause.conversation_id)
    if not (place or pin):
        return Result.refusal("needs_place")
    return locate(delivery, place, pin) or Result.refusal(
        "outside", zones=teller_for(job).zones(), written=bool(place)
    )


TOOLS = (quote_order, place_order)
