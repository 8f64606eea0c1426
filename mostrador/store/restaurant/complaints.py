"""Complaint tickets. An order has at most one that was granted a remedy."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from mostrador.domain.base import Model
from mostrador.domain.chats import Cause
from mostrador.domain.restaurant.complaints import ForAPerson, Given
from mostrador.domain.restaurant.settings import ComplaintKind
from mostrador.store.database import Database, lock


class Ticket(Model):
    ticket_id: int
    kinds: list[ComplaintKind]
    for_a_person: ForAPerson | None
    message_id: int


async def about(db: Database, phone: str, order_id: str | None, since: datetime) -> list[Ticket]:
    rows = await db.fetch(
        """
        SELECT ticket_id, kinds, for_a_person, message_id FROM complaints
        WHERE customer_phone = $1 AND order_id IS NOT DISTINCT FROM $2 AND created_at >= $3
        ORDER BY ticket_id
        """,
        *(phone, order_id, since),
    )
    return [Ticket(**row) for row in rows]


async def given(db: Database, phone: str, order_id: str, month_began: datetime) -> Given:
    """Holds the budget, which all customers share, to the end of the transaction."""
    await lock(db, "remedies")
    [row] = await db.fetch(
        """
        SELECT EXISTS (SELECT FROM complaints WHERE order_id = $2 AND for_a_person IS NULL),
               count(*) FILTER (WHERE customer_phone = $1), coalesce(sum(worth), 0)
        FROM complaints WHERE for_a_person IS NULL AND created_at >= $3
        """,
        *(phone, order_id, month_began),
    )
    return Given(*row)


async def add(
    db: Database,
    cause: Cause,
    call_key: str,
    phone: str,
    order_id: str | None,
    kinds: Sequence[ComplaintKind],
    for_a_person: ForAPerson | None,
    worth: Decimal,
) -> int:
    ticket_id: int = await db.fetchval(
        """
        INSERT INTO complaints (customer_phone, order_id, kinds, for_a_person, worth,
            customer_message, message_id, call_key)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING ticket_id
        """,
        *(phone, order_id, kinds, for_a_person, worth, cause.said, cause.message_id, call_key),
    )
    return ticket_id


async def add_faults(db: Database, ticket_id: int, kinds: Sequence[ComplaintKind]) -> None:
    query = "UPDATE complaints SET kinds = kinds || $2::text[] WHERE ticket_id = $1"
    await db.execute(query, ticket_id, kinds)
