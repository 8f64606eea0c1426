"""How soon customers are answered after a worker dies, and while the model hangs."""

import asyncio
import time
from pathlib import Path

from bench.race.figures import Cell
from bench.race.heat import warmed_up
from bench.wide.timing import Findings

IN_FLIGHT = 20
KILL_AFTER_SECONDS = (0.1, 0.5, 0.9, 1.0, 1.2)
"""From before the model is asked until the rows and mails are being written."""


async def recovery(cache: Path, findings: Findings) -> None:
    async with warmed_up("mostrador", 0.2, cache) as (lane, customers):
        worker, slowest, uncounted = lane.processes["worker"], [], 0
        table = [["Worker killed after", "Turns in flight", "The last reply after the kill, s"]]
        for seconds in KILL_AFTER_SECONDS:
            turns = await customers.with_orders(IN_FLIGHT)
            load = asyncio.create_task(customers.write(turns, Cell(700, IN_FLIGHT, 0, IN_FLIGHT)))
            await asyncio.sleep(seconds)
            killed_at, in_flight = time.time(), sum(not turn.replied_at for turn in turns)
            await worker.kill()
            await worker.start()
            await load
            slowest.append(max(turn.replied_at or float("inf") for turn in turns) - killed_at)
            table.append([f"{seconds} s", str(in_flight), f"{slowest[-1]:.1f}"])
            uncounted += sum(len(turn.decisions) != 1 for turn in await customers.verified(turns))
        turns = await customers.with_orders(10)
        await customers.write(turns, Cell(60_000, 1, 0, len(turns)))
        first, *later = [(turn.replied_at or float("inf")) - turn.sent_at for turn in turns]
    findings.tables.append(table)
    findings.hold(f"All {IN_FLIGHT} answered after kill -9, the worst of five, s", max(slowest), 7)
    findings.hold("Of those, turns without exactly one row", uncounted, 0)
    findings.hold("The model hangs: the first reply, s", first, 5)
    findings.hold("The model hangs: the slowest of the next nine, s", max(later), 1)
