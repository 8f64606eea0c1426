"""Reading and writing many orders at once."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from mostrador.store.database import Connection, Database


class OrderRow(NamedTuple):
    """None is what a file does not say, or the table does not know."""

    order_id: str
    customer_phone: str | None = None
    status: str | None = None
    eta: date | None = None
    category: str | None = None
    purchase_date: date | None = None
    price: Decimal | None = None
    product: str | None = None
    customer_email: str | None = None


COLUMNS = ", ".join(OrderRow._fields)


def identity(order_id: str) -> str:
    """The same for "#A1001" and "a1001", as it is for a customer who asks."""
    return order_id.lstrip("#").lower()


async def stored(db: Connection, order_ids: list[str], *, lock: bool) -> Iterator[OrderRow]:
    """Locked, no cancellation can land between this read and the save."""
    rows = await db.fetch(
        f"""
        SELECT {COLUMNS} FROM orders
        WHERE lower(ltrim(order_id, '#')) IN (SELECT lower(ltrim(unnest($1::text[]), '#')))
        ORDER BY order_id {"FOR UPDATE" if lock else ""}
        """,
        order_ids,
    )
    return map(OrderRow._make, rows)


async def save(db: Connection, new: list[OrderRow], changed: list[OrderRow]) -> None:
    """Inside the caller's transaction."""
    await db.copy_records_to_table("orders", records=new, columns=OrderRow._fields)
    await db.execute(
        f"CREATE TEMP TABLE changed ON COMMIT DROP AS SELECT {COLUMNS} FROM orders LIMIT 0"
    )
    await db.copy_records_to_table("changed", records=changed)
    updates = ", ".join(f"{name} = changed.{name}" for name in OrderRow._fields[1:])
    await db.execute(
        f"UPDATE orders SET {updates} FROM changed WHERE orders.order_id = changed.order_id"
    )


async def owner(db: Database) -> str | None:
    """The id of the business whose orders these are, if the database was ever prepared."""
    if not await db.fetchval("SELECT to_regclass('business') IS NOT NULL"):
        return None
    business_id: str | None = await db.fetchval("SELECT id FROM business")
    return business_id
