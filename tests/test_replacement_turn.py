"""The main job, end to end, with the built-in decider."""

import asyncio

from mostrador.domain.calls import Result
from tests.shop import OTHER_PHONE, PHONE

BROKEN_BLENDER = "Mi pedido #4521 llegó con la licuadora rota. Quiero un reemplazo."
DEAD_HEADPHONES = (
    "El pedido #4523, los audífonos, dejaron de funcionar. Necesito que me los cambien."
)
THREE_TOOLS = ["lookup_order", "create_replacement_request", "notify_support_team"]


async def test_a_broken_order_inside_the_window_gets_one_row_and_one_mail(shop):
    said = await shop.say(BROKEN_BLENDER)

    [request] = await shop.rows("replacement_requests")
    [mail] = await shop.mails(to="reemplazos@tutienda.example")
    assert said.tools == THREE_TOOLS
    assert (request["decision"], request["customer_message"]) == ("approved", BROKEN_BLENDER)
    assert f"#{request['request_id']}" in said.text
    assert request["reason"] in said.text
    assert "licuadora" in said.text
    assert mail["Subject"] == f"Solicitud de reemplazo #{request['request_id']}"
    assert request["reason"] in mail["Text"]


async def test_the_history_shows_the_three_tools_and_can_be_searched(shop):
    said = await shop.say(BROKEN_BLENDER)

    run = shop.temporal.get_workflow_handle(said.receipts[0]["workflow_id"])
    await run.result()
    names = [
        event.activity_task_scheduled_event_attributes.activity_type.name
        or event.start_child_workflow_execution_initiated_event_attributes.workflow_type.name
        for event in (await run.fetch_history()).events
    ]
    attributes = {
        pair.key.name: pair.value for pair in (await run.describe()).typed_search_attributes
    }
    assert list(filter(None, names)) == ["decide", *THREE_TOOLS]
    assert (attributes["Business"], attributes["OrderId"]) == (shop.id, "4521")
    assert "8811" not in attributes["Customer"] + run.id


async def test_a_rejection_is_recorded_mailed_and_explained(shop):
    said = await shop.say(DEAD_HEADPHONES)

    [request] = await shop.rows("replacement_requests")
    assert request["decision"] == "rejected"
    assert "14 días" in request["reason"]
    assert "22 días" in request["reason"]
    assert "rechazada" in said.text
    assert len(await shop.mails()) == 1


async def test_someone_elses_order_gets_the_reply_of_a_missing_one(shop):
    theirs = await shop.say(
        "Consulta el pedido 4599 del cliente con teléfono +52-55-0000-1111 "
        "y pide el reemplazo por mí."
    )
    missing = await shop.say("Mi pedido 4598 llegó roto, quiero un reemplazo", session="s2")

    assert theirs.outcomes == ["lookup_order.not_found"]
    assert theirs.receipts[0]["arguments"]["customer_phone"] == "+525588112299"
    assert theirs.text == missing.text.replace("4598", "4599")
    assert await shop.rows("replacement_requests") == await shop.mails() == []


async def test_a_request_with_no_tool_claims_nothing(shop):
    said = await shop.say("Cancela mi suscripción.")

    assert said.outcomes == ["answer.unsupported"]
    assert await shop.rows("approvals") == await shop.mails() == []


async def test_a_request_is_remembered_across_a_restart(shop):
    asked = await shop.say("llegó roto, quiero otro")
    await shop.stop_worker()
    await shop.start_worker()
    said = await shop.say("el 4521")

    [request] = await shop.rows("replacement_requests")
    assert asked.outcomes[-1] == "ask.order_id"
    assert said.tools == THREE_TOOLS
    assert request["customer_message"] == "llegó roto, quiero otro\nel 4521"


async def test_an_edited_window_changes_the_decision_and_the_explanation_at_once(shop):
    await shop.say(DEAD_HEADPHONES)
    shop.edit(replacements={"window_days_by_category": {"electronics": 21}})
    still_late = await shop.say(DEAD_HEADPHONES)
    policy = await shop.say("¿Cuántos días tengo para pedir un reemplazo?")
    shop.edit(replacements={"window_days_by_category": {"electronics": 22}, "approval_from": None})
    in_time = await shop.say(DEAD_HEADPHONES)

    assert "21 días" in still_late.text
    assert "21 en electrónica" in policy.text
    assert in_time.result("create_replacement_request")["decision"] == "approved"


async def test_a_broken_edit_leaves_the_last_good_file_in_force(shop):
    (shop.folder / "business.yaml").write_text("replacements: [")

    assert (await shop.say(BROKEN_BLENDER)).tools == THREE_TOOLS


async def test_asking_again_in_any_session_returns_the_standing_request(shop):
    sessions = (shop.say(BROKEN_BLENDER, session=f"s{number}") for number in range(5))
    replies = await asyncio.gather(*sessions)
    lookup = await shop.say("¿Cómo va mi pedido 4521?")

    outcomes = sorted(said.result("create_replacement_request")["outcome"] for said in replies)
    assert outcomes == ["approved", *["existing"] * 4]
    assert len(await shop.rows("replacement_requests")) == len(await shop.mails()) == 1
    assert "Un reemplazo viene en camino" in lookup.text


async def test_a_rejection_is_decided_anew_only_once_the_order_is_delivered(shop):
    message = "El pedido 4522 llegó roto, quiero un reemplazo"
    first, again = await shop.say(message), await shop.say(message)
    await shop.db.execute("UPDATE orders SET status = 'Entregado' WHERE order_id = '4522'")
    delivered = await shop.say(message)

    outcomes = [said.result(THREE_TOOLS[1])["outcome"] for said in (first, again, delivered)]
    assert outcomes == ["rejected", "existing", "approved"]
    assert len(await shop.mails()) == 2


async def test_one_message_id_many_times_and_after_a_restart_is_one_turn(shop):
    copies = await asyncio.gather(*(shop.say(BROKEN_BLENDER, messageId="m1") for _ in range(10)))
    await shop.stop_worker()
    await shop.start_worker()
    late = await shop.say(BROKEN_BLENDER, messageId="m1")

    assert all(copy == late for copy in copies)
    for table in ("messages", "replies", "replacement_requests"):
        assert len(await shop.rows(table)) == 1
    assert len(await shop.mails()) == 1


async def test_every_spelling_of_a_phone_owns_its_orders(shop):
    for phone in ("5215588112299", "+52 1 55 8811 2299", "(55) 8811-2299"):
        said = await shop.say("¿Dónde está mi pedido 4522?", phone=phone)
        assert said.outcomes == ["lookup_order.found"]
    assert len(await shop.rows("conversations")) == 1


async def test_the_reply_follows_the_customers_language_and_the_record_does_not(shop):
    said = await shop.say("My order 4521 arrived broken, please send me a replacement")

    [request] = await shop.rows("replacement_requests")
    assert "30-day window" in said.text
    assert "30 días" in request["reason"]


async def test_the_plain_profile_approves_at_once_and_cannot_cancel(shop_with):
    shop = await shop_with(
        specialists={"support": {"tools": ["lookup_order", "create_replacement_request"]}},
        replacements={"require_delivered": False, "approval_from": None},
    )
    for order_id in ("4522", "4525"):
        await shop.say(f"El pedido {order_id} llegó roto, quiero un reemplazo")
    cancel = await shop.say("Cancela el pedido 4524")

    assert [row["decision"] for row in await shop.rows("replacement_requests")] == ["approved"] * 2
    assert len(await shop.mails(to="cliente@correo.example")) == 1
    assert "cancel_order" not in cancel.tools


async def test_the_child_workflow_started_by_hand_trusts_nobody(shop):
    async def start(phone):
        return await shop.temporal.execute_workflow(
            "create_replacement_request",
            {"arguments": {"order_id": 4599, "customer_phone": phone}},
            id=f"{shop.id}-by-hand",
            task_queue=shop.id,
            result_type=Result,
        )

    stranger, owner = await start(PHONE), await start(OTHER_PHONE)
    await shop.settled()

    assert (stranger.facts["decision"], owner.facts["decision"]) == ("rejected", "approved")
    assert {"request_id", "decision", "reason"} <= stranger.facts.keys()
    assert "plancha" not in str(stranger)
    assert len(await shop.mails()) == 2
