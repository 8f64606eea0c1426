"""Prometheus metrics of the whole business: every worker's turns, and what waits."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from mostrador.domain.base import Facts
from mostrador.gateway.chat import KEYED
from mostrador.gateway.schemas import documented
from mostrador.store import metrics
from mostrador.store.database import Pool

BOUNDS = (0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 120.0)
COUNTERS = {
    "turns": "Replies of the agent",
    "model_calls": "Calls to the model",
    "model_tokens": "Tokens that the model used",
    "model_takeovers": "Turns in which the built-in decider stood in for the model",
}
GAUGES = {
    "waiting_messages": "Messages that the agent has yet to answer",
    "oldest_waiting_seconds": "How long the oldest of them has waited",
    "pending_approvals": "Approvals that wait for a verdict",
    "open_cases": "Conversations that wait for a person",
    "held_chats": "Conversations that staff have taken over",
}

router = APIRouter(dependencies=KEYED)


class Meter(Collector):
    """Counts from its first reading on. Each reading adds only the replies since the last."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._reading = pool, asyncio.Lock()
        self._counted_to: int | None = None
        self._totals: Counter[str] = Counter()
        self._buckets = [0] * (len(BOUNDS) + 1)
        self._backlog: Facts = {}
        self._deliveries: dict[str, int] = {}

    async def read(self) -> bytes:
        async with self._reading:
            self._backlog = await metrics.backlog(self._pool)
            self._deliveries = await metrics.deliveries_by_state(self._pool)
            last = await metrics.last_settled_reply(self._pool)
            after = last if self._counted_to is None else self._counted_to
            for sums in await metrics.turns_between(self._pool, after, last, BOUNDS):
                self._buckets[sums.pop("bucket")] += sums["turns"]
                self._totals.update(sums)
            self._counted_to = max(after, last)
            return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        for name, meaning in COUNTERS.items():
            yield CounterMetricFamily(f"mostrador_{name}", meaning, self._totals[name])
        yield HistogramMetricFamily(
            "mostrador_reply_seconds",
            "From a stored message to its stored reply",
            buckets=list(zip([*map(str, BOUNDS), "+Inf"], accumulate(self._buckets), strict=True)),
            sum_value=self._totals["seconds"],
        )
        for name, meaning in GAUGES.items():
            yield GaugeMetricFamily(f"mostrador_{name}", meaning, self._backlog[name])
        deliveries = GaugeMetricFamily("mostrador_deliveries", "Outside writes", labels=["state"])
        for state, count in self._deliveries.items():
            deliveries.add_metric([state], count)
        yield deliveries


@router.get("/metrics", response_class=PlainTextResponse, responses=documented({}, 401, 503))
async def prometheus(request: Request) -> PlainTextResponse:
    return PlainTextResponse(
        await request.app.state.meter.read(), media_type=CONTENT_TYPE_PLAIN_0_0_4
    )
