"""Who speaks: staff hold one chat for a while, or pause the agent in all of them."""

from datetime import timedelta

from mostrador.store.database import Database


async def lock_chat(db: Database, conversation_id: str) -> str | None:
    """Waits for a write or a reply under way, and holds off the next. Returns the customer."""
    query = "SELECT customer FROM conversations WHERE id = $1 FOR NO KEY UPDATE"
    customer: str | None = await db.fetchval(query, conversation_id)
    return customer


async def hold(db: Database, conversation_id: str, by: str, lasts: timedelta) -> None:
    query = "UPDATE conversations SET held_by = $2, held_until = now() + $3 WHERE id = $1"
    await db.execute(query, conversation_id, by, lasts)


async def release(db: Database, conversation_id: str) -> None:
    query = "UPDATE conversations SET held_by = NULL, held_until = NULL WHERE id = $1"
    await db.execute(query, conversation_id)


async def drop_open_question(db: Database, conversation_id: str) -> None:
    query = """UPDATE conversations SET unfinished = '', proposal_message_id = NULL,
        proposed_at = NULL WHERE id = $1"""
    await db.execute(query, conversation_id)


async def has_reply(db: Database, key: str) -> bool:
    return bool(await db.fetchval("SELECT true FROM replies WHERE key = $1", key))


async def waiting_turns(db: Database, conversation_id: str, up_to: int) -> list[int]:
    """The customer's unanswered turns that end at this message or before it."""
    rows = await db.fetch(
        """
        SELECT coalesce(turn_id, id) AS turn FROM messages
        WHERE conversation_id = $1 AND reply_id IS NULL AND event IS NULL
        GROUP BY turn HAVING max(id) <= $2
        """,
        *(conversation_id, up_to),
    )
    return [row["turn"] for row in rows]


async def set_paused_by(db: Database, name: str | None) -> None:
    await db.execute("UPDATE business SET paused_by = $1", name)
