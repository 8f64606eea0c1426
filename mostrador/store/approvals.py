"""Approvals: a call that waits for staff. The first verdict to reach its row is the verdict."""

from datetime import datetime, timedelta
from typing import Literal

from mostrador.domain.base import Facts, Model
from mostrador.domain.business import Approvals
from mostrador.domain.calls import ToolCall, Verdict
from mostrador.store.database import Database
from mostrador.store.notifications import CHANNEL


class Approval(Model):
    id: int
    subject: str
    conversation_id: str
    tool: str
    arguments: Facts
    facts: Facts
    state: Literal["pending", "approved", "denied", "expired"]
    decided_by: str | None
    note: str | None
    call_key: str
    created_at: datetime
    remind_at: datetime
    expires_at: datetime
    decided_at: datetime | None


def topic(approval_id: int) -> str:
    return f"approval-{approval_id}"


async def request(
    db: Database, subject: str, conversation_id: str, call: ToolCall, facts: Facts, rules: Approvals
) -> int | None:
    """None if the same thing is already waiting."""
    approval_id: int | None = await db.fetchval(
        """
        INSERT INTO approvals
            (subject, conversation_id, tool, arguments, facts, call_key, remind_at, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6, now() + $7, now() + $8)
        ON CONFLICT (subject) WHERE state = 'pending' DO NOTHING RETURNING id
        """,
        *(subject, conversation_id, call.tool, call.arguments, facts, call.key),
        *(rules.remind_after, rules.expire_after),
    )
    return approval_id


async def find(db: Database, approval_id: int) -> Approval | None:
    row = await db.fetchrow("SELECT * FROM approvals WHERE id = $1", approval_id)
    return Approval(**row) if row else None


async def pending(db: Database, most: int | None = None) -> list[Approval]:
    query = "SELECT * FROM approvals WHERE state = 'pending' ORDER BY id LIMIT $1"
    return [Approval(**row) for row in await db.fetch(query, most)]


async def settle(db: Database, approval_id: int, verdict: Verdict) -> Approval | None:
    """None if it was decided before."""
    row = await db.fetchrow(
        """
        UPDATE approvals
        SET state = $2, decided_by = nullif($3, ''), note = nullif($4, ''), decided_at = now()
        WHERE id = $1 AND state = 'pending' RETURNING *
        """,
        *(approval_id, verdict.decision, verdict.by, verdict.note),
    )
    await db.execute("SELECT pg_notify($1, $2)", CHANNEL, topic(approval_id))
    return Approval(**row) if row else None


def announcement_key(approval_id: int | str, occasion: str, connector: str) -> str:
    return f"approval-{approval_id}-{occasion}-{connector}"


async def overdue(db: Database, after: timedelta, most: int) -> list[int]:
    """Those whose workflow is behind: not announced, not reminded of or not expired in time."""
    rows = await db.fetch(
        """
        SELECT id FROM approvals a, (SELECT now() - $1::interval AS due) AS clock
        WHERE state = 'pending' AND created_at < due AND (expires_at < due OR NOT EXISTS (
            SELECT FROM deliveries
            WHERE key = format(CASE WHEN remind_at < due THEN $3 ELSE $4 END, a.id)
        )) LIMIT $2
        """,
        *(after, most),
        *(announcement_key("%s", occasion, "mail") for occasion in ("reminder", "request")),
    )
    return [row["id"] for row in rows]
