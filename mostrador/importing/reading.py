"""From a file's bytes to its orders, without a database."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from babel.dates import format_date

from mostrador.domain.base import Language
from mostrador.domain.business import Business
from mostrador.importing.dates import reads_two_ways
from mostrador.importing.findings import Findings
from mostrador.importing.layouts import Table, find_table
from mostrador.importing.lines import DATES, LineReader, Written, cells_of, written_rows
from mostrador.importing.mapping import Mapping
from mostrador.importing.orders import OrderBuilder, lines_by_order
from mostrador.importing.sheets import sheets_of
from mostrador.importing.wording import Refused, say, shown
from mostrador.store.order_imports import OrderRow

Progress = Callable[[float], None]
"""Told how much is done, from 0 to 1, and from another thread."""

Item = TypeVar("Item")


@dataclass(frozen=True)
class Reading:
    layout: str
    columns: dict[str, list[str]]
    spellings: list[str]
    """Sentences that show how dates and amounts were read."""
    orders: dict[int, OrderRow]
    """By the number of their first row."""
    findings: Findings


def read_orders(
    content: bytes,
    business: Business,
    mapping: Mapping,
    language: Language = "en",
    progress: Progress = lambda _: None,
) -> Reading:
    def tracked(items: Iterable[Item], total: int, start: float, share: float) -> Iterator[Item]:
        for done, item in enumerate(items):
            if done % 1000 == 0:
                progress(start + share * done / total)
            yield item

    findings = Findings(language)
    table = find_table(sheets_of(content, mapping.sheet), mapping)
    rows = list(tracked(written_rows(table, findings), table.sheet.height, 0.05, 0.25))
    reader = LineReader(table, rows, business, mapping, findings)
    groups = lines_by_order(tracked(reader, len(rows), 0.3, 0.4), table, findings)
    builder = OrderBuilder(table, business, mapping, findings)
    orders = {
        lines[0].row: builder.build(lines) for lines in tracked(groups, len(groups), 0.7, 0.1)
    }
    if not findings.error_count and not orders:
        raise Refused("no_orders")
    if not findings.error_count and not any(order.customer_phone for order in orders.values()):
        raise Refused("no_phones", region=business.region)
    spellings = chain(
        islice(_date_examples(reader, rows, language), 1),
        islice(_amount_examples(reader, rows, language), 1),
    )
    return Reading(table.kind, _headings(table), list(spellings), orders, findings)


def _headings(table: Table) -> dict[str, list[str]]:
    return {
        role: [shown(table.headings[place]) for place in places]
        for role, places in table.columns.items()
    }


def _date_examples(reader: LineReader, rows: list[Written], language: Language) -> Iterator[str]:
    """Those that could be read two ways come first."""
    dates = reader.dates
    for cell in chain(filter(reads_two_ways, cells_of(rows, *DATES)), cells_of(rows, *DATES)):
        with suppress(Refused):
            yield say(
                "dates_read" if reads_two_ways(cell) else "date_read",
                language,
                order=say(dates.order, language),
                why=say(dates.settled_by, language),
                written=shown(cell),
                day=format_date(dates.read(cell), "long", language),
            )


def _amount_examples(reader: LineReader, rows: list[Written], language: Language) -> Iterator[str]:
    """The longest come first, since they have the most marks."""
    for cell in sorted(cells_of(rows, "price", "line_price"), key=len, reverse=True):
        with suppress(Refused):
            yield say(
                "amount_read", language, written=shown(cell), amount=reader.amounts.read(cell)
            )
