"""The chat API for servers. It speaks n8n's chat protocol, so that protocol's clients work."""

import secrets
from typing import Annotated, Literal
from uuid import uuid4

from fastapi import APIRouter, Depends, HTTPException, Path
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from mostrador.client import MAX_ROW_ID, Client
from mostrador.domain.chats import (
    MAX_ID_LENGTH,
    MAX_MESSAGE_LENGTH,
    YES_OR_NO,
    Incoming,
    Reply,
    Sender,
)
from mostrador.gateway.front_desk import Front
from mostrador.gateway.schemas import Accepted, Answer, Transcript, documented
from mostrador.store import messages, transcripts

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def require_key(front: Front, bearer: Bearer) -> None:
    key = front.client.settings.api_key
    if not (key and bearer and secrets.compare_digest(bearer.credentials.encode(), key.encode())):
        why = "Send `Authorization: Bearer KEY`, with the key from `mostrador status --json`."
        raise HTTPException(401, why, {"WWW-Authenticate": "Bearer"})


KEYED = [Depends(require_key)]
router = APIRouter(dependencies=KEYED)


class ChatRequest(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    action: Literal["sendMessage", "loadPreviousSession"] = "sendMessage"
    session_id: str = Field(description=f"Up to {MAX_ID_LENGTH} printable characters")
    customer_phone: str = Field(examples=["+525588112299"])
    chat_input: str = Field("", description=f"Up to {MAX_MESSAGE_LENGTH:,} characters")
    message_id: str | None = Field(None, description="Makes it safe to send the message again")
    button: str | None = Field(None, pattern=YES_OR_NO)


@router.post(
    "/chat",
    responses=documented({200: Answer | Transcript, 202: Accepted}, 400, 401, 413, 429, 503),
)
async def chat(body: ChatRequest, front: Front) -> JSONResponse:
    """Sends a customer's message and waits for the reply, or loads their session."""
    client = front.client
    business = await client.business.get()
    sender = Sender.by_phone(business, "api", body.customer_phone, body.session_id)
    if body.action == "loadPreviousSession":
        lines = await transcripts.latest(client.pool, sender.conversation_id(business))
        return JSONResponse({"data": [_as_n8n(line) for line in lines if line.text]})
    external_id = body.message_id or uuid4().hex
    ticket, reply = await front.send(
        Incoming(sender=sender, external_id=external_id, text=body.chat_input, button=body.button)
    )
    return _reply_or_where(client, ticket.message_id, reply)


@router.get(
    "/chat/replies/{message_id}",
    responses=documented({200: Answer, 202: Accepted}, 400, 401, 404, 503),
)
async def reply_to(
    message_id: Annotated[int, Path(ge=1, le=MAX_ROW_ID)], front: Front
) -> JSONResponse:
    """Waits again for a reply that was not ready."""
    if (cause := await messages.cause(front.client.pool, message_id)) is None:
        raise HTTPException(404, f"There is no message {message_id}.")
    reply = await front.client.reply_to(cause.conversation_id, message_id)
    return _reply_or_where(front.client, message_id, reply)


def _reply_or_where(client: Client, message_id: int, reply: Reply | None) -> JSONResponse:
    if reply:
        return JSONResponse(client.shown(reply))
    url = f"{client.settings.base_url}/chat/replies/{message_id}"
    return JSONResponse({"status": "accepted", "replyUrl": url}, 202, {"Location": url})


def _as_n8n(line: transcripts.Line) -> dict[str, object]:
    kind = "HumanMessage" if line.from_customer else "AIMessage"
    return {"id": ["langchain_core", "messages", kind], "kwargs": {"content": line.text}}
