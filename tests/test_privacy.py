"""Export, erasure and retention, held against every table and against Temporal itself."""

import asyncio
import calendar
import json
import re
import sys
from base64 import b64decode
from datetime import timedelta

import pytest
from temporalio.service import RPCError, RPCStatusCode

from mostrador.audit.checks import audit
from mostrador.domain.calls import ToolCall, Verdict
from mostrador.domain.orders import Status
from mostrador.privacy import erasing, records
from mostrador.staff import kitchen, teaching
from mostrador.store import attachments
from tests.shop import OTHER_PHONE, eventually
from tests.standins.meta import Meta
from tests.standins.openai import call
from tests.whatsapp import USER_ID, Person, deliver

E164, WORD = "+525588112299", "zanahoria"
TRACES = re.compile(rf"{WORD}|8811\W?2299|cliente@correo|{USER_ID}", re.IGNORECASE)
BROKEN = f"Mi pedido #4521 llegó roto, quiero un reemplazo, {WORD}"
SLOW = 180
"""Temporal deletes a run that has just closed only at its next checkpoint."""


async def everything(shop):
    tables = await shop.db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return {
        table: sorted(row[0] for row in await shop.db.fetch(f"SELECT t::text FROM {table} t"))
        for (table,) in tables
    }


async def tables_with_traces(shop):
    return {t for t, rows in (await everything(shop)).items() if TRACES.search("".join(rows))}


async def histories(shop):
    """Of every run on this shop's queue but the sweep's, by run id."""
    query, found = f"TaskQueue = '{shop.id}' AND WorkflowType != 'SweepWorkflow'", {}
    async for run in shop.temporal.list_workflows(query):
        try:
            history = await shop.temporal.get_workflow_handle(
                run.id, run_id=run.run_id
            ).fetch_history()
        except RPCError as error:
            assert error.status is RPCStatusCode.NOT_FOUND
            continue
        found[run.run_id] = b"".join(event.SerializeToString() for event in history.events)
    return found


async def command(shop, *arguments, typed=""):
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from mostrador.cli.app import main; main()", *arguments),
        env=shop.settings.environment,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    printed, _ = await child.communicate(typed.encode())
    return child.returncode, printed.decode()


async def sweep(shop):
    return await erasing.sweep(shop.db, shop.temporal, await shop.client.business.get())


async def grow_old(shop):
    await shop.db.execute(
        """UPDATE conversations SET last_message_at = last_message_at - interval '40d';
        UPDATE replies SET created_at = created_at - interval '40d'"""
    )


async def by_hand(shop, order_id, phone):
    arguments = ToolCall(arguments={"order_id": order_id, "customer_phone": phone})
    handle = await shop.temporal.start_workflow(
        "create_replacement_request", arguments, id=f"{shop.id}-by-hand", task_queue=shop.id
    )
    await handle.result()


@pytest.fixture
async def meta(exits):
    return await exits.enter_async_context(Meta())


@pytest.fixture
async def known(shop_with, meta):
    """A shop that has dealt with the customer in every way, and with somebody else before."""
    shop = await shop_with(variables=meta.variables, chats={"join_fragments": "0.01 seconds"})
    await shop.say("¿Dónde está mi pedido 4599?", phone=OTHER_PHONE)
    await by_hand(shop, "4599", OTHER_PHONE)
    await shop.settled()
    await eventually(lambda: _has_runs(shop, 4))
    shop.before, shop.runs_before = await everything(shop), set(await histories(shop))

    await shop.say(BROKEN)
    await shop.say(f"Cancela mi pedido 4524, {WORD}", session="s2")
    await shop.say(f"Quiero hablar con una persona, {WORD}", session="s3")
    await by_hand(shop, "4523", E164)
    await deliver(shop, Person().media("image", "1", caption=WORD))
    [photo] = await shop.rows("attachments")
    picture = attachments.Attachment(mime_type="image/jpeg", content=b"\xff\xd8")
    await attachments.keep(shop.db, photo["message_id"], picture)
    await shop.db.execute("INSERT INTO reviewed_questions VALUES ($1, 'Ana')", photo["message_id"])
    await teaching.add_example(shop.client, "lookup_order", WORD)
    await eventually(lambda: shop.rows("deliveries", "tool = 'ask_approver' AND state = 'sent'"))
    await shop.settled()
    await eventually(lambda: _has_runs(shop, 4 + 11))  # Temporal lists a run up to a second late.
    return shop


async def _has_runs(shop, count):
    return len(await histories(shop)) >= count


async def test_a_customer_is_exported_whole_and_then_erased_without_a_trace(known, tmp_path):
    shop, file = known, tmp_path / "customer.json"
    holding = await tables_with_traces(shop)

    await command(shop, "customer", "export", "--phone", "55 8811 2299", "--out", str(file))
    exported = json.loads(text := file.read_text())
    assert set(exported["tables"]) >= holding - {"business"} | {"attachments", "cases", "replies"}
    assert b64decode(exported["tables"]["attachments"][0]["content"], b"-_") == b"\xff\xd8"
    theirs = set(await histories(shop)) - shop.runs_before
    assert {history["run_id"] for history in exported["histories"]} == theirs
    assert WORD in json.dumps(exported["histories"])
    assert "4599" not in re.findall(r'"(\d+)"', text) and "00001111" not in text
    assert set(re.findall(r"/approve/(\w+)", text)) == {"withheld"}
    assert file.stat().st_mode & 0o077 == 0

    status, printed = await command(shop, "customer", "erase", "--phone", E164, typed="n\n")
    assert (status, await tables_with_traces(shop)) == (1, holding), printed

    status, printed = await command(shop, "customer", "erase", "--phone", E164, typed="y\n")
    assert status == 0, printed
    assert await tables_with_traces(shop) == set()
    assert set(await histories(shop)) == shop.runs_before
    after = await everything(shop)
    changed = {table for table in after if after[table] != shop.before[table]}
    assert changed <= {"orders", "erased_workflows", "business"}
    assert len(after["orders"]) == len(shop.before["orders"])
    assert (await shop.say("¿Y mi pedido 4599?", phone=OTHER_PHONE)).outcomes == [
        "lookup_order.found"
    ]
    assert (await audit(shop.client)).mismatches == []


async def test_the_sweep_finishes_an_erasure_and_spares_a_chat_begun_since(shop, monkeypatch):
    await shop.say(BROKEN)
    await eventually(lambda: _has_runs(shop, 2))
    old = set(await histories(shop))
    await erasing.erase_rows(shop.client, E164)
    assert (await audit(shop.client)).mismatches == []
    [again] = (await shop.say("hola")).receipts

    monkeypatch.setattr(erasing, "WATCHED_FOR", timedelta(0))
    await shop.db.execute("UPDATE erased_workflows SET check_at = now()")

    async def finished():
        await sweep(shop)
        await asyncio.sleep(0.5)
        await shop.db.execute("UPDATE erased_workflows SET check_at = now()")
        return not await shop.rows("erased_workflows")

    await eventually(finished, SLOW)
    assert set(await histories(shop)) == {again["run_id"]} != old
    assert (await audit(shop.client)).mismatches == []


async def test_a_customer_without_a_phone_goes_by_the_channels_id(shop_with, meta):
    shop = await shop_with(variables=meta.variables, chats={"join_fragments": "0.01 seconds"})
    await deliver(shop, Person(wa_id=None).text(f"hola {WORD}"), Person.number(7).text("hola"))
    await shop.settled()

    exported = json.loads(await records.export(shop.client, USER_ID))
    await erasing.erase_rows(shop.client, USER_ID)

    assert [message["text"] for message in exported["tables"]["messages"]] == [f"hola {WORD}"]
    assert await tables_with_traces(shop) == {"orders"}
    assert [chat["phone"] for chat in await shop.rows("conversations")] == ["+525500000007"]


@pytest.fixture
async def taqueria(shop_with, model):
    """The customer has had a delivery, with a note and an address, and has complained of it."""
    hours = {
        "week": dict.fromkeys(map(str.lower, calendar.day_name), "00:00-24:00"),
        "holidays": {},
    }
    changes = {"chats": {"keep_for": "30 days"}, "restaurant": {"hours": hours}}
    shop = await shop_with("taqueria", variables=model.variables, **changes)
    menu = (await shop.client.business.get()).restaurant.menu
    line = {"item": next(iter(menu)), "quantity": 10, "note": f"sin {WORD}"}
    place = f"Calle {WORD} 12, Roma Norte"
    model.will(call("place_order", items=[line], delivery=True, place=place))
    asked = await shop.say(f"Quiero 10 tacos de pastor sin {WORD} a domicilio, a {place}")
    assert asked.buttons, asked.text
    shop.order_id = (await shop.say("sí")).result("place_order")["order_id"]
    await kitchen.advance(shop.client, shop.order_id, Status.DELIVERED, "Ana")
    model.will(call("file_complaint", kind="bad_service", order_id=shop.order_id))
    await shop.say(f"El repartidor del pedido {shop.order_id} fue grosero, {WORD}")
    await eventually(
        lambda: shop.rows("food_orders", f"order_id = '{shop.order_id}' AND follow_at IS NULL")
    )
    await shop.settled()
    assert await shop.rows("food_orders", f"bill::text ~ '{WORD}' AND destination::text ~ '{WORD}'")
    assert await shop.rows("complaints", f"customer_message ~ '{WORD}'")
    return shop


async def books(shop):
    return await shop.db.fetchrow(
        """SELECT count(*), sum(total), count(destination), (SELECT sum(worth) FROM complaints),
        (SELECT sum(quantity) FROM stock) FROM food_orders"""
    )


async def test_sales_and_stock_outlive_an_erased_customer(taqueria):
    shop, before = taqueria, await books(taqueria)

    await erasing.erase_rows(shop.client, E164)

    assert await tables_with_traces(shop) == set()
    assert await books(shop) == before
    assert await shop.rows("erased_workflows", f"workflow_id ~ 'food-order-{shop.order_id}$'")
    order, _ = await kitchen.advance(shop.client, shop.order_id, Status.DELIVERED, "Ana")
    assert order.destination.address == ""
    assert (await audit(shop.client)).mismatches == []


async def test_effects_that_outlive_their_conversation_lose_the_customers_words(taqueria):
    shop, before = taqueria, await books(taqueria)
    await shop.db.execute("UPDATE cases SET closed_at = now()")
    await grow_old(shop)

    await sweep(shop)

    assert await shop.rows("conversations") == []
    assert WORD not in str(await everything(shop))
    assert await books(shop) == before
    assert await shop.rows("food_orders", f"customer_phone = '{E164}' AND call_key IS NULL")
    assert (await audit(shop.client)).mismatches == []


async def test_retention_takes_only_what_is_idle_and_has_nothing_open(shop):
    await shop.say(BROKEN, session="idle")
    await shop.say("Cancela mi pedido 4524", session="approval")
    await shop.say("Quiero hablar con una persona", session="case")
    await shop.say(
        "Mi pedido 4599 llegó roto, quiero un reemplazo", phone=OTHER_PHONE, session="doubt"
    )
    await shop.say("hola", session="held")
    await shop.say("hola", session="waiting")
    await shop.settled()
    await shop.stop_worker()
    await shop.db.execute(
        """UPDATE conversations SET held_until = now() + interval '1h' WHERE session = 'held';
        UPDATE deliveries SET state = 'unknown'
        WHERE content::text ~ '4599' AND content::text ~ 'plancha';
        INSERT INTO messages (conversation_id, external_id, text)
        SELECT id, 'late', 'hola' FROM conversations WHERE session = 'waiting'"""
    )
    await grow_old(shop)
    assert await sweep(shop) == 0

    shop.edit(chats={"keep_for": "30 days"})
    assert await sweep(shop) == 1

    kept = {chat["session"] for chat in await shop.rows("conversations")}
    assert kept == {"approval", "case", "doubt", "held", "waiting"}
    assert WORD not in str(await everything(shop))
    await shop.start_worker()
    assert "create_replacement_request.existing" in (await shop.say(BROKEN, session="new")).outcomes
    assert await sweep(shop) == 0
    assert len(await shop.rows("replacement_requests", "order_id = '4521'")) == 1


async def test_the_schedule_erases_an_idle_conversation_by_itself(shop_with):
    often = {"MOSTRADOR_SWEEP_SECONDS": "1"}
    shop = await shop_with(variables=often, chats={"keep_for": "30 days"})
    await shop.say(BROKEN)
    await shop.settled()

    await grow_old(shop)

    await eventually(lambda: shop.db.fetchval("SELECT NOT EXISTS (SELECT FROM conversations)"))
    assert len(await shop.rows("replacement_requests")) == 1


async def test_an_older_claim_is_not_held_against_a_row_whose_later_receipt_expired(shop_with):
    shop = await shop_with(chats={"keep_for": "30 days"})
    costly = "Mi pedido 4525 llegó roto, quiero un reemplazo"
    await shop.say(costly, session="asked")
    await shop.say(costly, session="asked again")
    [approval] = await shop.rows("approvals")
    await shop.client.decide(approval["id"], Verdict(decision="approved", by="Ana"))
    await shop.reply_number(3)
    await shop.settled()
    await grow_old(shop)
    await shop.say("gracias", session="asked again")

    await sweep(shop)

    assert [chat["session"] for chat in await shop.rows("conversations")] == ["asked again"]
    queued = [row["workflow_id"] for row in await shop.rows("erased_workflows")]
    assert {approval["conversation_id"], f"{shop.id}-approval-{approval['id']}"} <= set(queued)
    assert (await audit(shop.client)).mismatches == []
