"""The dashboard. Its figures are counted in the background, so its page never waits for them."""

import asyncio
import logging
import time
from dataclasses import dataclass
from enum import IntEnum

from fastapi import APIRouter
from fastapi.responses import Response

from mostrador.client import Client
from mostrador.domain.catalog import offered_by
from mostrador.gateway.console.charts import charts_of
from mostrador.gateway.console.visit import HOME, Staff
from mostrador.store import figures
from mostrador.store.database import OUTAGES
from mostrador.store.figures import Figures

log = logging.getLogger(__name__)
router = APIRouter(prefix=HOME)

PATIENCE_SECONDS = 0.08
REST_FACTOR = 10
"""After a count, the database is left alone this many times as long as the count took."""


class Period(IntEnum):
    WEEK, MONTH, QUARTER = 7, 30, 90


@dataclass
class Tallier:
    days: int
    latest: Figures | None = None
    _counting: asyncio.Task[None] | None = None
    _rests_until: float = 0

    async def get(self, client: Client) -> Figures | None:
        """Fresh figures where the data is small, and otherwise the last that were counted."""
        if self._counting is None and time.monotonic() > self._rests_until:
            self._counting = asyncio.create_task(self._count(client))
            await asyncio.wait([self._counting], timeout=PATIENCE_SECONDS)
        return self.latest

    async def _count(self, client: Client) -> None:
        started = time.monotonic()
        try:
            business = await client.business.get()
            tools = list(offered_by(business))
            self.latest = await figures.of_last_days(client.pool, business, self.days, tools)
        except OUTAGES as error:
            log.warning("The dashboard keeps its last figures: %s", type(error).__name__)
        finally:
            self._counting = None
            self._rests_until = started + (time.monotonic() - started) * REST_FACTOR


@router.get("/dashboard")
async def dashboard(staff: Staff, days: Period = Period.WEEK) -> Response:
    state = staff.request.app.state
    state.talliers = getattr(state, "talliers", None) or {each: Tallier(each) for each in Period}
    counted = await state.talliers[days].get(staff.client)
    charts = charts_of(counted, staff.t) if counted else {}
    return await staff.page(
        "dashboard.html", figures=counted, charts=charts, days=days, periods=list(Period)
    )
