"""The web chat: its two calls over HTTP, and its page in a real browser."""

import asyncio
import secrets
from datetime import timedelta

import jwt
import pytest
from playwright.async_api import expect

from mostrador.cli.token import token as print_token
from mostrador.domain import tokens
from mostrador.domain.calls import Verdict
from mostrador.domain.errors import BadInput
from mostrador.gateway.passes import customer_token, web_chat_url
from mostrador.store import replies
from tests.shop import OTHER_PHONE, PHONE, eventually
from tests.standins.serving import HttpStandin, Response

WHERE = "¿Dónde está mi pedido 4522?"
MARKUP = "<img src=x onerror=\"document.title='run'\"><b>hola</b>"
HOUR = timedelta(hours=1)


def token_for(shop, phone=PHONE, lifetime=HOUR):
    return customer_token(shop.settings, tokens.WEB_CHAT, phone, lifetime)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def visitor():
    return {"Authorization": f"Visitor {secrets.token_hex(16)}"}


async def post(shop, headers, text="hola"):
    return await shop.http.post("/web/messages", json={"id": "m1", "text": text}, headers=headers)


async def write(page, text):
    await page.locator("#text").fill(text)
    await page.locator("#text").press("Enter")


class Storefront(HttpStandin):
    """A shop's page on another origin, under a strict policy."""

    def __init__(self, shop):
        super().__init__()
        self.gateway, self.token = shop.url, ""

    def answer(self, request):
        tag = f'<script src="{self.gateway}/web/embed.js" data-token="{self.token}" async></script>'
        policy = f"default-src {self.gateway}"
        headers = {"Content-Type": "text/html", "Content-Security-Policy": policy}
        return Response(f'<!doctype html><html lang="es"><h1>Tienda</h1>{tag}', 200, headers)


async def test_only_a_live_token_signed_for_the_web_chat_names_a_customer(shop_with):
    shop = await shop_with(worker=False)
    key, claims = shop.settings.api_key, {"aud": "mostrador-web", "sub": PHONE, "exp": 2**32}
    bad = [
        jwt.encode(claims, "another key " * 4),
        jwt.encode(claims, None, "none"),
        jwt.encode(claims | {"aud": tokens.MCP}, key),
        jwt.encode(claims | {"sub": "not a phone"}, key),
        jwt.encode({"aud": "mostrador-web", "sub": PHONE}, key),
        key,
    ]

    for headers in (*map(bearer, bad), {}, {"Authorization": "Visitor 1"}):
        assert (await post(shop, headers)).status_code == 401
        assert (await shop.http.get("/web/lines", headers=headers)).status_code == 401
    assert await shop.rows("messages") == []
    from_a_fast_clock = jwt.encode(claims | {"iat": 2**32 - 60}, key)
    assert (await post(shop, bearer(from_a_fast_clock))).status_code == 202


async def test_the_token_command_signs_what_the_chat_accepts(shop_with, monkeypatch, capsys):
    shop = await shop_with(worker=False)
    for name, value in shop.settings.environment.items():
        monkeypatch.setenv(name, value)

    print_token(phone="55 8811 2299")
    chat = await shop.http.get("/web/lines", headers=bearer(capsys.readouterr().out.strip()))

    assert chat.json()["phone_ending"] == "2299"
    with pytest.raises(BadInput, match="--hours"):
        print_token(phone=PHONE, hours=float("inf"))


async def test_new_identities_do_not_get_past_the_visitors_allowance(shop_with):
    shop = await shop_with(worker=False, limits={"messages_per_hour": 10})

    async def accepted_from(*addresses):
        sent = [await post(shop, visitor() | {"X-Forwarded-For": one}) for one in addresses]
        assert {response.status_code for response in sent} <= {202, 429}
        return sum(response.is_success for response in sent)

    await shop.http.get("/web/lines", headers=visitor())
    assert await shop.rows("conversations") == []
    assert await accepted_from(*["192.0.2.1"] * 4) == 2
    assert await accepted_from(*(f"2001:db8::{n}" for n in range(4))) == 2
    assert await accepted_from(*(f"198.51.100.{n}" for n in range(9))) == 6
    assert (await post(shop, bearer(token_for(shop)))).status_code == 202
    await shop.db.execute("UPDATE visitor_traffic SET hour = hour - interval '1h'")
    assert await accepted_from("192.0.2.1") == len(await shop.rows("visitor_traffic")) == 1


async def test_a_browser_gets_words_and_no_receipts(shop):
    headers = bearer(token_for(shop))
    await post(shop, headers, "Mi pedido 4521 llegó roto, quiero un reemplazo")
    await shop.settled()

    chat = await shop.http.get("/web/lines", headers=headers)

    assert [set(line) for line in chat.json()["lines"]] == [
        {"key", "author", "text", "buttons", "at"}
    ] * 2
    assert shop.id not in chat.text


async def test_a_late_reply_arrives_live_and_a_reload_restores_the_chat(shop, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url.partition("#")[0]))
    await page.goto(web_chat_url(shop.settings, PHONE))
    await write(page, "Quiero cancelar el pedido 4524")
    await expect(page.locator(".agent")).to_contain_text("revise")

    await shop.client.decide(1, Verdict(decision="approved", by="Ana"))
    await expect(page.locator(".agent").nth(1)).to_contain_text("cancel")
    before = await page.locator("#lines").inner_text()
    await page.reload()

    await expect(page.locator("#lines")).to_have_text(before, use_inner_text=True)
    assert not any("eyJ" in url for url in (page.url, *requested))


async def test_a_confirmation_is_a_button(shop, page):
    await page.goto(web_chat_url(shop.settings, PHONE))
    await write(page, "La licuadora llegó rota, quiero un reemplazo")

    await page.get_by_role("button", name="Sí").click()

    await expect(page.locator(".agent")).to_have_count(2)
    await expect(page.locator("#choices button")).to_have_count(0)
    assert [row["order_id"] for row in await shop.rows("replacement_requests")] == ["4521"]


async def test_a_dropped_connection_loses_nothing_and_sends_nothing_twice(shop, page):
    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.goto(web_chat_url(shop.settings, PHONE))
    await expect(page.locator("#who")).to_contain_text("2299")
    await page.route("**/web/lines*", lambda route: route.abort())
    await page.route("**/web/messages", lose_the_answer)
    await write(page, "hola")
    await write(page, WHERE)
    await expect(page.get_by_role("alert")).not_to_be_empty()
    await eventually(lambda: shop.rows("messages"))

    await page.unroute_all(behavior="ignoreErrors")
    await page.reload()

    await expect(page.locator(".agent")).to_have_count(2)
    await expect(page.locator(".own .bubble")).to_have_text(["hola", WHERE])
    assert [message["text"] for message in await shop.rows("messages")] == ["hola", WHERE]


async def test_staff_are_named_and_markup_stays_text(shop_with, page):
    shop = await shop_with(worker=False)
    await page.goto(f"{shop.url}/web?lang=en")
    await write(page, MARKUP)
    [chat] = await eventually(lambda: shop.rows("conversations"))

    business = await shop.client.business.get()
    await replies.add(shop.db, business, chat["id"], "staff", MARKUP, [1], author="<i>Ana</i>")

    await expect(page.locator(".staff .author")).to_have_text("<i>Ana</i>, from the team")
    await expect(page.locator("#lines .bubble")).to_have_text([MARKUP, MARKUP])
    assert await page.title() == "Chat with TuTienda"


async def test_people_who_share_a_browser_tab_see_nothing_of_each_other(shop, page, exits):
    storefront = await exits.enter_async_context(Storefront(shop))
    chat, answers = page.frame_locator("iframe"), []

    for storefront.token in (token_for(shop), token_for(shop, OTHER_PHONE), ""):
        await page.goto(storefront.url)
        await page.get_by_role("button", name="Chat de ayuda").click()
        await write(chat, WHERE)
        await expect(chat.locator(".agent")).to_have_count(1)
        await expect(chat.locator(".own")).to_have_count(1)
        answers.append(await chat.locator(".agent").inner_text())

    assert ["tostador" in answer for answer in answers] == [True, False, False]
    assert "Inicia sesión" in answers[2]
    await page.reload()
    await page.get_by_role("button", name="Chat de ayuda").click()
    await expect(chat.locator(".agent")).to_contain_text("Inicia sesión")


async def test_an_expired_token_is_explained_and_the_shop_can_replace_it(shop_with, page, exits):
    shop = await shop_with(worker=False)
    storefront = await exits.enter_async_context(Storefront(shop))
    storefront.token, chat = token_for(shop, lifetime=-HOUR), page.frame_locator("iframe")
    await page.goto(storefront.url)
    told = "() => new Promise(done => addEventListener('mostrador:expired', () => done(true)))"
    expired = asyncio.create_task(page.evaluate(told))

    await page.get_by_role("button", name="Chat de ayuda").click()
    await expect(chat.get_by_role("alert")).to_contain_text("Tu sesión caducó")
    await expect(chat.locator("#text")).to_be_disabled()
    assert await expired
    await page.evaluate("token => Mostrador.identify(token)", token_for(shop))

    await expect(chat.locator("#who")).to_contain_text("2299")
    await chat.get_by_role("button", name="Cerrar el chat").click()
    await expect(page.locator("iframe")).to_be_hidden()
