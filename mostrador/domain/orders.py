"""An order as the agent sees it, whichever table it came from."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from mostrador.domain.base import Facts, Language, Model
from mostrador.domain.text import words


class Status(StrEnum):
    RECEIVED = "received"
    PREPARING = "preparing"
    READY = "ready"
    SHIPPED = "shipped"
    DELIVERED = "delivered"
    CANCELLED = "cancelled"
    UNKNOWN = "unknown"


LIFE = (Status.RECEIVED, Status.PREPARING, Status.READY, Status.SHIPPED, Status.DELIVERED)
IN_WAREHOUSE = (Status.RECEIVED, Status.PREPARING, Status.READY)

# The first word of each is what we write in Spanish, the second in English.
USUAL_WORDS = {
    Status.RECEIVED: ["recibido", "received", "pendiente", "pending", "pagado", "paid", "nuevo"],
    Status.PREPARING: ["en preparación", "preparing", "procesando", "processing", "unfulfilled"],
    Status.READY: ["listo", "ready", "empacado", "packed"],
    Status.SHIPPED: ["en tránsito", "shipped", "enviado", "en camino", "in transit"],
    Status.DELIVERED: ["entregado", "delivered", "completado", "completed"],
    Status.CANCELLED: ["cancelado", "cancelled", "canceled", "reembolsado", "refunded"],
}


class StatusWords:
    """How one business spells each status. Its own words come before the usual ones."""

    def __init__(self, own: dict[Status, list[str]], language: Language) -> None:
        self._own, self._language = own, language

    @cached_property
    def _meanings(self) -> dict[tuple[str, ...], Status]:
        return {
            tuple(words(word)): status
            for status, spellings in (*USUAL_WORDS.items(), *self._own.items())
            for word in spellings
        }

    def meaning(self, word: str | None) -> Status:
        return self._meanings.get(tuple(words(word or "")), Status.UNKNOWN)

    def word(self, status: Status) -> str:
        own = self._own.get(status)
        return own[0] if own else USUAL_WORDS[status][self._language == "en"]


class Order(Model):
    order_id: str
    customer_phone: str
    status: Status
    eta: date | None = None
    category: str | None = None
    purchase_date: date | None = None
    price: Decimal | None = None
    product: str | None = None
    customer_email: str | None = None

    def facts(self) -> Facts:
        return self.model_dump(mode="json", exclude={"customer_phone"})


def spellings_of(order_id: str) -> list[str]:
    """How a shop may have stored the id that a customer typed."""
    bare = order_id.removeprefix("#")
    cases = dict.fromkeys([bare, bare.upper(), bare.lower()])
    return [prefix + case for case in cases for prefix in ("", "#")]
