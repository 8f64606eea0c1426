"""A customer's points and coupons. Their orders are the record of what was earned and used."""

from mostrador.domain.restaurant.pricing import Coupon
from mostrador.domain.restaurant.settings import Restaurant
from mostrador.store.database import Database, lock


async def hold(db: Database, phone: str) -> None:
    """Two sessions of one customer spend and claim one after the other."""
    await lock(db, f"rewards {phone}")


async def points(db: Database, phone: str) -> tuple[int, int]:
    """The balance, and what the orders under way will add to it."""
    [(earned, spent, coming)] = await db.fetch(
        """
        SELECT coalesce(sum(points_earned) FILTER (WHERE status = 'delivered'), 0),
               coalesce(sum(points_spent), 0),
               coalesce(sum(points_earned) FILTER (WHERE status <> 'delivered'), 0)
        FROM food_orders, jsonb_to_record(bill) AS b (points_earned integer, points_spent integer)
        WHERE customer_phone = $1 AND status <> 'cancelled'
        """,
        phone,
    )
    return earned - spent, coming


async def coupons(db: Database, restaurant: Restaurant, phone: str | None) -> dict[str, Coupon]:
    """The public codes and this customer's own. Someone else's are as good as unknown."""
    query = "SELECT code, offer FROM coupons WHERE customer_phone = $1 ORDER BY created_at"
    offers = restaurant.coupons | {
        row["code"]: row["offer"] for row in await db.fetch(query, phone)
    }
    used = await db.fetchval(
        """
        SELECT coalesce(array_agg(coupon), '{}') FROM food_orders
        WHERE customer_phone = $1 AND coupon IS NOT NULL AND status <> 'cancelled'
        """,
        phone,
    )
    return {code: Coupon(code=code, offer=o, used=code in used) for code, o in offers.items()}


async def grant(db: Database, phone: str, coupon: Coupon, call_key: str) -> None:
    await db.execute(
        "INSERT INTO coupons (customer_phone, code, offer, call_key) VALUES ($1, $2, $3, $4)",
        *(phone, coupon.code, coupon.offer, call_key),
    )
