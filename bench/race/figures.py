"""What counts as a turn, and the figures and ratios that follow from the turns."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean


@dataclass
class Turn:
    """One customer's message about one order. Times are seconds since the epoch."""

    order_id: int
    sent_at: float = 0
    replied_at: float | None = None
    mailed_at: float | None = None
    decisions: list[str] = field(default_factory=list)
    """Of the order's rows in `replacement_requests`."""
    prompts: list[int] = field(default_factory=list)

    @property
    def phone(self) -> str:
        return f"+52-55-80{self.order_id}"

    @property
    def is_too_late(self) -> bool:
        return self.order_id % 4 == 0

    @property
    def fault(self) -> str | None:
        """Why it does not count, if it does not."""
        needs = {
            "no reply": self.replied_at,
            "no row": self.decisions,
            "wrong rows": self.decisions == ["rejected" if self.is_too_late else "approved"],
            "no mail": self.mailed_at,
            # A fallback that decides in place of the model also skips its delay.
            "model not asked": self.prompts,
        }
        return next((fault for fault, met in needs.items() if not met), None)

    @property
    def ended_at(self) -> float:
        """Replying before the mail is out gains nothing."""
        return max(self.sent_at, self.replied_at or 0, self.mailed_at or 0)


@dataclass(frozen=True)
class Cell:
    model_ms: int
    clients: int
    seconds: float
    """After these no turn starts, once `least_turns` have."""
    least_turns: int = 1
    rest_seconds: float = 0
    """Before it starts, so that it does not pay for timers that the last cell left."""

    @property
    def name(self) -> str:
        return f"{self.model_ms}x{self.clients}"


@dataclass(frozen=True)
class Figures:
    sent: int
    counted: int
    faults: dict[str, int]
    turns_per_second: float
    p50_ms: float | None
    p95_ms: float | None
    model_calls: float | None
    prompt_characters: float | None
    cpu_ms_per_turn: dict[str, float]
    peak_mb: dict[str, float]

    @property
    def memory_mb(self) -> float:
        return sum(self.peak_mb.values())


@dataclass(frozen=True)
class History:
    """What Temporal recorded, for each turn."""

    workflows: float
    workflow_tasks: float
    events: float


@dataclass(frozen=True)
class Result:
    name: str
    label: str
    cells: dict[str, Figures]
    history: History | None
    probe_ms: tuple[float, float]


def percentile(values: Sequence[float], share: float) -> float | None:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else None


def figures_of(
    turns: Sequence[Turn], cpu_seconds: Mapping[str, float], peak_mb: dict[str, float]
) -> Figures:
    counted = [turn for turn in turns if not turn.fault]
    times = [(turn.ended_at - turn.sent_at) * 1000 for turn in counted]
    elapsed = max(turn.ended_at for turn in turns) - min(turn.sent_at for turn in turns)
    return Figures(
        sent=len(turns),
        counted=len(counted),
        faults=dict(Counter(turn.fault for turn in turns if turn.fault)),
        turns_per_second=len(counted) / elapsed if counted else 0,
        p50_ms=percentile(times, 0.50),
        p95_ms=percentile(times, 0.95),
        model_calls=fmean(len(turn.prompts) for turn in counted) if counted else None,
        prompt_characters=fmean(sum(turn.prompts) for turn in counted) if counted else None,
        cpu_ms_per_turn={name: used * 1000 / len(turns) for name, used in cpu_seconds.items()},
        peak_mb=peak_mb,
    )
