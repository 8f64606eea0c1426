"""Approvals and doubtful deliveries, settled from the inbox."""

import asyncio

from mostrador.domain.parcels import Parcel
from mostrador.store import deliveries
from tests.console import chat_of, console_of, text_of
from tests.shop import eventually
from tests.standins.google import Google
from tests.standins.meta import Meta
from tests.standins.serving import Drop
from tests.standins.smtp import Relay
from tests.test_declared_gym import YOGA, api, gym, gym_with, sheet  # noqa: F401
from tests.test_replacement_turn import BROKEN_BLENDER
from tests.whatsapp import WA_ID, Person, deliver

EXPENSIVE = "Mi pedido 4525 llegó roto. Quiero un reemplazo."


def settle(console, delivery, choice):
    as_seen = {name: delivery[name] for name in ("attempts", "state")}
    return console.submit(f"/console/deliveries/{delivery['id']}", choice=choice, **as_seen)


async def in_state(shop, state):
    [delivery] = await eventually(lambda: shop.rows("deliveries", f"state = '{state}'"))
    return delivery


async def test_of_two_verdicts_one_stands_and_the_other_is_told_whose(shop, exits):
    ana, luis = await console_of(shop, exits), await console_of(shop, exits, "Luis")
    await shop.say(EXPENSIVE)
    assert "$3,200.00" in await ana.read("/console")

    won = await ana.submit("/console/approvals/1", decision="approved", note="Vi la foto")
    lost = await luis.submit("/console/approvals/1", decision="denied")

    [approval] = await shop.rows("approvals")
    assert (approval["state"], approval["decided_by"]) == ("approved", "Ana")
    assert "Aprobado." in text_of(won)
    assert "Ana ya la había aprobado." in text_of(lost)
    await shop.reply_number(2)
    assert "Decidió Ana Vi la foto" in await ana.read(await chat_of(shop))
    assert "ya no existe" in text_of(await ana.submit("/console/approvals/9", decision="denied"))


async def test_a_doubtful_mail_is_sent_again_once_however_many_ask(shop_with, exits):
    relay = await exits.enter_async_context(Relay())
    shop = await shop_with(variables=relay.variables)
    ana = await console_of(shop, exits)
    relay.fail(Drop(accept=False), on="BODY")
    await shop.say(BROKEN_BLENDER)
    doubt = await in_state(shop, "unknown")
    assert "Solicitud de reemplazo #1 en duda" in await ana.read("/console")

    answers = await asyncio.gather(*(settle(ana, doubt, "resend") for _ in range(4)))

    await in_state(shop, "sent")
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert len(relay.mails) == 1
    assert "Todo al día" in await ana.read("/console")


async def test_sending_again_makes_a_new_draft_where_the_old_one_is_gone(shop_with, exits):
    google = await exits.enter_async_context(Google())
    shop = await shop_with(variables=google.variables)
    await shop.say(BROKEN_BLENDER)
    google.sent.clear()
    await shop.db.execute("UPDATE deliveries SET state = 'unknown'")

    await settle(await console_of(shop, exits), await in_state(shop, "unknown"), "resend")

    await in_state(shop, "sent")
    assert len(google.mails) == 1


async def test_a_customer_who_waits_hears_that_it_arrived(gym, model, api, exits):  # noqa: F811
    api.fail(Drop(), on="POST")
    model.will(YOGA)
    assert "No pude comprobar" in (await gym.say("yoga el 3 de febrero")).text

    await settle(await console_of(gym, exits), await in_state(gym, "unknown"), "arrived")

    assert "Listo" in await gym.reply_number(2)
    assert (await in_state(gym, "sent"))["settled_by"] == "Ana"
    assert len(api.writes) == 1


async def test_a_delivery_that_never_goes_is_shown_in_time_and_can_be_dismissed(shop_with, exits):
    shop = await shop_with(worker=False)
    ana = await console_of(shop, exits)
    await deliveries.enqueue(
        shop.db, "k", "notify_support_team", Parcel(connector="slack", content={})
    )
    await shop.db.execute("UPDATE deliveries SET error = 'Connection refused'")
    assert "Todo al día" in await ana.read("/console")
    await shop.db.execute("UPDATE deliveries SET created_at = now() - interval '1 hour'")
    assert "Connection refused" in await ana.read("/console")
    in_an_attempt = await deliveries.find(shop.db, 1)

    dismissed = await settle(ana, await in_state(shop, "queued"), "dismiss")

    assert "Todo al día" in text_of(dismissed)
    assert await deliveries.move(shop.db, in_an_attempt, "queued", None) is None
    assert (await settle(ana, await in_state(shop, "failed"), "resend")).status_code == 409


async def test_a_staff_message_is_pushed_and_goes_again_once_the_chat_reopens(shop_with, exits):
    meta = await exits.enter_async_context(Meta())
    shop = await shop_with(variables=meta.variables)
    ana = await console_of(shop, exits)
    await ana.submit("/console/pause")
    await deliver(shop, Person().text("hola", seconds_ago=25 * 3600))
    chat = await chat_of(shop)

    await ana.submit(f"{chat}/write", text="Perdona la demora", key="k", seen=1)
    failed = await in_state(shop, "failed")
    assert "Perdona la demora falló Ana" in await ana.read(chat)

    meta.customer_wrote(WA_ID)
    await deliver(shop, Person().text("¿hola?"))
    await settle(ana, failed, "resend")
    await in_state(shop, "sent")
    assert [sent["text"]["body"] for sent in meta.delivered] == ["Perdona la demora"]
