"""Cases: a conversation that waits for a person. It has at most one open."""

from mostrador.store.database import Database


async def open_case(
    db: Database, conversation_id: str, reason: str, call_key: str
) -> tuple[int, bool]:
    """The open case, and whether this call opened it."""
    [(case_id, opened_by)] = await db.fetch(
        """
        INSERT INTO cases (conversation_id, reason, call_key) VALUES ($1, $2, $3)
        ON CONFLICT (conversation_id) WHERE closed_at IS NULL DO UPDATE SET reason = CASE
            WHEN $2 IN ('injury', 'legal') THEN $2 ELSE cases.reason END
        RETURNING id, call_key
        """,
        *(conversation_id, reason, call_key),
    )
    return case_id, opened_by == call_key


async def close_case(db: Database, conversation_id: str, by: str) -> None:
    query = """UPDATE cases SET closed_by = $2, closed_at = now()
        WHERE conversation_id = $1 AND closed_at IS NULL"""
    await db.execute(query, conversation_id, by)
