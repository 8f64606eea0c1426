"""Receipts: the proof of each call, the record that makes it happen once, and the memory."""

from mostrador.domain.business import Business
from mostrador.domain.calls import Receipt, Result
from mostrador.domain.chats import Cause
from mostrador.domain.decisions import Exchange
from mostrador.store.database import Database
from mostrador.store.messages import TURN_TEXT

AS_JSON = """jsonb_build_object(
    'call', r.call, 'result', r.result,
    'workflow_id', r.workflow_id, 'run_id', r.run_id, 'created_at', r.created_at
)"""
OF_MESSAGE = f"""(
    SELECT coalesce(jsonb_agg({AS_JSON} ORDER BY r.position), '[]')
    FROM receipts r WHERE r.message_id = m.id
)"""


async def add(db: Database, receipt: Receipt) -> Result:
    """The result that stands: this one, or that of an earlier attempt of the same call."""
    stored = await db.fetchval(
        """
        INSERT INTO receipts (key, message_id, call, result, workflow_id, run_id)
        VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (key) DO UPDATE SET key = excluded.key RETURNING result
        """,
        *(receipt.call.key, receipt.call.message_id, receipt.call, receipt.result),
        *(receipt.workflow_id, receipt.run_id),
    )
    return Result.model_validate(stored)


async def find(db: Database, key: str) -> Receipt | None:
    found = await db.fetchval(f"SELECT {AS_JSON} FROM receipts r WHERE key = $1", key)
    return Receipt.model_validate(found) if found else None


async def of_message(db: Database, message_id: int) -> list[Receipt]:
    found = await db.fetchval(f"SELECT {OF_MESSAGE} FROM (SELECT $1::bigint AS id) m", message_id)
    return [Receipt.model_validate(receipt) for receipt in found]


async def open_proposals(db: Database, business: Business, cause: Cause) -> list[Receipt]:
    """The read-backs that still waited for their answer when this message came."""
    if not (cause.proposal_message_id and cause.proposed_at):
        return []
    if cause.received_at - cause.proposed_at > business.chats.confirm_within:
        return []
    made = await of_message(db, cause.proposal_message_id)
    return [receipt for receipt in made if receipt.tool == "propose"]


async def memory(db: Database, cause: Cause, turns: int) -> list[Exchange]:
    """The last turns, whole, ending with this one. No call is ever cut off from its result."""
    rows = await db.fetch(
        f"""
        SELECT {TURN_TEXT} AS text, {OF_MESSAGE} AS receipts FROM messages m
        WHERE m.conversation_id = $1 AND m.id <= $2 AND coalesce(m.turn_id, m.id) = m.id
        ORDER BY m.id DESC LIMIT $3 + 1
        """,
        *(cause.conversation_id, cause.message_id, turns),
    )
    return [
        Exchange(row["text"], [Receipt.model_validate(receipt) for receipt in row["receipts"]])
        for row in reversed(rows)
    ]
