"""What a visitor may reach: the login, the language switch and the static files."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Form
from fastapi.responses import Response

from mostrador.domain.base import Language
from mostrador.domain.errors import TooMany
from mostrador.gateway.console.visit import (
    HOME,
    PAGES,
    Staff,
    Typed,
    Visit,
    Visitor,
    session_cookie,
)
from mostrador.staff import logins
from mostrador.store.logins import names


async def _checked_form(visit: Visitor) -> None:
    await visit.check_form()


router = APIRouter(prefix=HOME, dependencies=[Depends(_checked_form)])


@router.get("/static/{name}")
async def static(name: str) -> Response:
    return PAGES.static(name)


@router.get("/login")
async def login_page(visit: Visitor) -> Response:
    return _with_session(visit, await _form(visit), visit.token)


@router.post("/login")
async def login(
    visit: Visitor,
    name: Typed = "",
    password: Typed = "",
    to: str = HOME,
) -> Response:
    address = visit.request.client.host if visit.request.client else ""
    try:
        token = await logins.sign_in(visit.client.pool, name, password, address)
    except TooMany:
        return await _form(visit, 429, name, visit.t("login.too_many"))
    if token is None:
        return await _form(visit, 401, name, visit.t("login.wrong"))
    return _with_session(visit, visit.redirect(to), token)


@router.post("/logout")
async def logout(staff: Staff) -> Response:
    await logins.sign_out(staff.client.pool, staff.token)
    return staff.redirect(f"{HOME}/login")


@router.post("/language")
async def choose_language(visit: Visitor, language: Annotated[Language, Form()]) -> Response:
    response = visit.back()
    visit.set_cookie(response, "language", language, timedelta(days=365).total_seconds())
    return response


async def _form(visit: Visit, status: int = 200, name: str = "", fault: str = "") -> Response:
    is_first = not await names(visit.client.pool)
    return await visit.page("login.html", status, name=name, fault=fault, is_first=is_first)


def _with_session(visit: Visit, response: Response, token: str) -> Response:
    lasts = logins.SESSION_LASTS.total_seconds()
    visit.set_cookie(response, session_cookie(visit.business), token, lasts)
    return response
