"""Stock and console prices, laid over the menu of the business file."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from mostrador.domain.restaurant.settings import Restaurant
from mostrador.domain.restaurant.stock import Shelf, Stocked
from mostrador.store.database import Connection, Database


async def shelf(db: Database, restaurant: Restaurant) -> Shelf:
    rows = {row["item"]: dict(row) for row in await db.fetch("SELECT * FROM stock")}
    found = {}
    for item, dish in restaurant.menu.items():
        low_at = restaurant.kitchen.low_stock if dish.low_stock is None else dish.low_stock
        filed = {"item": item, "group": dish.group, "price": dish.price, "quantity": dish.stock}
        stored = {name: value for name, value in rows.get(item, {}).items() if value is not None}
        found[item] = Stocked.model_validate(filed | stored | {"low_at": low_at})
    return found


async def hold(db: Database, restaurant: Restaurant, items: Iterable[str]) -> None:
    """Locks these dishes to the end of the transaction, giving each its row if it has none."""
    held = sorted(set(items) & restaurant.menu.keys())
    await db.execute(
        """
        INSERT INTO stock (item, quantity) SELECT * FROM unnest($1::text[], $2::integer[])
        ON CONFLICT (item) DO UPDATE SET item = excluded.item
        """,
        *(held, [restaurant.menu[item].stock for item in held]),
    )


async def take(db: Database, sold: Counter[str]) -> None:
    await put_back(db, Counter({item: -quantity for item, quantity in sold.items()}))


async def put_back(db: Database, returned: Counter[str]) -> None:
    query = "UPDATE stock SET quantity = quantity + $2 WHERE item = $1"
    await db.executemany(query, sorted(returned.items()))


async def edit(
    db: Connection, item: str, price: Decimal | None, quantity: int | None, sold_out: bool | None
) -> None:
    """Of a dish that is held. What is None stays as it is."""
    await db.execute(
        """
        UPDATE stock SET price = coalesce($2, price), quantity = coalesce($3, quantity),
            sold_out = coalesce($4, sold_out)
        WHERE item = $1
        """,
        *(item, price, quantity, sold_out),
    )


async def forget_price(db: Connection, item: str, filed: Decimal) -> None:
    """A price that is put back to the file's follows the file again."""
    await db.execute("UPDATE stock SET price = NULL WHERE item = $1 AND price = $2", item, filed)
