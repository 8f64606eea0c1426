"""Orders and replacement requests as staff see them: every customer's."""

from dataclasses import replace

from asyncpg import Record

from mostrador.domain.phones import normalised
from mostrador.store.database import Database
from mostrador.store.orders import PHONE_TAIL
from mostrador.store.paging import Page, Search, fetch_page

_NEWEST = "ORDER BY purchase_date DESC NULLS LAST, order_id DESC LIMIT $1 OFFSET $2"
_DETAILED = """
    SELECT q.*,
        q.standing AND q.decision IN ('rejected', 'denied')
            AND q.ruling ->> 'ground' <> 'not_own_order' AS can_override,
        (SELECT m.conversation_id FROM receipts r JOIN messages m ON m.id = r.message_id
         WHERE r.key = q.call_key) AS conversation_id
    FROM ({}) AS q ORDER BY request_id DESC
"""


async def orders(db: Database, search: Search | None, region: str, page: int) -> Page:
    if search is None:
        return await fetch_page(db, page, f"SELECT * FROM orders {_NEWEST}")
    query = f"""
        WITH found AS MATERIALIZED (
            SELECT *, order_id = ANY($3) AS named FROM orders
            WHERE order_id = ANY($3) OR ({PHONE_TAIL} = $4 AND length($4) = 7)
        ) SELECT * FROM found {_NEWEST}
    """
    found = await fetch_page(db, page, query, search.order_ids, search.phone_tail)
    own = [
        row
        for row in found.rows
        if row["named"] or search.phone in (None, normalised(row["customer_phone"], region))
    ]
    return replace(found, rows=own)


async def change_status(db: Database, order_id: str, seen: str, word: str) -> bool:
    query = "UPDATE orders SET status = $3 WHERE order_id = $1 AND status = $2 RETURNING true"
    return bool(await db.fetchval(query, order_id, seen, word))


async def requests(db: Database, search: Search | None, page: int) -> Page:
    found = """WHERE order_id = ANY($3)
        OR (right(customer_phone, 7) = $4 AND customer_phone = coalesce($5, customer_phone))"""
    shown = f"""SELECT * FROM replacement_requests {found if search else ""}
        ORDER BY request_id DESC LIMIT $1 OFFSET $2"""
    return await fetch_page(db, page, _DETAILED.format(shown), *search or ())


async def lock_request(db: Database, request_id: int) -> Record | None:
    locked = "SELECT * FROM replacement_requests WHERE request_id = $1 FOR UPDATE"
    return await db.fetchrow(_DETAILED.format(locked), request_id)


async def event_waits(db: Database, conversation_id: str, key_prefix: str) -> bool:
    query = """SELECT true FROM messages WHERE conversation_id = $1 AND reply_id IS NULL
        AND starts_with(external_id, 'event:' || $2)"""
    return bool(await db.fetchval(query, conversation_id, key_prefix))
