"""An order's life after the yes, what staff are told, and the analyst."""

import asyncio
import json
from datetime import timedelta

import pytest
from temporalio.service import RPCError

from mostrador.cli.app import app_for
from mostrador.domain.catalog import contracts_of
from mostrador.domain.orders import Status
from mostrador.settings import Settings
from mostrador.staff import kitchen
from mostrador.store import reports
from mostrador.store.restaurant import food_orders
from tests.shop import eventually
from tests.taqueria import ask, facts, keys, left, order, phone, points

OWNER, TEAM = "carmen@donacarmen.example", "equipo@donacarmen.example"


def life_of(shop, order_id):
    return shop.temporal.get_workflow_handle(f"{shop.id}-food-order-{order_id}")


async def news(shop):
    await shop.settled()
    return [row["outcome"] for row in await shop.rows("receipts", "tool = 'tell_order_news'")]


async def test_an_order_moves_forward_only_with_one_notice_and_earns_once(shop_with):
    shop = await shop_with("taqueria")
    order_id = await order(shop, {"taco_pastor": 4}, place="Colima 9, Roma")
    looked_up = await ask(shop, "lookup_order", order_id=order_id)

    async def move(status):
        return (await kitchen.advance(shop.client, order_id, status, "Ana"))[1]

    assert sorted(await asyncio.gather(move(Status.READY), move(Status.READY))) == [False, True]
    assert "En un momento sale" in await shop.reply_number(4)
    assert await points(shop) == 20
    later = [Status.PREPARING, Status.SHIPPED, Status.DELIVERED, Status.DELIVERED, Status.CANCELLED]
    assert [await move(status) for status in later] == [False, True, True, False, False]

    assert await life_of(shop, order_id).result() == "delivered"
    assert "Hora estimada" in looked_up.text
    assert (await news(shop), await points(shop), await shop.mails()) == (["ready"], 26, [])
    assert (await shop.rows("orders", f"order_id = '{order_id}'"))[0]["status"] == "entregado"


async def test_staff_hear_once_of_a_late_order_and_the_sweep_makes_up_a_lost_wake_up(shop_with):
    hurry = {"kitchen": {"preparation": "0.2 seconds", "late_after": "0.2 seconds"}}
    shop = await shop_with("taqueria", restaurant=hurry)
    order_id = await order(shop, {"taco_pastor": 1})
    await eventually(lambda: shop.mails(to=TEAM))
    await kitchen.advance(shop.client, order_id, Status.PREPARING, "Ana")
    await eventually(lambda: shop.rows("food_orders", "follow_at IS NULL AND call_key <> ''"))

    await life_of(shop, order_id).terminate()
    business, found = await shop.client.business.get(), await food_orders.find(shop.db, order_id)
    await food_orders.move(shop.db, business, found, Status.READY, "Ana")
    await shop.db.execute("UPDATE food_orders SET follow_at = follow_at - interval '1 minute'")
    await shop.temporal.get_schedule_handle(f"{shop.id}-sweep").trigger()

    assert "Ya puedes pasar" in await shop.reply_number(3)
    await shop.settled()
    assert [mail["Subject"] for mail in await shop.mails()] == [f"El pedido {order_id} va tarde"]


async def test_a_cancellation_is_told_truthfully_whoever_asks_for_it(shop_with):
    shop = await shop_with("taqueria")
    fresh, begun = [await order(shop, {"taco_pastor": quantity}) for quantity in (2, 3)]
    await kitchen.advance(shop.client, begun, Status.PREPARING, "Ana")

    theirs = await shop.say(f"cancela el pedido {fresh}", phone=phone(1))
    withdrawn = await shop.say(f"cancela el pedido {fresh}")
    twice = await shop.say(f"cancela el pedido {fresh}")
    too_late = await shop.say(f"cancela el pedido {begun}")

    assert [said.outcomes[-1] for said in (theirs, withdrawn, twice, too_late)] == [
        "lookup_order.not_found",
        *(f"cancel_order.{outcome}" for outcome in ("withdrawn", "already_cancelled", "begun")),
    ]
    assert await left(shop, "taco_pastor") == 197
    assert "quiere cancelar" in (await eventually(lambda: shop.mails(to=TEAM)))[0]["Subject"]

    await kitchen.advance(shop.client, begun, Status.CANCELLED, "Ana")
    assert await life_of(shop, begun).result() == "cancelled"
    assert (await news(shop), await left(shop, "taco_pastor")) == (["cancelled"], 200)
    assert "tuvimos que cancelar" in await shop.reply_number(9)


async def test_the_owner_hears_of_low_stock_once_for_each_crossing(shop_with):
    shop = await shop_with("taqueria")

    for stock, sales in ((13, (2, 1, 4)), (12, (5,))):
        await kitchen.edit_dish(shop.client, "taco_pastor", kitchen.DishEdit(stock=stock))
        for quantity in sales:
            await order(shop, {"taco_pastor": quantity})
        await shop.settled()

    first, second = await shop.mails(to=OWNER)
    assert "tacos de pastor: 10" in first["Text"]
    assert "tacos de pastor: 7" in second["Text"]
    assert facts(await ask(shop, "check_menu", item="taco_pastor"))["few_left"] == 7


async def test_the_report_counts_sales_complaints_and_gifts_and_is_mailed_once_a_day(shop_with):
    shop = await shop_with("taqueria")
    business, day = await shop.client.business.get(), timedelta(days=1)
    await shop.db.execute("DELETE FROM orders WHERE order_id <> '1000'")
    await order(shop, {"taco_pastor": 6}, coupon="BIENVENIDO10")
    await kitchen.advance(shop.client, await order(shop, {"jamaica": 1}), Status.CANCELLED, "Ana")
    complaint = await ask(shop, "file_complaint", kind="cold_food", also=["late_delivery"])
    yesterday = business.now().replace(hour=23, minute=30) - day
    await shop.db.execute("UPDATE food_orders SET placed_at = $1", yesterday)
    await shop.db.execute("UPDATE complaints SET created_at = $1", yesterday)

    report = await reports.between(shop.db, business)
    schedule = shop.temporal.get_schedule_handle(f"{shop.id}-daily-report")
    await schedule.trigger()
    await eventually(lambda: shop.mails(to=OWNER))
    await shop.temporal.execute_workflow("DailyReportWorkflow", id=shop.id, task_queue=shop.id)
    await shop.settled()

    assert keys(complaint)[0] == "file_complaint.remedied"
    assert [(f.name, f.count, f.amount) for f in report.days] == [(f"{yesterday.date()}", 2, 165)]
    assert [f.count for f in report.best_sellers if f.name == "taco de pastor"] == [6]
    assert {f.name: f.amount for f in report.given_away} == {"remake": 102, "coupon": 9}
    assert (report.complaints, len(report.faults)) == (1, 2)
    [mail] = await shop.mails(to=OWNER)
    assert "Ventas: $165.00 en 2 pedidos" in mail["Text"]
    next_run = (await schedule.describe()).info.next_action_times[0]
    assert f"{next_run.astimezone(business.time_zone):%H:%M}" == "07:00"
    assert not [tool for tool in contracts_of(business) if "report" in tool]


async def test_a_shop_has_the_report_command_but_no_schedule(shop, monkeypatch, capsys):
    async def printed(*options):
        command, given, _ = app_for([]).parse_args(["report", *options])
        await command(**given.kwargs)
        return capsys.readouterr().out

    monkeypatch.setattr(Settings, "load", lambda: shop.settings)
    await shop.say("Mi pedido #4521 llegó con la licuadora rota. Quiero un reemplazo.")
    await shop.db.execute("UPDATE orders SET status = 'Cancelado' WHERE order_id = '4524'")

    report = json.loads(await printed("--json"))

    assert report["totals"] == {"orders": 3, "sales": "4298.00", "given_away": "899.00"}
    assert report["best_sellers"][0]["name"] == "tableta"
    assert "Sales: $0.00 from 0" in await printed("--from", "2020-01-01", "--to", "2020-01-31")
    with pytest.raises(RPCError, match="not found"):
        await shop.temporal.get_schedule_handle(f"{shop.id}-daily-report").describe()


async def test_a_dish_whose_group_left_the_file_blocks_no_other_edit(shop_with):
    shop = await shop_with("taqueria", worker=False, restaurant={"groups": {"postres": {}}})
    await kitchen.add_dish(
        shop.client, kitchen.NewDish(name="Flan", group="postres", price=30, stock=5)
    )
    file = shop.folder / "business.yaml"
    file.write_text(file.read_text().replace("postres:", "dulces:"))

    await kitchen.add_dish(
        shop.client, kitchen.NewDish(name="Pay", group="dulces", price=30, stock=5)
    )

    assert {"flan", "pay"} & (await shop.client.business.get()).restaurant.menu.keys() == {"pay"}
