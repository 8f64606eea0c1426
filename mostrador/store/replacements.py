"""Replacement requests. An order has one standing request for each customer."""

from mostrador.domain.base import Model
from mostrador.domain.replacements import Ruling
from mostrador.store.database import Database

COLUMNS = """request_id, order_id, reason, customer_message,
    ruling || jsonb_build_object('decision', decision) AS ruling"""


class Request(Model):
    request_id: int
    order_id: str
    reason: str
    ruling: Ruling
    customer_message: str


async def standing(db: Database, order_ids: list[str], phone: str) -> Request | None:
    row = await db.fetchrow(
        f"""
        SELECT {COLUMNS} FROM replacement_requests
        WHERE order_id = ANY($1) AND customer_phone = $2 AND standing
        """,
        *(order_ids, phone),
    )
    return Request(**row) if row else None


async def add(
    db: Database, order_id: str, phone: str, ruling: Ruling, reason: str, said: str, call_key: str
) -> Request:
    [row] = await db.fetch(
        f"""
        INSERT INTO replacement_requests
            (order_id, customer_phone, decision, ruling, reason, customer_message, call_key)
        VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING {COLUMNS}
        """,
        *(order_id, phone, ruling.decision, ruling, reason, said, call_key),
    )
    return Request(**row)


async def retire(db: Database, request: Request) -> None:
    query = "UPDATE replacement_requests SET standing = false WHERE request_id = $1"
    await db.execute(query, request.request_id)


async def review(db: Database, request: Request, ruling: Ruling, reason: str, by: str) -> Request:
    [row] = await db.fetch(
        f"""
        UPDATE replacement_requests
        SET decision = $2, ruling = $3, reason = $4, decided_by = nullif($5, ''),
            standing = $2 <> 'expired'
        WHERE request_id = $1 RETURNING {COLUMNS}
        """,
        *(request.request_id, ruling.decision, ruling, reason, by),
    )
    return Request(**row)
