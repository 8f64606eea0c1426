"""The replacement policy: a pure function of the order, the business file and the day."""

from datetime import date
from typing import Literal

from pydantic import NonNegativeInt

from mostrador.domain.base import Model, Money
from mostrador.domain.orders import Order, Status
from mostrador.domain.text import words


class ReplacementPolicy(Model):
    window_days: NonNegativeInt = 30
    """Calendar days from the purchase, the last one included."""
    window_days_by_category: dict[str, NonNegativeInt] = {}
    require_delivered: bool = True
    """Reject an order that has not arrived yet, with advice to wait."""
    lost_after_days: NonNegativeInt = 7
    """An undelivered order further than this past its ETA is possibly lost: staff decide."""
    approval_from: Money | None = None
    """From this price up, staff must approve. Leave it out to approve any price."""

    def window_for(self, category: str | None) -> int | None:
        if not self.window_days_by_category:
            return self.window_days
        if not category:
            return None
        windows = {tuple(words(name)): days for name, days in self.window_days_by_category.items()}
        return windows.get(tuple(words(category)), self.window_days)


class Ruling(Model):
    decision: Literal["approved", "rejected", "pending_approval", "denied", "expired"]
    ground: str
    """Names the sentence under `ground` in the wording."""
    window_days: int | None = None
    days: int | None = None

    def same_basis(self, other: "Ruling") -> bool:
        """Another day passing is no new fact; a delivery or a new window is."""
        return (self.ground, self.window_days) == (other.ground, other.window_days)


def rule_on(order: Order | None, policy: ReplacementPolicy, today: date) -> Ruling:
    if order is None:
        return Ruling(decision="rejected", ground="not_own_order")
    if order.status is Status.CANCELLED:
        return Ruling(decision="rejected", ground="order_cancelled")
    if order.status not in (Status.DELIVERED, Status.UNKNOWN):
        days_late = (today - order.eta).days if order.eta else 0
        if days_late > policy.lost_after_days:
            return Ruling(decision="pending_approval", ground="possibly_lost", days=days_late)
        if policy.require_delivered:
            return Ruling(decision="rejected", ground="not_delivered")
    window = policy.window_for(order.category)
    if window is None or order.purchase_date is None:
        return Ruling(decision="pending_approval", ground="missing_facts")
    days = max((today - order.purchase_date).days, 0)
    if days > window:
        return Ruling(decision="rejected", ground="window_passed", window_days=window, days=days)
    if doubt := _doubt(order, policy):
        return Ruling(decision="pending_approval", ground=doubt, window_days=window, days=days)
    return Ruling(decision="approved", ground="within_window", window_days=window, days=days)


def _doubt(order: Order, policy: ReplacementPolicy) -> str | None:
    if order.status is Status.UNKNOWN and policy.require_delivered:
        return "missing_facts"
    if policy.approval_from is None:
        return None
    if order.price is None:
        return "missing_facts"
    return "high_value" if order.price >= policy.approval_from else None


def rule_after_review(
    verdict: Literal["approved", "denied", "expired"], asked: Ruling, order: Order | None
) -> Ruling:
    """Staff approve what they were shown. If the facts have moved since, the facts win."""
    if verdict == "denied":
        return Ruling(decision="denied", ground="staff_denied")
    if verdict == "expired":
        return Ruling(decision="expired", ground="not_reviewed")
    if order is None:
        return Ruling(decision="rejected", ground="not_own_order")
    if order.status is Status.CANCELLED:
        return Ruling(decision="rejected", ground="order_cancelled")
    if asked.ground == "possibly_lost" and order.status is Status.DELIVERED:
        return Ruling(decision="rejected", ground="since_delivered")
    return Ruling(decision="approved", ground="staff_approved")
