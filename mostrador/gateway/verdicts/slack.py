"""The Approve and Deny buttons in Slack."""

import asyncio
import logging
from contextlib import suppress
from typing import Literal
from urllib.parse import parse_qs

from fastapi import APIRouter, BackgroundTasks, HTTPException, Request, Response
from pydantic import AliasPath, BaseModel, Field, ValidationError

from mostrador.client import Client
from mostrador.domain.business import Business
from mostrador.domain.calls import Verdict
from mostrador.domain.errors import BadInput, MostradorError, Unavailable, explain
from mostrador.gateway.front_desk import Front
from mostrador.gateway.pages import Words
from mostrador.gateway.verdicts.link import pages
from mostrador.store.database import OUTAGES

log = logging.getLogger(__name__)

router = APIRouter()

# Slack waits three seconds and never repeats a click. Before we acknowledge one that is still
# unsettled, there is time to say so to the one who clicked.
SLOW_SECONDS = 1.5
ACKNOWLEDGE_SECONDS = 2.3


class Click(BaseModel):
    user: str = Field(validation_alias=AliasPath("user", "id"))
    action: Literal["approve", "deny"] = Field(
        validation_alias=AliasPath("actions", 0, "action_id")
    )
    approval_id: int = Field(validation_alias=AliasPath("actions", 0, "value"))
    response_url: str


@router.post("/slack/actions")
async def clicked(request: Request, front: Front, afterwards: BackgroundTasks) -> Response:
    click = await _signed_click(request, front.client.settings.slack_signing_secret.strip())
    business = await front.client.business.get()
    settling = asyncio.create_task(_settle(front.client, business, click))
    await asyncio.wait([settling], timeout=ACKNOWLEDGE_SECONDS)
    afterwards.add_task(asyncio.wait_for, settling, None)
    return Response()


async def _signed_click(request: Request, secret: str) -> Click:
    if not secret:
        raise Unavailable("Slack is not set up. Set MOSTRADOR_SLACK_SIGNING_SECRET.")
    from slack_sdk.signature import SignatureVerifier

    body, is_signed = await request.body(), False
    with suppress(ValueError, TypeError, OverflowError):  # Headers that Slack would never send.
        is_signed = SignatureVerifier(secret).is_valid_request(body, dict(request.headers))
    if not is_signed:
        raise HTTPException(403, "The signature is wrong, or more than five minutes old.")
    try:
        return Click.model_validate_json(parse_qs(body.decode()).get("payload", [""])[0])
    except ValidationError as error:
        raise BadInput(f"This is not a click on Approve or Deny. {explain(error)}") from None


async def _settle(client: Client, business: Business, click: Click) -> None:
    t = pages.words(business, business.language)
    if (name := business.approvals.slack_approvers.get(click.user)) is None:
        return await _tell(client, click, t("slack.not_allowed", user=click.user))
    deciding = asyncio.create_task(_decide(client, click, name or click.user, t))
    await asyncio.wait([deciding], timeout=SLOW_SECONDS)
    if not deciding.done():
        await _tell(client, click, t("slack.slow"))
    return await deciding


async def _decide(client: Client, click: Click, name: str, t: Words) -> None:
    verdict = Verdict(decision="approved" if click.action == "approve" else "denied", by=name)
    try:
        approval, won = await client.decide(click.approval_id, verdict)
    except BadInput as error:
        return await _tell(client, click, str(error))
    except (Unavailable, *OUTAGES):
        return await _tell(client, click, t("verdict.unconfirmed"))
    standing = t(f"verdict.{approval.state}", by=approval.decided_by)
    if not won:
        await _tell(client, click, f"{t('verdict.too_late')} {standing}")
    action = t(f"{approval.tool}.action", **approval.facts)
    record = t("slack.record", **approval.facts | {"action": action, "approval_id": approval.id})
    return await _tell(client, click, f"{record}\n{standing}", replace=True)


async def _tell(client: Client, click: Click, text: str, *, replace: bool = False) -> None:
    from mostrador.connectors.slack import Slack

    try:
        await Slack(client.settings).respond(click.response_url, text, replace=replace)
    except MostradorError as error:
        log.warning("Slack was not told about approval %s. %s", click.approval_id, error)
