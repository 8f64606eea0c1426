"""One import, all or nothing, and its report."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from functools import cache

from mostrador.domain.base import Facts, Language, Model
from mostrador.domain.business import Business
from mostrador.domain.orders import Order, Status
from mostrador.domain.replacements import rule_on
from mostrador.importing.findings import Findings, RowError
from mostrador.importing.mapping import Mapping
from mostrador.importing.merging import Changes, Merger
from mostrador.importing.reading import Progress, Reading, read_orders
from mostrador.importing.wording import Refused, say
from mostrador.store import order_imports
from mostrador.store.database import Pool, lock, transaction

PREVIEWED_ORDERS = 5


class Report(Model):
    imported: bool
    compared: bool
    """False without a database, where every order counts as new."""
    layout: str
    layout_name: str
    columns: dict[str, list[str]]
    spellings: list[str]
    new: int
    changed: int
    unchanged: int
    skipped: int
    statuses: dict[Status, int]
    preview: list[Facts]
    notes: list[str]
    error_count: int
    errors: list[RowError]


@dataclass(frozen=True)
class Importer:
    """The work runs in threads, so that an event loop keeps serving meanwhile."""

    business: Business
    mapping: Mapping
    language: Language = "en"
    progress: Progress = lambda _: None

    async def run(self, content: bytes, pool: Pool | None, *, dry_run: bool) -> Report:
        if self.business.orders_table:
            raise Refused("own_table")
        if self.business.restaurant:
            raise Refused("restaurant")
        reading = await asyncio.to_thread(
            read_orders, content, self.business, self.mapping, self.language, self.progress
        )
        writes = pool is not None and not dry_run and not reading.findings.error_count
        if pool is None:
            merger = Merger(self.business, reading.findings)
            changes = await asyncio.to_thread(merger.changes, reading.orders, [])
        else:
            changes = await self._merge(reading, pool, writes)
        self.progress(1)
        return await asyncio.to_thread(self._report, reading, changes, writes, pool is not None)

    async def _merge(self, reading: Reading, pool: Pool, writes: bool) -> Changes:
        order_ids = [order.order_id for order in reading.orders.values()]
        async with transaction(pool) as db:
            if writes:
                await lock(db, "order import")
            stored = await order_imports.stored(db, order_ids, lock=writes)
            self.progress(0.85)
            merger = Merger(self.business, reading.findings)
            changes = await asyncio.to_thread(merger.changes, reading.orders, stored)
            self.progress(0.9)
            if writes:
                await order_imports.save(db, changes.new, changes.changed)
        return changes

    def _report(self, reading: Reading, changes: Changes, wrote: bool, compared: bool) -> Report:
        findings, meaning = reading.findings, cache(self.business.status_words.meaning)
        orders = [*changes.new, *changes.changed, *changes.unchanged]
        for order in orders:
            if meaning(order.status) is Status.SHIPPED and order.eta is None:
                findings.note("only_shipped", order.order_id)
        return Report(
            imported=wrote,
            compared=compared,
            layout=reading.layout,
            layout_name=say(f"layout_{reading.layout}", self.language),
            columns=reading.columns,
            spellings=reading.spellings,
            new=len(changes.new),
            changed=len(changes.changed),
            unchanged=len(changes.unchanged),
            skipped=findings.counts["no_phone"],
            statuses=Counter(meaning(order.status) for order in orders),
            preview=[order._asdict() for order in orders[:PREVIEWED_ORDERS]],
            notes=[] if findings.error_count else self._notes(findings),
            error_count=findings.error_count,
            errors=sorted(findings.errors, key=lambda error: error.row),
        )

    def _notes(self, findings: Findings) -> list[str]:
        facts = {"currency": self.business.currency, "days": self.mapping.delivered_after_days}
        notes = [
            say(
                key, self.language, count=count, examples=", ".join(findings.examples[key]), **facts
            )
            for key, count in findings.counts.items()
        ]
        if findings.counts["only_shipped"] and self._refuses_shipped():
            notes.append(say("shipped_are_refused", self.language))
        return notes

    def _refuses_shipped(self) -> bool:
        today = self.business.today()
        order = Order(order_id="", customer_phone="", status=Status.SHIPPED, purchase_date=today)
        return rule_on(order, self.business.replacements, today).decision == "rejected"
