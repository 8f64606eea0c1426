"""Cases: a conversation that waits for a person. It has at most one open."""

from typing import Literal

from mostrador.store.database import Database


async def open_case(
    db: Database, conversation_id: str, reason: str, call_key: str
) -> tuple[int, Literal["opened", "raised", "already_open"]]:
    """The open case, and what this call did to it. An injury or a legal threat raises one."""
    [(case_id, now, before)] = await db.fetch(
        """
        WITH before AS (SELECT reason FROM cases WHERE conversation_id = $1 AND closed_at IS NULL)
        INSERT INTO cases (conversation_id, reason, call_key) VALUES ($1, $2, $3)
        ON CONFLICT (conversation_id) WHERE closed_at IS NULL DO UPDATE SET reason = CASE
            WHEN $2 IN ('injury', 'legal') THEN $2 ELSE cases.reason END
        RETURNING id, reason, (SELECT reason FROM before)
        """,
        *(conversation_id, reason, call_key),
    )
    return case_id, "opened" if before is None else "already_open" if now == before else "raised"


async def close_case(db: Database, conversation_id: str, by: str) -> None:
    query = """UPDATE cases SET closed_by = $2, closed_at = now()
        WHERE conversation_id = $1 AND closed_at IS NULL"""
    await db.execute(query, conversation_id, by)
