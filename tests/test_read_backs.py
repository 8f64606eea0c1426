"""A yes counts for the one thing that was read back, once, and only for a while."""

import asyncio

import pytest

from tests.standins.openai import call
from tests.test_misbehaving_model import REPLACE


@pytest.fixture
async def asked(model_shop, model):
    model.will(REPLACE)
    return await model_shop.say("La licuadora llegó rota")


async def requested_orders(shop):
    return [row["order_id"] for row in await shop.rows("replacement_requests")]


async def test_a_repeated_yes_takes_effect_once(model_shop, asked):
    replies = await asyncio.gather(*(model_shop.say("sí") for _ in range(3)))

    assert sorted(said.tools[0] for said in replies) == ["acknowledge"] * 2 + ["lookup_order"]
    assert await requested_orders(model_shop) == ["4521"]


@pytest.mark.parametrize("no", ["no", "olvídalo", "Never mind, thanks"])
async def test_a_no_closes_it_for_good(model_shop, asked, no):
    declined, late_yes = await model_shop.say(no), await model_shop.say("sí")

    assert declined.outcomes + late_yes.outcomes == [
        "acknowledge.declined",
        "acknowledge.nothing_pending",
    ]
    assert await requested_orders(model_shop) == []


async def test_a_question_in_between_is_answered_and_the_read_back_repeated(
    model_shop, model, asked
):
    model.will(call("answer", topic="shipping"))
    between = await model_shop.say("¿Cuánto tarda el envío?")
    await model_shop.say("", button=between.buttons[0]["id"])

    assert between.text.endswith(asked.text)
    assert await requested_orders(model_shop) == ["4521"]


async def test_a_correction_replaces_the_read_back(model_shop, model, asked):
    model.will(call("create_replacement_request", order_id="4523"))
    await model_shop.say("No, el 4523")
    stale = await model_shop.say("", button=asked.buttons[0]["id"])

    assert stale.outcomes == ["acknowledge.too_late"]
    assert await requested_orders(model_shop) == ["4523"]


async def test_a_yes_with_a_question_behind_it_does_both(model_shop, model, asked):
    model.will(call("answer", topic="shipping"))
    said = await model_shop.say("Sí, ¿y cuánto tarda el envío?")

    assert said.outcomes[-1] == "answer.shipping"
    assert await requested_orders(model_shop) == ["4521"]


async def test_a_yes_after_the_time_is_up_does_nothing(model_shop, asked):
    await model_shop.db.execute("UPDATE conversations SET proposed_at = now() - interval '1h'")

    assert (await model_shop.say("sí")).outcomes == ["acknowledge.too_late"]
    assert await requested_orders(model_shop) == []


async def test_a_yes_written_before_the_question_is_no_answer_to_it(model_shop, model):
    async def once_the_yes_is_stored(_):
        early.append(asyncio.create_task(model_shop.say("sí")))
        while len(await model_shop.rows("messages")) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return REPLACE

    early = []
    model.will(once_the_yes_is_stored)
    asked = await model_shop.say("La licuadora llegó rota")

    assert (await early[0]).text.endswith(asked.text)
    assert await requested_orders(model_shop) == []


async def test_a_yes_in_another_session_is_no_answer_to_it(model_shop, asked):
    await model_shop.say("sí", session="elsewhere")

    assert await requested_orders(model_shop) == []


async def test_an_ok_that_asks_for_time_confirms_nothing(model_shop, model, asked):
    model.will(call("answer", topic="unsupported"))

    said = await model_shop.say("ok, déjame pensarlo")

    assert said.buttons == asked.buttons
    assert await model_shop.rows("replacement_requests") == []


async def test_an_order_named_days_ago_is_read_back(shop_with, model):
    shop = await shop_with(variables=model.variables)
    model.will(call("ask", what="problem"), REPLACE)
    await shop.say("tengo un problema con el 4521")
    await shop.db.execute("UPDATE replies SET created_at = now() - interval '2 days'")

    assert (await shop.say("llegó roto, quiero otro")).tools[-1] == "propose"
