"""A shop's own table, in another database, with its own names, words and spellings."""

import pytest

from mostrador.audit.checks import audit
from mostrador.domain.calls import Verdict
from tests.declared import examples_in, shop_database
from tests.shop import eventually
from tests.standins.openai import call

[MAPPING] = examples_in("orders-table.md")


@pytest.fixture
async def outside(servers, exits):
    return await exits.enter_async_context(shop_database(servers))


@pytest.fixture
def db(outside):
    return outside[0]


@pytest.fixture
async def shop(shop_with, model, outside):
    return await shop_with(variables=model.variables | outside[1], **MAPPING)


async def ask_to_cancel(shop, model):
    model.will(call("cancel_order", order_id="1002"))
    return await shop.say("cancela el pedido 1002")


async def approve(shop):
    [waiting] = await shop.rows("approvals", "state = 'pending'")
    await shop.client.decide(waiting["id"], Verdict(decision="approved", by="Marta"))


async def status_in(db):
    return await db.fetchval("SELECT estado FROM ventas.pedidos WHERE id = 1002")


async def test_orders_are_read_through_the_mapping_and_only_by_their_owner(shop, model):
    async def looked_up(order_id):
        model.will(call("lookup_order", order_id=order_id, done=True))
        return (await shop.say(f"mi pedido {order_id}")).result("lookup_order")

    own = await looked_up("1002")
    assert (own["status"], own["price"], own["eta"]) == ("preparing", "250.00", None)
    assert own["purchase_date"] == "2026-02-28"
    for order_id in ("1003", "1004", "1005", "4521", "W1002", "9" * 30):
        assert (await looked_up(order_id))["outcome"] == "not_found"

    model.will(call("list_orders", done=True), call("create_replacement_request", order_id="1001"))
    listed = (await shop.say("mis pedidos")).result("list_orders")["orders"]
    assert [order["product"] for order in listed] == ["Licuadora", "Tostador"]
    shop.edit(replacements={"window_days_by_category": {}})
    assert "create_replacement_request.approved" in (await shop.say("el 1001 llegó roto")).outcomes


async def test_a_table_that_cannot_be_read_is_not_called_empty(shop, model, db):
    await db.execute("ALTER TABLE ventas.pedidos RENAME estado TO situacion")

    said = await ask_to_cancel(shop, model)

    assert said.outcomes == ["lookup_order.unavailable"]
    assert "no puedo consultar" in said.text


async def test_without_leave_to_write_a_cancellation_is_passed_to_the_team_once(shop, model, db):
    await ask_to_cancel(shop, model)
    await approve(shop)

    assert "Todavía no está cancelado" in await shop.reply_number(2)
    assert (await ask_to_cancel(shop, model)).outcomes[-1] == "cancel_order.already_passed_on"
    [mail] = await shop.mails(to="soporte@tutienda.example")
    assert mail["Subject"] == "Falta cancelar el pedido 1002"
    assert "Cancela en tu sistema" in mail["Text"]
    assert await status_in(db) == "surtiendo"


async def test_with_leave_the_status_is_written_in_the_shops_own_word(shop, model, db):
    shop.edit(orders_table={"may_cancel": True})
    await ask_to_cancel(shop, model)
    assert await status_in(db) == "surtiendo"
    await approve(shop)

    assert "pedido #1002 (Tostador) quedó cancelado" in await shop.reply_number(2)
    assert await db.fetchval(
        "SELECT array_agg(id) FROM ventas.pedidos WHERE estado = 'anulado'"
    ) == [1002]
    [mail] = await shop.mails(to="soporte@tutienda.example")
    assert "Se canceló" in mail["Text"] and "Marta" in mail["Text"]
    assert (await audit(shop.client)).mismatches == []


async def test_an_order_that_ships_under_the_update_is_not_cancelled(shop, model, db):
    shop.edit(orders_table={"may_cancel": True})
    await ask_to_cancel(shop, model)

    async with db.transaction():
        await db.execute("UPDATE ventas.pedidos SET estado = 'en_ruta' WHERE id = 1002")
        await approve(shop)
        blocked = """SELECT count(*) FROM pg_locks
            WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"""
        await eventually(lambda: db.fetchval(blocked))

    await eventually(lambda: shop.rows("replies", "text LIKE '%visto bueno%va en camino%'"))
    assert await status_in(db) == "en_ruta"
    assert await shop.mails(to="soporte@tutienda.example") == []


async def test_an_update_that_is_cut_off_is_looked_up_and_then_made(shop_with, model, outside, db):
    variables = model.variables | outside[1] | {"MOSTRADOR_SEND_TIMEOUT_SECONDS": "2"}
    shop = await shop_with(variables=variables, **MAPPING)
    shop.edit(orders_table={"may_cancel": True})
    await ask_to_cancel(shop, model)

    async with db.transaction():
        await db.execute("SELECT FROM ventas.pedidos FOR UPDATE")
        await approve(shop)
        assert "Todavía no se completa" in await shop.reply_number(2)

    assert "quedó cancelado" in await shop.reply_number(3)
    assert await status_in(db) == "anulado"
