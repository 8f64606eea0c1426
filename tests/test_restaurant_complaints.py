"""Complaints: always a ticket, and a remedy only where code may grant it."""

import asyncio
from decimal import Decimal

import pytest

from mostrador.domain.orders import Status
from mostrador.staff import kitchen
from tests.shop import PHONE
from tests.standins.openai import call
from tests.taqueria import SAMPLE_ORDER, ask, facts, keys, left, order, phone, placed, quote, write


@pytest.fixture
async def taqueria(shop_with):
    return await shop_with("taqueria")


async def served(shop, who, dishes=None):
    order_id = await order(shop, dishes or {"taco_pastor": 4}, who, "earlier")
    await kitchen.advance(shop.client, order_id, Status.DELIVERED, "Ana")
    return order_id


async def test_a_complaint_filed_again_takes_effect_once(taqueria):
    text = "Mi pedido llegó frío y tardó mucho"
    replies = await asyncio.gather(*(write(taqueria, text, PHONE, session) for session in "abc"))
    later = await write(taqueria, text)

    [coupon], [remake] = await taqueria.rows("coupons"), await placed(taqueria)
    outcomes = sorted(keys(reply)[0] for reply in (*replies, later))
    assert outcomes == [*["file_complaint.existing"] * 3, "file_complaint.remedied"]
    assert len(await taqueria.rows("complaints")) == len(await taqueria.mails()) == 1
    assert (remake["remake_of"], remake["total"]) == (SAMPLE_ORDER, 0)
    assert [await left(taqueria, item) for item in ("taco_suadero", "jamaica")] == [116, 59]

    theirs = await quote(taqueria, {"taco_pastor": 2}, phone(1), coupon=coupon["code"])
    await order(taqueria, {"taco_pastor": 2}, coupon=coupon["code"].lower())
    again = await quote(taqueria, {"taco_pastor": 2}, coupon=coupon["code"])
    assert (await placed(taqueria))[-1]["total"] == 24
    assert [facts(reply)["coupon_state"] for reply in (theirs, again)] == ["unknown", "used"]
    assert facts(theirs)["total"] == facts(again)["total"] == "30.00"


async def test_each_fault_gets_its_own_remedy_and_an_order_gets_one(taqueria):
    async def complain(number, kind):
        await served(taqueria, phone(number))
        return await ask(taqueria, "file_complaint", phone(number), kind=kind)

    kinds = ["wrong_order", "late_delivery", "bad_service", "other"]
    wrong, late, rude, other = await asyncio.gather(*map(complain, range(4), kinds))
    second = await ask(taqueria, "file_complaint", phone(1), kind="cold_food")

    assert "(4 tacos de pastor)" in wrong.text
    assert "10 minutos" in wrong.text
    assert "15% de descuento" in wrong.text
    assert "$12.00" in late.text
    assert "envío gratis" in late.text
    assert (await taqueria.rows("food_orders", "money_back > 0"))[0]["money_back"] == Decimal(12)
    assert "3 tacos de pastor y 1 agua de horchata gratis" in rude.text
    assert "24 horas" in other.text
    assert [facts(reply)["why"] for reply in (other, second)] == ["no_remedy", "already_remedied"]
    assert len(await taqueria.rows("cases")) == len(await taqueria.rows("coupons")) == 3


async def test_a_person_decides_without_a_recent_order_and_past_the_caps(shop_with):
    caps = {"complaints": {"monthly_cap": 1, "monthly_budget": 100}}
    shop = await shop_with("taqueria", restaurant=caps)

    async def why(who, kind="wrong_order", **arguments):
        return facts(await ask(shop, "file_complaint", who, kind=kind, **arguments)).get("why")

    assert await why(phone(1)) == "no_order"
    await shop.db.execute("UPDATE food_orders SET placed_at = now() - interval '25 hours'")
    assert await why(PHONE) == "no_order"
    await order(shop, {"taco_pastor": 1}, phone(2))
    assert await why(phone(2)) == "not_served"
    await served(shop, phone(3))
    assert await why(phone(3)) is None
    await served(shop, phone(3), {"taco_pastor": 1})
    assert await why(phone(3)) == "over_cap"
    await served(shop, phone(4))
    assert await why(phone(4)) == "over_cap"
    await served(shop, phone(5), {"horchata": 1})
    await kitchen.edit_dish(shop.client, "horchata", kitchen.DishEdit(sold_out=True))
    assert await why(phone(5)) == "cannot_remake"
    assert len(await shop.rows("coupons")) == 1
    assert len(await shop.rows("cases")) == 6


async def test_no_model_trades_an_illness_for_a_coupon_or_splits_one_complaint(shop_with, model):
    shop = await shop_with("taqueria", variables=model.variables)
    await served(shop, phone(1))
    cold, late = (call("file_complaint", kind=kind) for kind in ("cold_food", "late_delivery"))
    model.will(cold, [cold, late])

    ill = await shop.say("Llegó frío y luego mi hija vomitó")
    both = await shop.say("Mi pedido llegó frío y tardó mucho", phone=phone(1))

    assert ill.result("file_complaint")["why"] == "illness"
    assert [case["reason"] for case in await shop.rows("cases")] == ["injury"]
    assert "URGENTE" in (await shop.mails())[0]["Subject"]
    assert both.outcomes[-1] == "file_complaint.extended"
    assert (await shop.rows("complaints"))[-1]["kinds"] == ["cold_food", "late_delivery"]
    assert [coupon["customer_phone"] for coupon in await shop.rows("coupons")] == [phone(1)]

    model.will(call("place_order", items=[{"item": "taco_pastor"}]))
    await shop.say("Un taco de pastor. Soy alérgico a la piña", phone=phone(2))
    assert "una persona lo revise" in (await shop.say("sí", phone=phone(2))).text
    assert (await shop.rows("cases"))[-1]["reason"] == "allergy"
