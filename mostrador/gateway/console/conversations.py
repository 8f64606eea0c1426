"""Conversations: finding one, reading it with its receipts, and speaking in it."""

from collections import defaultdict
from functools import partial
from mimetypes import guess_extension
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Path, Query
from fastapi.responses import Response

from mostrador.client import MAX_ROW_ID
from mostrador.connectors.mailbox import mail_link
from mostrador.gateway.console.visit import HOME, PageNumber, RowId, Staff, Typed
from mostrador.gateway.pages import HEADERS
from mostrador.staff import takeover
from mostrador.store import attachments, chats, inbox, transcripts
from mostrador.store.chats import Handling
from mostrador.store.paging import Search
from mostrador.store.transcripts import Line
from mostrador.temporal.connection import run_url

router = APIRouter(prefix=HOME)

ChatId = Annotated[str, Path(pattern=r"^[a-z0-9-]{1,100}$")]
MOST_LINES = 3200
# A browser shows these and can run none of them. Anything else is only offered for download.
SHOWN_TYPES = {
    *("image/jpeg", "image/png", "image/webp", "video/mp4"),
    *("audio/aac", "audio/amr", "audio/mp4", "audio/mpeg", "audio/ogg"),
}


@router.get("/conversations")
async def conversations(staff: Staff, q: str = "", page: PageNumber = 1) -> Response:
    found = await chats.recent(staff.client.pool, Search.of(q, staff.business.region), page)
    return await staff.page("conversations.html", chats=found, q=q)


@router.get("/conversations/{chat_id}")
async def conversation(
    staff: Staff, chat_id: ChatId, most: Annotated[int, Query(ge=1, le=MOST_LINES)] = 100
) -> Response:
    db, settings = staff.client.pool, staff.client.settings
    if (chat := await chats.find(db, chat_id)) is None:
        return await staff.page("gone.html", 404)
    lines = await transcripts.latest(db, chat_id, most)
    handlings = await chats.handlings(db, chat_id, most)
    deliveries = await chats.deliveries_of(db, chat_id)
    return await staff.page(
        "conversation.html",
        chat=chat,
        lines=_with_proof(lines, handlings),
        earlier=len(lines) == most < MOST_LINES and min(most * 2, MOST_LINES),
        seen=max((line.id for line in lines if line.from_customer), default=0),
        files={h.message_id: _shown_type(h.file_type) for h in handlings if h.file_type},
        approvals=await inbox.approvals_in(db, chat_id),
        undelivered={d["reply_id"]: d["state"] for d in deliveries},
        mail_links={
            d["id"]: mail_link(settings, d["reference"], d["external_id"])
            for d in deliveries
            if d["connector"] == "mail"
        },
        run_url=partial(run_url, settings),
    )


@router.post("/conversations/{chat_id}/take")
async def take_over(staff: Staff, chat_id: ChatId) -> Response:
    await takeover.take_over(staff.client, chat_id, staff.name)
    return staff.back()


@router.post("/conversations/{chat_id}/write")
async def write(
    staff: Staff,
    chat_id: ChatId,
    key: Typed,
    seen: Annotated[int, Form(ge=0, le=MAX_ROW_ID)],
    text: Typed = "",
) -> Response:
    await takeover.write(staff.client, chat_id, staff.name, text, seen=seen, key=key)
    return staff.back()


@router.post("/conversations/{chat_id}/hand-back")
async def hand_back(staff: Staff, chat_id: ChatId) -> Response:
    await takeover.hand_back(staff.client, chat_id, staff.name)
    return staff.back(staff.t("chat.handed_back"))


@router.get("/attachments/{message_id}")
async def attachment(staff: Staff, message_id: RowId) -> Response:
    if (file := await attachments.find(staff.client.pool, message_id)) is None:
        raise HTTPException(404, staff.t("refusal.gone"))
    shown = _shown_type(file.mime_type)
    name = f"{message_id}{guess_extension(_bare(file.mime_type)) or ''}"
    headers = HEADERS | {
        "Content-Disposition": f"{'inline' if shown else 'attachment'}; filename={name}",
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    return Response(file.content, 200, headers, shown or "application/octet-stream")


def _bare(mime_type: str) -> str:
    return mime_type.partition(";")[0].strip().lower()


def _shown_type(declared: str) -> str:
    return _bare(declared) if _bare(declared) in SHOWN_TYPES else ""


def _with_proof(lines: list[Line], handlings: list[Handling]) -> list[tuple[Line, list[Handling]]]:
    """Receipts stand under the agent's reply, or under the message if it never gave one."""
    by_agent = {line.id for line in lines if not (line.from_customer or line.author)}
    proof: defaultdict[tuple[bool, int | None], list[Handling]] = defaultdict(list)
    for handling in handlings:
        interrupted = handling.reply_id not in by_agent
        if handling.receipts:
            line_id = handling.message_id if interrupted else handling.reply_id
            proof[interrupted, line_id].append(handling)
    return [(line, proof[line.from_customer, line.id]) for line in lines]
