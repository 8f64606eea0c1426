"""The link in the approver's mail. Scanners open links, so only the form's POST decides."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from mostrador.client import MAX_NOTE_LENGTH, Client
from mostrador.domain import tokens
from mostrador.domain.base import Facts
from mostrador.domain.calls import Verdict
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.gateway.front_desk import Front
from mostrador.gateway.pages import Pages, language_of
from mostrador.store import approvals
from mostrador.store.approvals import Approval

router = APIRouter(prefix="/approve")
pages = Pages(Path(__file__).parent)


@router.api_route("/{token}", methods=["GET", "HEAD"])
async def show(token: str, request: Request, front: Front) -> Response:
    approval = await _approval_of(front.client, token)
    return await _page(request, front.client, approval, 200 if approval else 404)


@router.post("/{token}")
async def decide(
    token: str,
    request: Request,
    front: Front,
    decision: Annotated[Literal["approved", "denied"], Form()],
    note: Annotated[str, Form()] = "",
) -> Response:
    client = front.client
    if (approval := await _approval_of(client, token)) is None:
        return await _page(request, client, None, 404)
    business = await client.business.get()
    by = business.approvals.approver or business.recipient("approver")
    # A browser counts a line break as one character and sends it as two.
    verdict = Verdict(decision=decision, by=by, note=note.replace("\r\n", "\n"))
    try:
        approval, won = await client.decide(approval.id, verdict)
    except BadInput as error:
        return await _page(request, client, approval, 400, note=note, fault=str(error))
    except Unavailable:
        return await _page(request, client, approval, 503, note=note, unconfirmed=True)
    return await _page(request, client, approval, 200 if won else 409, won=won)


async def _approval_of(client: Client, token: str) -> Approval | None:
    try:
        subject = tokens.subject_of(
            client.settings.require("secret_key"), tokens.APPROVAL_LINK, token
        )
    except BadInput:
        return None
    number, _, call_key = subject.partition(":")
    approval = await approvals.find(client.pool, int(number))
    # After a restore from backup, the number may have gone to another request.
    return approval if approval and approval.call_key == call_key else None


async def _page(
    request: Request, client: Client, approval: Approval | None, status: int, **outcome: object
) -> Response:
    business = await client.business.get()
    words = pages.words(business, language_of(request, business))
    facts: Facts = {"approval": approval, "outcome": outcome, "max_length": MAX_NOTE_LENGTH}
    if approval:
        facts["action"] = words.say(f"{approval.tool}.action", **approval.facts)
    response = pages.render("approval.html", words, status, **facts)
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
