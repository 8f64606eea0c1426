"""Reading a webhook's body. Each update stands alone: one that makes no sense spoils no other."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from mostrador.connectors.whatsapp import explain_code
from mostrador.domain.base import Facts
from mostrador.domain.chats import MAX_ID_LENGTH
from mostrador.domain.text import storable
from mostrador.store.whatsapp import Status

log = logging.getLogger(__name__)

MEDIA = ("image", "audio", "video", "document", "sticker")
UNANSWERED = ("reaction", "revoke", "system")

Id = Annotated[str, Field(pattern=r"^[!-~]+$", max_length=MAX_ID_LENGTH)]
OptionalId = Annotated[Id | None, BeforeValidator(lambda value: value or None)]
Moment = Annotated[datetime, AfterValidator(lambda at: min(at.astimezone(UTC), datetime.now(UTC)))]


class _Envelope(BaseModel):
    id: Id
    timestamp: Moment


class _Message(_Envelope):
    type: Id = "unsupported"
    wa_id: OptionalId = Field(None, alias="from")
    user_id: OptionalId = Field(None, alias="from_user_id")


class _Status(_Envelope):
    status: Id
    reference: OptionalId = Field(None, alias="biz_opaque_callback_data")


@dataclass(frozen=True)
class Message:
    id: str
    at: datetime
    wa_id: str | None
    user_id: str | None
    content: Facts
    """The fields of an `Incoming`: text, button, location, attachment."""
    shares_number: bool


def updates_in(body: object, phone_id: str) -> Iterator[Message | Status]:
    for entry in _objects(body, "entry"):
        for change in _objects(entry, "changes"):
            match change:
                case {
                    "field": "messages",
                    "value": {"metadata": {"phone_number_id": own}} as value,
                }:
                    if own == phone_id:
                        yield from _updates(value)


def _updates(value: Facts) -> Iterator[Message | Status]:
    for name, read in (("messages", _message), ("statuses", _status)):
        for raw in _objects(value, name):
            try:
                if update := read(raw):
                    yield update
            except ValidationError:
                log.warning("Skipped one of a webhook's %s: it has no valid id or time", name)


def _objects(parent: object, name: str) -> list[Facts]:
    found = parent.get(name) if isinstance(parent, dict) else None
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def _message(raw: Facts) -> Message | None:
    head = _Message.model_validate(raw)
    if head.type in UNANSWERED or not (head.wa_id or head.user_id):
        return None
    shared = _own_number(raw)
    content = _content(head.type, raw.get(head.type))
    wa_id = head.wa_id or shared
    return Message(head.id, head.timestamp, wa_id, head.user_id, content, shared is not None)


def _own_number(raw: Facts) -> str | None:
    """Only the contact-info button vouches for a number. Anyone can forward anyone's card."""
    match raw:
        case {"contacts": [{"origin": "contact_request", "phones": [{**phone}, *_]}]}:
            written = str(phone.get("wa_id") or phone.get("phone"))
            return "".join(filter(str.isdecimal, written)) or None
    return None


def _content(kind: str, part: Any) -> Facts:
    match kind, part:
        case ("text", {"body": str(text)}) | ("button", {"text": str(text)}):
            return {"text": text}
        case "interactive", {"button_reply": {"id": str(button), "title": str(title)}}:
            # Buttons of the owner's other messages are not answers to a read-back.
            is_ours = button.startswith(("yes:", "no:"))
            return {"text": title, "button": storable(button) if is_ours else None}
        case "interactive", {"list_reply": {"title": str(title)}}:
            return {"text": title}
        case "location", {
            "latitude": float() | int() as north,
            "longitude": float() | int() as east,
        }:
            if abs(north) <= 90 and abs(east) <= 180:
                place = {"latitude": north, "longitude": east}
                return {"location": place | _texts(part, "name", "address")}
        case _, {"id": str(media_id)} if kind in MEDIA:
            file = {"kind": kind, "media_id": storable(media_id)}
            return {
                "text": _texts(part, "caption").get("caption", ""),
                "attachment": file | _texts(part, "mime_type", "filename"),
            }
    return {"attachment": {"kind": kind}}


def _texts(part: Facts, *names: str) -> Facts:
    return {name: storable(part[name]) for name in names if isinstance(part.get(name), str)}


def _status(raw: Facts) -> Status | None:
    head = _Status.model_validate(raw)
    if head.reference is None:  # Of a message that another program sent from this number.
        return None
    match raw:
        case {"errors": [{"code": int(code)}, *_]}:
            error = explain_code(code)
        case _:
            error = "WhatsApp could not deliver it and gave no reason."
    return Status(
        reference=head.reference,
        external_id=head.id,
        status=head.status,
        at=head.timestamp,
        error=error if head.status == "failed" else None,
    )
