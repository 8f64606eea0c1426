"""Erasing rows, and the queue of workflows whose histories must follow them."""

import secrets
import string
from datetime import datetime, timedelta

from mostrador.store.customers import Customer, tables_with
from mostrador.store.database import Connection, Database

WORDLESS_FOOD_ORDER = """
    destination = CASE WHEN destination IS NOT NULL THEN jsonb_build_object(
        'address', '', 'fee', destination -> 'fee', 'travel', destination -> 'travel') END,
    bill = jsonb_set(bill, '{lines}', (
        SELECT coalesce(jsonb_agg(line - 'note' ORDER BY place), '[]')
        FROM jsonb_array_elements(bill -> 'lines') WITH ORDINALITY AS lines (line, place)
    ))
"""
BOOKS = {
    "orders": ["customer_email = NULL"],
    "food_orders": [WORDLESS_FOOD_ORDER, "follow_at = NULL"],
    "complaints": ["customer_message = ''"],
    "cancellations": [],
}
"""The business's own records. They stay, under a random name and with these changes."""

_IDLE = """
    c.last_message_at < now() - $1::interval AND (c.held_until > now()) IS NOT TRUE
    AND NOT EXISTS (SELECT FROM replies WHERE conversation_id = c.id AND created_at > now() - $1)
    AND NOT EXISTS (SELECT FROM messages WHERE conversation_id = c.id AND reply_id IS NULL)
    AND NOT EXISTS (SELECT FROM approvals WHERE conversation_id = c.id AND state = 'pending')
    AND NOT EXISTS (SELECT FROM cases WHERE conversation_id = c.id AND closed_at IS NULL)
    AND NOT EXISTS (
        SELECT FROM deliveries WHERE conversation_id = c.id
        AND (told <> state OR (state <> 'sent' AND settled_by IS NULL)))
    AND NOT EXISTS (
        SELECT FROM food_orders WHERE conversation_id = c.id
        AND (status NOT IN ('delivered', 'cancelled') OR follow_at IS NOT NULL))
"""


async def lock_idle(db: Connection, idle_for: timedelta, most: int) -> list[str]:
    """Conversations with nothing open, oldest first."""
    query = f"SELECT id FROM conversations c WHERE {_IDLE}"
    locked = await db.fetch(
        f"{query} ORDER BY last_message_at LIMIT $2 FOR UPDATE SKIP LOCKED", idle_for, most
    )
    # An event may have been committed between that query's snapshot and its locks.
    still = await db.fetch(f"{query} AND id = ANY($2)", idle_for, [row["id"] for row in locked])
    return [row["id"] for row in still]


async def delete_conversations(db: Connection, ids: list[str]) -> None:
    """Their effects stay, without the customer's words and without a receipt to name."""
    keys = await db.fetchval(
        """
        SELECT array_agg(key) FROM receipts JOIN messages m ON m.id = message_id
        WHERE m.conversation_id = ANY($1)
        """,
        ids,
    )
    await _withdraw_outdated_claims(db, keys)
    await db.execute("DELETE FROM deliveries WHERE call_key = ANY($1)", keys)
    await db.execute("DELETE FROM conversations WHERE id = ANY($1)", ids)
    await db.execute(f"UPDATE food_orders SET {WORDLESS_FOOD_ORDER} WHERE call_key = ANY($1)", keys)
    quoting = await tables_with(db, "customer_message")
    for table in set(await tables_with(db, "call_key")) - {"approvals", "cases"}:
        words = ", customer_message = ''" if table in quoting else ""
        await db.execute(
            f"UPDATE {table} SET call_key = NULL{words} WHERE call_key = ANY($1)", keys
        )


async def _withdraw_outdated_claims(db: Connection, keys: list[str]) -> None:
    """Or the audit would take an earlier receipt, in another chat, for the last word on a row."""
    await db.execute(
        """
        UPDATE receipts earlier SET result = earlier.result #- '{row,for_now}' FROM receipts later
        WHERE later.key = ANY($1) AND earlier.order_id = later.order_id
          AND earlier.position < later.position AND earlier.key <> ALL($1)
          AND earlier.result #> '{row,match}' = later.result #> '{row,match}'
        """,
        keys,
    )


async def delete_customer(db: Connection, customer: Customer) -> None:
    await delete_conversations(db, customer.conversation_ids)
    # Letters only, so that it reads as nobody's phone.
    nobody = "erased-" + "".join(secrets.choice(string.ascii_lowercase) for _ in range(12))
    for table in await tables_with(db, "customer_phone"):
        theirs = "customer_phone = ANY($1)"
        if table in BOOKS:
            changes = ", ".join(["customer_phone = $2", *BOOKS[table]])
            await db.execute(
                f"UPDATE {table} SET {changes} WHERE {theirs}", customer.phones, nobody
            )
        else:
            await db.execute(f"DELETE FROM {table} WHERE {theirs}", customer.phones)


async def queue_workflows(db: Database, workflow_ids: list[str]) -> None:
    await db.execute(
        """
        INSERT INTO erased_workflows (workflow_id) SELECT DISTINCT unnest($1::text[])
        ON CONFLICT (workflow_id) DO UPDATE SET erased_at = now(), check_at = now()
        """,
        workflow_ids,
    )


async def queued_workflows(db: Database) -> list[str]:
    return [
        row["workflow_id"] for row in await db.fetch("SELECT workflow_id FROM erased_workflows")
    ]


async def claim_workflows(db: Database, again_after: timedelta, most: int) -> list[str]:
    rows = await db.fetch(
        """
        UPDATE erased_workflows SET check_at = now() + $1 WHERE workflow_id IN (
            SELECT workflow_id FROM erased_workflows WHERE check_at <= now()
            ORDER BY check_at LIMIT $2 FOR UPDATE SKIP LOCKED
        ) RETURNING workflow_id
        """,
        *(again_after, most),
    )
    return [row["workflow_id"] for row in rows]


async def release_workflows(db: Database, workflow_ids: list[str], watched_for: timedelta) -> None:
    query = """DELETE FROM erased_workflows
        WHERE workflow_id = ANY($1) AND erased_at <= now() - $2::interval"""
    await db.execute(query, workflow_ids, watched_for)


async def begun_again(db: Database, workflow_ids: list[str]) -> dict[str, datetime]:
    """A customer who writes again gets the same conversation id. This tells since when."""
    query = "SELECT id, created_at FROM conversations WHERE id = ANY($1)"
    return {row["id"]: row["created_at"] for row in await db.fetch(query, workflow_ids)}
