"""`make chaos`."""

import logging
import sys
import time
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

import cyclopts
import uvloop

from tests.chaos.storm import storm
from tests.shop import own_servers

SHOWN = 5


def main(*, seed: int = 1, messages: int = 2000, kills: int = 100):
    """Kill processes under traffic, and count broken promises. Exits 1 unless all are zero.

    Args:
        seed: Decides the customers, their messages and the order of the kills. With an odd one
            TuTienda mails through Gmail and the taquería through SMTP; with an even one they swap.
        messages: Distinct messages. Copies and resends come on top.
        kills: Of workers, gateways, Temporal and PostgreSQL, with signal 9.
    """
    logging.disable()
    began, folder = time.monotonic(), Path(mkdtemp(prefix="mostrador-chaos-"))

    def progress(text):
        print(f"{time.monotonic() - began:4.0f} s  {text}", file=sys.stderr)

    async def run():
        async with own_servers(folder / "home") as servers:
            sizes = {"seed": seed, "messages": messages, "kills": kills}
            return await storm(servers, folder, **sizes, progress=progress)

    progress(f"Logs are in {folder / 'home' / 'logs'}, and stay there if a promise is broken")
    outcome = uvloop.run(run())
    print(report(outcome))
    if not outcome.is_clean:
        sys.exit(1)
    rmtree(folder)


def report(outcome):
    def listed(counts):
        return ", ".join(f"{number:,} {name}" for name, number in counts.items()) or "none"

    lines = [f"Checked: {listed(outcome.findings.checked)}", f"Killed: {listed(outcome.kills)}", ""]
    faults = outcome.findings.faults | {"mismatches in `mostrador audit`": outcome.audit_mismatches}
    for kind, found in faults.items():
        lines += [f"{len(found):6}  {kind}", *(f"          {fault}" for fault in found[:SHOWN])]
    unknown = listed({name: outcome.unknown[name] for name in ("Gmail", "SMTP", "WhatsApp")})
    hidden = outcome.unknown_outside_the_inbox
    return "\n".join([*lines, "", f"Sends left unknown: {unknown}. Not in the inbox: {hidden}"])


if __name__ == "__main__":
    cyclopts.run(main)
