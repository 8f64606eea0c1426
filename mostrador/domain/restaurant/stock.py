"""What is on the shelf, and how much of an order it can fill."""

from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal

from mostrador.domain.base import Model

ALTERNATIVES = 6


class Stocked(Model):
    item: str
    group: str
    price: Decimal
    quantity: int
    sold_out: bool = False
    """Staff said "se acabó", whatever the count says."""
    low_at: int = 0

    @property
    def left(self) -> int:
        return 0 if self.sold_out else self.quantity

    def runs_low(self, sold: int) -> bool:
        """Whether this sale is the one that crosses the line."""
        return self.quantity - sold <= self.low_at < self.quantity


Shelf = Mapping[str, Stocked]


class Wanted(Model):
    item: str
    quantity: int = 1
    note: str = ""


class Line(Wanted):
    group: str
    price: Decimal

    @property
    def amount(self) -> Decimal:
        return self.price * self.quantity


def counted(lines: Iterable[Wanted]) -> Counter[str]:
    total: Counter[str] = Counter()
    for line in lines:
        total[line.item] += line.quantity
    return total


def fill(wanted: Iterable[Wanted], shelf: Shelf) -> tuple[list[Line], list[str]]:
    """As much as there is, with equal lines joined; and the dishes that fell short."""
    left = Counter({item: dish.left for item, dish in shelf.items()})
    served: Counter[tuple[str, str]] = Counter()
    short = []
    for line in wanted:
        if quantity := min(line.quantity, left[line.item]):
            left[line.item] -= quantity
            served[line.item, line.note] += quantity
        if quantity < line.quantity and line.item not in short:
            short.append(line.item)
    lines = [
        Line(item=item, quantity=n, note=note, group=shelf[item].group, price=shelf[item].price)
        for (item, note), n in served.items()
    ]
    return lines, short


def alternatives(short: Iterable[str], shelf: Shelf) -> list[Stocked]:
    """What there is in the same groups, or else anything."""
    lacking = set(short)
    groups = {shelf[item].group for item in lacking if item in shelf}
    others = [dish for dish in shelf.values() if dish.left and dish.item not in lacking]
    return ([dish for dish in others if dish.group in groups] or others)[:ALTERNATIVES]
