"""What an open web chat keeps asking, and the allowance of visitors who are not logged in."""

from mostrador.domain.base import Model
from mostrador.store.database import Database
from mostrador.store.messages import SILENCED


class Glance(Model):
    """Changes whenever the page has something new to show."""

    last_message: int | None
    last_reply: int | None
    answering: bool


async def glance(db: Database, conversation_id: str) -> Glance:
    [row] = await db.fetch(
        f"""
        SELECT (SELECT max(id) FROM messages WHERE conversation_id = $1) AS last_message,
               (SELECT max(id) FROM replies WHERE conversation_id = $1) AS last_reply,
               EXISTS (
                   SELECT FROM messages m JOIN conversations c ON c.id = m.conversation_id
                   WHERE m.conversation_id = $1 AND m.reply_id IS NULL AND NOT {SILENCED}
               ) AS answering
        """,
        conversation_id,
    )
    return Glance(**row)


async def count_visitor_message(db: Database, source: str, each: int, together: int) -> bool:
    """False once this source, or all of them together, have used up the hour's allowance."""
    counted = await db.fetchval(
        """
        WITH past AS (DELETE FROM visitor_traffic WHERE hour < date_trunc('hour', now()))
        INSERT INTO visitor_traffic AS own
        SELECT date_trunc('hour', now()), $1, 1 FROM visitor_traffic
        WHERE hour = date_trunc('hour', now()) HAVING coalesce(sum(messages), 0) < $3
        ON CONFLICT (hour, source) DO UPDATE SET messages = own.messages + 1
        WHERE own.messages < $2 RETURNING true
        """,
        *(source, each, together),
    )
    return bool(counted)
