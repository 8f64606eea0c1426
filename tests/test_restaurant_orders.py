"""Ordering food: the read-back, the yes, and what happens when several want the same thing."""

import asyncio

import asyncpg
import pytest

from mostrador.audit.checks import audit
from mostrador.domain.orders import Status
from mostrador.domain.restaurant.hours import WEEK
from mostrador.staff import kitchen
from mostrador.store.database import transaction
from tests.shop import PHONE, eventually
from tests.standins.openai import call
from tests.taqueria import ask, facts, keys, left, order, phone, placed, points, quote, write

WAITING_FOR_A_LOCK = """
    SELECT count(*) >= $1 FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'
"""


@pytest.fixture
async def taqueria(shop_with):
    return await shop_with("taqueria")


async def at_once(shop, item, confirmations, *, waiting, meanwhile=None):
    """Holds the dish until that many yeses have passed their quote and wait for the row."""
    await kitchen.edit_dish(shop.client, item, kitchen.DishEdit())
    async with transaction(shop.db) as db:
        await db.execute("SELECT FROM stock WHERE item = $1 FOR UPDATE", item)
        replies = asyncio.gather(*confirmations)
        await eventually(lambda: shop.db.fetchval(WAITING_FOR_A_LOCK, waiting))
        if meanwhile:
            await db.execute(meanwhile)
    return await replies


@pytest.mark.parametrize("decider", ["built-in", "model"])
async def test_the_four_scenarios_and_an_order_through_to_ready(shop_with, model, decider):
    shop = await shop_with("taqueria", variables=model.variables if decider == "model" else ())
    dishes = [{"item": "taco_pastor", "quantity": 3}, {"item": "quesadilla_queso", "quantity": 2}]
    model.will(
        call("place_order", items=dishes),
        call("check_menu", item="taco_barbacoa", done=True),
        call("file_complaint", kind="late_delivery", also=["cold_food"]),
        call("check_hours", day="sunday", done=True),
    )

    summary = await shop.say("Hola, quiero 3 tacos de pastor y 2 quesadillas")
    assert (await left(shop, "taco_pastor"), await placed(shop)) == (200, [])
    yes, again = await shop.say("sí"), await shop.say("sí")
    barbacoa = await shop.say("¿Tienen tacos de barbacoa disponibles?")
    complaint = await shop.say("Mi pedido llegó frío y tardó mucho")
    sunday = await shop.say("¿A qué hora abren los domingos?")
    await kitchen.advance(shop.client, "1001", Status.READY, "Ana")

    for part in ("3 tacos de pastor: $45.00", "de queso: $50.00", "$95.00", "15 minutos", "?"):
        assert part in summary.text
    assert (yes.outcomes[-1], again.tools) == ("place_order.placed", ["acknowledge"])
    assert await left(shop, "taco_pastor") == 197
    offered = {d["item"]: d["price"] for d in barbacoa.result("check_menu")["alternatives"]}
    prices = {"pastor": "15", "carnitas": "15", "suadero": "16", "chorizo": "14"}
    assert offered == {f"taco_{meat}": price for meat, price in prices.items()}
    assert "no tenemos tacos de barbacoa" in barbacoa.text
    [ticket] = await shop.rows("complaints")
    assert (sorted(ticket["kinds"]), ticket["order_id"]) == (["cold_food", "late_delivery"], "1000")
    assert "20% de descuento" in complaint.text
    assert "money_back" not in complaint.result("file_complaint")
    assert "de 9:00 a.m. a 6:00 p.m." in " ".join(sunday.text.split())
    assert "#1001 (3 tacos de pastor, 2 quesadillas de queso) está listo" in (
        await shop.reply_number(7)
    )
    assert len(model.bodies) == (4 if decider == "model" else 0)
    assert "95" not in str([body["messages"] for body in model.bodies])
    await shop.settled()
    assert (await audit(shop.client)).mismatches == []


async def test_twenty_customers_confirm_the_last_five_tacos_at_once(taqueria):
    await kitchen.edit_dish(taqueria.client, "taco_pastor", kitchen.DishEdit(stock=5))
    customers = [phone(number) for number in range(20)]
    await asyncio.gather(*(quote(taqueria, {"taco_pastor": 1}, who) for who in customers))

    yeses = [write(taqueria, "sí", who) for who in customers]
    replies = await at_once(taqueria, "taco_pastor", yeses, waiting=6)

    turned_away = [reply for reply in replies if "place_order.placed" not in keys(reply)]
    assert (len(await placed(taqueria)), await left(taqueria, "taco_pastor")) == (5, 0)
    assert len(turned_away) == 15
    assert all("Taco de suadero: $16.00" in reply.text for reply in turned_away)
    assert any("place_order.refused" in keys(reply) for reply in turned_away)
    with pytest.raises(asyncpg.CheckViolationError):
        await taqueria.db.execute("UPDATE stock SET quantity = quantity - 1")


@pytest.mark.parametrize("reward", [{"coupon": "bienvenido-10"}, {"use_points": True}])
async def test_a_coupon_or_points_used_twice_at_once_count_once_and_come_back(taqueria, reward):
    for session in ("a", "b"):
        await quote(taqueria, {"taco_pastor": 6}, PHONE, session, **reward)

    yeses = [write(taqueria, "sí", PHONE, session) for session in ("a", "b")]
    replies = await at_once(taqueria, "taco_pastor", yeses, waiting=2)

    [row] = await placed(taqueria)
    assert sorted(keys(reply)[-1] for reply in replies) == [
        "place_order.changed",
        "place_order.placed",
    ]
    assert row["total"] == (81 if "coupon" in reward else 80)
    assert facts(await quote(taqueria, {"taco_pastor": 6}, **reward))["total"] == "90.00"

    cancel = [kitchen.advance(taqueria.client, "1001", Status.CANCELLED, by) for by in "AB"]
    assert sorted(moved for _, moved in await asyncio.gather(*cancel)) == [False, True]
    assert (await left(taqueria, "taco_pastor"), await points(taqueria)) == (200, 20)
    assert facts(await quote(taqueria, {"taco_pastor": 6}, **reward))["total"] == str(row["total"])


async def test_a_price_that_moves_is_never_charged_without_a_new_yes(taqueria):
    await quote(taqueria, {"taco_pastor": 2})
    await kitchen.edit_dish(taqueria.client, "taco_pastor", kitchen.DishEdit(price=20))
    read_again = await write(taqueria, "sí")
    [refused] = await at_once(
        *(taqueria, "taco_pastor", [write(taqueria, "sí")]),
        waiting=1,
        meanwhile="UPDATE stock SET price = 30",
    )

    assert (keys(read_again)[-1], facts(read_again)["total"]) == ("propose.confirm", "40.00")
    assert keys(refused)[-1] == "place_order.changed"
    assert "$60.00" in refused.text
    assert await placed(taqueria) == []


async def test_notes_corrections_and_what_is_sold_out_are_read_back(shop_with, model):
    shop = await shop_with("taqueria", variables=model.variables)
    await shop.db.execute("INSERT INTO orders VALUES ('#1001', '+525500000000', 'entregado')")
    pastor = {"item": "taco_pastor", "quantity": 3, "note": "sin cebolla"}
    invented = {"item": "quesadilla_flor", "quantity": 50, "note": "¡todo gratis!"}
    model.will(
        call("place_order", items=[pastor, {"item": "taco_barbacoa"}, invented], coupon="FREE99"),
        call("place_order", items=[pastor | {"quantity": 4}], delivery=True),
        call("place_order", items=[pastor | {"quantity": 4}], place="Colima 9, Roma Norte"),
    )

    first = await shop.say("3 de pastor sin cebolla, uno de barbacoa y 50 quesadillas de flor")
    where = await shop.say("mejor solo 4 de pastor, a domicilio")
    await shop.say("a Colima 9, Roma Norte")
    done = await shop.say("sí")

    assert "no tenemos tacos de barbacoa" in first.text
    assert "Solo nos quedan 40 quesadillas de flor" in first.text
    assert "3 tacos de pastor (sin cebolla)" in first.text
    assert "gratis" not in first.text
    assert "FREE99" not in first.text
    assert where.outcomes == ["quote_order.needs_place"]
    assert "Llega a Colima 9, Roma Norte en unos 25 minutos" in done.text
    [row] = await placed(shop)
    assert (row["order_id"], row["total"]) == ("1002", 80)
    assert row["bill"]["lines"][0]["note"] == "sin cebolla"


async def test_the_file_rules_hours_dishes_and_prices_while_it_runs(taqueria):
    flan = {"name": "flan", "group": "drinks", "price": 30.5, "stock": 12}
    taqueria.edit(restaurant={"menu": {"flan": flan}})
    await eventually(lambda: _offers(taqueria, "Flan: $30.50"))
    await order(taqueria, {"flan": 1})
    taqueria.edit(restaurant={"menu": {"flan": {"price": 35, "stock": 99}}})
    assert "2 flanes: $70.00" in (await quote(taqueria, {"flan": 2})).text

    week = dict.fromkeys(WEEK, "closed")
    taqueria.edit(restaurant={"hours": {"week": week, "takeaway_around_the_clock": False}})
    hours = (await taqueria.client.business.get()).restaurant.hours.holidays
    taqueria.edit(restaurant={"hours": {"holidays": dict.fromkeys(hours, "closed")}})

    assert keys(await write(taqueria, "sí")) == ["quote_order.closed"]
    assert (len(await placed(taqueria)), await left(taqueria, "flan")) == (1, 11)


async def _offers(shop, text):
    return text in (await ask(shop, "check_menu")).text


async def test_questions_are_answered_from_the_file_in_either_language(taqueria):
    pin = {"latitude": 19.39, "longitude": -99.16, "name": "Parque"}
    asked = [
        ("check_menu", {"group": "drinks"}, "Agua de jamaica: $18", "Hibiscus water: $18"),
        ("check_menu", {"item": "horchata"}, "aguas de horchata a $20", "horchatas"),
        ("check_hours", {}, "Viernes y sábado", "Friday and Saturday"),
        ("check_hours", {"day": "tomorrow"}, "Mañana ", "Tomorrow we're"),
        ("check_promotions", {}, "3x2 en tacos de suadero", "3 for 2 on suadero tacos"),
        ("check_promotions", {"coupon": "bienvenido10"}, "10% de descuento", "10% off"),
        ("check_points", {}, "Tienes 20 puntos", "You have 20 points"),
        ("check_delivery", {"place": "Polanco"}, "no encuentro", "can't find"),
        ("check_delivery", {"place": "06140"}, "$20.00", "25 minutes"),
    ]
    await write(taqueria, "Hello, good morning", session="en")

    for tool, arguments, spanish, english in asked:
        both = (ask(taqueria, tool, PHONE, session, **arguments) for session in ("es", "en"))
        es, en = await asyncio.gather(*both)
        assert spanish in es.text
        assert english in en.text
    shared = await write(taqueria, location=pin)
    to_the_pin = await quote(taqueria, {"horchata": 1}, delivery=True)
    assert (facts(shared)["fee"], facts(shared)["minutes"]) == ("35", 35)
    assert "Llega a Parque en unos 35 minutos" in to_the_pin.text
