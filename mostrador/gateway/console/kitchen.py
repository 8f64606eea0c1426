"""A restaurant's pages: the kitchen board, the menu, and the analyst's report."""

from datetime import date, timedelta
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Form, HTTPException
from fastapi.responses import Response
from pydantic import ValidationError

from mostrador.domain.base import Model
from mostrador.domain.errors import BadInput, explain
from mostrador.domain.orders import LIFE, Status
from mostrador.domain.restaurant.places import route_order
from mostrador.domain.restaurant.settings import Restaurant
from mostrador.domain.restaurant.telling import Teller
from mostrador.gateway.console.visit import HOME, Staff, Typed
from mostrador.staff import kitchen
from mostrador.store import reports
from mostrador.store.restaurant import food_orders, stock

router = APIRouter(prefix=HOME)

MOST_IN_A_COLUMN = 60
PERIODS = (1, 7, 30)

Filled = TypeVar("Filled", bound=Model)


async def _restaurant(staff: Staff) -> Restaurant:
    if staff.business.restaurant is None:
        raise HTTPException(404, staff.t("board.no_restaurant"))
    return staff.business.restaurant


Served = Annotated[Restaurant, Depends(_restaurant)]


@router.get("/kitchen")
async def board(staff: Staff, restaurant: Served) -> Response:
    orders = await food_orders.still_open(staff.client.pool, MOST_IN_A_COLUMN)
    by_id = {order.order_id: order for order in orders}
    stops = {
        o.order_id: o.destination for o in orders if o.destination and o.status is Status.READY
    }
    route = route_order(restaurant.delivery.origin, stops) if restaurant.delivery else list(stops)
    return await staff.page(
        "kitchen.html",
        columns={status: [o for o in orders if o.status is status] for status in LIFE[:-1]},
        most=MOST_IN_A_COLUMN,
        route=[by_id[order_id] for order_id in route],
        teller=Teller(staff.business, staff.t.language),
        now=staff.business.now(),
    )


@router.post("/kitchen/advance")
async def advance(staff: Staff, order_id: Typed, status: Annotated[Status, Form()]) -> Response:
    order, moved = await kitchen.advance(staff.client, order_id, status, staff.name)
    facts = order.model_dump(include={"order_id", "status", "moved_by"})
    return staff.redirect(f"{HOME}/kitchen", staff.t("board.moved", **facts, moved=moved))


@router.get("/kitchen/report")
async def report(staff: Staff, first: date | None = None, last: date | None = None) -> Response:
    found = await reports.between(staff.client.pool, staff.business, first, last)
    today = staff.business.today()
    periods = {days: (today - timedelta(days - 1), today) for days in PERIODS}
    return await staff.page("kitchen_report.html", report=found, periods=periods)


@router.get("/menu")
async def menu(staff: Staff, restaurant: Served) -> Response:
    shelf = await stock.shelf(staff.client.pool, restaurant)
    teller = Teller(staff.business, staff.t.language)
    return await staff.page("kitchen_menu.html", dishes=list(shelf.values()), teller=teller)


@router.post("/menu/dish")
async def edit_dish(
    staff: Staff,
    item: Typed,
    price: Typed = "",
    stock: Typed = "",
    price_seen: Typed = "",
    stock_seen: Typed = "",
    sold_out: Annotated[bool | None, Form()] = None,
) -> Response:
    """A field that is as the page showed it was not edited: sales may have moved it since."""
    edit = _filled(
        kitchen.DishEdit,
        price=None if price in ("", price_seen) else price,
        stock=None if stock in ("", stock_seen) else stock,
        sold_out=sold_out,
    )
    await kitchen.edit_dish(staff.client, item, edit)
    name = Teller(staff.business, staff.t.language).name(item)
    return staff.redirect(f"{HOME}/menu", staff.t("dishes.saved", name=name))


@router.post("/menu/new")
async def add_dish(
    staff: Staff, name: Typed, group: Typed, price: Typed, stock: Typed, aliases: Typed = ""
) -> Response:
    others = [alias for alias in aliases.split(",") if alias.strip()]
    dish = _filled(
        kitchen.NewDish, name=name, group=group, price=price, stock=stock, aliases=others
    )
    if not await kitchen.add_dish(staff.client, dish):
        raise HTTPException(409, staff.t("dishes.taken", name=dish.name))
    return staff.redirect(f"{HOME}/menu", staff.t("dishes.added", name=dish.name))


def _filled(form: type[Filled], /, **fields: object) -> Filled:
    try:
        return form.model_validate(fields)
    except ValidationError as error:
        raise BadInput(explain(error)) from None
