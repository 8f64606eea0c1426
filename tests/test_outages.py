"""Outages only delay, and a doubt is never repeated or called done."""

import pytest

from mostrador.domain.chats import Incoming, Sender
from tests.shop import PHONE, eventually
from tests.standins.serving import Drop, Stall
from tests.standins.smtp import Relay
from tests.test_replacement_turn import BROKEN_BLENDER, THREE_TOOLS


@pytest.fixture
async def relay(exits):
    return await exits.enter_async_context(Relay())


async def test_with_the_mail_server_down_the_reply_says_queued_and_the_mail_follows(
    shop_with, relay
):
    shop = await shop_with(variables=relay.variables)
    await relay.down()
    said = await shop.say(BROKEN_BLENDER)
    assert said.outcomes[-1] == "notify_support_team.queued"
    assert "en cola" in said.text

    await relay.up()
    await shop.settled()
    assert len(relay.mails) == 1


async def test_a_slow_mail_server_does_not_hold_the_reply(shop_with, relay):
    shop = await shop_with(variables=relay.variables | {"MOSTRADOR_DELIVERY_WAIT_SECONDS": "0.2"})
    relay.fail(Stall(), on="BODY")
    said = await shop.say(BROKEN_BLENDER)
    await eventually(lambda: relay.mails)
    relay.release()

    assert said.outcomes[-1] == "notify_support_team.queued"
    await eventually(lambda: shop.rows("deliveries", "state = 'sent'"))
    assert len(relay.mails) == 1


async def test_a_body_kept_and_a_connection_dropped_is_unknown_and_not_resent(shop_with, relay):
    shop = await shop_with(variables=relay.variables)
    relay.fail(Drop(), on="BODY")
    said = await shop.say(BROKEN_BLENDER)
    await shop.client.waker.start("delivery", 1)

    assert await shop.temporal.get_workflow_handle(f"{shop.id}-delivery-1").result() == "unknown"
    assert said.outcomes[-1] == "notify_support_team.unknown"
    assert len(relay.mails) == 1


async def test_a_refused_mail_is_reported_as_failed(shop_with, relay):
    shop = await shop_with(variables=relay.variables)
    relay.fail("550 5.1.1 No such user", on="RCPT")

    assert (await shop.say(BROKEN_BLENDER)).outcomes[-1] == "notify_support_team.failed"
    assert "No such user" in (await shop.rows("deliveries"))[0]["error"]


async def test_a_message_whose_wake_up_was_lost_is_swept_up(shop_with):
    shop = await shop_with(variables={"MOSTRADOR_SWEEP_SECONDS": "1"})
    sender = Sender.by_phone(await shop.client.business.get(), "api", PHONE, "s1")
    await shop.client.accept(Incoming(sender=sender, external_id="m1", text=BROKEN_BLENDER))

    assert "#4521" in await shop.reply_number(1)


async def test_with_no_worker_the_caller_is_told_where_to_fetch_the_reply(shop_with):
    shop = await shop_with(worker=False, variables={"MOSTRADOR_REPLY_WAIT_SECONDS": "0.2"})
    accepted = await shop.post(BROKEN_BLENDER)
    assert accepted.status_code == 202
    assert (await shop.http.get("/ready")).status_code == 503

    await shop.start_worker()
    await shop.reply_number(1)
    key = {"Authorization": f"Bearer {shop.settings.api_key}"}
    fetched = await shop.http.get(accepted.json()["replyUrl"], headers=key)
    assert [receipt["tool"] for receipt in fetched.json()["receipts"]] == THREE_TOOLS


async def test_a_tool_that_cannot_work_ends_with_a_person_not_in_silence(shop):
    await shop.db.execute("ALTER TABLE replacement_requests ADD CHECK (order_id <> '4521')")
    said = await shop.say(BROKEN_BLENDER)

    assert said.result("hand_off")["reason"] == "failure"
    assert "aprobad" not in said.text
    assert await shop.rows("replacement_requests") == []
