"""What waits for staff runs once, after the first verdict and a fresh look at the facts."""

import asyncio

import pytest

from mostrador.domain.calls import Verdict
from mostrador.domain.errors import BadInput
from tests.shop import eventually

EXPENSIVE = "El pedido 4525 llegó roto, quiero un reemplazo"
CANCEL = "Cancela mi pedido 4524"
ANA_APPROVES = Verdict(decision="approved", by="Ana", note="Vi la foto")
LUIS_DENIES = Verdict(decision="denied", by="Luis")


async def decisions(shop):
    return [row["decision"] for row in await shop.rows("replacement_requests")]


async def status_of(shop, order_id):
    return await shop.db.fetchval("SELECT status FROM orders WHERE order_id = $1", order_id)


async def test_approved_twice_across_a_restart_is_one_write_and_one_mail(shop):
    said = await shop.say(EXPENSIVE)
    assert "aprobad" not in said.text
    assert await decisions(shop) == ["pending_approval"]

    await shop.stop_worker()
    await shop.start_worker()
    wins = [(await shop.client.decide(1, ANA_APPROVES))[1] for _ in range(2)]
    outcome = await shop.reply_number(2)
    await shop.settled()

    to_team = await shop.mails(to="reemplazos@tutienda.example")
    assert wins == [True, False]
    assert "aprobad" in outcome
    assert "Vi la foto" not in outcome
    assert await decisions(shop) == ["approved"]
    assert ["Vi la foto" in mail["Text"] for mail in to_team] == [False, True]
    assert len(await shop.mails(to="cliente@correo.example")) == 1


async def test_of_two_approvers_at_once_one_wins_and_the_other_is_told_who(shop):
    await shop.say(EXPENSIVE)
    both = await asyncio.gather(*(shop.client.decide(1, v) for v in (ANA_APPROVES, LUIS_DENIES)))
    await shop.reply_number(2)

    [winner] = {(approval.state, approval.decided_by) for approval, _ in both}
    assert sorted(won for _, won in both) == [False, True]
    assert await decisions(shop) == [winner[0]]


async def test_a_plain_temporal_signal_decides(shop):
    await shop.say(EXPENSIVE)
    approval = shop.temporal.get_workflow_handle(f"{shop.id}-approval-1")
    await approval.signal("decide", "not a verdict")
    await approval.signal("decide", {"decision": "denied", "by": "Luis"})

    assert "no autorizó" in await shop.reply_number(2)
    assert (await shop.say(EXPENSIVE)).outcomes[-1] == "create_replacement_request.existing"


async def test_unanswered_it_is_reminded_of_then_expires_and_can_be_asked_again(shop_with):
    shop = await shop_with(approvals={"remind_after": "1 second", "expire_after": "1 hour"})
    await shop.say(EXPENSIVE)
    meanwhile = await shop.say("¿Dónde está mi pedido 4522?")
    await eventually(lambda: shop.rows("deliveries", "key LIKE '%reminder%' AND state = 'sent'"))
    subjects = [mail["Subject"] for mail in await shop.mails(to="gerencia@tutienda.example")]
    assert meanwhile.outcomes == ["lookup_order.found"]
    assert sum(subject.startswith("Recordatorio") for subject in subjects) == 1

    shop.edit(approvals={"expire_after": "1 second"})
    await shop.db.execute("UPDATE approvals SET expires_at = now()")
    late, won = await shop.client.decide(1, ANA_APPROVES)
    assert (late.state, won) == ("expired", False)
    assert "venció" in await shop.reply_number(3)

    await shop.say(EXPENSIVE)
    assert "venció" in await shop.reply_number(5)
    assert await decisions(shop) == ["expired", "expired"]


async def test_a_cancellation_waits_for_staff_and_is_asked_for_once(shop):
    first, again = await shop.say(CANCEL), await shop.say(CANCEL, session="s2")
    assert first.outcomes[-1] == "cancel_order.pending_approval"
    assert again.outcomes[-1] == "cancel_order.already_pending"
    assert await status_of(shop, "4524") == "en preparación"

    await shop.client.decide(1, ANA_APPROVES)
    assert "quedó cancelado" in await shop.reply_number(3)
    assert await status_of(shop, "4524") == "cancelado"


async def test_a_denied_cancellation_changes_nothing(shop):
    await shop.say(CANCEL)
    await shop.client.decide(1, LUIS_DENIES)

    assert "no autorizó la cancelación del pedido #4524" in await shop.reply_number(2)
    assert await status_of(shop, "4524") == "en preparación"
    assert await shop.rows("cancellations") == []


async def test_staff_are_not_asked_about_an_order_that_has_left(shop):
    said = await shop.say("Cancela mi pedido 4522")

    assert said.outcomes[-1] == "cancel_order.too_late"
    assert await shop.rows("approvals") == []


async def test_approved_but_shipped_meanwhile_is_not_cancelled(shop):
    await shop.say(CANCEL)
    await shop.db.execute("UPDATE orders SET status = 'en tránsito' WHERE order_id = '4524'")
    await shop.client.decide(1, ANA_APPROVES)

    assert "dio el visto bueno, pero ya no se puede" in await shop.reply_number(2)
    assert await status_of(shop, "4524") == "en tránsito"


async def test_no_word_of_success_comes_before_the_write(shop):
    await shop.say(CANCEL)
    async with shop.db.acquire() as blocker, blocker.transaction():
        await blocker.execute("LOCK orders")
        await shop.client.decide(1, ANA_APPROVES)
        await eventually(lambda: shop.rows("pg_locks", "NOT granted"))
        assert len(await shop.rows("replies")) == 1

    assert "quedó cancelado" in await shop.reply_number(2)


async def test_a_lost_order_that_arrives_while_it_waits_is_not_replaced(shop):
    await shop.db.execute("UPDATE orders SET eta = current_date - 10 WHERE order_id = '4522'")
    await shop.say("El pedido 4522 se perdió, quiero un reemplazo")
    await shop.db.execute("UPDATE orders SET status = 'entregado' WHERE order_id = '4522'")
    await shop.client.decide(1, ANA_APPROVES)

    assert "ya aparece como entregado" in await shop.reply_number(2)
    assert await decisions(shop) == ["rejected"]


async def test_an_approval_whose_workflow_died_is_taken_up_again(shop_with):
    shop = await shop_with(variables={"MOSTRADOR_SWEEP_SECONDS": "1"})
    await shop.say(EXPENSIVE)
    await shop.temporal.get_workflow_handle(f"{shop.id}-approval-1").terminate()
    await shop.db.execute("UPDATE approvals SET expires_at = now()")

    assert "venció" in await shop.reply_number(2)


async def test_a_verdict_needs_an_approval_and_a_name(shop):
    with pytest.raises(BadInput, match="no approval"):
        await shop.client.decide(10**30, ANA_APPROVES)
    with pytest.raises(BadInput, match="name"):
        await shop.client.decide(1, Verdict(decision="approved", by=" "))


async def test_no_receipt_says_more_of_a_cancellation_than_is_known(shop):
    await shop.db.execute("UPDATE orders SET status = 'en revisión' WHERE order_id = '4522'")

    waiting, unclear = [await shop.say(f"Cancela mi pedido {order}") for order in (4524, 4522)]

    assert "cancelled" not in waiting.result("cancel_order").values()
    assert unclear.outcomes[-1] == "cancel_order.unclear"
