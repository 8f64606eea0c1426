"""Importing into a running shop: from the terminal and in the console."""

import asyncio
import json
import os
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.async_api import expect

from mostrador.domain.business_file import load_business
from mostrador.domain.orders import Status
from mostrador.domain.orders_table import OrdersTable
from mostrador.importing.findings import Findings
from mostrador.importing.importer import Importer
from mostrador.importing.mapping import Mapping
from mostrador.importing.merging import PROGRESS, Merger
from mostrador.importing.wording import Refused
from mostrador.store.database import transaction
from mostrador.store.order_imports import OrderRow
from tests.console import console_of, sign_in, text_of
from tests.order_files import TUTIENDA
from tests.shop import eventually

HEADINGS = "pedido,teléfono,estado,precio\n"
TWO_ORDERS = HEADINGS + "#4522,55 8811 2299,entregado,349\n8001,55 8811 2299,enviado,10\n"


@pytest.fixture
async def store(shop_with):
    return await shop_with(worker=False)


async def imported(shop, text, dry_run=False):
    importer = Importer(await shop.client.business.get(), Mapping())
    return await importer.run(text.encode(), shop.db, dry_run=dry_run)


def counts(report):
    return report.new, report.changed, report.unchanged


async def order(shop, order_id):
    [row] = await shop.rows("orders", f"order_id = '{order_id}'")
    return row


async def command(folder, environment, *arguments):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from mostrador.cli.app import main; main()"),
        *("orders", "import", *arguments),
        env={**environment, "PYTHONPATH": os.pathsep.join(sys.path)},
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    printed, complained = await process.communicate()
    return process.returncode, printed.decode(), complained.decode()


async def test_the_agent_answers_about_an_order_imported_from_the_terminal(shop, tmp_path):
    (tmp_path / "a.csv").write_text(TWO_ORDERS)
    code, printed, _ = await command(tmp_path, shop.settings.environment, "a.csv", "--json")
    assert (code, json.loads(printed)["new"], json.loads(printed)["changed"]) == (0, 1, 1)
    assert (await shop.say("¿Dónde está mi pedido 8001?")).outcomes == ["lookup_order.found"]


async def test_a_dry_run_needs_no_stack_and_fails_on_errors(tmp_path):
    (tmp_path / "a.csv").write_text(TWO_ORDERS)
    (tmp_path / "b.csv").write_text(TWO_ORDERS + "9,5.25588E+11,,\n")
    home = {"MOSTRADOR_HOME": str(tmp_path)}
    good, bad = [await command(tmp_path, home, name, "--dry-run") for name in ("a.csv", "b.csv")]
    assert good[0] == 0 and "+525588112299" in good[1] and "--delivered-after" in good[1]
    assert bad[0] == 1 and 'Row 4, teléfono "5.25588E+11"' in bad[1]


async def test_a_preview_or_one_bad_row_writes_nothing(store):
    before = await store.rows("orders")
    assert counts(await imported(store, TWO_ORDERS, dry_run=True)) == (1, 1, 0)
    assert not (await imported(store, TWO_ORDERS + "9,5588112299,,free\n")).imported
    assert await store.rows("orders") == before


async def test_importing_changes_only_what_the_file_says_and_only_once(store):
    before = await order(store, "4522")
    reports = await asyncio.gather(imported(store, TWO_ORDERS), imported(store, TWO_ORDERS))
    assert sorted(map(counts, reports)) == [(0, 0, 2), (1, 1, 0)]
    assert await order(store, "4522") == before | {"status": "entregado"}


async def test_a_cancellation_that_lands_during_an_import_stays(store):
    waiting = """SELECT count(*) FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'"""
    async with transaction(store.db) as db:
        await db.execute("UPDATE orders SET status = 'cancelado' WHERE order_id = '4524'")
        running = asyncio.create_task(imported(store, HEADINGS + "4524,5588112299,enviado,1"))
        await eventually(lambda: store.db.fetchval(waiting))
    assert "so their status stays: 1 (4524)" in (await running).notes[0]
    assert (await order(store, "4524"))["status"] == "cancelado"


async def test_an_order_without_a_phone_is_left_out_unless_it_is_already_here(store):
    report = await imported(store, TWO_ORDERS + "8002,,enviado,1\n4524,,cancelado,\n")
    assert (report.skipped, report.new) == (1, 1)
    assert "(rows 4)" in report.notes[0]
    assert (await order(store, "4524"))["status"] == "cancelado"


async def test_a_business_with_its_own_table_imports_nothing():
    columns = {"order_id": "id", "customer_phone": "phone", "status": "state"}
    table = OrdersTable(database="SHOP_URL", table="sales", columns=columns)
    importer = Importer(TUTIENDA.model_copy(update={"orders_table": table}), Mapping())
    with pytest.raises(Refused, match="its own table"):
        await importer.run(TWO_ORDERS.encode(), None, dry_run=True)


async def test_a_restaurant_keeps_its_order_numbers_to_itself():
    importer = Importer(load_business("taqueria"), Mapping())
    with pytest.raises(Refused, match="numbered by the agent"):
        await importer.run(TWO_ORDERS.encode(), None, dry_run=True)


@given(st.lists(st.sampled_from(PROGRESS), min_size=1, max_size=6))
def test_files_in_any_order_leave_the_furthest_status(statuses):
    merger, word = Merger(TUTIENDA, Findings("en")), TUTIENDA.status_words.word
    row = OrderRow("1", "5588112299", "")
    for status in statuses:
        row = merger.merged(row, OrderRow("#1", "+525588112299", word(status)))
    assert row == OrderRow("1", "5588112299", word(max(statuses, key=PROGRESS.index)))


def test_an_unknown_word_replaces_any_status_but_cancelled():
    merger, word = Merger(TUTIENDA, Findings("en")), TUTIENDA.status_words.word
    after = [
        merger.merged(OrderRow("1", status=word(status)), OrderRow("1", status="devuelto")).status
        for status in (Status.DELIVERED, Status.CANCELLED)
    ]
    assert after == ["devuelto", "cancelado"]


async def test_staff_see_errors_then_a_preview_and_then_import(store, page):
    async def preview(text):
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
        await page.set_input_files("[name=file]", file)
        await page.click("text=Vista previa")

    await sign_in(page, store, path="/console/orders/import")
    await preview(TWO_ORDERS + "9,5588112299,,<b>gratis</b>\n")
    await expect(page.locator("#report li code")).to_have_text("<b>gratis</b>")
    await preview(TWO_ORDERS)
    await expect(page.locator("#report")).to_contain_text("Nuevos: 1 · Con cambios: 1")
    assert await store.rows("orders", "order_id = '8001'") == []
    await page.click("#report button")
    await expect(page.locator("#report")).to_contain_text("Importado.")
    assert (await order(store, "8001"))["status"] == "en tránsito"


async def test_the_console_takes_a_mapping_and_says_why_a_file_is_refused(store, exits):
    console, path = await console_of(store, exits), "/console/orders/import"
    files = {"file": ("a.csv", b"folio,contacto\n8003,5588112299\n")}
    assert "no tiene una columna de teléfonos" in text_of(await console.submit(path, files))
    files["mapping"] = ("m.yaml", b"columns: {customer_phone: contacto}")
    assert "Importado." in text_of(await console.submit(path, files, write="true"))
    assert (await order(store, "8003"))["customer_phone"] == "+525588112299"
