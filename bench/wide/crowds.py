"""A burst of messages, and a long run that leaves thousands of approvals waiting."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from statistics import median
from typing import TypeVar

from bench.race.figures import percentile
from bench.race.meters import memory_mb
from bench.wide.counter import Counter, open_counter
from bench.wide.features import CANCELLATION, COMPLAINT, HOURS, LOOKUP, MENU, REPLACEMENT
from bench.wide.timing import Findings, timed

BURST, TURNS, AT_ONCE = 1000, 10_000, 16
DRAIN_SECONDS = 600

Item = TypeVar("Item")


async def _side_by_side(work: Callable[[Item], Awaitable[None]], items: Iterable[Item]) -> None:
    queue = iter(items)

    async def one_by_one() -> None:
        for item in queue:
            await work(item)

    await asyncio.gather(*(one_by_one() for _ in range(AT_ONCE)))


async def burst(cache: Path, findings: Findings) -> None:
    """Each message is a webhook of its own, from a customer of its own. One in ten complains."""
    async with open_counter(cache, "taqueria") as counter:
        await counter.by_whatsapp(await counter.new_customer(), MENU)
        asked = [COMPLAINT if n % 10 == 9 else (MENU, HOURS)[n % 2] for n in range(BURST)]
        features = {await counter.new_customer(): feature for feature in asked}
        acknowledged: list[float] = []
        waited: dict[str, float] = {}

        async def write(phone: str) -> None:
            acknowledged.append((await timed(counter.webhook(phone, features[phone].text)))[0])

        async def read(phone: str) -> None:
            features[phone].require(await counter.inboxes[phone].get())
            waited[phone] = time.monotonic() - began

        began, reading = time.monotonic(), [asyncio.create_task(read(p)) for p in features]
        await _side_by_side(write, features)
        sent_in = time.monotonic() - began
        await asyncio.wait(reading, timeout=DRAIN_SECONDS)
    table = [[f"A burst of {BURST:,} in {sent_in:.1f} s", "Answered", "Median, s", "Last, s"]]
    for feature in (COMPLAINT, MENU, HOURS):
        times = [seconds for phone, seconds in waited.items() if features[phone] is feature]
        table.append([feature.name, str(len(times)), f"{median(times):.1f}", f"{max(times):.1f}"])
    findings.tables.append(table)
    findings.hold("The webhook in the burst, p99 ms", percentile(acknowledged, 0.99) or 0, 250)
    findings.hold("Messages of the burst left unanswered", BURST - len(waited), 0)


async def endurance(cache: Path, findings: Findings) -> None:
    """Every other turn asks for a cancellation, which nobody decides."""
    async with open_counter(cache, "tutienda") as worn, open_counter(cache, "tutienda") as fresh:

        async def visit(_: int) -> None:
            phone = await worn.new_customer()
            for feature in (LOOKUP, CANCELLATION):
                feature.require(await worn.by_http(phone, feature))

        samples = {}
        for turns in range(2000, TURNS + 1, 2000):
            await _side_by_side(visit, range(1000))
            samples[turns] = memory_mb(worn.stack.processes)
        await asyncio.sleep(10)  # For the last approvers' mails.
        pairs = [(await _replace(fresh), await _replace(worn)) for _ in range(60)]
    table = [["Memory in MB after", *samples[TURNS]]]
    table += [[f"{n:,} turns", *(f"{mb:.0f}" for mb in s.values())] for n, s in samples.items()]
    findings.tables.append(table)
    ours = {turns: sample["worker"] + sample["gateway"] for turns, sample in samples.items()}
    findings.hold(
        "Worker and gateway, memory at the end over 2,000 turns", ours[TURNS] / ours[2000], 1.1
    )
    without, with_approvals = map(median, zip(*pairs, strict=True))
    findings.hold(
        f"A turn with {TURNS // 2:,} approvals waiting over none", with_approvals / without, 1.2
    )


async def _replace(counter: Counter) -> float:
    phone = await counter.new_customer()
    ms, reply = await timed(counter.by_http(phone, REPLACEMENT))
    REPLACEMENT.require(reply)
    return ms
