"""What a file's orders change in the orders that are already here."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from mostrador.domain.business import Business
from mostrador.domain.orders import LIFE, Status
from mostrador.domain.phones import normalised
from mostrador.importing.findings import Findings
from mostrador.store.order_imports import OrderRow, identity

PROGRESS = (*LIFE, Status.CANCELLED)


@dataclass
class Changes:
    new: list[OrderRow] = field(default_factory=list)
    changed: list[OrderRow] = field(default_factory=list)
    unchanged: list[OrderRow] = field(default_factory=list)


class Merger:
    def __init__(self, business: Business, findings: Findings) -> None:
        self._region, self._findings = business.region, findings
        self._meaning = cache(business.status_words.meaning)

    def changes(self, incoming: dict[int, OrderRow], stored: Iterable[OrderRow]) -> Changes:
        """`incoming` has each order under the number of its first row."""
        here, changes = {identity(order.order_id): order for order in stored}, Changes()
        for row, order in incoming.items():
            if old := here.get(identity(order.order_id)):
                merged = self.merged(old, order)
                (changes.unchanged if merged == old else changes.changed).append(merged)
            elif order.customer_phone:
                changes.new.append(order._replace(status=order.status or ""))
            else:
                self._findings.note("no_phone", row)
        return changes

    def merged(self, old: OrderRow, new: OrderRow) -> OrderRow:
        """Where the file is silent, or says the same in other words, the order stays as it is."""
        status = new.status if new.status and self._moves_on(old, new) else old.status
        details = (was if now is None else now for was, now in zip(old[3:], new[3:], strict=True))
        phone = self._phone(old.customer_phone, new.customer_phone)
        return OrderRow._make((old.order_id, phone, status, *details))

    def _phone(self, old: str | None, new: str | None) -> str | None:
        return old if new in (None, old) or normalised(old or "", self._region) == new else new

    def _moves_on(self, old: OrderRow, new: OrderRow) -> bool:
        was, now = self._meaning(old.status), self._meaning(new.status)
        if was is Status.UNKNOWN or was is now:
            return was is Status.UNKNOWN
        # An unknown word, such as "returned", is news: staff should decide from here on.
        if was is not Status.CANCELLED and (
            now is Status.UNKNOWN or PROGRESS.index(now) > PROGRESS.index(was)
        ):
            return True
        self._findings.note("status_kept", old.order_id)
        return False
