"""Customers' photos, audio and documents, kept for staff, and the queue of those to download."""

from datetime import timedelta

from mostrador.domain.base import Model
from mostrador.store.database import Database
from mostrador.store.notifications import CHANNEL

TOPIC = "attachments"


class Attachment(Model):
    mime_type: str
    """As the sender's device declared it, so it proves nothing about the content."""
    content: bytes


class Download(Model):
    message_id: int
    media_id: str
    age: timedelta


async def find(db: Database, message_id: int) -> Attachment | None:
    """None until the file has been downloaded."""
    row = await db.fetchrow(
        "SELECT mime_type, content FROM attachments WHERE message_id = $1 AND content IS NOT NULL",
        message_id,
    )
    return Attachment(**row) if row else None


async def expect(db: Database, message_id: int, media_id: str) -> None:
    await db.execute(
        """
        INSERT INTO attachments (message_id, media_id) VALUES ($1, $2)
        ON CONFLICT DO NOTHING RETURNING pg_notify($3, $4)
        """,
        *(message_id, media_id, CHANNEL, TOPIC),
    )


async def claim(db: Database, lease: timedelta) -> Download | None:
    """The download that is longest due. If its taker dies, it is due again after `lease`."""
    row = await db.fetchrow(
        """
        UPDATE attachments SET try_at = now() + $1 WHERE message_id = (
            SELECT message_id FROM attachments WHERE try_at <= now()
            ORDER BY try_at LIMIT 1 FOR UPDATE SKIP LOCKED
        ) RETURNING message_id, media_id, now() - created_at AS age
        """,
        lease,
    )
    return Download(**row) if row else None


async def keep(db: Database, message_id: int, attachment: Attachment) -> None:
    await db.execute(
        """
        UPDATE attachments SET mime_type = $2, content = $3, error = NULL, try_at = NULL
        WHERE message_id = $1
        """,
        *(message_id, attachment.mime_type, attachment.content),
    )


async def put_off(db: Database, message_id: int, error: str, pause: timedelta | None) -> None:
    """Without a pause, for good."""
    await db.execute(
        """
        UPDATE attachments SET error = $2, try_at = now() + $3
        WHERE message_id = $1 AND content IS NULL
        """,
        *(message_id, error, pause),
    )
