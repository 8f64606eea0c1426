"""The web chat's page, and the two calls that it makes. No cookie is involved in either."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from mostrador.domain.base import Facts, digest
from mostrador.domain.chats import MAX_MESSAGE_LENGTH, YES_OR_NO, Incoming
from mostrador.gateway.front_desk import Front
from mostrador.gateway.pages import LANGUAGES, POLICY, Pages
from mostrador.gateway.web_chat.identity import Writer, spend_allowance
from mostrador.store import transcripts, web_chats
from mostrador.store.web_chats import Glance

router = APIRouter(prefix="/web", include_in_schema=False)
pages = Pages(Path(__file__).parent)

HOLD_SECONDS = 25


class Message(BaseModel):
    id: str
    """Made by the browser, and the same each time that it tries to send this message."""
    text: str
    button: str | None = Field(None, pattern=YES_OR_NO)


@router.get("")
async def page(request: Request, front: Front, lang: str = "") -> Response:
    business = await front.client.business.get()
    wishes = [lang, *request.headers.get("accept-language", "").split(",")]
    spoken = (own for wish in wishes for own in LANGUAGES if wish.strip().lower()[:2] == own)
    words = pages.words(business, next(spoken, business.language))
    response = pages.render("chat.html", words, max_length=MAX_MESSAGE_LENGTH)
    # Any site may frame it: a frame holds only the identity that its own host hands it.
    response.headers["Content-Security-Policy"] = POLICY
    return response


@router.get("/embed.js")
async def embed() -> Response:
    response = pages.static("embed.js")
    response.headers["Cache-Control"] = "public, max-age=600"
    return response


@router.get("/static/{name}")
async def static(name: str) -> Response:
    return pages.static(name)


@router.post("/messages", status_code=202)
async def send(message: Message, sender: Writer, request: Request, front: Front) -> Facts:
    incoming = Incoming(
        sender=sender, external_id=message.id, text=message.text, button=message.button
    ).checked()
    if sender.phone is None:
        await spend_allowance(front.client, request)
    await front.submit(incoming)
    return {"status": "accepted"}


@router.get("/lines")
async def lines(
    sender: Writer, front: Front, seen: Annotated[str, Query(max_length=100)] = ""
) -> Response:
    """The chat, as soon as it differs from the version that the page has `seen`."""
    client = front.client
    chat_id = sender.conversation_id(await client.business.get())

    async def news() -> Glance | None:
        glance = await web_chats.glance(client.pool, chat_id)
        return glance if digest(chat_id, glance) != seen else None

    if (glance := await client.listener.until(chat_id, news, HOLD_SECONDS)) is None:
        return Response(status_code=204, headers={"Cache-Control": "no-store"})
    chat = {
        "chat": digest(chat_id),
        "version": digest(chat_id, glance),
        "phone_ending": sender.phone and sender.phone[-4:],
        "answering": glance.answering,
        "lines": [
            _shown(line) for line in await transcripts.latest(client.pool, chat_id) if line.text
        ],
    }
    return JSONResponse(chat, headers={"Cache-Control": "no-store"})


def _shown(line: transcripts.Line) -> Facts:
    key = f"own:{line.external_id}" if line.from_customer else f"reply:{line.id}"
    return {"key": key, **line.model_dump(mode="json", include={"author", "text", "buttons", "at"})}
