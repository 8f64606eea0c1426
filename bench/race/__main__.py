"""`python -m bench.race`. The method is in docs/speed.md."""

import sys
from collections.abc import Collection, Sequence
from pathlib import Path

import cyclopts
import uvloop
from pydantic_core import to_json

from bench.race.chart import chart as draw
from bench.race.contestants import CONTESTANTS
from bench.race.figures import Cell, Result
from bench.race.goals import CELLS, standings
from bench.race.heat import run_heat
from bench.race.tables import report
from mostrador.domain.errors import BadInput, MostradorError
from mostrador.settings import Settings

QUICK = 0.2
CELL_NAMES = [cell.name for cell in CELLS]


def main(
    *,
    only: str = ",".join(CONTESTANTS),
    cells: str = ",".join(CELL_NAMES),
    length: float = 1,
    quick: bool = False,
    json: bool = False,
    chart: Path | None = None,
    cache: Path | None = None,
) -> None:
    """Race the replacement turn against its peers. Exits 1 if any turn did not count.

    Args:
        only: The contestants, separated by commas.
        cells: The cells, each as the model's milliseconds x the clients.
        length: Multiplies the time that each cell runs.
        quick: A fifth of the length, to see that all works.
        json: Print JSON. The tables then go to standard error.
        chart: Where to write the SVG chart.
        cache: Where to install the servers and the peers. By default, Mostrador's cache.
    """
    names, cell_names = _chosen(only, CONTESTANTS), _chosen(cells, CELL_NAMES)
    chosen_cells = [cell for cell in CELLS if cell.name in cell_names]
    length *= QUICK if quick else 1
    results = uvloop.run(_race(names, chosen_cells, length, cache or Settings.own().cache))
    print(report(results), file=sys.stderr if json else sys.stdout)
    if json:
        print(to_json({"results": results, "standings": standings(results)}, indent=2).decode())
    if chart:
        chart.parent.mkdir(parents=True, exist_ok=True)
        chart.write_text(draw(results), encoding="utf-8")
    if any(cell.faults for result in results for cell in result.cells.values()):
        sys.exit("Some turns did not count: see the column Counted.")


def _chosen(listed: str, known: Collection[str]) -> list[str]:
    names = [name.strip() for name in listed.split(",")]
    if unknown := [name for name in names if name not in known]:
        raise BadInput(f"There is no {unknown[0]!r}. Choose among {', '.join(known)}.")
    return names


async def _race(
    names: Sequence[str], cells: Sequence[Cell], length: float, cache: Path
) -> list[Result]:
    for name in names:  # All before the first heat, so that the heats follow each other closely.
        await CONTESTANTS[name].install(cache)
    return [await run_heat(name, cells, length, cache) for name in names]


if __name__ == "__main__":
    try:
        cyclopts.run(main)
    except MostradorError as error:
        sys.exit(f"Error: {error}")
