"""Finding conversations, orders and requests, and what staff may change in them."""

import asyncio

import pytest

from mostrador.audit.checks import audit
from mostrador.domain.chats import Incoming, Sender
from mostrador.store import attachments
from mostrador.store.attachments import Attachment
from tests.console import chat_of, console_of, text_of
from tests.declared import examples_in
from tests.shop import OTHER_PHONE, PHONE, eventually
from tests.test_replacement_turn import BROKEN_BLENDER, DEAD_HEADPHONES

SPELLINGS = [
    "5215588112299",
    "+52 (55) 8811-2299",
    "55 8811 2299",
    "\u202a+52 55 8811‑2299",
    "8811 2299",
]


@pytest.fixture
async def idle_shop(shop_with):
    return await shop_with(worker=False)


async def status_of(shop, order_id):
    return await shop.db.fetchval("SELECT status FROM orders WHERE order_id = $1", order_id)


async def test_a_phone_in_any_spelling_or_an_order_finds_its_chats_orders_and_requests(shop, exits):
    ana = await console_of(shop, exits)
    await shop.say("hola", phone=OTHER_PHONE)
    await shop.say(BROKEN_BLENDER)

    for path in ("/console/conversations", "/console/orders", "/console/orders/requests"):
        for typed in (*SPELLINGS, "4521", " #4521"):
            found = await ana.read(path, q=typed)
            assert ("+52 55 8811 2299" in found, "0000 1111" in found) == (True, False), typed
        for typed in ("33 8811 2299", "%", "' OR 1=1 --\0"):
            assert "No hay nada con" in await ana.read(path, q=typed), typed


async def test_a_reply_opens_into_its_receipts_with_their_row_mail_and_run(shop, exits):
    ana = await console_of(shop, exits)
    said = await shop.say(BROKEN_BLENDER)
    [mail] = await shop.rows("deliveries")

    page = await ana.get(await chat_of(shop))

    assert "3 comprobantes" in text_of(page)
    assert "Registro replacement_requests order_id 4521 request_id 1" in text_of(page)
    assert all(f'href="{receipt["url"]}"' in page.text for receipt in said.receipts)
    assert f"search?q=message-id%3A{mail['reference']}" in page.text


async def test_a_wrong_address_is_a_page_that_says_so(shop, exits):
    ana = await console_of(shop, exits)

    for path in ("/console/conversations/erased", "/console/ordres"):
        page = await ana.get(path)
        assert page.status_code == 404
        assert "la dirección no es correcta" in text_of(page)
    assert (await ana.get("/console/orders/")).url.path == "/console/orders"


async def test_only_photos_and_sound_are_served_as_what_they_claim_to_be(idle_shop, exits):
    shop, ana = idle_shop, await console_of(idle_shop, exits)
    sender = Sender.by_phone(await shop.client.business.get(), "whatsapp", PHONE, "s")
    place = {"latitude": 19.43, "longitude": -99.13, "name": "Zócalo"}
    served = {
        "image/jpeg": ("image/jpeg", "inline"),
        "audio/ogg; codecs=opus": ("audio/ogg", "inline"),
        "image/svg+xml": ("application/octet-stream", "attachment"),
        "text/html": ("application/octet-stream", "attachment"),
    }
    for declared, expected in served.items():
        file = {"kind": "document", "media_id": "1", "mime_type": declared}
        incoming = Incoming(sender=sender, external_id=declared, attachment=file, location=place)
        message_id = (await shop.client.accept(incoming)).message_id
        await attachments.expect(shop.db, message_id, "1")
        url = f"/console/attachments/{message_id}"
        assert (await ana.get(url)).status_code == 404
        await attachments.keep(shop.db, message_id, Attachment(mime_type=declared, content=b"x"))
        headers = (await ana.get(url)).headers
        assert (headers["content-type"], headers["content-disposition"].split(";")[0]) == expected

    page = await ana.get(await chat_of(shop))
    assert '<img src="/console/attachments/1"' in page.text
    assert '<audio src="/console/attachments/2"' in page.text
    assert "Ubicación: Zócalo (19.43, -99.13)" in text_of(page)


async def test_an_order_only_moves_forward_from_the_status_that_was_seen(idle_shop, exits):
    shop, ana = idle_shop, await console_of(idle_shop, exits)

    async def mark(order_id, seen, status):
        form = {"order_id": order_id, "seen": seen, "status": status}
        return (await ana.submit("/console/orders/status", **form)).status_code

    assert await mark("4524", "en preparación", "shipped") == 200
    assert await mark("4524", "en tránsito", "delivered") == 200
    assert await mark("4524", "entregado", "shipped") == 409
    assert await mark("4522", "en tránsito", "cancelled") == 409
    await shop.db.execute("UPDATE orders SET status = 'cancelado' WHERE order_id = '4522'")
    assert await mark("4522", "en tránsito", "delivered") == 409
    assert await mark("4522", "cancelado", "delivered") == 409
    assert [await status_of(shop, id) for id in ("4524", "4522")] == ["entregado", "cancelado"]


async def test_pages_of_orders_follow_each_other_without_gaps(idle_shop, exits):
    ana = await console_of(idle_shop, exits)
    await idle_shop.db.execute(
        "INSERT INTO orders SELECT 'X' || n, 'ninguno', 'nuevo' FROM generate_series(100, 139) n"
    )

    first, second = [await ana.read("/console/orders", page=number) for number in (1, 2)]

    assert all((first + second).count(f"#X{number} ") == 1 for number in range(100, 140))
    assert ("Siguiente" in first, "Siguiente" in second) == (True, False)


async def test_a_restaurant_has_its_kitchen_and_no_shipping_buttons(shop_with, exits):
    shop = await shop_with("taqueria", worker=False)
    await shop.db.execute("INSERT INTO orders VALUES ('X1', $1, 'recibido')", PHONE)
    ana = await console_of(shop, exits)

    page = await ana.read("/console/orders", q="X1")
    marked = await ana.submit(
        "/console/orders/status", order_id="X1", seen="recibido", status="shipped"
    )

    assert ("Cocina" in page, "#X1" in page, "Marcar" in page) == (True, True, False)
    assert "Importar" not in page
    assert marked.status_code == 409


async def test_nested_facts_in_a_receipt_are_plain_text(shop_with, exits):
    shop = await shop_with("taqueria")
    await shop.say("Quiero 3 tacos de pastor")
    nested = {"lines": [{"note": "<b>ya", "amount": None, "free": False}], "nothing_here": []}
    await shop.db.execute("UPDATE receipts SET result = result || $1", nested)

    page = await (await console_of(shop, exits)).read(await chat_of(shop))

    assert "lines ( free false, note <b>ya)" in page
    assert "nothing_here" not in page


async def test_orders_in_the_shops_own_database_are_not_changed_from_here(idle_shop, exits):
    idle_shop.edit(**examples_in("orders-table.md")[0])
    ana = await console_of(idle_shop, exits)
    form = {"order_id": "4522", "seen": "en tránsito", "status": "delivered"}

    page = await ana.read("/console/orders")

    assert ("base de datos de tu tienda" in page, "Marcar" in page, "Importar" in page) == (
        True,
        False,
        False,
    )
    assert (await ana.submit("/console/orders/status", **form)).status_code == 409


async def test_an_override_approves_once_and_tells_the_customer_and_the_team(shop, exits):
    ana, luis = await console_of(shop, exits), await console_of(shop, exits, "Luis")
    await shop.say(DEAD_HEADPHONES)
    path = "/console/orders/requests/1/override"

    await ana.submit(path, key="a", note="Cliente de años")
    await asyncio.gather(ana.submit(path, key="a"), luis.submit(path, key="b"))
    await shop.settled()

    [request], [_, reply] = await shop.rows("replacement_requests"), await shop.rows("replies")
    assert (request["decision"], request["decided_by"]) == ("approved", "Ana")
    assert "quedó aprobad" in reply["text"]
    assert ["Cliente de años" in mail["Text"] for mail in await shop.mails()] == [False, True]
    assert "Aprobar de todos modos" not in await ana.read("/console/orders/requests")
    assert (await audit(shop.client)).mismatches == []


async def test_a_rejection_can_be_overridden_after_its_chat_was_erased(shop, exits):
    await shop.say(DEAD_HEADPHONES)
    await shop.db.execute("DELETE FROM conversations")

    await (await console_of(shop, exits)).submit("/console/orders/requests/1/override", key="a")

    await eventually(lambda: shop.rows("replacement_requests", "decision = 'approved'"))
