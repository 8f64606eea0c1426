"""Orders and replacement requests."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response

from mostrador.domain.orders import Status
from mostrador.gateway.console.visit import HOME, PageNumber, RowId, Staff, Typed
from mostrador.staff import orders
from mostrador.store import records
from mostrador.store.paging import Search

router = APIRouter(prefix=f"{HOME}/orders")


@router.get("")
async def orders_page(staff: Staff, q: str = "", page: PageNumber = 1) -> Response:
    business = staff.business
    if business.orders_table:
        return await requests_page(staff, q, page)
    found = await records.orders(
        staff.client.pool, Search.of(q, business.region), business.region, page
    )
    next_statuses = partial(orders.next_statuses, business)
    return await staff.page("orders.html", orders=found, q=q, next_statuses=next_statuses)


@router.post("/status")
async def mark(
    staff: Staff, order_id: Typed, status: Annotated[Status, Form()], seen: Typed = ""
) -> Response:
    await orders.mark(staff.client, order_id, seen, status)
    word = staff.business.status_words.word(status)
    return staff.back(staff.t("orders.marked", order_id=order_id, word=word))


@router.get("/requests")
async def requests_page(staff: Staff, q: str = "", page: PageNumber = 1) -> Response:
    found = await records.requests(staff.client.pool, Search.of(q, staff.business.region), page)
    return await staff.page("requests.html", requests=found, q=q)


@router.post("/requests/{request_id}/override")
async def override(staff: Staff, request_id: RowId, key: Typed, note: Typed = "") -> Response:
    await orders.override(staff.client, request_id, staff.name, note, key)
    return staff.back(staff.t("inbox.decided", state="approved"))
