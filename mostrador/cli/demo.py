"""`mostrador demo`: each reply beside the evidence for it, read back from the real servers."""

import asyncio
import secrets
import signal
import sys
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mostrador.audit.checks import audit
from mostrador.audit.history import trace_of
from mostrador.cli.audit import summary_of
from mostrador.cli.rehearsal import rehearsal
from mostrador.client import Client
from mostrador.domain.base import Facts
from mostrador.domain.business_file import load_business
from mostrador.domain.chats import Reply
from mostrador.domain.shortcuts import CUSTOMER
from mostrador.gateway.passes import web_chat_url
from mostrador.scenarios.format import load_scenarios
from mostrador.scenarios.stage import Played
from mostrador.settings import Settings
from mostrador.staff import logins
from mostrador.store import evidence
from mostrador.temporal.connection import run_url

LONGEST_VALUE = 30
DECIDERS = {"built-in": "the built-in decider", CUSTOMER: "the customer's answer"}


async def demo(
    *, business: str | None = None, stay: Annotated[bool, Parameter(negative=())] = False
) -> None:
    """Play the business's demo scenarios on a throwaway stack, and audit them.

    Example: `mostrador demo --business taqueria --stay`

    Args:
        business: A shipped name, or a folder with a `scenarios/demo.yaml`.
        stay: Keep the stack up afterwards, to look around as the customer and as staff.
    """
    settings = Settings.own()
    settings = settings.changed(business=business or settings.business)
    loaded, screen = load_business(settings.business), Console(highlight=False, markup=False)
    scenarios = load_scenarios(loaded, [loaded.folder / "scenarios" / "demo.yaml"])
    decider = settings.model if settings.uses_model else "the built-in decider"
    screen.print(f"Starting Temporal, PostgreSQL and Mailpit for {loaded.name}, with {decider}…")
    async with rehearsal(settings) as (client, stage):
        await stage.clear()
        as_expected = True
        for scenario in scenarios:
            screen.print()
            screen.rule(Text(scenario.name, "bold"), align="left")
            async for played in stage.play(scenario):
                screen.print()
                screen.print(await _evidence(client, played, links=stay))
                as_expected &= played.passed
        report = await audit(client)
        screen.print()
        screen.print(summary_of(report), style="red" if report.mismatches else "bold green")
        if stay:
            await _stay(screen, client, scenarios[0].phone)
    if report.mismatches or not as_expected:
        sys.exit(1)


async def _evidence(client: Client, played: Played, *, links: bool) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", width=len("Specialist"), no_wrap=True)
    table.add_column(overflow="fold")

    def add(label: str, text: str, style: str = "") -> None:
        table.add_row(label, Text(text, style))

    move = played.move
    if move.say:
        add("Customer", move.say, "cyan")
    elif move.staff in ("approve", "deny"):
        add("Staff", f"{move.staff} the request", "cyan")
    else:
        add("Staff", f"mark the order {move.staff}", "cyan")
    for reply in played.replies:
        add("Reply", reply.text, "bold")
        add("Trace", await _trace(client, reply))
        if specialists := dict.fromkeys(filter(None, (r.call.specialist for r in reply.receipts))):
            add("Specialist", ", ".join(specialists))
        first = reply.receipts[0]
        if links and (url := run_url(client.settings, first.workflow_id, first.run_id)):
            add("", url, "dim")
    for row in await _rows(client, played) or ["none written"]:
        add("Row", row)
    for mail in [f"{mail.to}: {mail.subject}" for mail in played.mails] or ["none sent"]:
        add("Mail", mail)
    for fault in played.problems:
        add("Unexpected", fault, "red")
    if move.say:
        add("Time", f"{played.seconds * 1000:.0f} ms{_deciders(played)}")
    return table


def _deciders(played: Played) -> str:
    calls = (receipt.call for reply in played.replies for receipt in reply.receipts)
    names = dict.fromkeys(call.decided_by for call in calls if call.decided_by != "system")
    return f", decided by {' and '.join(DECIDERS.get(n, n) for n in names)}" if names else ""


async def _trace(client: Client, reply: Reply) -> str:
    run = client.temporal.get_workflow_handle(reply.conversation_id)
    await run.result()
    trace = await trace_of(client.temporal, run.id, (await run.describe()).run_id)
    return " → ".join(trace.steps if trace else ())


async def _rows(client: Client, played: Played) -> list[str]:
    """Those that receipts claim or the scenario expects, with the columns that either names."""
    claims = (receipt.result.row for reply in played.replies for receipt in reply.receipts)
    sought = [(c.table, c.match, [*c.match, *c.for_now]) for c in claims if c]
    sought += [(table, row, [*row]) for table, rows in played.move.rows.items() for row in rows]
    shown: dict[tuple[str, str], Facts] = {}
    for table, match, columns in sought:
        for row in await evidence.rows_like(client.pool, table, match):
            shown.setdefault((table, str(row)), {}).update({name: row[name] for name in columns})
    return [
        f"{table}: {_columns(row)}" for (table, _), row in shown.items() if table != "deliveries"
    ]


def _columns(row: Facts) -> str:
    written = {
        name: "+".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in row.items()
        if value is not None
    }
    return ", ".join(
        f"{name}={text}" for name, text in written.items() if len(text) <= LONGEST_VALUE
    )


async def _stay(screen: Console, client: Client, phone: str) -> None:
    settings, password = client.settings, secrets.token_urlsafe(12)
    await logins.add(client.pool, "demo", password)
    places = {
        "Web chat, as the customer": web_chat_url(settings, phone),
        "Staff console": f"{settings.base_url}/console  (name: demo, password: {password})",
        "Temporal UI": settings.temporal_ui_url,
        "Mailbox": settings.mailbox_url,
    }
    for label, place in places.items():
        screen.print(f"\n{label}:\n  {place}", soft_wrap=True)
    screen.print("\nCtrl-C stops the stack and deletes its data.")
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await stop.wait()
