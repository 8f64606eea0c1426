"""The cells of the race, the columns read from them, and what Mostrador is held to."""

from dataclasses import dataclass

from bench.race.figures import Cell, Result

BUSY = Cell(model_ms=0, clients=16, seconds=8)
CROWDED = Cell(model_ms=700, clients=64, seconds=9)
BARE = Cell(model_ms=0, clients=1, seconds=12, rest_seconds=5)
USUAL = Cell(model_ms=700, clients=1, seconds=12, least_turns=5)
# The loaded cells go first: they warm each contestant further for the timed ones.
CELLS = (BUSY, CROWDED, BARE, USUAL)


@dataclass(frozen=True)
class Column:
    what: str
    cell: Cell
    figure: str
    digits: int = 0
    more_is_better: bool = False

    @property
    def conditions(self) -> str:
        clients = "1 client" if self.cell.clients == 1 else f"{self.cell.clients} clients"
        return f"model at {self.cell.model_ms} ms, {clients}"

    def of(self, result: Result) -> float | None:
        figures = result.cells.get(self.cell.name)
        value: float | None = getattr(figures, self.figure) if figures else None
        return value

    def shown(self, result: Result) -> str:
        value = self.of(result)
        return "–" if value is None else f"{value:,.{self.digits}f}"

    def times_better(self, ours: Result, theirs: Result) -> float | None:
        """None where either has no figure: a contestant that failed is not beaten."""
        our, their = self.of(ours), self.of(theirs)
        if not (our and their):
            return None
        return our / their if self.more_is_better else their / our


USUAL_REPLY = Column("Reply, p50 ms", USUAL, "p50_ms")
BARE_REPLY = Column("Reply, p50 ms", BARE, "p50_ms")
BUSY_RATE = Column("Turns a second", BUSY, "turns_per_second", 1, more_is_better=True)
CROWDED_RATE = Column("Turns a second", CROWDED, "turns_per_second", 1, more_is_better=True)
CALLS = Column("Model calls", BARE, "model_calls", 1)
PROMPT = Column("Prompt characters", BARE, "prompt_characters")
MEMORY = Column("Memory, MB", CROWDED, "memory_mb")
COLUMNS = (
    USUAL_REPLY,
    Column("Reply, p95 ms", USUAL, "p95_ms"),
    BARE_REPLY,
    Column("Reply, p95 ms", BARE, "p95_ms"),
    BUSY_RATE,
    CROWDED_RATE,
    CALLS,
    PROMPT,
    MEMORY,
)


@dataclass(frozen=True)
class Goal:
    """How many times better than a rival Mostrador must be, and aims to be."""

    column: Column
    must: float
    aim: float
    rival: str = "n8n"

    def verdict(self, ratio: float | None) -> str:
        if ratio is None:
            return "not measured"
        return "aim met" if ratio >= self.aim else "must met" if ratio >= self.must else "missed"


GOALS = (
    Goal(USUAL_REPLY, 3.5, 3.9),
    Goal(BARE_REPLY, 2, 3),
    Goal(BUSY_RATE, 2, 3),
    Goal(CROWDED_RATE, 2, 3),
    Goal(CALLS, 4, 4),  # One call to n8n's four.
    Goal(PROMPT, 4, 5),
    Goal(MEMORY, 3, 4),
    Goal(BUSY_RATE, 1, 1, "temporal-one-call"),
    Goal(CROWDED_RATE, 1, 1, "temporal-one-call"),
)


@dataclass(frozen=True)
class Standing:
    goal: Goal
    times_better: float | None
    verdict: str


def standings(results: list[Result]) -> list[Standing]:
    """For each goal whose two contestants ran."""
    by_name = {result.name: result for result in results}
    ratios = [
        (goal, goal.column.times_better(by_name["mostrador"], by_name[goal.rival]))
        for goal in GOALS
        if {"mostrador", goal.rival} <= by_name.keys()
    ]
    return [Standing(goal, ratio, goal.verdict(ratio)) for goal, ratio in ratios]
