"""The dashboard's figures, read from the working tables so that a turn does nothing for them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from mostrador.domain.base import Facts, Model
from mostrador.domain.business import Business
from mostrador.domain.catalog import offered_by
from mostrador.domain.orders import Status
from mostrador.store.database import Database

# A WhatsApp chat never ends, so a conversation counts once on each day that the customer wrote.
_CONVERSATIONS = """
    WITH chats AS (
        SELECT m.conversation_id, (m.received_at AT TIME ZONE $2)::date AS day, max(m.id) AS last,
               bool_and(p.id IS NOT NULL AND p.author IS NULL) AS agent_answered,
               sum(m.model_calls) AS model_calls, sum(m.tokens) AS tokens
        FROM messages m LEFT JOIN replies p ON p.id = m.reply_id
        WHERE m.received_at >= $1 AND m.event IS NULL GROUP BY 1, 2
    ), helped AS (
        SELECT conversation_id, (created_at AT TIME ZONE $2)::date AS day FROM (
            SELECT conversation_id, created_at FROM approvals
            UNION ALL SELECT conversation_id, created_at FROM replies WHERE author IS NOT NULL
            UNION ALL SELECT conversation_id, r.created_at
                FROM receipts r JOIN messages m ON m.id = r.message_id WHERE tool = 'hand_off'
        ) AS by_people WHERE created_at >= $1 GROUP BY 1, 2
    ), missed AS (
        SELECT DISTINCT message_id AS last FROM receipts WHERE needs_teaching(tool, outcome, result)
    )
    SELECT day, count(*) AS conversations,
           count(*) FILTER (WHERE agent_answered AND helped IS NULL AND missed IS NULL) AS resolved,
           sum(model_calls) AS model_calls, sum(tokens) AS tokens
    FROM chats LEFT JOIN helped USING (conversation_id, day) LEFT JOIN missed USING (last)
    GROUP BY ROLLUP (day)
"""
_REPLY_TIMES = """
    SELECT day, percentile_cont(0.5) WITHIN GROUP (ORDER BY seconds) AS usual_seconds,
           percentile_cont(0.95) WITHIN GROUP (ORDER BY seconds) AS slow_seconds
    FROM (
        SELECT (m.received_at AT TIME ZONE $2)::date AS day,
               date_part('epoch', p.created_at - m.received_at) AS seconds
        FROM messages m JOIN replies p ON p.id = m.reply_id
        WHERE m.received_at >= $1 AND m.event IS NULL AND p.author IS NULL
    ) AS answered GROUP BY ROLLUP (day)
"""
_OUTCOMES = """
    SELECT tool, CASE WHEN tool IN ('answer', 'ask', 'hand_off') AND outcome <> 'unsupported'
        THEN '' ELSE outcome END AS outcome, count(*)
    FROM receipts WHERE created_at >= $1 AND tool = ANY($2) AND call -> 'delivery_id' IS NULL
    GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10
"""
_SALES = """
    SELECT purchase_date, status, count(*), coalesce(sum(price), 0) FROM orders
    WHERE purchase_date BETWEEN $1 AND $2
      AND order_id NOT IN (SELECT order_id FROM food_orders WHERE remake_of IS NOT NULL)
    GROUP BY 1, 2
"""


class Tally(Model):
    conversations: int = 0
    resolved: int = 0
    usual_seconds: float | None = None
    slow_seconds: float | None = None
    model_calls: int = 0
    tokens: int = 0
    orders: int
    sales: Decimal


@dataclass(frozen=True)
class Figures:
    total: Tally
    days: dict[date, Tally]
    outcomes: list[tuple[str, str, int]]
    """The commonest, as tool, outcome and count."""


async def of_last_days(db: Database, business: Business, count: int) -> Figures:
    days = [business.today() - timedelta(days=ago) for ago in reversed(range(count))]
    since = datetime.combine(days[0], time.min, business.time_zone)
    # By day, and under None for all the days together.
    found: defaultdict[date | None, Facts] = defaultdict(lambda: {"orders": 0, "sales": 0})
    for query in (_CONVERSATIONS, _REPLY_TIMES):
        for row in await db.fetch(query, since, business.time_zone.key):
            known = {name: value for name, value in row.items() if value is not None}
            found[known.pop("day", None)].update(known)
    for day, status, orders, sales in await db.fetch(_SALES, days[0], days[-1]):
        if business.status_words.meaning(status) is not Status.CANCELLED:
            for tally in (found[day], found[None]):
                tally.update(orders=tally["orders"] + orders, sales=tally["sales"] + sales)
    outcomes = await db.fetch(_OUTCOMES, since, list(offered_by(business)))
    return Figures(
        total=Tally(**found[None]),
        days={day: Tally(**found[day]) for day in days},
        outcomes=[(tool, outcome, times) for tool, outcome, times in outcomes],
    )
