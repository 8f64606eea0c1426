"""Orders in Mostrador's own table. Every read is for one customer."""

import re
from dataclasses import dataclass

import asyncpg

from mostrador.domain.business import Business
from mostrador.domain.orders import Order, Status, spellings_of
from mostrador.domain.phones import normalised
from mostrador.store.database import Database


def tail_in(column: str) -> str:
    """The SQL for a phone's last digits, which all its spellings share."""
    return rf"right(regexp_replace({column}, '\D', '', 'g'), 7)"


PHONE_TAIL = tail_in("customer_phone")


def tail_of(phone: str) -> str:
    return re.sub(r"\D", "", phone)[-7:]


@dataclass(frozen=True)
class Orders:
    db: Database
    business: Business

    async def find(self, order_id: str, phone: str, *, lock: bool = False) -> Order | None:
        """None alike for an order that is missing and for one that is someone else's."""
        rows = await self.db.fetch(
            f"SELECT * FROM orders WHERE order_id = ANY($1) {'FOR UPDATE' if lock else ''}",
            spellings_of(order_id),
        )
        return next(iter(self._owned(rows, phone)), None)

    async def recent(self, phone: str, most: int) -> list[Order]:
        rows = await self.db.fetch(
            f"""
            WITH own AS MATERIALIZED (SELECT * FROM orders WHERE {PHONE_TAIL} = $1)
            SELECT * FROM own
            ORDER BY purchase_date DESC NULLS LAST, length(order_id) DESC, order_id DESC LIMIT 200
            """,
            tail_of(phone),
        )
        return self._owned(rows, phone)[:most]

    async def set_status(self, order_id: str, status: Status) -> None:
        word = self.business.status_words.word(status)
        await self.db.execute("UPDATE orders SET status = $2 WHERE order_id = $1", order_id, word)

    def read(self, row: asyncpg.Record) -> Order:
        columns = {name: row[name] for name in Order.model_fields}
        return Order(**columns | {"status": self.business.status_words.meaning(row["status"])})

    def _owned(self, rows: list[asyncpg.Record], phone: str) -> list[Order]:
        region = self.business.region
        return [self.read(r) for r in rows if normalised(r["customer_phone"], region) == phone]


async def record_cancellation(
    db: Database, order_id: str, phone: str, approved_by: str, call_key: str
) -> None:
    await db.execute(
        """
        INSERT INTO cancellations (order_id, customer_phone, approved_by, call_key)
        VALUES ($1, $2, $3, $4)
        ON CONFLICT (order_id) DO UPDATE SET approved_by = $3, call_key = $4, created_at = now()
        """,
        *(order_id, phone, approved_by, call_key),
    )
