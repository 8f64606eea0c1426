"""Meta's webhook. A 200 means that every message of the batch is in the database."""

import hmac
import json
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.background import BackgroundTask

from mostrador.domain.errors import BadInput, Unavailable
from mostrador.gateway.front_desk import Front
from mostrador.gateway.whatsapp.downloads import downloading
from mostrador.gateway.whatsapp.intake import Intake
from mostrador.gateway.whatsapp.updates import updates_in
from mostrador.settings import Settings, variable_of

router = APIRouter(lifespan=downloading, include_in_schema=False)


@router.get("/whatsapp")
async def verify(
    front: Front,
    mode: Annotated[str, Query(alias="hub.mode")] = "",
    token: Annotated[str, Query(alias="hub.verify_token")] = "",
    challenge: Annotated[str, Query(alias="hub.challenge")] = "",
) -> PlainTextResponse:
    expected = _setting(front.client.settings, "whatsapp_verify_token")
    if mode != "subscribe" or not hmac.compare_digest(token.encode(), expected.encode()):
        raise HTTPException(403, "The verify token is not MOSTRADOR_WHATSAPP_VERIFY_TOKEN.")
    return PlainTextResponse(challenge, headers={"X-Content-Type-Options": "nosniff"})


@router.post("/whatsapp")
async def receive(
    request: Request, front: Front, x_hub_signature_256: Annotated[str, Header()] = ""
) -> Response:
    secret = _setting(front.client.settings, "whatsapp_app_secret")
    phone_id = _setting(front.client.settings, "whatsapp_phone_id")
    body = await request.body()
    signature = f"sha256={hmac.new(secret.encode(), body, 'sha256').hexdigest()}"
    if not hmac.compare_digest(x_hub_signature_256.encode(), signature.encode()):
        raise HTTPException(403, "The signature was not made with MOSTRADOR_WHATSAPP_APP_SECRET.")
    try:
        batch = json.loads(body)
    except (ValueError, RecursionError):
        raise BadInput("The body is not JSON.") from None
    intake = Intake(front, await front.client.business.get())
    await intake.store(updates_in(batch, phone_id))
    return Response(background=BackgroundTask(intake.wake))


def _setting(settings: Settings, field: str) -> str:
    if value := str(getattr(settings, field)).strip():
        return value
    raise Unavailable(f"WhatsApp is not set up. Set {variable_of(field)}.")
