"""Which chat a WhatsApp user has, and what WhatsApp reports of our replies."""

from datetime import datetime

from mostrador.domain.base import Model
from mostrador.domain.chats import WHATSAPP, Sender
from mostrador.store.database import Database, Pool, transaction

ARRIVED = {"delivered", "read", "played"}


class Status(Model):
    reference: str
    external_id: str
    status: str
    at: datetime
    error: str | None = None


async def known_sender(
    db: Database, phone: str | None, user_id: str | None, external_id: str
) -> Sender | None:
    """Where two chats fit, a message that is delivered again lands where it did before."""
    row = await db.fetchrow(
        f"""
        SELECT channel, customer, phone, session, address FROM conversations c
        WHERE channel = '{WHATSAPP}' AND (phone = $1 OR address ->> 'user_id' = $2)
        ORDER BY EXISTS (
            SELECT FROM messages WHERE conversation_id = c.id AND external_id = 'in:' || $3
        ) DESC, (address ->> 'user_id' = $2) IS TRUE DESC, created_at LIMIT 1
        """,
        *(phone, user_id, external_id),
    )
    return Sender(**row) if row else None


async def record_status(pool: Pool, status: Status) -> None:
    """Statuses come twice and in any order, so all that is known of the message decides."""
    async with transaction(pool) as db:
        delivery_id = await db.fetchval(
            "SELECT id FROM deliveries WHERE reference = $1 AND connector = $2 FOR NO KEY UPDATE",
            *(status.reference, WHATSAPP),
        )
        if delivery_id is None:
            return
        earlier = await _add(db, delivery_id, status)
        if status.status in earlier or earlier & ARRIVED:
            return
        if status.status == "failed":
            await _mark_failed(db, delivery_id, status)
        elif status.status in ARRIVED or "failed" not in earlier:
            await _mark_sent(db, delivery_id, status)


async def _add(db: Database, delivery_id: int, status: Status) -> set[str]:
    """Returns the statuses that this message had before."""
    rows = await db.fetch(
        """
        WITH added AS (
            INSERT INTO delivery_statuses VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING
        )
        SELECT status FROM delivery_statuses WHERE delivery_id = $1 AND external_id = $2
        """,
        *(delivery_id, status.external_id, status.status, status.at),
    )
    return {row["status"] for row in rows}


async def _mark_sent(db: Database, delivery_id: int, status: Status) -> None:
    await db.execute(
        """
        UPDATE deliveries SET state = 'sent', external_id = $2, error = NULL, updated_at = now()
        WHERE id = $1 AND state <> 'sent'
        """,
        *(delivery_id, status.external_id),
    )


async def _mark_failed(db: Database, delivery_id: int, status: Status) -> None:
    """Unless another attempt is queued, or went out."""
    await db.execute(
        """
        UPDATE deliveries
        SET state = 'failed', external_id = $2, error = $3, settled_by = NULL, updated_at = now()
        WHERE id = $1 AND (
            state IN ('sending', 'unknown') OR (state = 'sent' AND coalesce(external_id, $2) = $2)
        )
        """,
        *(delivery_id, status.external_id, status.error),
    )
