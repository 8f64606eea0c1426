"""The documented tools at work in a shop, with a model that tries to misuse them."""

import pytest

from tests.declared import example_of, shop_database
from tests.shop import OTHER_PHONE, eventually
from tests.standins.openai import call
from tests.standins.serving import Drop, Response, Stall
from tests.standins.sheets import Sheets
from tests.standins.shop_api import KEY, ShopApi

SHIPMENT = {"carrier": "Estafeta", "last_seen": "Toluca"}
RECORDS = {
    "/orders/10": {"billing": {"phone": "(55) 8811 2299"}, "shipment": SHIPMENT},
    "/orders/11": {"billing": {"phone": OTHER_PHONE}, "shipment": SHIPMENT},
}


@pytest.fixture
async def api(exits):
    return await exits.enter_async_context(ShopApi(RECORDS))


def track(order_id, **more):
    return call("track_order", order_id=order_id, done=True, **more)


async def test_a_model_cannot_steer_a_read_to_another_host_path_or_customer(
    shop_with, model, api, exits
):
    elsewhere = await exits.enter_async_context(ShopApi(RECORDS))
    variables = model.variables | {"SHOP_API_KEY": KEY}
    shop = await shop_with(variables=variables, **example_of("track_order", api.url))

    async def said(move, text):
        model.will(move)
        return (await shop.say(text)).text

    own = await said(track("10", url=elsewhere.url), "mi pedido 10")
    assert own == "Tu pedido 10 va con Estafeta y pasó por Toluca."
    theirs = await said(track("11", customer_phone=OTHER_PHONE), "mi pedido 11")
    assert theirs == await said(track("12"), "mi pedido 12") and "Estafeta" not in theirs
    for path in ("../admin/1", "10?all=1", f"{elsewhere.url}/orders/11"):
        await said(track(path), "hola")
    api.fail(Response("", 302, {"Location": f"{elsewhere.url}/orders/10"}))
    assert "no puedo consultar" in await said(track("10"), "mi pedido 10")

    assert {request.path for request in api.requests} == {f"/orders/{n}" for n in (10, 11, 12)}
    assert elsewhere.requests == []


async def test_a_read_is_tried_again_and_then_says_that_it_cannot_look(shop_with, model, api):
    example = example_of("track_order", api.url)
    example["tools"]["track_order"]["timeout"] = "2 seconds"
    shop = await shop_with(variables=model.variables | {"SHOP_API_KEY": KEY}, **example)
    model.otherwise = track("10")

    async def outcome(*faults):
        api.fail(*faults)
        return (await shop.say("mi pedido 10")).result("track_order")["outcome"]

    assert await outcome(Response("", 503)) == "found"
    assert await outcome(Drop(), Stall()) == "unavailable"
    assert await outcome(Response(RECORDS["/orders/10"] | {"x": "x" * 10**6})) == "unavailable"
    assert await outcome(Response("<html>")) == "unavailable"


async def test_a_write_on_an_order_is_made_only_for_its_owner(shop_with, model, api):
    variables = model.variables | {"SHOP_API_KEY": KEY}
    shop = await shop_with(variables=variables, **example_of("resend_invoice", api.url))
    model.otherwise = call("resend_invoice", order_id="4521")

    stranger = await shop.say("la factura del 4521", phone=OTHER_PHONE)
    await shop.say("la factura del 4521")
    owner = await shop.say("sí")

    assert (stranger.outcomes, owner.outcomes[-1]) == (
        ["lookup_order.not_found"],
        "resend_invoice.sent",
    )
    assert [write.path for write in api.writes] == ["/orders/4521/invoice"]


async def test_a_query_reads_only_and_binds_its_values(shop_with, model, servers, exits):
    db, variables = await exits.enter_async_context(shop_database(servers))
    shop = await shop_with(variables=model.variables | variables, **example_of("loyalty_points"))

    async def said(query=None, text="mis puntos", phone="5588112299", **arguments):
        if query:
            kinds = {"n": "order_id", "w": "words"}
            declared = {name: kinds[name] for name in arguments}
            changes = {"sql": {"query": query}, "arguments": {}, "timeout": "2 seconds"}
            shop.edit(tools={"loyalty_points": changes | {"attempts": 1, "public": True}})
            shop.edit(tools={"loyalty_points": {"arguments": declared}})
        model.will(call("loyalty_points", done=True, **arguments))
        return await shop.say(text, phone=phone)

    own = await said()
    assert own.text == "Tienes 120 puntos, que vencen el 1 de junio."
    assert "unnamed" not in str(own.receipts)
    assert (await said(phone=OTHER_PHONE)).outcomes == ["loyalty_points.not_found"]

    by_points, quote = "SELECT * FROM loyalty WHERE points = :n", "x'OR'a'='a"
    endings = [
        await said(by_points, n="120"),
        await said(by_points, n="99999999999"),
        await said(by_points, n="1_20"),
        await said("SELECT * FROM loyalty WHERE phone = :w", quote, w=quote),
        await said("DELETE FROM loyalty RETURNING *"),
        await said("SELECT * FROM loyalty, pg_sleep(30)"),
    ]
    outcomes = [ending.result("loyalty_points")["outcome"] for ending in endings]
    assert outcomes == ["found", *["not_found"] * 3, *["unavailable"] * 2]
    assert await db.fetchval("SELECT count(*) FROM loyalty") == 1


@pytest.mark.parametrize("accepted", [True, False])
async def test_an_approved_replacement_is_posted_and_logged_once_despite_a_cut(
    shop_with, api, exits, accepted
):
    sheet = await exits.enter_async_context(Sheets("1AbCdEfGh", "Reemplazos"))
    sheet.fail(Drop(accept=accepted), on=":append")
    example = example_of("ship_replacement", api.url)
    del example["tools"]["notion_page"]
    example["then"]["create_replacement_request.approved"].remove("notion_page")
    variables = sheet.variables | {"SHOP_API_KEY": KEY, "MOSTRADOR_SEND_TIMEOUT_SECONDS": "2"}
    shop = await shop_with(variables=variables, **example)

    for session in "ab":
        await shop.say("El pedido 4521 llegó roto, quiero un reemplazo", session=session)
    await eventually(lambda: shop.rows("deliveries", "tool = 'log_replacement' AND state = 'sent'"))

    [request], [write], [row] = await shop.rows("replacement_requests"), api.writes, sheet.rows
    number = request["request_id"]
    assert write.json == {"order": "4521", "request": number, "phone": "+525588112299"}
    assert row[1:4] == [number, "4521", "+525588112299"]
