"""Figures for monitoring, read when they are asked for, so that a turn pays nothing for them."""

from collections.abc import Sequence

from mostrador.domain.base import Facts
from mostrador.store.database import Database
from mostrador.store.messages import SILENCED


async def backlog(db: Database) -> Facts:
    [row] = await db.fetch(
        f"""
        SELECT count(*) AS waiting_messages,
            coalesce(extract(epoch FROM now() - min(m.received_at)), 0) AS oldest_waiting_seconds,
            (SELECT count(*) FROM approvals WHERE state = 'pending') AS pending_approvals,
            (SELECT count(*) FROM cases WHERE closed_at IS NULL) AS open_cases,
            (SELECT count(*) FROM conversations WHERE held_until > now()) AS held_chats
        FROM messages m JOIN conversations c ON c.id = m.conversation_id
        WHERE m.reply_id IS NULL AND NOT {SILENCED}
        """
    )
    return dict(row)


async def deliveries_by_state(db: Database) -> dict[str, int]:
    """Without those that a person has settled."""
    [row] = await db.fetch(
        """
        SELECT (SELECT count(*) FROM deliveries) - count(*) AS sent,
               count(*) FILTER (WHERE state = 'queued') AS queued,
               count(*) FILTER (WHERE state = 'sending') AS sending,
               count(*) FILTER (WHERE state = 'failed' AND settled_by IS NULL) AS failed,
               count(*) FILTER (WHERE state = 'unknown' AND settled_by IS NULL) AS unknown
        FROM deliveries WHERE state <> 'sent'
        """
    )
    return dict(row)


async def last_settled_reply(db: Database) -> int:
    """Ids are not committed in order, so the newest replies wait for the next reading."""
    query = (
        "SELECT id FROM replies WHERE created_at < now() - interval '1s' ORDER BY id DESC LIMIT 1"
    )
    return int(await db.fetchval(query) or 0)


async def turns_between(
    db: Database, after: int, last: int, bounds: Sequence[float]
) -> list[Facts]:
    """Sums over the agent's replies, by the first of `bounds` that their time stayed under."""
    rows = await db.fetch(
        """
        SELECT width_bucket(seconds, $3::float8[]) AS bucket, count(*) AS turns,
               sum(seconds) AS seconds, sum(model_calls) AS model_calls,
               sum(tokens) AS model_tokens, count(*) FILTER (WHERE stood_in) AS model_takeovers
        FROM replies p, LATERAL (
            SELECT extract(epoch FROM p.created_at - min(received_at))::float8 AS seconds,
                   sum(model_calls) AS model_calls, sum(tokens) AS tokens,
                   bool_or((SELECT bool_or(call ->> 'decided_by' LIKE '%(model: %')
                            FROM receipts WHERE message_id = m.id)) AS stood_in
            FROM messages m WHERE m.reply_id = p.id
        ) AS turn
        WHERE p.id > $1 AND p.id <= $2 AND p.author IS NULL AND seconds IS NOT NULL GROUP BY 1
        """,
        *(after, last, bounds),
    )
    return [dict(row) for row in rows]
