"""Reading claims back from the tables, for the audit and the scenarios."""

from collections.abc import AsyncIterator

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.calls import Receipt
from mostrador.domain.orders import Order
from mostrador.store.customers import tables_with
from mostrador.store.database import Connection, Database
from mostrador.store.deliveries import COLUMNS, Delivery
from mostrador.store.receipts import AS_JSON


def _name(identifier: str) -> str:
    return '"' + identifier.replace('"', '""') + '"'


async def rows_like(db: Database, table: str, values: Facts) -> list[Facts]:
    """The rows that have these values, each compared as its column's type."""
    same = [
        f"t.{_name(column)} IS NULL" if value is None else f"t.{_name(column)} = v.{_name(column)}"
        for column, value in values.items()
    ]
    rows = await db.fetch(
        f"""
        SELECT to_jsonb(t) AS found
        FROM {_name(table)} t, jsonb_populate_record(NULL::{_name(table)}, $1) v
        WHERE {" AND ".join(same) or "true"}
        """,
        values,
    )
    return [row["found"] for row in rows]


async def receipts_by_run(db: Connection) -> AsyncIterator[tuple[str, str, list[Receipt]]]:
    query = f"""
        SELECT workflow_id, run_id, jsonb_agg({AS_JSON} ORDER BY position) AS receipts
        FROM receipts r GROUP BY workflow_id, run_id
    """
    async for workflow_id, run_id, made in db.cursor(query):
        yield workflow_id, run_id, [Receipt.model_validate(receipt) for receipt in made]


async def replies_of_run(db: Database, conversation_id: str, run_id: str) -> dict[int, str]:
    query = "SELECT id, text FROM replies WHERE conversation_id = $1 AND run_id = $2"
    return {row["id"]: row["text"] for row in await db.fetch(query, conversation_id, run_id)}


async def last_claims(db: Connection) -> AsyncIterator[Receipt]:
    """For each row that receipts name, the latest of them."""
    query = f"""
        SELECT DISTINCT ON (result #> '{{row,table}}', result #> '{{row,match}}') {AS_JSON}
        FROM receipts r WHERE result ? 'row'
        ORDER BY result #> '{{row,table}}', result #> '{{row,match}}', position DESC
    """
    async for (receipt,) in db.cursor(query):
        yield Receipt.model_validate(receipt)


async def replies_without_receipts(db: Database) -> list[int]:
    rows = await db.fetch(
        """
        SELECT p.id FROM replies p WHERE author IS NULL AND NOT EXISTS (
            SELECT FROM messages m JOIN receipts r ON r.message_id = m.id WHERE m.reply_id = p.id
        )
        """
    )
    return [row["id"] for row in rows]


async def effects_without_receipts(db: Database) -> list[tuple[str, str]]:
    """Each as its table and the value of its first column."""
    found = []
    for table in await tables_with(db, "call_key"):
        rows = await db.fetch(
            f"""
            SELECT * FROM {_name(table)} t
            WHERE call_key IS NOT NULL AND NOT EXISTS (SELECT FROM receipts WHERE key = t.call_key)
            """
        )
        found += [(table, str(row[0])) for row in rows]
    return found


async def mails_called_sent(db: Connection) -> AsyncIterator[Delivery]:
    """By the ledger or by a receipt. Where staff vouched for one, their word stands."""
    query = f"""
        SELECT {COLUMNS} FROM deliveries
        WHERE connector = 'mail' AND settled_by IS NULL
          AND (state = 'sent' OR key IN (SELECT key FROM receipts WHERE outcome = 'sent'))
    """
    async for row in db.cursor(query):
        yield Delivery(**row)


async def count(db: Database, table: str) -> int:
    return int(await db.fetchval(f"SELECT count(*) FROM {_name(table)}"))


async def is_at_rest(db: Database) -> bool:
    """No message, approver or moved food order waits, and no delivery is yet to be tried."""
    return bool(
        await db.fetchval(
            """
            SELECT NOT EXISTS (SELECT FROM messages WHERE reply_id IS NULL)
               AND NOT EXISTS (SELECT FROM food_orders WHERE follow_at <= now())
               AND NOT EXISTS (
                   SELECT FROM deliveries WHERE state IN ('queued', 'sending') AND error IS NULL)
               AND NOT EXISTS (
                   SELECT FROM approvals WHERE state = 'pending' AND call_key NOT IN (
                       SELECT call_key FROM deliveries WHERE tool = 'ask_approver'))
            """
        )
    )


async def deliveries_after(db: Database, delivery_id: int) -> list[Delivery]:
    """Without the daily report, which the clock sends."""
    query = f"SELECT {COLUMNS} FROM deliveries WHERE id > $1 AND tool <> 'mail_report' ORDER BY id"
    return [Delivery(**row) for row in await db.fetch(query, delivery_id)]


async def model_use(db: Database, conversation_id: str) -> tuple[int, int]:
    """Calls and tokens."""
    [(calls, tokens)] = await db.fetch(
        """
        SELECT coalesce(sum(model_calls), 0), coalesce(sum(tokens), 0)
        FROM messages WHERE conversation_id = $1
        """,
        conversation_id,
    )
    return calls, tokens


async def put_order(db: Database, business: Business, order: Order) -> None:
    row = order.model_dump(mode="json") | {"status": business.status_words.word(order.status)}
    await db.execute("DELETE FROM orders WHERE order_id = $1", order.order_id)
    await db.execute(
        f"""
        INSERT INTO orders ({", ".join(row)})
        SELECT {", ".join(row)} FROM jsonb_populate_record(NULL::orders, $1)
        """,
        row,
    )


async def empty_everything(db: Connection) -> None:
    """For a throwaway database only. Ids go on counting, since workflows are named after them."""
    tables = await db.fetch(
        """
        SELECT tablename FROM pg_tables
        WHERE schemaname = current_schema() AND tablename NOT IN ('migrations', 'business')
        """
    )
    # Not TRUNCATE: its table locks can deadlock with a workflow that is still winding down.
    emptied = (f"t{n} AS (DELETE FROM {_name(row['tablename'])})" for n, row in enumerate(tables))
    await db.execute(f"WITH {', '.join(emptied)} SELECT")
