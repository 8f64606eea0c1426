"""A complaint: a ticket, and either its remedy or a person."""

import secrets
from dataclasses import dataclass, field
from decimal import Decimal

from activities.desk import Job
from activities.tools.restaurant.ordering import Quote, send_to_kitchen
from activities.tools.restaurant.questions import teller_for
from mostrador.domain.base import Facts
from mostrador.domain.calls import Result, Row
from mostrador.domain.restaurant.complaints import (
    ForAPerson,
    money_back,
    obstacle,
    order_in_question,
    remedy_for,
    tells_of_illness,
)
from mostrador.domain.restaurant.food_orders import FoodOrder
from mostrador.domain.restaurant.pricing import ZERO, Coupon, on_the_house
from mostrador.domain.restaurant.settings import ComplaintKind, Offer, Remedy
from mostrador.domain.restaurant.stock import Wanted, fill
from mostrador.domain.restaurant.telling import minutes, restaurant_of
from mostrador.store import cases
from mostrador.store.restaurant import complaints, food_orders, rewards, stock
from mostrador.store.restaurant.complaints import Ticket


@dataclass(frozen=True)
class _Outcome:
    for_a_person: ForAPerson | None = None
    worth: Decimal = ZERO
    facts: Facts = field(default_factory=dict)


async def file_complaint(
    job: Job,
    kind: ComplaintKind,
    customer_phone: str,
    also: list[ComplaintKind] | None = None,
    order_id: str | None = None,
) -> Result:
    policy, now = restaurant_of(job.business).complaints, job.business.now()
    kinds = list(dict.fromkeys([kind, *(also or ())]))
    await rewards.hold(job.db, customer_phone)
    recent = await food_orders.since(job.db, customer_phone, now - policy.recent)
    order = order_in_question([o for o in recent if order_id in (None, o.order_id)], now)
    about = order.order_id if order else None
    tickets = await complaints.about(job.db, customer_phone, about, now - policy.recent)
    is_ill = tells_of_illness(job.cause.said)
    if tickets and (repeated := await _repeated(job, tickets, kinds, is_ill)):
        return repeated
    outcome = _Outcome("illness") if is_ill else await _settle(job, kinds, order)
    ticket_id = await complaints.add(
        *(job.db, job.cause, job.call.key, customer_phone, about, kinds),
        *(outcome.for_a_person, outcome.worth),
    )
    facts = outcome.facts | _ticket(ticket_id, kinds) | {"order_id": about}
    if outcome.for_a_person is None:
        return Result.of("remedied", **facts)
    case_id = await _open_case(job, "injury" if is_ill else "complaint")
    facts |= {"case_id": case_id, "within": minutes(policy.review_within)}
    return Result.of("for_a_person", **facts, why=outcome.for_a_person)


def _ticket(ticket_id: int, kinds: list[ComplaintKind]) -> Facts:
    row = Row(table="complaints", match={"ticket_id": ticket_id})
    return {"ticket_id": ticket_id, "kinds": kinds, "row": row}


async def _repeated(
    job: Job, tickets: list[Ticket], kinds: list[ComplaintKind], is_ill: bool
) -> Result | None:
    """None if the complaint says something that no ticket has."""
    last = tickets[-1]
    new = [kind for kind in kinds if all(kind not in ticket.kinds for ticket in tickets)]
    if new and last.message_id == job.cause.message_id:
        # A decider made one call for each fault of one message.
        await complaints.add_faults(job.db, last.ticket_id, new)
        return Result.of("extended", **_ticket(last.ticket_id, new))
    if new or (is_ill and all(ticket.for_a_person != "illness" for ticket in tickets)):
        return None
    same = next(ticket for ticket in reversed(tickets) if kinds[0] in ticket.kinds)
    # Code cannot tell whether a fault of no known kind is the same one again.
    needs_eyes = is_ill or kinds == ["other"]
    case_id = await _open_case(job, "injury" if is_ill else "complaint") if needs_eyes else None
    facts = _ticket(same.ticket_id, same.kinds) | {"case_id": case_id}
    return Result.of("existing", **facts, remedied=same.for_a_person is None)


async def _settle(job: Job, kinds: list[ComplaintKind], order: FoodOrder | None) -> _Outcome:
    policy, now = restaurant_of(job.business).complaints, job.business.now()
    if (remedy := remedy_for(kinds, policy)) is None:
        return _Outcome("no_remedy")
    if order is None:
        return _Outcome("no_order")
    month_began = now.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    given = await complaints.given(job.db, order.customer_phone, order.order_id, month_began)
    remake = await _remake(job, remedy, order) if remedy.remake else None
    worth = money_back(remedy, order) + (remake.bill.subtotal if remake else ZERO)
    if why := obstacle(policy, remedy, order, worth, given, now):
        return _Outcome(why)
    if remedy.remake and remake is None:
        return _Outcome("cannot_remake")
    return _Outcome(None, worth, await _grant(job, remedy, order, remake))


async def _remake(job: Job, remedy: Remedy, order: FoodOrder) -> Quote | None:
    """None if the kitchen is closed or short of the order's dishes. Extras go if there are any."""
    restaurant = restaurant_of(job.business)
    if restaurant.hours and not restaurant.hours.takes_orders(job.business.now()):
        return None
    wanted = [*order.bill.lines, *(Wanted(item=k, quantity=n) for k, n in remedy.extras.items())]
    await stock.hold(job.db, restaurant, (line.item for line in wanted))
    shelf = await stock.shelf(job.db, restaurant)
    if fill(order.bill.lines, shelf)[1]:
        return None
    takes = remedy.within or restaurant.kitchen.preparation
    bill = on_the_house(fill(wanted, shelf)[0])
    portions = [teller_for(job).portion(line.item, line.quantity) for line in bill.lines]
    facts = {"remake": portions, "ready_in": minutes(takes)}
    if order.destination:
        takes += order.destination.travel
    return Quote(bill, order.destination, takes, shelf, facts)


async def _grant(job: Job, remedy: Remedy, order: FoodOrder, remake: Quote | None) -> Facts:
    facts: Facts = {}
    if remake:
        made, launches = await send_to_kitchen(job, order.customer_phone, remake, order.order_id)
        facts |= remake.facts | {"remake_id": made, "launches": launches}
    if amount := money_back(remedy, order):
        await food_orders.give_back(job.db, order.order_id, amount)
        facts["money_back"] = amount
    if remedy.manager:
        facts["case_id"] = await _open_case(job, "complaint")
        facts["within"] = remedy.within and minutes(remedy.within)
    if remedy.coupon:
        coupon = _new_coupon(job, remedy.coupon)
        await rewards.grant(job.db, order.customer_phone, coupon, job.call.key)
        facts |= {"coupon": coupon.code, "offer": teller_for(job).offer(coupon.offer)}
    return facts


def _new_coupon(job: Job, offer: Offer) -> Coupon:
    """Letters and digits that cannot be mistaken for each other, or for an order number."""
    letters, digits = "ACDEFHJKMNPRTUVWXY", "34679"
    code = "".join(secrets.choice(signs) for signs in (letters, letters, letters, digits) * 2)
    lasts = restaurant_of(job.business).complaints.coupon_lasts
    until = (job.business.now() + lasts).date()
    return Coupon(code=code, offer=offer.model_copy(update={"until": until}))


async def _open_case(job: Job, reason: str) -> int:
    case_id, _ = await cases.open_case(job.db, job.cause.conversation_id, reason, job.call.key)
    return case_id


TOOLS = (file_complaint,)
