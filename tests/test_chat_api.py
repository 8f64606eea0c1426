"""POST /chat refuses bad requests clearly, and keeps nothing of them."""

import pytest

from tests.shop import OTHER_PHONE, PHONE

GOOD = {"action": "sendMessage", "sessionId": "s", "customerPhone": PHONE, "chatInput": "hola"}
BAD_REQUESTS = [
    ({"json": GOOD | {"chatInput": " \n"}}, 400, "empty"),
    ({"json": GOOD | {"chatInput": "a" * 4097}}, 400, "the limit is 4,096"),
    ({"json": GOOD | {"chatInput": "a" * 200_000}}, 413, "larger than"),
    ({"json": GOOD | {"chatInput": ["hola"]}}, 400, "chatInput"),
    ({"json": GOOD | {"customerPhone": "12"}}, 400, "not a phone"),
    ({"json": GOOD | {"sessionId": "a\0"}}, 400, "session id"),
    ({"json": GOOD | {"action": "dance"}}, 400, "action"),
    ({"json": {"chatInput": "hola"}}, 400, "customerPhone"),
    ({"content": b'{"chatInput": '}, 400, "JSON"),
    ({"content": b"[" * 50_000}, 400, "body"),
]


async def test_each_bad_request_gets_an_error_that_names_the_cause(shop_with):
    shop = await shop_with(worker=False)
    headers = {
        "Authorization": f"Bearer {shop.settings.api_key}",
        "Content-Type": "application/json",
    }
    for request, status, cause in BAD_REQUESTS:
        response = await shop.http.post("/chat", headers=headers, **request)
        assert (response.status_code, cause in response.json()["error"]) == (status, True), cause
    assert await shop.rows("messages") == []


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}])
async def test_without_the_key_nothing_is_taken_or_shown(shop_with, headers):
    shop = await shop_with(worker=False)

    assert (await shop.http.post("/chat", json=GOOD, headers=headers)).status_code == 401
    assert (await shop.http.get("/chat/replies/1", headers=headers)).status_code == 401


async def test_text_that_postgresql_would_refuse_is_still_answered(shop):
    body = r'{"sessionId": "s", "customerPhone": "5588112299", "chatInput": "hola\u0000 \ud83d"}'
    headers = {
        "Authorization": f"Bearer {shop.settings.api_key}",
        "Content-Type": "application/json",
    }

    assert (await shop.http.post("/chat", content=body, headers=headers)).json()["output"]


async def test_a_flood_is_refused_for_that_customer_only_and_resends_still_work(shop_with):
    shop = await shop_with(limits={"messages_per_hour": 3})
    for number in range(3):
        await shop.say("hola", session=f"s{number}", messageId="m")

    assert (await shop.post("hola")).status_code == 429
    assert (await shop.post("hola", session="s0", messageId="m")).status_code == 200
    assert (await shop.post("hola", phone=OTHER_PHONE)).status_code == 200
