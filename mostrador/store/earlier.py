"""What was asked before: the approval behind a call, and the same write already made."""

from datetime import timedelta

from mostrador.domain.base import Facts
from mostrador.domain.parcels import DeliveryState
from mostrador.store.database import Database


def owed_key(tool: str, cause: str) -> str:
    """The key of the delivery that `cause` owes."""
    return f"{tool}-for-{cause}"


async def approval_facts(db: Database, message_id: int) -> Facts:
    """What staff were shown, if this event carries their verdict."""
    facts: Facts | None = await db.fetchval(
        """
        SELECT a.facts FROM messages m JOIN approvals a USING (conversation_id)
        WHERE m.id = $1 AND m.external_id = 'event:approval-' || a.id
        """,
        message_id,
    )
    return facts or {}


async def same_write(
    db: Database, tool: str, outcome: str, terms: str, carrier: str, within: timedelta | None = None
) -> DeliveryState | None:
    """The state of the `carrier` delivery that a call on these terms owed, unless it failed.

    One that is unfinished or in doubt counts however old it is.
    """
    state: DeliveryState | None = await db.fetchval(
        """
        SELECT d.state FROM receipts r JOIN deliveries d ON d.key = $4 || r.key
        WHERE r.tool = $1 AND r.outcome = $2 AND r.result ->> 'terms' = $3 AND d.state <> 'failed'
          AND (d.state <> 'sent' OR $5::interval IS NULL OR r.created_at > now() - $5::interval)
        ORDER BY r.created_at DESC LIMIT 1
        """,
        *(tool, outcome, terms, owed_key(carrier, ""), within),
    )
    return state
