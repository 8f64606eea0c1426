"""`mostrador audit`."""

import sys
from dataclasses import asdict

from mostrador.audit import checks
from mostrador.cli.session import AsJson, print_json, running_stack


async def audit(*, as_json: AsJson = False) -> None:
    """Hold every reply against Temporal's histories, the tables and the mailbox.

    It also looks for effects that have no receipt. Exits with 1 on any mismatch.

    Example: `mostrador audit --json`
    """
    async with running_stack() as client:
        report = await checks.audit(client)
    if as_json:
        print_json({"ok": not report.mismatches, **asdict(report)})
    else:
        print(summary_of(report))
    if report.mismatches:
        sys.exit(1)


def summary_of(report: checks.Report) -> str:
    verdict = f"{len(report.mismatches)} mismatches" if report.mismatches else "everything matches"
    checked = ", ".join(
        f"{what} {getattr(report, what)}" for what in ("replies", "receipts", "rows", "mails")
    )
    counts = f"Audit ({checked}): {verdict}."
    return "\n".join([*report.mismatches, *report.unchecked, counts])
