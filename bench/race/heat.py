"""One contestant's run: start, warm up, each cell, stop."""

import asyncio
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

import aiohttp
import asyncpg

from bench.race import meters
from bench.race.contestants import CONTESTANTS
from bench.race.customers import Customers
from bench.race.figures import Cell, Figures, History, Result, figures_of
from bench.race.lane import Lane
from bench.race.model import ScriptedModel

WARM_UP = Cell(model_ms=0, clients=8, seconds=20)
WARM_UP_TURNS = 120
MOST_TURNS_A_SECOND = 400
"""Only sets how many orders are seeded: a faster contestant ends its cell early."""
HISTORY_TURNS = 4


async def run_heat(name: str, cells: Sequence[Cell], length: float, cache: Path) -> Result:
    label, probe_before = CONTESTANTS[name].label, meters.probe_ms()
    print(f"{label}: starting", file=sys.stderr)
    async with warmed_up(name, length, cache) as (lane, customers):
        figures = {c.name: await _measure(lane, customers, _stretched(c, length)) for c in cells}
        history = await _history(lane, customers) if "temporal" in lane.processes else None
    return Result(name, label, figures, history, (probe_before, meters.probe_ms()))


@asynccontextmanager
async def warmed_up(name: str, length: float, cache: Path) -> AsyncIterator[tuple[Lane, Customers]]:
    contestant = CONTESTANTS[name]
    model = ScriptedModel(contestant.always_looks_up)
    async with AsyncExitStack() as exits:
        await exits.enter_async_context(model.serving())
        lane = await exits.enter_async_context(contestant.start(cache, model.url))
        http = await exits.enter_async_context(aiohttp.ClientSession())
        db = await asyncpg.connect(lane.settings.database_url)
        exits.push_async_callback(db.close)
        customers = Customers(lane, model, http, db)
        await lane.front.until(customers.are_answered)
        warm_up = await customers.with_orders(WARM_UP_TURNS)
        await customers.write(warm_up, _stretched(WARM_UP, min(length, 1)))
        yield lane, customers


def _stretched(cell: Cell, length: float) -> Cell:
    least_turns = max(1, round(cell.least_turns * length))
    rest = cell.rest_seconds * min(length, 1)
    return replace(cell, seconds=cell.seconds * length, least_turns=least_turns, rest_seconds=rest)


async def _measure(lane: Lane, customers: Customers, cell: Cell) -> Figures:
    turns = await customers.with_orders(cell.least_turns + int(cell.seconds * MOST_TURNS_A_SECOND))
    await asyncio.sleep(cell.rest_seconds)
    before = meters.cpu_seconds(lane.processes)
    load = asyncio.create_task(customers.write(turns, cell))
    if cell.clients == 1:  # Sampling takes CPU, which would show in reply times.
        await load
    peak = await meters.peak_mb(lane.processes, load)
    await load
    used = {name: now - before[name] for name, now in meters.cpu_seconds(lane.processes).items()}
    figures = figures_of(await customers.verified(turns), used, peak)
    faults = "".join(f"; {fault}: {number}" for fault, number in figures.faults.items())
    print(f"  {cell.name}: {figures.counted} of {figures.sent} count{faults}", file=sys.stderr)
    return figures


async def _history(lane: Lane, customers: Customers) -> History:
    turns = await customers.with_orders(HISTORY_TURNS)
    await customers.write(turns, Cell(model_ms=0, clients=1, seconds=0, least_turns=len(turns)))
    address = lane.settings.environment["TEMPORAL_ADDRESS"]
    return await meters.history_since(address, turns[0].sent_at, len(turns))
