"""What a stack costs: CPU, memory and Temporal's history. Also the machine's own speed."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime

import psutil
from temporalio.api.enums.v1 import EventType
from temporalio.client import Client

from bench.race.figures import History
from mostrador.cli.stack.process import Process

MAIL_CATCHER = "mailpit"
SAMPLE_SECONDS = 2
LISTING_LAG_SECONDS = 2


def probe_ms() -> float:
    """A fixed loop. Where two results' probes differ, so did the machine."""
    started = time.perf_counter()
    sum(number * number for number in range(2_000_000))
    return (time.perf_counter() - started) * 1000


def cpu_seconds(processes: Mapping[str, Process]) -> dict[str, float]:
    """Used so far. The load client and the scripted model are this process."""
    used = {name: _total(process, _cpu_with_ended_children) for name, process in processes.items()}
    return used | {"load and model": time.process_time()}


def memory_mb(processes: Mapping[str, Process]) -> dict[str, float]:
    """PSS, which splits each shared page among the processes that map it."""
    return {
        name: _total(process, lambda member: member.memory_full_info().pss) / 2**20
        for name, process in processes.items()
        if name != MAIL_CATCHER
    }


async def peak_mb(processes: Mapping[str, Process], load: asyncio.Task[None]) -> dict[str, float]:
    """The largest of the samples taken until the load ends; one, if it has ended."""
    samples: list[dict[str, float]] = []
    while not samples or not load.done():
        await asyncio.wait([load], timeout=SAMPLE_SECONDS)
        samples.append(await asyncio.to_thread(memory_mb, processes))
    return max(samples, key=lambda sample: sum(sample.values()))


async def history_since(address: str, start: float, turns: int) -> History:
    """Of every workflow started since then, other than by a schedule."""
    await asyncio.sleep(LISTING_LAG_SECONDS)
    client = await Client.connect(address)
    since = datetime.fromtimestamp(start, UTC).isoformat()
    runs = client.list_workflows(f"StartTime >= '{since}' AND TemporalScheduledById IS NULL")
    kinds = [
        event.event_type
        async for run in runs
        async for event in client.get_workflow_handle(
            run.id, run_id=run.run_id
        ).fetch_history_events()
    ]
    return History(
        workflows=kinds.count(EventType.EVENT_TYPE_WORKFLOW_EXECUTION_STARTED) / turns,
        workflow_tasks=kinds.count(EventType.EVENT_TYPE_WORKFLOW_TASK_SCHEDULED) / turns,
        events=len(kinds) / turns,
    )


def _cpu_with_ended_children(member: psutil.Process) -> float:
    times = member.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


def _total(process: Process, measure: Callable[[psutil.Process], float]) -> float:
    """Over the process and all its descendants."""
    process.require_running()
    root, total = psutil.Process(process.pid), 0.0
    for member in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += measure(member)
    return total
