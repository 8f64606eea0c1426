"""A conversation as its people see it: messages and replies in the order they came."""

from datetime import datetime

from mostrador.domain.base import Facts, Model
from mostrador.domain.chats import Button
from mostrador.store.database import Database


class Line(Model):
    from_customer: bool
    id: int
    """Of the message, or of the reply."""
    external_id: str | None
    author: str | None
    text: str
    buttons: list[Button]
    location: Facts | None
    attachment: Facts | None
    at: datetime


async def latest(db: Database, conversation_id: str, most: int = 200) -> list[Line]:
    rows = await db.fetch(
        """
        (SELECT true AS from_customer, id, substr(external_id, length('in:') + 1) AS external_id,
                NULL AS author, text, '[]'::jsonb AS buttons, location, attachment,
                received_at AS at
         FROM messages WHERE conversation_id = $1 AND event IS NULL ORDER BY id DESC LIMIT $2)
        UNION ALL
        (SELECT false, id, NULL, author, text, buttons, NULL, NULL, created_at
         FROM replies WHERE conversation_id = $1 ORDER BY id DESC LIMIT $2)
        ORDER BY at DESC LIMIT $2
        """,
        *(conversation_id, most),
    )
    return [Line(**row) for row in reversed(rows)]
