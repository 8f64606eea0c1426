"""A year of a large business: copies of conversations that really ran, and a million orders."""

from asyncpg import Record

from mostrador.store.database import Pool, transaction

ORDERS, CONVERSATIONS = 1_000_000, 100_000
STRIDE = 1000
"""Each copy's ids are this far from the last one's."""
TABLES = (
    *("conversations", "replies", "messages", "receipts", "deliveries"),
    *("approvals", "cases", "replacement_requests", "complaints", "coupons"),
)
NUMBERED = ("id", "position", "message_id", "reply_id", "turn_id", "request_id", "ticket_id")
NAMED = ("id", "conversation_id", "key", "call_key", "reference", "subject", "order_id", "code")
PHONES = ("customer", "phone", "customer_phone")
PHONE = "'+5233' || (10000000 + n)"
SPECIAL = {
    # What waited for staff was dealt with long ago.
    ("approvals", "state"): "'approved'",
    ("cases", "closed_at"): "created_at",
    ("receipts", "result"): "jsonb_set(result, '{order_id}', to_jsonb(n::text), false)",
}
MORE_ORDERS = f"""
    INSERT INTO orders
    SELECT 10000000 + i, {PHONE}, status, eta, category, current_date - i % 365, price, product
    FROM orders, generate_series(1, {ORDERS}) AS i, LATERAL (SELECT i % 250000 AS n) AS customer
    WHERE order_id IN ('4521', '1000');
    INSERT INTO food_orders (order_id, customer_phone, status, bill, total, placed_at, due_at)
    SELECT o.order_id, o.customer_phone, f.status, bill, total, purchase_date, purchase_date
    FROM orders o, food_orders f WHERE f.order_id = '1000' AND length(o.order_id) = 8
"""


async def grow(pool: Pool) -> None:
    copies = CONVERSATIONS // await pool.fetchval("SELECT count(*) FROM conversations")
    async with transaction(pool) as db:
        await db.execute("SET LOCAL session_replication_role = replica")  # The copies agree.
        for table in TABLES:
            columns = await db.fetch(
                """SELECT column_name AS name, data_type AS kind, is_identity = 'YES' AS counts
                FROM information_schema.columns
                WHERE table_name = $1 AND is_generated = 'NEVER'""",
                table,
            )
            names = ", ".join(column["name"] for column in columns)
            values = ", ".join(_copied(table, column, copies) for column in columns)
            await db.execute(
                f"""INSERT INTO {table} ({names}) OVERRIDING SYSTEM VALUE
                SELECT {values} FROM generate_series(1, {copies}) AS n, {table} ORDER BY n"""
            )
            for name in (column["name"] for column in columns if column["counts"]):
                query = "SELECT setval(pg_get_serial_sequence($1, $2), $3)"
                await db.execute(query, table, name, (copies + 1) * STRIDE)
        await db.execute(MORE_ORDERS)
    await pool.execute("VACUUM ANALYZE")
    await pool.execute("CHECKPOINT")


def _copied(table: str, column: Record, copies: int) -> str:
    name: str = column["name"]
    if (table, name) in SPECIAL:
        return SPECIAL[table, name]
    if column["kind"].startswith("timestamp"):
        return f"{name} - ({copies} - n) * interval '365 days' / {copies}"
    if name in NUMBERED and column["kind"] == "bigint":
        return f"{name} + n * {STRIDE}"
    return f"{name} || '-' || n" if name in NAMED else PHONE if name in PHONES else name
