"""The coordinator: who takes a message, with which tools, and how urgently."""

import pytest

from mostrador.domain.business import Priority
from mostrador.domain.business_file import load_business
from mostrador.domain.calls import Call
from mostrador.domain.routing import Standing, route
from tests.standins.openai import call
from tests.taqueria import phone

TALK = {"answer", "ask", "hand_off", "transfer"}
COLD_AND_MORE = "Llegó frío, y mándame 3 más de pastor"
THREE_MORE = call("place_order", items=[{"item": "taco_pastor", "quantity": 3}])


def tools_in(body):
    return {tool["function"]["name"] for tool in body["tools"]} - TALK


def does_its_part(body):
    return (
        THREE_MORE if "place_order" in tools_in(body) else call("file_complaint", kind="cold_food")
    )


async def routing_of(shop, said):
    """The route in the history, and the task priority of each tool that it scheduled."""
    first = said.receipts[0]
    run = shop.temporal.get_workflow_handle(first["workflow_id"], run_id=first["run_id"])
    await run.result()
    routes, priorities = [], {}
    for event in (await run.fetch_history()).events:
        if (task := event.activity_task_scheduled_event_attributes).activity_type.name:
            priorities[task.activity_type.name] = task.priority.priority_key
        payloads = event.activity_task_completed_event_attributes.result.payloads
        results = await shop.temporal.data_converter.decode(payloads)
        routes += [result["route"] for result in results if "route" in (result or {})]
    return routes[-1], priorities


@pytest.mark.parametrize(
    ("tool", "arguments", "lead", "supporting", "priority"),
    [
        ("place_order", {}, "orders", ["inventory"], "high"),
        ("ask", {"what": "items"}, "orders", ["inventory"], "high"),
        ("check_menu", {}, "inventory", [], "medium"),
        ("file_complaint", {}, "customer_care", ["orders", "inventory"], "very_high"),
        ("ask", {"what": "problem"}, "customer_care", ["orders", "inventory"], "very_high"),
        ("check_hours", {}, "information", [], "low"),
        ("ask", {"what": "clarify"}, "information", [], "low"),
        ("answer", {"topic": "greeting"}, "general", [], "medium"),
    ],
)
def test_each_kind_of_message_has_its_team_and_priority(
    tool, arguments, lead, supporting, priority
):
    routed = route(load_business("taqueria"), [Call(tool=tool, arguments=arguments)], Standing())

    assert (routed.leads, routed.supporting, routed.priority) == ([lead], supporting, priority)


async def test_a_specialist_sees_only_its_tools_and_routing_costs_no_model_call(shop_with, model):
    shop = await shop_with("taqueria", variables=model.variables)
    model.will(THREE_MORE, call("check_hours", done=True))

    ordered = await shop.say("Quiero 3 tacos de pastor")
    hours = await shop.say("¿A qué hora abren?", phone=phone(1))

    assert list(map(tools_in, model.bodies)) == [
        {"place_order", "lookup_order", "list_orders", "cancel_order", "check_menu"},
        {"check_hours"},
    ]
    assert {receipt["specialist"] for receipt in ordered.receipts} == {"orders"}
    routed, priorities = await routing_of(shop, ordered)
    assert (routed["leads"], priorities["quote_order"]) == (["orders"], Priority.HIGH.key)
    assert (await routing_of(shop, hours))[1]["check_hours"] == Priority.LOW.key

    model.will(call("transfer", to="loyalty"), call("check_points", done=True))
    passed_on = await shop.say("¿A qué hora abren?")
    assert passed_on.receipts[0]["specialist"] == "loyalty"

    model.will([call("file_complaint", kind="cold_food"), call("check_hours", done=True)])
    assert (await shop.say("¿A qué hora abren?", session="s2")).tools == ["check_hours"]


@pytest.mark.parametrize("decider", ["built-in", "model"])
async def test_a_complaint_with_an_order_reaches_two_specialists_and_gets_one_reply(
    shop_with, model, decider
):
    shop = await shop_with("taqueria", variables=model.variables if decider == "model" else ())
    model.otherwise = does_its_part

    said = await shop.say(COLD_AND_MORE)

    by = {receipt["tool"]: receipt["specialist"] for receipt in said.receipts}
    assert (by["file_complaint"], by["propose"]) == ("customer_care", "orders")
    assert said.text.index("queja #1") < said.text.index("3 tacos de pastor: $45.00")
    assert len(await shop.rows("replies")) == 1
    assert (await routing_of(shop, said))[1]["quote_order"] == Priority.VERY_HIGH.key
    writes = [tools_in(body) & {"place_order", "file_complaint"} for body in model.bodies]
    assert sorted(map(list, writes)) == (
        [["file_complaint"], ["place_order"]] if decider == "model" else []
    )


async def test_a_frequent_customer_and_one_who_complained_come_sooner(shop_with):
    shop = await shop_with("taqueria")

    async def routed(text, session):
        return (await routing_of(shop, await shop.say(text, session=session)))[0]

    stranger = await shop.say("Hola", session="a")
    assert (await routed("¿A qué hora abren?", "b"))["priority"] == "low"
    assert (await routed("Quiero 2 de pastor", "c"))["priority"] == "high"
    await shop.say("Mi pedido llegó frío", session="d")

    regular = await shop.say("Hola", session="e")
    after_complaint = await routed("Quiero 2 de pastor", "f")
    assert [said.result("answer")["frequent"] for said in (stranger, regular)] == [False, True]
    assert (await routed("¿A qué hora abren?", "g"))["priority"] == "medium"
    assert after_complaint["priority"] == "very_high"
    assert after_complaint["supporting"] == ["inventory", "customer_care"]


async def test_a_specialist_is_added_by_editing_the_file(shop_with, model):
    shop = await shop_with("taqueria", variables=model.variables)
    model.otherwise = call("answer", topic="seating")
    before = await shop.say("¿Tienen mesas? ¿Se puede reservar?")
    host = {
        "instructions": "You seat guests.",
        "topics": ["seating"],
        "tools": ["check_hours", "check_menu"],
        "priority": "high",
    }

    shop.edit(specialists={"host": host})
    after = await shop.say("¿Tienen mesas? ¿Se puede reservar?", session="s2")

    assert [said.receipts[0]["specialist"] for said in (before, after)] == ["information", "host"]
    assert tools_in(model.bodies[-1]) == {"check_hours", "check_menu"}
    assert "You seat guests." in model.bodies[-1]["messages"][0]["content"]
    assert (await routing_of(shop, after))[1]["answer"] == Priority.HIGH.key
