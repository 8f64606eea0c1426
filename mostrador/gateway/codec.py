"""Temporal's codec protocol, with which staff read encrypted histories in the Web UI.

The UI is another site, so no browser would send it the console's cookie. The console hands out
an address with a token in it, which lasts as long as that login.
"""

from contextlib import suppress
from typing import Literal
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from google.protobuf import json_format
from starlette.types import ASGIApp, Receive, Scope, Send
from temporalio.api.common.v1 import Payloads

from mostrador.domain import tokens
from mostrador.domain.base import digest
from mostrador.domain.errors import BadInput
from mostrador.gateway.chat import Bearer
from mostrador.gateway.console.visit import HOME, Staff
from mostrador.gateway.front_desk import Front
from mostrador.staff.logins import SESSION_LASTS
from mostrador.store.logins import name_in_session

PATH = "/codec"
AUDIENCE = "mostrador-codec"

router = APIRouter()


@router.get(HOME + PATH)
async def address_page(staff: Staff) -> Response:
    settings = staff.client.settings
    token = tokens.issue(settings.secret_key, AUDIENCE, digest(staff.token), SESSION_LASTS)
    address = f"{settings.base_url}{PATH}/{token}"
    return await staff.page("codec.html", address=address, ui_url=settings.temporal_ui_url)


async def _require_login(request: Request, front: Front, bearer: Bearer) -> None:
    settings = front.client.settings
    token = request.path_params.get("token") or (bearer.credentials if bearer else "")
    with suppress(BadInput):
        session = tokens.subject_of(settings.secret_key, AUDIENCE, token)
        if await name_in_session(front.client.pool, session):
            return
    why = f"Get your codec address at {settings.base_url}{HOME}{PATH}."
    raise HTTPException(401, why, {"WWW-Authenticate": "Bearer"})


@router.post(PATH + "/{way}", dependencies=[Depends(_require_login)])
@router.post(PATH + "/{token}/{way}", dependencies=[Depends(_require_login)])
async def convert(way: Literal["encode", "decode"], request: Request, front: Front) -> Response:
    try:
        payloads = json_format.Parse(await request.body(), Payloads(), ignore_unknown_fields=True)
    except (json_format.ParseError, UnicodeDecodeError):
        raise BadInput('Send Temporal\'s JSON: {"payloads": [...]}.') from None
    if codec := front.client.temporal.data_converter.payload_codec:
        await (codec.encode_wrapper if way == "encode" else codec.decode_wrapper)(payloads)
    return Response(json_format.MessageToJson(payloads), media_type="application/json")


class OpenToWebUi:
    """CORS for the codec alone, and for Temporal's Web UI alone."""

    def __init__(self, app: ASGIApp, ui_url: str) -> None:
        ui = urlsplit(ui_url)
        self._app = app
        self._shared = CORSMiddleware(
            app,
            allow_origins=[f"{ui.scheme}://{ui.netloc}"],
            allow_methods=["POST"],
            allow_headers=["X-Namespace", "Authorization", "Authorization-Extras"],
            allow_credentials=True,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_codec = scope.get("path", "").startswith(f"{PATH}/")
        await (self._shared if is_codec else self._app)(scope, receive, send)
