"""The console in a real browser, beside the customer's own open chat."""

import os

import pytest
from playwright.async_api import expect

from mostrador.cli.stack.process import together
from mostrador.cli.stack.services import gateway_answers
from mostrador.cli.stack.stack import throwaway
from mostrador.client import open_client
from mostrador.domain.calls import Verdict
from mostrador.gateway.passes import web_chat_url
from mostrador.settings import Settings
from tests.console import chat_of, sign_in
from tests.shop import OTHER_PHONE, PHONE, Shop, eventually
from tests.standins.openai import call
from tests.test_console_inbox import EXPENSIVE

MARKUP = "\"'></textarea><img id=planted src=x><script>document.title='run'</script>{{ 7*7 }}"


@pytest.fixture
def page(page):
    """No script may fail, and nothing may break the security policy."""
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield page
    assert faults == []


@pytest.fixture
def chat_in(browser, exits):
    async def opened(shop):
        tab = await (await exits.enter_async_context(await browser.new_context())).new_page()
        await tab.goto(web_chat_url(shop.settings, PHONE))
        return tab

    return opened


@pytest.fixture
async def customer(chat_in, shop):
    return await chat_in(shop)


@pytest.fixture
async def stack(exits):
    """TuTienda as `mostrador up` runs it: each part a process of its own."""
    system = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
    return await exits.enter_async_context(throwaway(Settings.of(system)))


async def write(customer, text):
    await customer.fill("#text", text)
    await customer.press("#text", "Enter")


def shows(customer, text):
    return expect(customer.locator("#lines")).to_contain_text(text)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def test_approvals_outlive_the_death_of_every_process_and_reach_the_open_chat(
    stack, exits, page, chat_in
):
    client = await exits.enter_async_context(open_client(stack.settings))
    shop = Shop(stack.business.folder, stack.settings, client, None)
    customer = await chat_in(shop)
    await sign_in(page, shop)
    await write(customer, EXPENSIVE)
    await shows(customer, "falta que la revise")
    card = page.locator("#approval-1")
    await card.get_by_role("textbox").fill("Vi la foto")
    await write(customer, "Cancela mi pedido 4524")
    await expect(page.locator("#approval-2")).to_contain_text("4524")
    await shop.settled()

    assert {"postgres", "temporal", "worker", "gateway"} <= set(stack.processes)
    await together(process.kill() for process in stack.processes.values())
    await expect(page.locator("#notice")).to_contain_text("Sin conexión")
    await together(process.start() for process in stack.servers.processes.values())
    await together(process.start() for process in stack.processes.values())
    await eventually(lambda: gateway_answers(stack.settings, "/ready"))

    await expect(card.get_by_role("textbox")).to_be_focused()
    await button(card, "Aprobar").click()
    await shows(customer, "quedó aprobad")
    await button(page.locator("#approval-2"), "Aprobar").click()
    await shows(customer, "quedó cancelado")

    await expect(page.locator("main")).to_contain_text("Todo al día")
    assert [approval["note"] for approval in await shop.rows("approvals")] == ["Vi la foto", None]
    assert [order["order_id"] for order in await shop.rows("orders", "status = 'cancelado'")] == [
        "4524"
    ]


async def test_an_expiry_reaches_the_open_chat_and_clears_the_inbox(shop_with, page, chat_in):
    shop = await shop_with(approvals={"expire_after": "1 second"})
    customer = await chat_in(shop)
    await sign_in(page, shop)

    await write(customer, EXPENSIVE)
    await write(customer, "Cancela mi pedido 4524")

    await shows(customer, "(tableta) venció")
    await shows(customer, "nadie alcanzó a revisar a tiempo la cancelación")
    await expect(page.locator("main")).to_contain_text("Todo al día")
    assert [approval["state"] for approval in await shop.rows("approvals")] == ["expired"] * 2
    assert await shop.rows("orders", "status = 'cancelado'") == []


async def test_a_denial_reaches_the_chat_and_a_half_written_note_outlasts_a_colleague(
    shop, page, customer
):
    await write(customer, EXPENSIVE)
    await write(customer, "Cancela mi pedido 4524")
    await sign_in(page, shop)

    await button(page.locator("#approval-1"), "Rechazar").click()
    await shows(customer, "no autorizó la solicitud #1")

    card = page.locator("#approval-2")
    await card.get_by_role("textbox").fill("Estoy revisando")
    await shop.client.decide(2, Verdict(decision="denied", by="Luis"))
    await expect(page.locator(".count")).to_have_count(0)
    await expect(card.get_by_role("textbox")).to_have_value("Estoy revisando")
    await button(card, "Aprobar").click()
    await expect(page.locator("#notice")).to_have_text("Luis ya la había rechazado.")
    await expect(card).to_have_count(0)
    await expect(customer.locator("#lines .bubble", has_text="no autorizó")).to_have_count(2)


async def test_staff_talk_in_the_chat_and_lose_nothing_as_it_moves(shop, page, customer):
    await page.set_viewport_size({"width": 360, "height": 740})
    await write(customer, "Quiero hablar con una persona")
    await sign_in(page, shop)
    await page.click(".chat-row")
    await button(page, "Tomar el chat").click()
    await expect(page.locator(".holder")).to_contain_text("Atiende Ana")
    await page.click(".proof summary")
    await page.fill("[name=text]", "Hola, soy Ana")

    await write(customer, "¿Hay alguien?")
    await expect(page.locator(".thread")).to_contain_text("¿Hay alguien?")
    await expect(page.locator(".proof .list")).to_be_visible()
    await page.context.set_offline(True)
    await button(page, "Enviar").click()
    await expect(page.locator("#notice")).to_contain_text("Sin conexión")
    await page.context.set_offline(False)
    await button(page, "Enviar").dblclick()
    await shows(customer, "Hola, soy Ana")
    await expect(page.locator("[name=text]")).to_have_value("")
    await page.fill("[name=text]", "Hola, soy Ana")
    await page.press("[name=text]", "Control+Enter")
    await expect(page.locator(".thread .staff")).to_have_count(2)

    await button(page, "Devolver al agente").click()
    await expect(page.locator(".holder")).to_contain_text("Atiende el agente")
    await write(customer, "¿Dónde está mi pedido 4522?")
    await shows(customer, "va en camino")
    assert [reply["author"] for reply in await shop.rows("replies")] == [None, "Ana", "Ana", None]


async def test_markup_stays_text_on_every_page_in_both_languages(model_shop, model, page):
    shop = model_shop
    await shop.db.execute("UPDATE orders SET product = $1", MARKUP)
    model.will(call("answer", topic="unsupported"))
    await shop.say(MARKUP, phone=OTHER_PHONE)
    model.will(call("create_replacement_request", order_id="4525", reason=MARKUP))
    await shop.say(f"{MARKUP} 4525")
    await shop.client.business.edit({"examples": {"answer.shipping": [MARKUP]}})
    await eventually(lambda: shop.rows("deliveries", "tool = 'ask_approver' AND state = 'sent'"))
    [mail] = await shop.mails(to="gerencia@tutienda.example")
    assert (MARKUP in mail["Text"], mail["HTML"]) == (True, "")
    await shop.db.execute("UPDATE deliveries SET state = 'failed', error = $1", MARKUP)
    lists = ["", "/conversations", "/orders", "/orders/requests", "/questions", "/questions/taught"]
    paths = [
        *(f"/console{path}" for path in lists),
        await chat_of(shop),
        f"/console/orders?q={MARKUP}",
    ]
    await page.set_viewport_size({"width": 360, "height": 740})
    await sign_in(page, shop, "<img id=planted src=x>")

    for inbox, other_language in (("Pendientes", "English"), ("Inbox", "Español")):
        for path in paths:
            await page.goto(shop.url + path)
            await expect(page.locator("#tabs")).to_contain_text(inbox)
            assert MARKUP in await page.text_content("main"), path
            assert await page.locator("#planted, body script").count() == 0, path
            assert await page.evaluate("document.documentElement.scrollWidth") == 360, path
        await page.click(".account summary")
        await button(page, other_language).click()
        await expect(page.locator("#tabs")).not_to_contain_text(inbox)


async def test_the_dashboard_draws_its_charts_and_follows_new_chats(shop, page):
    await sign_in(page, shop, path="/console/dashboard")
    await expect(page.locator("#total-sales b")).to_have_text("$4,897.00")
    bars = page.locator("#chart-sales rect.reactive")
    await expect(bars.filter(visible=True)).to_have_count(4)

    await shop.say("¿Dónde está mi pedido 4522?")

    await expect(page.locator("#total-resolved b")).to_have_text("100 %")
    bars = page.locator("#chart-conversations rect.reactive")
    await expect(bars.filter(visible=True)).to_have_count(1)
    await expect(page.locator("#chart-outcomes")).to_contain_text("Consultar un pedido: encontrado")
