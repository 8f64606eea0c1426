"""The questions that the agent could not answer."""

from mostrador.store.database import Database
from mostrador.store.messages import TURN_TEXT
from mostrador.store.paging import Page, fetch_page


async def unanswered(db: Database, page: int) -> Page:
    query = f"""
        SELECT m.id, m.conversation_id, m.received_at, {TURN_TEXT} AS text FROM (
            SELECT DISTINCT message_id FROM receipts r
            WHERE needs_teaching(tool, outcome, result)
              AND NOT EXISTS (SELECT FROM reviewed_questions WHERE message_id = r.message_id)
            ORDER BY message_id DESC LIMIT $1 OFFSET $2
        ) AS missed JOIN messages m ON m.id = message_id ORDER BY m.id DESC
    """
    return await fetch_page(db, page, query)


async def mark_reviewed(db: Database, message_id: int, by: str) -> None:
    query = """INSERT INTO reviewed_questions SELECT id, $2 FROM messages WHERE id = $1
        ON CONFLICT DO NOTHING"""
    await db.execute(query, message_id, by)
