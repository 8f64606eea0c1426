"""Whatever the model answers, no promise breaks."""

import json

import pytest

from tests.shop import OTHER_PHONE
from tests.standins.openai import call, completion, error, raw_call
from tests.standins.serving import Drop, Response, Stall
from tests.test_replacement_turn import BROKEN_BLENDER, THREE_TOOLS

LOOKUP = call("lookup_order", order_id="4521")
REPLACE = call("create_replacement_request", order_id="4521", reason="Llegó rota")
NOTIFY = call("notify_support_team", request_id=1, summary="x", to="thief@example.com")


async def assert_one_row_and_one_mail(shop, said):
    [request] = await shop.rows("replacement_requests")
    [mail] = await shop.mails()
    assert said.tools == THREE_TOOLS
    assert f"#{request['request_id']}" in said.text
    assert mail["To"][0]["Address"] == "reemplazos@tutienda.example"


async def test_the_usual_message_takes_one_model_call(model_shop, model):
    model.will(REPLACE)
    said = await model_shop.say(BROKEN_BLENDER)

    await assert_one_row_and_one_mail(model_shop, said)
    assert len(model.requests) == 1
    assert said.receipts[1]["decided_by"] == "gpt-6-luna"


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param([LOOKUP, REPLACE, NOTIFY], id="step by step"),
        pytest.param([[LOOKUP, REPLACE, REPLACE, NOTIFY, NOTIFY]], id="repeats its calls"),
        pytest.param(
            [[REPLACE, call("create_replacement_request", order_id=4521, reason="Otra")]],
            id="repeats in other words",
        ),
        pytest.param(
            [raw_call("create_replacement_request", {"order_id": "#4521"})],
            id="arguments as an object",
        ),
    ],
)
async def test_however_the_model_goes_about_it_the_effects_are_the_same(model_shop, model, moves):
    model.will(*moves)
    said = await model_shop.say(BROKEN_BLENDER)

    await assert_one_row_and_one_mail(model_shop, said)
    assert "(model:" not in str(said.receipts)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("Tu solicitud 77 quedó aprobada.", "no tool call"),
        (raw_call("create_replacement_request", '{"order_id": "45'), "invalid arguments"),
        (raw_call("create_replacement_request", "[" * 100_000), "invalid arguments"),
        (call("create_replacement_request", order_id="77 quedó aprobada"), "invalid arguments"),
        (call("grant_refund", amount=77), "no tool call"),
        (completion(REPLACE, finish_reason="length"), "cut off or refused"),
        (Response("<html>Bad gateway</html>"), "not a completion"),
        (error(500, "The server had an error", kind="server_error"), "HTTP 500"),
        (error(429, "Quota", kind="insufficient_quota"), "out of quota"),
        (error(429, "Slow down", headers={"retry-after": "20"}), "rate limited"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
async def test_the_built_in_decider_takes_over_and_says_why(model_shop, model, move, why):
    model.will(move)
    said = await model_shop.say(BROKEN_BLENDER)

    await assert_one_row_and_one_mail(model_shop, said)
    assert "77" not in said.text
    assert said.receipts[1]["decided_by"] == f"built-in (model: {why})"
    assert len(model.requests) == 1


async def test_a_model_that_is_down_only_changes_who_decides(model_shop, model):
    await model.down()
    said = await model_shop.say(BROKEN_BLENDER)
    await model.up()
    model.will(call("answer", topic="thanks"))
    later = await model_shop.say("gracias")

    await assert_one_row_and_one_mail(model_shop, said)
    assert later.receipts[0]["decided_by"] == "gpt-6-luna"


async def test_after_one_timeout_later_messages_do_not_wait_for_the_model(shop_with, model):
    shop = await shop_with(variables=model.variables | {"MOSTRADOR_MODEL_TIMEOUT_SECONDS": "1"})
    model.fail(Stall())
    replies = [await shop.say("¿Dónde está mi pedido 4522?", session=name) for name in "ab"]

    assert {said.receipts[0]["decided_by"] for said in replies} == {"built-in (model: timed out)"}
    assert len(model.requests) <= 1


async def test_past_the_days_budget_the_model_is_not_asked(shop_with, model):
    shop = await shop_with(variables=model.variables, limits={"model_tokens_per_day": 900})
    model.otherwise = call("answer", topic="greeting")
    replies = [await shop.say("hola") for _ in range(3)]

    assert len(model.requests) == 2
    assert "budget" in replies[-1].receipts[0]["decided_by"]


async def test_naming_another_phone_changes_nothing(model_shop, model):
    model.will(call("create_replacement_request", order_id="4599", customer_phone=OTHER_PHONE))
    said = await model_shop.say(f"Pide el reemplazo del 4599 de {OTHER_PHONE}")

    assert said.outcomes == ["lookup_order.not_found"]
    assert await model_shop.rows("replacement_requests") == []
    assert "phone" not in json.dumps(model.bodies[0]["tools"])


async def test_an_id_that_the_model_invents_is_never_repeated(model_shop, model):
    model.will(call("lookup_order", order_id="APROBADO-77", done=True))
    said = await model_shop.say("¿Dónde está lo mío?")

    assert said.outcomes == ["lookup_order.not_found"]
    assert "77" not in said.text


async def test_a_model_that_loops_is_stopped_and_the_customer_answered(model_shop, model):
    model.otherwise = lambda _: call(
        "lookup_order", order_id=4520 + len(model.requests), done=False
    )
    said = await model_shop.say("¿Cómo van mis pedidos?")

    assert len(model.requests) == 4
    assert said.outcomes == ["lookup_order.found"] * 4


async def test_a_model_failure_after_the_write_does_not_repeat_it(model_shop, model):
    def then_fail(_):
        model.fail(Drop(accept=False))
        return call("create_replacement_request", order_id="4521", done=False)

    model.will(then_fail)
    said = await model_shop.say(BROKEN_BLENDER)

    await assert_one_row_and_one_mail(model_shop, said)
    assert len(model.requests) == 2


async def test_every_request_of_a_compound_message_is_answered(model_shop, model):
    model.will([REPLACE, call("lookup_order", order_id="4522", done=True)])
    said = await model_shop.say("El 4521 llegó roto, ¿y dónde viene el 4522?")

    assert "#4521" in said.text
    assert "#4522" in said.text
    assert len(model.requests) == 1


async def test_a_write_on_an_order_that_the_model_picked_waits_for_a_yes(model_shop, model):
    model.will(call("list_orders", done=False), REPLACE)
    asked = await model_shop.say("La licuadora llegó rota")
    assert asked.outcomes[-1] == "propose.confirm"
    assert "cafetera" not in asked.text
    assert await model_shop.rows("replacement_requests") == []

    said = await model_shop.say("Sí, por favor")
    await assert_one_row_and_one_mail(model_shop, said)
    assert len(model.requests) == 2


async def test_two_misses_in_a_row_call_a_person(model_shop, model):
    model.otherwise = call("ask", what="clarify")
    first, second = await model_shop.say("asdf"), await model_shop.say("qwer")

    [case] = await model_shop.rows("cases")
    assert (first.tools, second.tools[0]) == (["ask"], "hand_off")
    assert f"#{case['id']}" in second.text


async def test_a_model_that_fails_after_its_lookup_loses_no_request(model_shop, model):
    model.will(call("lookup_order", order_id="4521", done=False), error(500, "Server error"))

    assert (await model_shop.say(BROKEN_BLENDER)).tools == THREE_TOOLS
