"""`mostrador orders import`."""

import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from mostrador.cli.session import AsJson, print_json
from mostrador.domain.business import Business
from mostrador.domain.business_file import load_business
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.domain.yaml_file import read_yaml
from mostrador.importing.importer import Importer, Report
from mostrador.importing.mapping import mapping_of
from mostrador.importing.sheets import MAX_BYTES
from mostrador.importing.wording import shown
from mostrador.settings import Settings
from mostrador.store.database import OUTAGES, Pool, open_pool, prepare
from mostrador.store.order_imports import owner

PREVIEWED = ("order_id", "customer_phone", "status", "purchase_date", "price", "product")

app = App(name="orders", help="Import orders from a CSV or XLSX file.")


@app.command(name="import")
async def import_orders(
    file: Path,
    /,
    *,
    dry_run: Annotated[bool, Parameter(negative=())] = False,
    as_json: AsJson = False,
    mapping: Path | None = None,
    delivered_after: int | None = None,
    business: str | None = None,
) -> None:
    """Import a CSV or XLSX file, all or nothing. Importing again is safe.

    It reads Mostrador's columns and the exports of Shopify, WooCommerce and Tiendanube.

    Example: `mostrador orders import orders_export.csv --dry-run`

    Parameters
    ----------
    file
        The orders. Each needs its number and the customer's phone.
    dry_run
        Show how the file is read and what would change, and write nothing. Needs no stack.
    mapping
        A YAML file that names your own columns and status words.
    delivered_after
        Take a shipped order as delivered this many days after it left.
    business
        A shipped name or a folder. Without it: the one that is running.
    """
    settings = Settings.load()
    loaded = load_business(business or settings.business)
    given = mapping_of(read_yaml(mapping) if mapping else {}, delivered_after)
    content = _content(file)
    async with AsyncExitStack() as exits:
        pool = await _database(settings, loaded, exits, optional=dry_run)
        terminal = Console(stderr=True)
        bar = exits.enter_context(
            Progress(console=terminal, transient=True, disable=not terminal.is_terminal)
        )
        task = bar.add_task("Reading" if dry_run else "Importing", total=1)
        importer = Importer(loaded, given, progress=lambda done: bar.update(task, completed=done))
        try:
            report = await importer.run(content, pool, dry_run=dry_run)
        except OUTAGES as error:
            raise Unavailable(f"The database stopped answering ({error}). Import again.") from None
    if as_json:
        print_json(report)
    else:
        _show(report, loaded)
    if report.error_count:
        sys.exit(f"Error: nothing was imported. Errors to mend in {file}: {report.error_count:,}.")


def _content(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}.") from None


async def _database(
    settings: Settings, business: Business, exits: AsyncExitStack, *, optional: bool
) -> Pool | None:
    try:
        pool = await open_pool(settings.require("database_url"), size=1)
    except Unavailable:
        if optional:
            return None
        raise
    exits.push_async_callback(pool.close)
    if optional:
        return pool if await owner(pool) == business.id else None
    await prepare(pool, business)
    return pool


def _show(report: Report, business: Business) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    columns = (
        role if headings == [role] else f"{role} from {' or '.join(headings)}"
        for role, headings in report.columns.items()
    )
    print(f"{report.layout_name}, for {business.name}: {'; '.join(columns)}")
    print(*report.spellings, sep="\n", end="\n\n")
    if report.error_count:
        return _show_errors(report)
    table = Table(box=None, pad_edge=False)
    for name in PREVIEWED:
        table.add_column(name, no_wrap=name not in ("status", "product"), overflow="fold")
    for order in report.preview:
        table.add_row(
            *("" if order[name] is None else shown(str(order[name])) for name in PREVIEWED)
        )
    console.print(table)
    statuses = ", ".join(f"{count:,} {status}" for status, count in report.statuses.items())
    print(f"\nStatuses: {statuses}.", *(f"- {note}" for note in report.notes), sep="\n")
    return print(f"\n{_outcome(report)}")


def _show_errors(report: Report) -> None:
    for error in report.errors:
        cell = f', {error.column} "{error.value}"' if error.value else ""
        print(f"Row {error.row}{cell}: {error.message}")
    if unlisted := report.error_count - len(report.errors):
        print(f"… and {unlisted:,} more.")


def _outcome(report: Report) -> str:
    left_out = f", {report.skipped:,} left out" if report.skipped else ""
    if not report.compared:
        return (
            f"Dry run: {report.new:,} read{left_out}. This business is not running, "
            "so they were not compared with its orders."
        )
    counts = f"{report.new:,} new, {report.changed:,} changed, {report.unchanged:,} unchanged"
    return f"{'Imported' if report.imported else 'Dry run, nothing written'}: {counts}{left_out}."
