"""The link in the approver's mail."""

import asyncio
import re
from datetime import timedelta

from playwright.async_api import expect

from mostrador.domain import tokens
from tests.shop import eventually

CANCEL = "Quiero cancelar el pedido 4524"


async def link_for(shop, text=CANCEL):
    await shop.say(text)
    [mail] = await eventually(lambda: shop.mails(to="gerencia@tutienda.example"))
    return re.search(r"http\S+/approve/\S+", mail["Text"])[0]


async def test_opening_the_link_changes_nothing_and_its_button_decides(shop, page):
    link = await link_for(shop, f"{CANCEL} <b>ya</b>")
    for method in ("GET", "HEAD"):
        assert (await shop.http.request(method, f"{link}?decision=approved")).status_code == 200
    await page.goto(link)
    await expect(page.locator("dl")).to_contain_text("<b>ya</b>")
    assert await shop.rows("approvals", "state = 'pending'")

    await page.get_by_label("Nota").fill("Hablé con el almacén")
    await page.get_by_role("button", name="Aprobar").click()

    await expect(page.get_by_role("status")).to_contain_text("Aprobada por Gerencia")
    [approval] = await shop.rows("approvals")
    assert (approval["decided_by"], approval["note"]) == ("Gerencia", "Hablé con el almacén")
    await shop.reply_number(2)
    assert await shop.rows("orders", "order_id = '4524' AND status = 'cancelado'")


async def test_of_two_clicks_one_wins_and_the_other_is_told_who_decided(shop_with):
    shop = await shop_with(approvals={"approver": ""})
    link = await link_for(shop)

    clicks = (shop.http.post(link, data={"decision": one}) for one in ("approved", "denied"))
    winner, loser = sorted(await asyncio.gather(*clicks), key=lambda page: page.status_code)

    assert (winner.status_code, loser.status_code) == (200, 409)
    assert "por gerencia@tutienda.example" in loser.text
    assert "no cambió nada" in loser.text
    assert "<form" not in (await shop.http.get(link)).text


async def test_a_click_after_the_expiry_is_refused(shop):
    link = await link_for(shop)
    await shop.db.execute("UPDATE approvals SET expires_at = now()")

    page = await shop.http.post(link, data={"decision": "approved"})

    assert (page.status_code, "Venció" in page.text) == (409, True)
    assert await shop.rows("approvals", "state = 'expired'")


async def test_only_a_link_signed_for_this_very_request_decides(shop):
    link = await link_for(shop)
    [approval], settings, day = await shop.rows("approvals"), shop.settings, timedelta(days=1)
    subject = f"1:{approval['call_key']}"
    forged = [
        link.rpartition("/")[2][:-4],
        tokens.issue(settings.api_key, tokens.APPROVAL_LINK, subject, day),
        tokens.issue(settings.secret_key, tokens.WEB_CHAT, subject, day),
        tokens.issue(settings.secret_key, tokens.APPROVAL_LINK, "1:an earlier request", day),
    ]

    for token in forged:
        page = await shop.http.post(f"/approve/{token}", data={"decision": "approved"})
        assert (page.status_code, "no es válido" in page.text) == (404, True)
    wordy = await shop.http.post(link, data={"decision": "approved", "note": "x" * 1001})

    assert (wordy.status_code, "x" * 1001 in wordy.text) == (400, True)
    assert await shop.rows("approvals", "state = 'pending'")


async def test_a_verdict_that_no_worker_has_recorded_is_not_shown_as_recorded(shop, monkeypatch):
    link = await link_for(shop)
    await shop.stop_worker()
    monkeypatch.setitem(vars(shop.settings), "reply_wait_seconds", 0.1)

    page = await shop.http.post(link, data={"decision": "denied"})

    assert (page.status_code, "No pudimos confirmar" in page.text) == (503, True)
    await shop.start_worker()
    await eventually(lambda: shop.rows("approvals", "state = 'denied'"))
