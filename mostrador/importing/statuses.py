"""What a shop's status, payment and dates say of an order, taken together."""

from datetime import timedelta
from functools import cache
from typing import Any

from mostrador.domain.business import Business
from mostrador.domain.orders import Status
from mostrador.importing.findings import Findings
from mostrador.importing.layouts import Layout, key_of
from mostrador.importing.mapping import Mapping, Role

CALLED_OFF = {"cancelada", "cancelado", "cancelled", "canceled"}
PAID_BACK = {"refunded", "reembolsado", "reembolsada"}
UNPAID = {"pending", "expired", "voided", "unpaid", "pendiente", "rechazado", "vencido", "anulado"}
FEMININE = {
    Status.RECEIVED: ["recibida", "pagada"],
    Status.SHIPPED: ["enviada"],
    Status.DELIVERED: ["entregada"],
    Status.CANCELLED: ["cancelada", "anulado", "anulada"],
}


class StatusReader:
    def __init__(
        self, layout: Layout, business: Business, mapping: Mapping, findings: Findings
    ) -> None:
        self._usual, self._findings = business.status_words, findings
        self._key = cache(key_of)
        self._meaning = cache(self._usual.meaning)
        self._own = {
            key_of(word): status
            for statuses in (FEMININE, layout.statuses, business.statuses, mapping.statuses)
            for status, spellings in statuses.items()
            for word in spellings
        }
        days = mapping.delivered_after_days
        self._arrived_if_left_by = None if days is None else business.today() - timedelta(days)

    def word(self, order: dict[Role, Any]) -> str | None:
        """The business's word for the order's status, or the file's where it is unknown."""
        status, written = self._status(order), order.get("status")
        if status is Status.SHIPPED and self._has_arrived(order):
            self._findings.note("taken_as_delivered", order["order_id"])
            status = Status.DELIVERED
        if status is not Status.UNKNOWN:
            return self._usual.word(status)
        if written:
            self._findings.note("unknown_status", written)
        return written

    def _status(self, order: dict[Role, Any]) -> Status:
        written, payment = order.get("status", ""), self._key(order.get("payment", ""))
        status = self._own.get(self._key(written)) or self._meaning(written)
        called_off = (
            "cancelled_at" in order or self._key(order.get("order_state", "")) in CALLED_OFF
        )
        if called_off or payment in PAID_BACK or status is Status.CANCELLED:
            return Status.CANCELLED
        if "delivered_at" in order:
            return Status.DELIVERED
        if status is Status.PREPARING and payment in UNPAID:
            return Status.RECEIVED
        return Status.SHIPPED if not written and "shipped_at" in order else status

    def _has_arrived(self, order: dict[Role, Any]) -> bool:
        left = order.get("shipped_at") or order.get("purchase_date")
        return bool(left and self._arrived_if_left_by and left <= self._arrived_if_left_by)
