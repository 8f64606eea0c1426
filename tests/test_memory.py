"""What a model is shown of a conversation."""

import asyncio
import json
import re

from tests.shop import OTHER_PHONE
from tests.standins.openai import call
from tests.test_misbehaving_model import REPLACE
from tests.test_replacement_turn import BROKEN_BLENDER, DEAD_HEADPHONES

THANKS = call("answer", topic="thanks")


async def test_earlier_calls_and_results_come_as_structure_not_prose(model_shop, model):
    model.will(REPLACE, THANKS)
    await model_shop.say(BROKEN_BLENDER)
    await model_shop.say("gracias")

    messages = model.bodies[1]["messages"]
    made = [m["tool_calls"][0]["function"]["name"] for m in messages if m["role"] == "assistant"]
    results = [json.loads(m["content"]) for m in messages if m["role"] == "tool"]
    assert made == ["lookup_order", "create_replacement_request"]
    assert results[1]["decision"] == "approved"
    assert not any(m["content"] for m in messages if m["role"] == "assistant")


async def test_no_prompt_holds_a_policy_number_a_phone_or_an_address(model_shop, model):
    model.will(call("create_replacement_request", order_id="4523"), call("list_orders"), "Listo")
    await model_shop.say(DEAD_HEADPHONES)
    await model_shop.say("¿Qué más he comprado?")

    assert len(model.bodies) == 3
    assert not re.search(r"\b(14|30|22|2000)\b|8811|@", json.dumps(model.bodies))


async def test_each_call_keeps_its_result_in_every_window(model_shop, model):
    model.otherwise = [call("lookup_order", order_id=n, done=True) for n in (4521, 4522, 4599)]
    for turns in (1, 2, 3, 1, 5):
        model_shop.edit(chats={"remembered_turns": turns})
        await model_shop.say("¿4521, 4522 y 4599?")

    results = [sum(m["role"] == "tool" for m in body["messages"]) for body in model.bodies]
    assert results == [0, 3, 6, 3, 12]
    assert model.refused == []


async def test_two_customers_on_one_session_id_share_nothing(model_shop, model):
    model.will(REPLACE, THANKS)
    await model_shop.say(BROKEN_BLENDER, session="tab-1")
    await model_shop.say("gracias", session="tab-1", phone=OTHER_PHONE)
    earlier = await model_shop.post("", OTHER_PHONE, "tab-1", action="loadPreviousSession")

    assert "4521" not in json.dumps(model.bodies[1]["messages"]) + earlier.text
    assert earlier.json()["data"][0]["kwargs"]["content"] == "gracias"


async def test_history_and_prompt_stay_bounded_over_500_turns(model_shop, model):
    model.otherwise = THANKS
    runs = set()
    for _ in range(10):
        batch = await asyncio.gather(*(model_shop.say("gracias") for _ in range(50)))
        runs |= {(r["workflow_id"], r["run_id"]) for said in batch for r in said.receipts}

    handles = [model_shop.temporal.get_workflow_handle(chat, run_id=run) for chat, run in runs]
    assert len(await model_shop.rows("replies")) == len(model.requests) == 500
    assert max([(await handle.describe()).history_length for handle in handles]) < 600
    assert len({len(request.body) for request in model.requests[10:]}) == 1
