"""The one WhatsApp message that carries a reply, within Meta's limits."""

import re
from datetime import datetime, timedelta

from pydantic import AwareDatetime, BaseModel

from mostrador.connectors.base import Refused
from mostrador.domain.base import Facts, Language
from mostrador.domain.chats import SHARE_PHONE, Button

# Meta's 24 hours run from when the customer sent the message, which is before we stored it.
WINDOW = timedelta(hours=24) - timedelta(minutes=10)
TEXT_LENGTH = 4096
BUTTON_TEXT_LENGTH = 1024
VARIABLE_LENGTH = 900  # A template's own words count towards its 1,024.
TITLE_LENGTH = 20
MOST_BUTTONS = 3
GAP = " […] "


class Address(BaseModel):
    wa_id: str | None = None
    user_id: str | None = None


class Reply(BaseModel):
    address: Address
    text: str
    buttons: list[Button] = []
    language: Language
    last_message_at: AwareDatetime
    template: str = ""


def message_for(reply: Reply, reference: str, now: datetime) -> Facts:
    kind, body = _free_form(reply) if now - reply.last_message_at < WINDOW else _template(reply)
    return {
        "messaging_product": "whatsapp",
        "recipient_type": "individual",
        **_recipient(reply.address),
        "biz_opaque_callback_data": reference,
        "type": kind,
        kind: body,
    }


def _recipient(address: Address) -> Facts:
    if address.wa_id:
        # Mexico and Argentina arrive with a mobile digit that test numbers refuse to send to.
        return {"to": "+" + re.sub(r"^(?:(52)1|(54)9)(?=\d{10}$)", r"\1\2", address.wa_id)}
    if address.user_id:
        return {"recipient": address.user_id}
    raise Refused("This chat has no WhatsApp number or user id to answer to.")


def _free_form(reply: Reply) -> tuple[str, Facts]:
    if len(reply.text) <= BUTTON_TEXT_LENGTH and (offer := _offer(reply.buttons)):
        return "interactive", {**offer, "body": {"text": reply.text}}
    return "text", {"body": _shortened(reply.text, TEXT_LENGTH), "preview_url": False}


def _offer(buttons: list[Button]) -> Facts | None:
    """None where the buttons cannot be shown. The customer then answers in words."""
    if any(button.id == SHARE_PHONE for button in buttons):
        return {"type": "request_contact_info", "action": {"name": "request_contact_info"}}
    ids = {button.title[:TITLE_LENGTH]: button.id for button in buttons}
    if not 0 < len(ids) == len(buttons) <= MOST_BUTTONS:
        return None
    replies = [{"type": "reply", "reply": {"id": ids[title], "title": title}} for title in ids]
    return {"type": "button", "action": {"buttons": replies}}


def _template(reply: Reply) -> tuple[str, Facts]:
    if not reply.template:
        raise Refused(
            "WhatsApp takes only a template 24 hours after the customer's last message. "
            "Name an approved one in `chats.whatsapp_template`."
        )
    # Meta refuses a variable with a line break, a tab or a run of spaces.
    variable = _shortened(" ".join(reply.text.split()), VARIABLE_LENGTH)
    return "template", {
        "name": reply.template,
        "language": {"code": reply.language},
        "components": [{"type": "body", "parameters": [{"type": "text", "text": variable}]}],
    }


def _shortened(text: str, length: int) -> str:
    """Without its middle, since a total or a question comes last, and without half a number."""
    if len(text) <= length:
        return text
    half = (length - len(GAP)) // 2
    return text[:half].rsplit(" ", 1)[0] + GAP + text[-half:].split(" ", 1)[-1]
