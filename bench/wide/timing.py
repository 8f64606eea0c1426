"""Times, and the findings that are made of them."""

import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import TypeVar

Value = TypeVar("Value")


async def timed(work: Awaitable[Value]) -> tuple[float, Value]:
    """In milliseconds."""
    started = time.perf_counter()
    value = await work
    return (time.perf_counter() - started) * 1000, value


@dataclass
class Findings:
    tables: list[list[list[str]]] = field(default_factory=list)
    goals: list[list[str]] = field(default_factory=lambda: [["Goal", "Measured", "At most", ""]])

    def hold(self, goal: str, measured: float, most: float) -> None:
        shown = f"{measured:,.0f}" if measured >= 100 else f"{measured:.3g}"
        self.goals.append([goal, shown, f"{most:,g}", "met" if measured <= most else "missed"])
