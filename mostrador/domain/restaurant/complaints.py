"""Which order a complaint is about, and whether code may grant its remedy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal

from mostrador.domain.orders import Status
from mostrador.domain.restaurant.food_orders import IN_KITCHEN, FoodOrder
from mostrador.domain.restaurant.pricing import cents
from mostrador.domain.restaurant.settings import ComplaintKind, Complaints, Remedy
from mostrador.domain.text import fold

ForAPerson = Literal[
    "illness",
    "no_remedy",
    "no_order",
    "not_served",
    "already_remedied",
    "over_cap",
    "cannot_remake",
]

ILLNESS = re.compile(
    r"\b(al+erg\w+|intoxic\w+|enferm\w+|vomit\w*|diarre\w+|diarrh\w+|nause\w+|hospital|ronchas?"
    r"|envenen\w+|poison\w*|anafila\w+|anaphyla\w+|salmonel\w+|fiebre|fever|illness"
    r"|sick(?! of\b| and tired)|ill(?! (have|take|pick|pay|order|come)\b)"
    r"|estomago|panza|stomach\w*|threw up|throwing up|rash|hives|(hizo|hicieron) dano"
    r"|(cayo|cayeron|siento|senti|sintio|puse|puso) (muy )?mal)\b"
)


@dataclass(frozen=True)
class Given:
    """The remedies granted so far."""

    on_this_order: bool
    to_this_customer: int
    """This month."""
    worth: Decimal
    """This month, to everybody."""


def tells_of_illness(text: str) -> bool:
    """Read by code, so that no decider can trade an allergy for a coupon."""
    return ILLNESS.search(fold(text)) is not None


def order_in_question(recent: Sequence[FoodOrder], now: datetime) -> FoodOrder | None:
    """`recent` is newest first. One that was served or is overdue comes before one just placed."""
    real = [
        order
        for order in recent
        if order.status is Status.DELIVERED
        or not (order.remake_of or order.status is Status.CANCELLED)
    ]
    due = [order for order in real if order.status not in IN_KITCHEN or order.is_overdue(now)]
    return next(iter(due or real), None)


def remedy_for(kinds: Sequence[ComplaintKind], policy: Complaints) -> Remedy | None:
    return next((remedy for kind, remedy in policy.remedies.items() if kind in kinds), None)


def money_back(remedy: Remedy, order: FoodOrder) -> Decimal:
    return cents(order.bill.total * remedy.percent_back / 100)


def obstacle(
    policy: Complaints,
    remedy: Remedy,
    order: FoodOrder,
    worth: Decimal,
    given: Given,
    now: datetime,
) -> ForAPerson | None:
    """Why this remedy, which would cost `worth`, is not code's to grant."""
    if given.on_this_order or order.remake_of:
        return "already_remedied"
    if order.status in IN_KITCHEN and (remedy.remake or not order.is_overdue(now)):
        return "not_served"
    budget = policy.monthly_budget
    over_budget = budget is not None and given.worth + worth > budget
    return "over_cap" if over_budget or given.to_this_customer >= policy.monthly_cap else None
