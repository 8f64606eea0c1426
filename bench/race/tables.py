"""The results as Markdown tables, which read in a terminal and paste into the docs."""

from collections.abc import Iterator, Mapping, Sequence

from bench.race.figures import Result
from bench.race.goals import COLUMNS, standings

LEGEND = (
    "The model is scripted. 700x64 means a model that takes 700 ms and 64 clients.\n"
    "A turn counts only when its reply, its row and its mail exist."
)


def report(results: list[Result]) -> str:
    tables = (_figures(results), _goals(results), _costs(results), _work(results))
    return "\n\n".join([*filter(None, map(markdown, map(list, tables))), LEGEND])


def _figures(results: list[Result]) -> Iterator[list[str]]:
    yield ["", *(f"{column.what} ({column.cell.name})" for column in COLUMNS), "Counted"]
    for result in results:
        cells = result.cells.values()
        counted = f"{sum(cell.counted for cell in cells)} of {sum(cell.sent for cell in cells)}"
        yield [result.label, *(column.shown(result) for column in COLUMNS), counted]


def _goals(results: list[Result]) -> Iterator[list[str]]:
    yield ["Mostrador's", "Against", "Times better", "Must", "Aim", ""]
    for standing in standings(results):
        goal, ratio = standing.goal, standing.times_better
        numbers = [f"{ratio:.2f}" if ratio else "–", f"{goal.must:g}", f"{goal.aim:g}"]
        what = f"{goal.column.what} ({goal.column.cell.name})"
        yield [what, goal.rival, *numbers, standing.verdict]


def _costs(results: list[Result]) -> Iterator[list[str]]:
    yield ["", "Cell", "Turns", "CPU, ms a turn", "Memory, MB"]
    for result in results:
        for name, cell in result.cells.items():
            costs = _by_process(cell.cpu_ms_per_turn, 1), _by_process(cell.peak_mb, 0)
            yield [result.label, name, str(cell.counted), *costs]


def _work(results: list[Result]) -> Iterator[list[str]]:
    yield ["", "Workflows a turn", "Workflow tasks", "History events", "Probe before, after, ms"]
    for result in results:
        work = [f"{n:g}" for n in vars(result.history).values()] if result.history else ["–"] * 3
        yield [result.label, *work, ", ".join(f"{ms:.0f}" for ms in result.probe_ms)]


def _by_process(amounts: Mapping[str, float], digits: int) -> str:
    return ", ".join(f"{name} {amount:.{digits}f}" for name, amount in amounts.items())


def markdown(rows: Sequence[list[str]]) -> str:
    """Nothing for a heading alone."""
    heading, *body = rows
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    lines = [heading, ["-" * width for width in widths], *body] if body else []
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
