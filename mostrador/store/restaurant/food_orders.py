"""Food orders. Each is also a row of `orders`, which keeps the business's word for its status."""

from datetime import datetime, timedelta
from decimal import Decimal

from mostrador.domain.business import Business
from mostrador.domain.orders import Status, spellings_of
from mostrador.domain.restaurant.food_orders import IN_KITCHEN, FoodOrder
from mostrador.domain.restaurant.stock import counted
from mostrador.domain.restaurant.telling import Teller
from mostrador.store.database import Database
from mostrador.store.restaurant import stock

COLUMNS = ", ".join(FoodOrder.model_fields)


async def next_id(db: Database) -> str:
    """Skips the numbers that imported orders already have."""
    while True:
        order_id = str(await db.fetchval("SELECT nextval('food_order_numbers')"))
        query = "SELECT EXISTS (SELECT FROM orders WHERE order_id = ANY($1))"
        if not await db.fetchval(query, spellings_of(order_id)):
            return order_id


async def add(db: Database, business: Business, order: FoodOrder, call_key: str) -> None:
    """Takes its dishes, which the caller holds, out of stock."""
    bill = order.bill
    await stock.take(db, counted(bill.lines))
    await db.execute(
        """
        WITH common AS (
            INSERT INTO orders
                (order_id, customer_phone, price, status, purchase_date, product, category)
            VALUES ($1, $2, $3, $4, $5, $6, 'food')
        )
        INSERT INTO food_orders (order_id, customer_phone, total, conversation_id, bill, coupon,
            destination, remake_of, placed_at, due_at, follow_at, call_key)
        VALUES ($1, $2, $3, $7, $8, $9, $10, $11, $12, $13, now(), $14)
        """,
        *(order.order_id, order.customer_phone, bill.total),
        *(business.status_words.word(order.status), order.placed_at.date()),
        Teller(business, business.language).summary(bill.lines),
        *(order.conversation_id, bill, bill.coupon, order.destination, order.remake_of),
        *(order.placed_at, order.due_at, call_key),
    )


async def find(db: Database, order_id: str, *, lock: bool = False) -> FoodOrder | None:
    query = f"SELECT {COLUMNS} FROM food_orders WHERE order_id = $1 {'FOR UPDATE' if lock else ''}"
    row = await db.fetchrow(query, order_id)
    return FoodOrder(**row) if row else None


async def since(db: Database, phone: str, moment: datetime) -> list[FoodOrder]:
    """One customer's, newest first, locked."""
    rows = await db.fetch(
        f"""
        SELECT {COLUMNS} FROM food_orders WHERE customer_phone = $1 AND placed_at >= $2
        ORDER BY placed_at DESC FOR UPDATE
        """,
        *(phone, moment),
    )
    return [FoodOrder(**row) for row in rows]


async def still_open(db: Database, most: int) -> list[FoodOrder]:
    """The most urgent first, and up to `most` in each status."""
    rows = await db.fetch(
        f"""
        SELECT {COLUMNS} FROM (
            SELECT *, row_number() OVER (PARTITION BY status ORDER BY due_at) AS place
            FROM food_orders WHERE status NOT IN ('delivered', 'cancelled')
        ) AS open WHERE place <= $1 ORDER BY due_at
        """,
        most,
    )
    return [FoodOrder(**row) for row in rows]


async def move(
    db: Database, business: Business, order: FoodOrder, status: Status, by: str | None
) -> FoodOrder:
    """Of an order that the caller has locked. Cancelled while unmade, it goes back in stock."""
    [row] = await db.fetch(
        f"""
        WITH common AS (UPDATE orders SET status = $4 WHERE order_id = $1)
        UPDATE food_orders SET status = $2, moved_by = $3, follow_at = now(),
            ready_at = coalesce(ready_at, CASE WHEN $2 IN ('ready', 'shipped') THEN now() END)
        WHERE order_id = $1 RETURNING {COLUMNS}
        """,
        *(order.order_id, status, by, business.status_words.word(status)),
    )
    if status is Status.CANCELLED and order.status in IN_KITCHEN:
        await stock.put_back(db, counted(order.bill.lines))
    return FoodOrder(**row)


async def give_back(db: Database, order_id: str, amount: Decimal) -> None:
    await db.execute("UPDATE food_orders SET money_back = $2 WHERE order_id = $1", order_id, amount)


async def follow_again(db: Database, order_id: str, moment: datetime | None) -> None:
    await db.execute("UPDATE food_orders SET follow_at = $2 WHERE order_id = $1", order_id, moment)


async def overdue(db: Database, after: timedelta, most: int) -> list[str]:
    """Those whose workflow should have looked at them by now."""
    rows = await db.fetch(
        """
        SELECT order_id FROM food_orders WHERE follow_at < now() - $1::interval
        ORDER BY follow_at LIMIT $2
        """,
        *(after, most),
    )
    return [row["order_id"] for row in rows]
