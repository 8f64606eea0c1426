"""Trying the business file against other people's databases. Each raises what is to mend."""

from mostrador.domain.business import Business
from mostrador.domain.declared.targets import Sql
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.domain.names import missing
from mostrador.domain.orders import Status
from mostrador.store.outside import OutsideDatabases, columns_of, fetch
from mostrador.store.shop_orders import ShopOrders

SAMPLE = 100_000
MOMENTS = ("date", "timestamp", "timestamptz", "text", "varchar")
AMOUNTS = ("numeric", "float4", "float8", "int2", "int4", "int8", "text", "varchar")
READABLE_TYPES = {"eta": MOMENTS, "purchase_date": MOMENTS, "price": AMOUNTS}


class Advice(Exception):
    """It works, and could work better."""


async def query(
    databases: OutsideDatabases, business: Business, tool: DeclaredTool, sql: Sql
) -> str:
    async with databases.session(sql.database, business, tool.seconds) as db:
        given = await columns_of(db, sql.query)
        await fetch(db, sql.query, {})
    named = filter(None, (*tool.facts.values(), tool.belongs_to))
    _refuse([*missing("the query's columns", named, given)])
    return f"the query runs and gives {', '.join(given)}"


async def columns(orders: ShopOrders) -> str:
    mapping = orders.mapping
    async with orders.session() as db:
        types = await columns_of(db, f"SELECT * FROM {orders.table}")
        faults: list[str] = []
        for ours, theirs in mapping.columns.model_dump(exclude_none=True).items():
            key = f"orders_table.columns.{ours}"
            faults += missing(key, [theirs], types)
            if theirs in types and types[theirs] not in READABLE_TYPES.get(ours, types.values()):
                faults.append(
                    f"{key}: its type, {types[theirs]}, cannot be read; cast it in a view"
                )
        _refuse(faults)
        may_update = "SELECT has_column_privilege($1::text, $2::text, 'UPDATE')"
        if mapping.may_cancel and not await db.fetchval(
            may_update, orders.table, mapping.columns.status
        ):
            raise BadInput(f"Grant UPDATE on {mapping.columns.status}, or remove `may_cancel`.")
    return f"{mapping.table} has every mapped column"


async def statuses(orders: ShopOrders) -> str:
    some = f"SELECT {orders.column('status')}::text AS word FROM {orders.table} LIMIT {SAMPLE}"
    rows = await _once_mapped(orders, f"SELECT DISTINCT word FROM ({some}) s ORDER BY word")
    words = orders.business.status_words
    unknown = [word for word in rows if word and words.meaning(word) is Status.UNKNOWN]
    # A word listed under `unknown` is one that the owner has seen and left so.
    if unmapped := [
        w for w in unknown if w not in orders.business.statuses.get(Status.UNKNOWN, ())
    ]:
        raise BadInput(f"Say under `statuses` what these mean: {', '.join(unmapped[:20])}.")
    return f"{len(rows)} found, all understood"


async def phone_index(orders: ShopOrders) -> str:
    lookup = f"SELECT FROM {orders.table} WHERE {orders.phone_tail} = '0'"
    plan = await _once_mapped(orders, f"EXPLAIN {lookup}", "SET LOCAL enable_seqscan = off")
    if any("Index Cond" in line and "regexp_replace" in line for line in plan):
        return "an index serves them"
    raise Advice(
        "Listing a customer's orders reads the whole table. If it is large, run: "
        f"CREATE INDEX CONCURRENTLY ON {orders.table} ({orders.phone_tail});"
    )


async def _once_mapped(orders: ShopOrders, question: str, setting: str = "SELECT") -> list[str]:
    """The first column of its rows. A fault of the mapping is reported once, by `columns`."""
    try:
        await columns(orders)
    except (BadInput, Unavailable):
        raise Advice("Not tried until the orders table is mended.") from None
    async with orders.session() as db:
        await db.execute(setting)
        return [row[0] for row in await db.fetch(question)]


def _refuse(faults: list[str]) -> None:
    if faults:
        raise BadInput("; ".join(faults))
