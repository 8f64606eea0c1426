"""How long 100,000 orders take to import, and the longest that the event loop stands still.

Run with `python -m bench.imports`. It starts servers of its own in a temporary folder.
"""

import asyncio
import csv
import io
import os
import time
from datetime import date, timedelta
from tempfile import TemporaryDirectory

import xlsxwriter  # type: ignore[import-untyped]

from mostrador.cli.stack.servers import Servers
from mostrador.domain.business_file import load_business
from mostrador.importing.importer import Importer
from mostrador.importing.mapping import Mapping
from mostrador.settings import Settings
from mostrador.store.database import Pool, open_pool, prepare

ORDERS = 100_000
BUSINESS = load_business("tutienda")
HEADINGS = "order_id customer_phone status purchase_date price category product customer_email"


def rows(status: str) -> list[list[object]]:
    """Every order has a customer of its own, which is the slowest case."""
    headings: list[object] = [*HEADINGS.split()]
    return [headings] + [
        [
            *(f"#{10_000 + n}", f"55 88{n:06}", status, date(2024, 1, 1) + timedelta(n % 700)),
            *(100 + n % 9000 / 4, "electronics", f"Lámpara {n % 500}", f"c{n}@example.com"),
        ]
        for n in range(ORDERS)
    ]


def as_csv(status: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows(status))
    return text.getvalue().encode()


def as_xlsx(status: str) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yyyy"}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows(status)):
            sheet.write_row(number, 0, row)
    return content.getvalue()


async def measure(name: str, content: bytes, pool: Pool) -> None:
    started, used, pause = time.perf_counter(), time.process_time(), 0.0
    running = asyncio.create_task(Importer(BUSINESS, Mapping()).run(content, pool, dry_run=False))
    while not running.done():
        before = time.perf_counter()
        await asyncio.wait([running], timeout=0.01)
        pause = max(pause, time.perf_counter() - before)
    report = running.result()
    print(
        f"{name}: {report.new:,} new, {report.changed:,} changed in "
        f"{time.perf_counter() - started:.1f} s ({time.process_time() - used:.1f} s of CPU), "
        f"longest pause {pause:.2f} s"
    )


async def main() -> None:
    with TemporaryDirectory() as home:
        settings = Settings.of({"PATH": os.environ["PATH"]}).changed(home=home, port=0)
        async with Servers(settings) as servers:
            pool = await open_pool((await servers.settings_for(BUSINESS.id)).database_url)
            await prepare(pool, BUSINESS)
            for name, written in (("CSV", as_csv), ("XLSX", as_xlsx)):
                await pool.execute("TRUNCATE orders CASCADE")
                for status in ("enviado", "entregado"):
                    await measure(name, written(status), pool)
            await pool.close()


if __name__ == "__main__":
    asyncio.run(main())
