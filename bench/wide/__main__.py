"""`python -m bench.wide`. The method is in docs/speed.md."""

from typing import Literal

import cyclopts
import uvloop

from bench.race.tables import markdown
from bench.wide.crowds import burst, endurance
from bench.wide.recovery import recovery
from bench.wide.sizes import sizes
from bench.wide.starts import starts
from bench.wide.timing import Findings
from mostrador.settings import Settings

PARTS = {part.__name__: part for part in (starts, recovery, burst, sizes, endurance)}


def main(*parts: Literal["starts", "recovery", "burst", "sizes", "endurance"]) -> None:
    """Time Mostrador against its own goals. All the parts take about 25 minutes.

    Args:
        parts: Which to run. All, if none.
    """
    for name in parts or PARTS:
        findings = Findings()
        uvloop.run(PARTS[name](Settings.own().cache, findings))
        for table in (*findings.tables, findings.goals):
            print(markdown(table), end="\n\n", flush=True)


if __name__ == "__main__":
    cyclopts.run(main)
