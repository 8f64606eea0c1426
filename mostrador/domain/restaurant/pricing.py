"""The bill: the best promotion, then a coupon, then points, each off what is still to pay."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from mostrador.domain.base import Model
from mostrador.domain.restaurant.hours import WEEK
from mostrador.domain.restaurant.settings import Offer, Promotion, Restaurant
from mostrador.domain.restaurant.stock import Line

ZERO = Decimal("0.00")
Source = Literal["promotion", "coupon", "points", "remake"]


class Coupon(Model):
    code: str
    offer: Offer
    used: bool = False

    def state(self, today: date) -> Literal["good", "used", "expired"]:
        return "used" if self.used else "expired" if self.offer.has_ended(today) else "good"


class Discount(Model):
    source: Source
    amount: Decimal
    name: str = ""
    """The promotion's key or the coupon's code."""


class Bill(Model):
    lines: list[Line]
    fee: Decimal = ZERO
    discounts: list[Discount] = []
    points_spent: int = 0
    points_earned: int = 0

    @property
    def subtotal(self) -> Decimal:
        return sum_of(self.lines)

    @property
    def total(self) -> Decimal:
        return cents(self.subtotal + self.fee - sum(each.amount for each in self.discounts))

    @property
    def coupon(self) -> str | None:
        return next((each.name for each in self.discounts if each.source == "coupon"), None)


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(ZERO, ROUND_HALF_UP)


def sum_of(lines: Sequence[Line]) -> Decimal:
    return cents(sum((line.amount for line in lines), ZERO))


def runs_on(promotion: Promotion, day: date) -> bool:
    return not promotion.has_ended(day) and WEEK[day.weekday()] in (promotion.days or WEEK)


def on_the_house(lines: list[Line]) -> Bill:
    return Bill(lines=lines, discounts=[Discount(source="remake", amount=sum_of(lines))])


def price(
    restaurant: Restaurant,
    lines: list[Line],
    today: date,
    *,
    fee: Decimal = ZERO,
    coupon: Coupon | None = None,
    points: int = 0,
) -> Bill:
    """`points` are those that may be spent. A coupon that would save nothing is not used up."""
    owed = _Owed(lines, sum_of(lines), fee)
    running = {key: p for key, p in restaurant.promotions.items() if runs_on(p, today)}
    if best := max(running, key=lambda key: sum(owed.saving(running[key])), default=None):
        owed.take("promotion", best, *owed.saving(running[best]))
    if coupon and coupon.state(today) == "good":
        owed.take("coupon", coupon.code, *owed.saving(coupon.offer))
    spent = earned = 0
    if loyalty := restaurant.loyalty:
        spent = max(0, min(points, int(owed.food // loyalty.point_value)))
        owed.take("points", "", spent * loyalty.point_value, ZERO)
        earned = int(owed.food // loyalty.one_point_per)
    return Bill(
        lines=lines, fee=fee, discounts=owed.discounts, points_spent=spent, points_earned=earned
    )


@dataclass
class _Owed:
    lines: list[Line]
    food: Decimal
    fee: Decimal
    discounts: list[Discount] = field(default_factory=list)

    def saving(self, offer: Offer) -> tuple[Decimal, Decimal]:
        """Off the food, and off the fee."""
        covered = [ln for ln in self.lines if not offer.only or {ln.item, ln.group} & {*offer.only}]
        if not covered or sum_of(self.lines) < offer.minimum:
            return ZERO, ZERO
        most = min(sum_of(covered), self.food)
        off = most * offer.percent / 100 + offer.amount + _free_dishes(offer, covered)
        return cents(min(off, most)), self.fee if offer.free_delivery else ZERO

    def take(self, source: Source, name: str, off_food: Decimal, off_fee: Decimal) -> None:
        self.food, self.fee = self.food - off_food, self.fee - off_fee
        if amount := cents(off_food + off_fee):
            self.discounts.append(Discount(source=source, name=name, amount=amount))


def _free_dishes(offer: Offer, lines: list[Line]) -> Decimal:
    free = [
        unit
        for item, most in offer.free_dishes.items()
        for unit in _unit_prices([line for line in lines if line.item == item])[:most]
    ]
    if offer.one_free_in:
        units = _unit_prices(lines)
        free += units[: len(units) // offer.one_free_in]
    return sum(free, ZERO)


def _unit_prices(lines: list[Line]) -> list[Decimal]:
    return sorted(line.price for line in lines for _ in range(line.quantity))
