"""The ledger of outside writes: queued → sending → sent, failed or unknown."""

from datetime import timedelta

from mostrador.domain.base import Facts, Model
from mostrador.domain.parcels import DeliveryState, Parcel
from mostrador.store.database import Database

COLUMNS = """id, reference, conversation_id, call_key, tool, connector, content, state, told,
    attempts, handle, external_id, answer, error,
    greatest(claimed_until - clock_timestamp(), interval '0') AS claim_left"""


class Delivery(Model):
    id: int
    reference: str
    conversation_id: str | None
    call_key: str | None
    tool: str
    connector: str
    content: Facts
    state: DeliveryState
    told: str | None
    attempts: int
    handle: str | None
    external_id: str | None
    answer: Facts
    error: str | None
    claim_left: timedelta

    @property
    def is_settled(self) -> bool:
        return self.state not in ("queued", "sending")


async def enqueue(
    db: Database,
    key: str,
    tool: str,
    parcel: Parcel,
    conversation_id: str | None = None,
    call_key: str | None = None,
) -> int:
    """One delivery for each key, however often it is asked for."""
    delivery_id: int = await db.fetchval(
        """
        INSERT INTO deliveries (key, tool, connector, content, conversation_id, call_key)
        VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (key) DO UPDATE SET key = excluded.key RETURNING id
        """,
        *(key, tool, parcel.connector, parcel.content, conversation_id, call_key),
    )
    return delivery_id


async def find(db: Database, delivery_id: int) -> Delivery | None:
    row = await db.fetchrow(f"SELECT {COLUMNS} FROM deliveries WHERE id = $1", delivery_id)
    return Delivery(**row) if row else None


async def id_for(db: Database, key: str) -> int | None:
    found: int | None = await db.fetchval("SELECT id FROM deliveries WHERE key = $1", key)
    return found


async def claim(
    db: Database, delivery: Delivery, handle: str | None, lease: timedelta
) -> Delivery | None:
    """None if anybody else has touched the delivery since it was read."""
    row = await db.fetchrow(
        f"""
        UPDATE deliveries SET state = 'sending', attempts = attempts + 1, updated_at = now(),
            handle = coalesce(handle, $3), claimed_until = clock_timestamp() + $4
        WHERE id = $1 AND attempts = $2 AND state = 'queued' RETURNING {COLUMNS}
        """,
        *(delivery.id, delivery.attempts, handle, lease),
    )
    return Delivery(**row) if row else None


async def mark_sent(
    db: Database, delivery: Delivery, external_id: str, answer: Facts
) -> Delivery | None:
    """Proof that it went out ends any doubt, whoever holds the claim by now."""
    row = await db.fetchrow(
        f"""
        UPDATE deliveries SET state = 'sent', external_id = $2, answer = $3, error = NULL,
            updated_at = now()
        WHERE id = $1 AND state <> 'failed' RETURNING {COLUMNS}
        """,
        *(delivery.id, external_id, answer),
    )
    return Delivery(**row) if row else None


async def move(
    db: Database, delivery: Delivery, state: DeliveryState, error: str | None
) -> Delivery | None:
    """Compare and set: None if the delivery is no longer as it was read."""
    row = await db.fetchrow(
        f"""
        UPDATE deliveries SET state = $4, error = $5, updated_at = now()
        WHERE id = $1 AND attempts = $2 AND state = $3 RETURNING {COLUMNS}
        """,
        *(delivery.id, delivery.attempts, delivery.state, state, error),
    )
    return Delivery(**row) if row else None


async def mark_told(db: Database, delivery_id: int, state: str) -> None:
    await db.execute("UPDATE deliveries SET told = $2 WHERE id = $1", delivery_id, state)


async def overdue(db: Database, after: timedelta, most: int) -> list[int]:
    """Those that are unfinished, or whose end a waiting customer has not heard."""
    rows = await db.fetch(
        """
        SELECT id FROM deliveries
        WHERE (state <> 'sent' OR told <> 'sent') AND updated_at < now() - $1::interval
          AND (state IN ('queued', 'sending') OR told <> state)
        ORDER BY updated_at LIMIT $2
        """,
        *(after, most),
    )
    return [row["id"] for row in rows]
