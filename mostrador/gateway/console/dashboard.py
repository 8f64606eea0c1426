"""The dashboard. Its figures are counted in the background, so its page never waits for them."""

import asyncio
import logging
import time
from collections import defaultdict
from dataclasses import dataclass, field
from enum import IntEnum

from fastapi import APIRouter
from fastapi.responses import Response
from markupsafe import Markup

from mostrador.gateway.console.charts import charts_of
from mostrador.gateway.console.visit import HOME, Staff
from mostrador.gateway.pages import Words
from mostrador.store.database import OUTAGES, Pool
from mostrador.store.figures import Figures, of_last_days

log = logging.getLogger(__name__)
router = APIRouter(prefix=HOME)

PATIENCE_SECONDS = 0.06
REST_FACTOR = 10
"""Counting takes at most one part in this many of the time, however many people watch."""


class Period(IntEnum):
    WEEK, MONTH, QUARTER = 7, 30, 90


@dataclass
class Board:
    """The figures and charts of one period, in one language."""

    figures: Figures | None = None
    charts: dict[str, Markup] = field(default_factory=dict)
    _counting: asyncio.Task[None] | None = None
    _rests_until: float = 0

    async def refresh(self, db: Pool, t: Words, days: int) -> None:
        """Waits a moment for a small shop's count. A large one's is there for the next look."""
        if self._counting is None and time.monotonic() > self._rests_until:
            self._counting = asyncio.create_task(self._count(db, t, days))
            await asyncio.wait([self._counting], timeout=PATIENCE_SECONDS)

    async def _count(self, db: Pool, t: Words, days: int) -> None:
        started = time.monotonic()
        try:
            figures = await of_last_days(db, t.business, days)
            self.figures, self.charts = figures, await asyncio.to_thread(charts_of, figures, t)
        except OUTAGES as error:
            log.warning("The dashboard keeps its last figures: %s", type(error).__name__)
        finally:
            self._counting = None
            self._rests_until = started + (time.monotonic() - started) * REST_FACTOR


@router.get("/dashboard")
async def dashboard(staff: Staff, days: Period = Period.WEEK) -> Response:
    state = staff.request.app.state
    state.boards = getattr(state, "boards", defaultdict(Board))
    board = state.boards[days, staff.t.language]
    await board.refresh(staff.client.pool, staff.t, days)
    return await staff.page(
        "dashboard.html", figures=board.figures, charts=board.charts, days=days, periods=Period
    )
