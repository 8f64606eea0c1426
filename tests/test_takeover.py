"""Staff take a chat from the agent, speak in it and give it back; or pause the agent altogether."""

import asyncio

import pytest

from mostrador.audit.checks import audit
from mostrador.domain.chats import Incoming, Sender
from tests.console import chat_of, console_of, text_of
from tests.shop import OTHER_PHONE, PHONE
from tests.standins.openai import call

GREETING = call("answer", topic="greeting")
PERSON = call("hand_off", reason="person")
REPLACEMENT = call("create_replacement_request", order_id="4521")


@pytest.fixture
async def shop(model_shop):
    return model_shop


@pytest.fixture
async def ana(shop, exits):
    return await console_of(shop, exits)


async def leave(shop, text, phone=PHONE):
    """Sends without waiting for a reply. Returns the id once the agent has had its turn."""
    sender = Sender.by_phone(await shop.client.business.get(), "api", phone, "s1")
    ticket = await shop.client.accept(Incoming(sender=sender, external_id=text, text=text))
    await shop.client.wake(ticket.conversation_id, sender.customer)
    await shop.temporal.get_workflow_handle(ticket.conversation_id).result()
    return ticket.message_id


async def unanswered(shop):
    return [message["text"] for message in await shop.rows("messages", "reply_id IS NULL")]


async def test_a_hand_off_is_a_case_in_the_inbox_and_after_it_the_agent_answers_again(
    shop, model, ana
):
    model.will("Te transfiero con una persona ahora mismo.")
    claimed = await shop.say("mmm")
    assert "transfiero" not in claimed.text
    assert await shop.rows("cases") == []

    model.will(PERSON)
    said = await shop.say("Quiero hablar con alguien")
    [case] = await shop.rows("cases")
    assert f"#{case['id']}" in said.text
    assert "Quiero hablar con alguien API pide hablar con alguien" in await ana.read("/console")
    [mail] = await shop.mails()
    chat = await chat_of(shop)
    assert shop.url + chat in mail["Text"]

    await ana.submit(f"{chat}/take")
    await leave(shop, "¿Sigues ahí?")
    assert await unanswered(shop) == ["¿Sigues ahí?"]
    assert "Atiende Ana 1 sin responder" in await ana.read("/console")

    model.will(GREETING)
    await ana.submit(f"{chat}/hand-back")
    assert "TuTienda" in await shop.reply_number(3)
    assert [case["closed_by"] for case in await shop.rows("cases")] == ["Ana"]
    assert "Todo al día" in await ana.read("/console")


async def test_a_takeover_during_a_model_call_leaves_no_reply_and_no_write(shop, model, ana):
    async def taken_meanwhile(_):
        await ana.submit(f"{await chat_of(shop)}/take")
        return REPLACEMENT

    model.will(taken_meanwhile)
    seen = await leave(shop, "El 4521 llegó roto")
    chat = await chat_of(shop)

    assert await shop.rows("replies") == await shop.rows("replacement_requests") == []
    assert "1 comprobante, sin respuesta del agente Consultar un pedido" in await ana.read(chat)
    await ana.submit(f"{chat}/write", text="Yo lo veo", key="k", seen=seen)
    assert "1 comprobante, sin respuesta del agente" in await ana.read(chat)
    assert (await audit(shop.client)).mismatches == []


async def test_a_staff_message_goes_once_and_answers_only_what_was_seen(shop, model, ana):
    model.will(GREETING)
    await shop.say("hola")
    chat = await chat_of(shop)
    await ana.submit(f"{chat}/take")
    seen = await leave(shop, "primero")
    await leave(shop, "segundo")

    def write(text="Hola, soy Ana"):
        return ana.submit(f"{chat}/write", text=text, key="k", seen=seen)

    await asyncio.gather(write(), write(), write())
    assert [reply["author"] for reply in await shop.rows("replies")] == [None, "Ana"]
    assert await unanswered(shop) == ["segundo"]
    assert "Falta escribir" in text_of(await write(" "))
    assert "4096" in text_of(await write("a" * 4097))

    model.will(GREETING)
    await ana.submit(f"{chat}/hand-back")
    await write()
    await shop.settled()
    assert [row["held_by"] for row in await shop.rows("conversations")] == [None]


async def test_a_yes_after_a_staff_message_confirms_nothing_that_the_agent_asked(shop, model, ana):
    model.will(REPLACEMENT)
    assert (await shop.say("La licuadora llegó rota")).buttons
    chat = await chat_of(shop)

    await ana.submit(f"{chat}/write", text="¿Te llamo mejor?", key="k", seen=0)
    await ana.submit(f"{chat}/hand-back")

    assert (await shop.say("sí")).outcomes == ["acknowledge.nothing_pending"]


async def test_a_verdict_reaches_a_held_chat_and_no_staff_message_swallows_it(shop, model, ana):
    model.will(call("create_replacement_request", order_id="4523"))
    await shop.say("El 4523 no sirve")
    chat = await chat_of(shop)
    await shop.stop_worker()

    await ana.submit("/console/orders/requests/1/override", key="k")
    await ana.submit(f"{chat}/write", text="Lo autorizo", key="k", seen=99)
    await shop.start_worker()

    assert "quedó aprobad" in await shop.reply_number(3)


async def test_each_staff_message_renews_the_hold_and_an_abandoned_chat_returns(shop_with, exits):
    shop = await shop_with(variables={"MOSTRADOR_SWEEP_SECONDS": "1"})
    ana = await console_of(shop, exits)
    await shop.say("hola")
    chat = await chat_of(shop)
    await ana.submit(f"{chat}/take")
    await shop.db.execute("UPDATE conversations SET held_until = now() + interval '5 minutes'")
    await ana.submit(f"{chat}/write", text="Un momento", key="k", seen=0)
    assert await shop.rows("conversations", "held_until > now() + interval '20 minutes'")
    await leave(shop, "¿Dónde está mi pedido 4522?")

    await shop.db.execute("UPDATE conversations SET held_until = now()")

    assert "4522" in await shop.reply_number(3)
    assert "Atiende el agente" in await ana.read(chat)


async def test_the_pause_silences_every_chat_and_resuming_answers_what_waited(shop, model, ana):
    model.otherwise = GREETING
    await ana.submit("/console/pause")
    await leave(shop, "hola")
    await leave(shop, "buenas", OTHER_PHONE)

    inbox = await ana.read("/console")
    assert ("Ana pausó al agente" in inbox, inbox.count("1 sin responder")) == (True, 2)
    assert await shop.rows("replies") == model.requests == []

    await shop.temporal.get_schedule_handle(f"{shop.id}-sweep").pause()
    await ana.submit("/console/resume")
    await shop.reply_number(2)
    assert await unanswered(shop) == []


async def test_an_injury_is_mailed_although_a_case_is_open(shop, model):
    model.will(*(call("hand_off", reason=why) for why in ("person", "injury", "injury")))

    said = [await shop.say(text) for text in ("una persona", "me quemé", "me duele")]

    assert [one.result("hand_off")["outcome"] for one in said] == [
        "opened",
        "raised",
        "already_open",
    ]
    assert ["lesión" in mail["Subject"] for mail in await shop.mails()] == [False, True]
