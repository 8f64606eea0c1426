"""One request to the console: who makes it, in which language, and how it is answered."""

import pathlib
import re
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote, unquote, urlencode
from uuid import uuid4

from fastapi import Depends, Form, HTTPException, Path, Query, Request
from fastapi.responses import RedirectResponse, Response

from mostrador.client import MAX_ROW_ID, Client
from mostrador.domain.base import digest
from mostrador.domain.business import Business
from mostrador.gateway.front_desk import Front
from mostrador.gateway.pages import Pages, Words, language_of
from mostrador.staff import logins
from mostrador.staff.refusal import Refusal
from mostrador.store import inbox

PAGES = Pages(pathlib.Path(__file__).parent)
HOME = "/console"

RowId = Annotated[int, Path(ge=1, le=MAX_ROW_ID)]
PageNumber = Annotated[int, Query(ge=1, le=1000)]
Typed = Annotated[str, Form()]


@dataclass
class Visit:
    request: Request
    client: Client
    business: Business
    t: Words
    token: str
    """The session's, or before the login a random one that only binds the form to the browser."""
    name: str = ""

    @property
    def csrf(self) -> str:
        return digest("csrf", self.client.settings.secret_key, self.token)

    async def page(self, template: str, status: int = 200, /, **facts: object) -> Response:
        notice = unquote(self.request.cookies.get("notice", ""))
        counter = await inbox.counter(self.client.pool) if self.name else None
        shared = {"visit": self, "notice": notice, "counter": counter, "new_key": uuid4}
        response = PAGES.render(template, self.t, status, **shared, **facts)
        if notice:
            self.set_cookie(response, "notice", "", 0)
        return response

    def redirect(self, path: str, notice: str = "") -> Response:
        """Ends a POST, never outside the console. The next page shows the notice."""
        response = RedirectResponse(path if path.startswith(HOME) else HOME, 303)
        if notice:
            self.set_cookie(response, "notice", quote(notice[:300]), 30)
        return response

    def back(self, notice: str = "") -> Response:
        """Ends a POST on the page that sent it."""
        page = re.sub(r"^\w+://[^/]*", "", self.request.headers.get("referer", ""))
        return self.redirect(page, notice)

    def set_cookie(self, response: Response, name: str, value: str, seconds: float) -> None:
        https = self.client.settings.base_url.startswith("https:") or self.request.url.is_secure
        response.set_cookie(name, value, int(seconds), path=HOME, secure=https, httponly=True)

    async def check_form(self) -> None:
        if self.request.method in ("GET", "HEAD"):
            return
        sent = str((await self.request.form()).get("csrf"))
        if not secrets.compare_digest(digest(sent), digest(self.csrf)):
            raise HTTPException(403, self.t("console.stale_form"))


def session_cookie(business: Business) -> str:
    # Cookies ignore ports, and two businesses may share a host.
    return f"staff-{business.id}"


async def _arriving(request: Request, front: Front) -> Visit:
    business = await front.client.business.get()
    words = PAGES.words(business, language_of(request, business))
    token = request.cookies.get(session_cookie(business)) or secrets.token_urlsafe(32)
    return Visit(request, front.client, business, words, token)


Visitor = Annotated[Visit, Depends(_arriving)]


async def signed_in(visit: Visitor) -> AsyncIterator[Visit]:
    visit.name = await logins.signed_in_as(visit.client.pool, visit.token) or ""
    if not visit.name:
        wanted = visit.request.url.path if visit.request.method == "GET" else HOME
        login = f"{HOME}/login?{urlencode({'to': wanted})}"
        raise HTTPException(303, "Sign in first.", {"Location": login})
    await visit.check_form()
    try:
        yield visit
    except Refusal as refusal:
        raise HTTPException(409, visit.t(f"refusal.{refusal.reason}", **refusal.facts)) from None


Staff = Annotated[Visit, Depends(signed_in)]
"""A route's parameter: the visit of someone who is signed in, with any form's token checked."""
