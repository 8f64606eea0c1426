"""Everything that waits for a person, and the switch that pauses the agent."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from fastapi.responses import Response

from mostrador.client import MAX_NOTE_LENGTH
from mostrador.domain.calls import Verdict
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.domain.parcels import DeliveryState
from mostrador.gateway.console.visit import HOME, PageNumber, RowId, Staff, Typed
from mostrador.staff import deliveries, takeover
from mostrador.staff.refusal import Refusal, tidied
from mostrador.store import inbox

router = APIRouter(prefix=HOME)


@router.get("")
async def inbox_page(
    staff: Staff,
    chats_page: PageNumber = 1,
    approvals_page: PageNumber = 1,
    deliveries_page: PageNumber = 1,
) -> Response:
    db = staff.client.pool
    return await staff.page(
        "inbox.html",
        chats=await inbox.chats(db, chats_page),
        approvals=await inbox.approvals(db, approvals_page),
        deliveries=await inbox.deliveries(db, deliveries_page),
    )


@router.post("/approvals/{approval_id}")
async def decide(
    staff: Staff,
    approval_id: RowId,
    decision: Annotated[Literal["approved", "denied"], Form()],
    note: Typed = "",
) -> Response:
    note = tidied(note, MAX_NOTE_LENGTH, optional=True)
    verdict = Verdict(decision=decision, by=staff.name, note=note)
    try:
        approval, won = await staff.client.decide(approval_id, verdict)
    except BadInput:
        raise Refusal("gone") from None
    except Unavailable:
        raise Refusal("unconfirmed") from None
    told = "inbox.decided" if won else "inbox.decided_before"
    return staff.back(staff.t(told, state=approval.state, by=approval.decided_by))


@router.post("/deliveries/{delivery_id}")
async def settle(
    staff: Staff,
    delivery_id: RowId,
    attempts: Annotated[int, Form(ge=0, lt=2**31)],
    state: Annotated[DeliveryState, Form()],
    choice: Annotated[deliveries.Action, Form()],
) -> Response:
    if not await deliveries.settle(staff.client, delivery_id, attempts, state, choice, staff.name):
        raise Refusal("moved")
    return staff.back(staff.t(f"inbox.did_{choice}"))


@router.post("/pause")
async def pause(staff: Staff) -> Response:
    await takeover.pause(staff.client, staff.name)
    return staff.back()


@router.post("/resume")
async def resume(staff: Staff) -> Response:
    await takeover.resume(staff.client)
    return staff.back(staff.t("console.resumed"))
