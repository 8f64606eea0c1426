"""The life of a food order, which only moves forward."""

from datetime import datetime
from decimal import Decimal

from mostrador.domain.base import Model
from mostrador.domain.orders import LIFE, Status
from mostrador.domain.restaurant.places import Destination
from mostrador.domain.restaurant.pricing import ZERO, Bill

IN_KITCHEN = (Status.RECEIVED, Status.PREPARING)
CLOSED = (Status.DELIVERED, Status.CANCELLED)


class FoodOrder(Model):
    order_id: str
    customer_phone: str
    conversation_id: str | None
    status: Status = Status.RECEIVED
    bill: Bill
    destination: Destination | None = None
    remake_of: str | None = None
    money_back: Decimal = ZERO
    """Granted for a complaint, off the total."""
    placed_at: datetime
    due_at: datetime
    """Promised: ready to pick up, or at the door."""
    ready_at: datetime | None = None
    moved_by: str | None = None
    """Staff. None until they move it, and when the customer cancelled it."""

    @property
    def to_collect(self) -> Decimal:
        return self.bill.total - self.money_back

    @property
    def is_awaited(self) -> bool:
        """The customer waits for us, rather than we for them."""
        return self.status not in CLOSED if self.destination else self.status in IN_KITCHEN

    @property
    def steps_ahead(self) -> list[Status]:
        if self.status in CLOSED:
            return []
        ahead = LIFE[LIFE.index(self.status) + 1 :]
        steps = [step for step in ahead if self.destination or step is not Status.SHIPPED]
        return [*steps, Status.CANCELLED]

    @property
    def news(self) -> Status | None:
        """What the customer is owed word of."""
        if self.status is Status.CANCELLED:
            return Status.CANCELLED if self.moved_by else None
        return Status.READY if self.ready_at else None

    def is_overdue(self, now: datetime) -> bool:
        return self.is_awaited and now > self.due_at
