"""The analyst, for staff only: what was sold, complained of and given away between two days."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from pydantic import computed_field

from mostrador.domain.base import Model
from mostrador.domain.business import Business
from mostrador.domain.errors import BadInput
from mostrador.domain.orders import Status
from mostrador.domain.restaurant.pricing import ZERO
from mostrador.domain.restaurant.telling import Teller
from mostrador.store.database import Database

MAX_DAYS = 1100
MAX_ITEMS = 100
YEARS = range(1970, 9000)


class Figure(Model):
    name: str
    count: int
    amount: Decimal = ZERO


class Report(Model):
    first_day: date
    last_day: date
    days: list[Figure]
    """Orders and what was charged for them. Cancelled orders and remakes are no sales."""
    best_sellers: list[Figure]
    """At the menu's prices, before discounts."""
    given_away: list[Figure]
    complaints: int = 0
    faults: list[Figure] = []
    """One complaint may name several."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def totals(self) -> dict[str, Decimal | int]:
        return {
            "orders": sum(day.count for day in self.days),
            "sales": sum((day.amount for day in self.days), ZERO),
            "given_away": sum((gift.amount for gift in self.given_away), ZERO),
        }


async def between(
    db: Database, business: Business, first: date | None = None, last: date | None = None
) -> Report:
    """Both days count, in the business's time zone. By default, the week up to today."""
    last = last or business.today()
    if last.year not in YEARS or (first and first.year not in YEARS):
        raise BadInput(f"Give days from the year {YEARS.start} to {YEARS[-1]}.")
    first = first or last - timedelta(days=6)
    if first > last:
        raise BadInput(f"The first day, {first}, is after the last, {last}.")
    if (last - first).days >= MAX_DAYS:
        raise BadInput(f"A report covers up to {MAX_DAYS:,} days. Ask for it in parts.")
    days = (first, last + timedelta(days=1))
    start, end = (datetime.combine(day, time(), business.time_zone) for day in days)
    figures = _of_a_restaurant if business.restaurant else _of_a_shop
    found = await figures(db, business, start, end)
    return Report.model_validate({"first_day": first, "last_day": last, **found})


async def _figures(db: Database, query: str, *arguments: object) -> list[Figure]:
    rows = await db.fetch(query, *arguments)
    return [Figure(name=name, count=count, amount=amount or ZERO) for name, count, amount in rows]


_COOKED = """(
    SELECT * FROM food_orders WHERE placed_at >= $1 AND placed_at < $2 AND status <> 'cancelled'
) AS o"""
_FOOD_BY_DAY = f"""
    SELECT (placed_at AT TIME ZONE $3)::date::text, count(*), sum(total) FROM {_COOKED}
    WHERE remake_of IS NULL GROUP BY 1 ORDER BY 1
"""
_FOOD_BY_ITEM = f"""
    SELECT item, sum(quantity), sum(quantity * price)::numeric(20, 2) FROM {_COOKED},
        jsonb_to_recordset(bill -> 'lines') AS l (item text, quantity integer, price numeric)
    WHERE remake_of IS NULL GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT {MAX_ITEMS}
"""
_FOOD_GIVEN_AWAY = f"""
    SELECT source, count(*), sum(amount) FROM {_COOKED},
        jsonb_to_recordset(bill -> 'discounts') AS d (source text, amount numeric) GROUP BY 1
    UNION ALL
    SELECT 'money_back', count(*), sum(money_back) FROM {_COOKED} WHERE money_back > 0 GROUP BY 1
    ORDER BY 3 DESC
"""
_COMPLAINTS = "SELECT kinds FROM complaints WHERE created_at >= $1 AND created_at < $2"


async def _of_a_restaurant(
    db: Database, business: Business, start: datetime, end: datetime
) -> dict[str, object]:
    teller = Teller(business, business.language)
    sold = await _figures(db, _FOOD_BY_ITEM, start, end)
    tickets = await db.fetch(_COMPLAINTS, start, end)
    faults = Counter(kind for ticket in tickets for kind in ticket["kinds"])
    return {
        "days": await _figures(db, _FOOD_BY_DAY, start, end, business.time_zone.key),
        "best_sellers": [dish.model_copy(update={"name": teller.name(dish.name)}) for dish in sold],
        "given_away": await _figures(db, _FOOD_GIVEN_AWAY, start, end),
        "complaints": len(tickets),
        "faults": [Figure(name=kind, count=count) for kind, count in faults.most_common()],
    }


_BOUGHT = "orders WHERE purchase_date >= $1 AND purchase_date < $2"
_REPLACED = """
    SELECT 'replacement', count(*), sum(price)
    FROM replacement_requests LEFT JOIN orders USING (order_id)
    WHERE decision = 'approved' AND created_at >= $1 AND created_at < $2 GROUP BY 1
"""


async def _of_a_shop(
    db: Database, business: Business, start: datetime, end: datetime
) -> dict[str, object]:
    days, meaning = (start.date(), end.date()), business.status_words.meaning
    statuses = await db.fetch(f"SELECT DISTINCT status FROM {_BOUGHT}", *days)
    cancelled = [word for (word,) in statuses if meaning(word) is Status.CANCELLED]
    sums = f"count(*), sum(price) FROM {_BOUGHT} AND status <> ALL($3) GROUP BY 1 ORDER BY"
    by_day = f"SELECT purchase_date::text, {sums} 1"
    by_item = f"SELECT coalesce(product, category, '?'), {sums} 3 DESC NULLS LAST, 1 LIMIT $4"
    return {
        "days": await _figures(db, by_day, *days, cancelled),
        "best_sellers": await _figures(db, by_item, *days, cancelled, MAX_ITEMS),
        "given_away": await _figures(db, _REPLACED, start, end),
    }
