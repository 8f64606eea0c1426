"""The kitchen board, the menu and the report, in a browser."""

from functools import partial

from playwright.async_api import expect

from mostrador.domain.orders import Status
from mostrador.staff import kitchen
from tests.console import Console, console_of, sign_in
from tests.shop import eventually
from tests.taqueria import ask, facts, left, order, phone, quote, write


async def test_the_board_shows_orders_as_they_come_and_moves_them(shop_with, page):
    shop = await shop_with("taqueria")
    faults = []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    await sign_in(page, shop, path="/console/kitchen")

    items = [{"item": "taco_pastor", "quantity": 3, "note": "sin <b>cebolla"}]
    await ask(shop, "place_order", items=items)
    await write(shop, "sí")
    await expect(page.locator("#column-received #order-1001")).to_contain_text("3tacos de pastor")
    await expect(page.locator("#order-1001 mark")).to_have_text("sin <b>cebolla")
    await page.click("#order-1001 button.primary")
    await page.click("#column-preparing #order-1001 button.primary")
    await expect(page.locator("#column-ready #order-1001")).to_be_visible()
    assert "está listo" in await shop.reply_number(3)

    for number, place in enumerate(["Xola 5, Del Valle", "Colima 9, Roma Norte", "Roma Sur"]):
        order_id = await order(shop, {"horchata": 1}, phone(number), place=place)
        await kitchen.advance(shop.client, order_id, Status.READY, "Beto")
    await expect(page.locator("#route li b")).to_have_text(["#1003", "#1004", "#1002"])

    await page.click("#order-1002 summary")
    await page.click("#order-1002 button.danger")
    await expect(page.locator("#order-1002")).to_have_count(0)
    assert (await shop.rows("food_orders", "status = 'cancelled'"))[0]["moved_by"] == "Ana"
    assert faults == []


async def _is_on_the_menu(shop, word):
    return word in (await ask(shop, "check_menu")).text


async def test_menu_edits_reach_the_next_customer(shop_with, page):
    shop = await shop_with("taqueria")
    await page.set_viewport_size({"width": 390, "height": 800})
    await sign_in(page, shop, path="/console/menu")

    await page.fill("#dish-taco_pastor [name=price]", "17.50")
    await page.click("#dish-taco_pastor button:text('Guardar')")
    await expect(page.locator("#dish-taco_pastor")).to_contain_text("En el archivo: $15.00")
    await page.click("#dish-taco_suadero button.danger")
    await expect(page.locator("#dish-taco_suadero")).to_contain_text("Agotado")
    for name, value in {"name": "taco de lengua", "price": "22", "stock": "9"}.items():
        await page.fill(f"#new-dish [name={name}]", value)
    await page.click("#new-dish button")
    await expect(page.locator("#dish-taco_de_lengua")).to_be_visible()
    await eventually(partial(_is_on_the_menu, shop, "lengua"))

    read_back = await quote(shop, {"taco_pastor": 2, "taco_suadero": 1, "taco_de_lengua": 2})
    assert facts(read_back)["total"] == "79.00"
    assert "no tenemos tacos de suadero" in read_back.text
    assert "2 tacos de lengua" in read_back.text
    assert await page.evaluate("document.documentElement.scrollWidth") == 390

    await page.goto(f"{shop.url}/console/kitchen")
    await page.click("a:text('Reporte')")
    await expect(page.locator("#total-orders b")).to_have_text("42")
    await page.click("a:text('Hoy')")
    await expect(page.locator("#total-sales b")).to_have_text("$84.00")


async def test_forms_need_a_login_refuse_nonsense_and_undo_no_sale(shop_with, exits):
    shop = await shop_with("taqueria")
    console, stranger = (
        await console_of(shop, exits),
        await exits.enter_async_context(Console(shop)),
    )
    await order(shop, {"taco_pastor": 3})
    seen = {"item": "taco_pastor", "price_seen": "15.00", "stock_seen": "200", "stock": "200"}
    new = {"name": "Taco de Pastor", "group": "tacos", "price": "1", "stock": "1"}

    await console.submit("/console/menu/dish", **seen, price="16")
    refused = [
        await console.submit("/console/menu/dish", **seen, price="-1"),
        await console.submit("/console/menu/dish", item="taco_pastor", stock="1e99"),
        await console.submit("/console/menu/dish", item="sushi", stock="1"),
        await console.submit("/console/menu/new", **new | {"name": "flan", "group": "postres"}),
        await console.submit("/console/kitchen/advance", order_id="77", status="ready"),
        await console.submit("/console/kitchen/advance", order_id="1001", status="shipped"),
        await console.get("/console/kitchen/report?first=2027-02-01&last=2027-01-01"),
    ]

    assert await left(shop, "taco_pastor") == 197
    assert [response.status_code for response in refused] == [400] * 7
    assert (await console.submit("/console/menu/new", **new)).status_code == 409
    for path in ("kitchen", "menu", "kitchen/report"):
        assert (await stranger.get(f"/console/{path}")).url.path == "/console/login"
