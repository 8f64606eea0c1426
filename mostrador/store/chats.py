"""Conversations as staff see them: with who holds them, and with the proof behind each reply."""

from asyncpg import Record

from mostrador.domain.base import Model
from mostrador.domain.calls import Receipt
from mostrador.domain.routing import Route
from mostrador.store.database import Database
from mostrador.store.inbox import HOLDER, LAST_WORDS
from mostrador.store.paging import Page, Search, fetch_page
from mostrador.store.receipts import OF_MESSAGE

_COLUMNS = f"""
    c.id, c.phone, c.channel, c.last_message_at, c.held_until, {HOLDER} AS held_by,
    (SELECT reason FROM cases WHERE conversation_id = c.id AND closed_at IS NULL) AS reason
"""
_FOUND = """
    WHERE id IN (
        SELECT id FROM conversations WHERE right(phone, 7) = $4 AND phone = coalesce($5, phone)
        UNION ALL
        SELECT m.conversation_id FROM receipts r JOIN messages m ON m.id = r.message_id
        WHERE r.order_id = ANY($3)
    )
"""


class Handling(Model):
    """What became of one message or event."""

    message_id: int
    reply_id: int | None
    route: Route | None
    receipts: list[Receipt]
    file_type: str | None
    """Of its attachment, once that is downloaded."""


async def recent(db: Database, search: Search | None, page: int) -> Page:
    query = f"""
        SELECT {_COLUMNS}, {LAST_WORDS} AS text FROM (
            SELECT * FROM conversations {_FOUND if search else ""}
            ORDER BY last_message_at DESC LIMIT $1 OFFSET $2
        ) AS c ORDER BY last_message_at DESC
    """
    return await fetch_page(db, page, query, *search or ())


async def find(db: Database, conversation_id: str) -> Record | None:
    return await db.fetchrow(
        f"SELECT {_COLUMNS} FROM conversations c WHERE id = $1", conversation_id
    )


async def handlings(db: Database, conversation_id: str, most: int) -> list[Handling]:
    rows = await db.fetch(
        f"""
        SELECT m.id AS message_id, m.reply_id, m.route, {OF_MESSAGE} AS receipts,
               (SELECT mime_type FROM attachments WHERE message_id = m.id) AS file_type
        FROM messages m WHERE conversation_id = $1 ORDER BY id DESC LIMIT $2
        """,
        *(conversation_id, most),
    )
    return [Handling(**row) for row in reversed(rows)]


async def deliveries_of(db: Database, conversation_id: str) -> list[Record]:
    """Its mails, and the replies that have not reached the customer."""
    return await db.fetch(
        """
        SELECT d.id, d.connector, d.state, d.reference, d.external_id, p.id AS reply_id
        FROM deliveries d LEFT JOIN replies p ON p.key = d.key
        WHERE d.conversation_id = $1 AND (d.connector = 'mail' OR d.state <> 'sent')
        """,
        conversation_id,
    )
