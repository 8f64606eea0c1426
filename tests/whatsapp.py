"""Webhooks as Meta sends them: `await deliver(shop, Person().text("hola"), *meta.statuses)`."""

import hmac
import json
import secrets
import time
from dataclasses import dataclass

from tests.standins.meta import APP_SECRET, PHONE_ID

WA_ID = "5215588112299"
USER_ID = "MX.13491208655302741918"


@dataclass(frozen=True)
class Person:
    """Leave `wa_id` out for someone who hides their phone behind a username."""

    wa_id: str | None = WA_ID
    user_id: str | None = USER_ID

    @classmethod
    def number(cls, number):
        return cls(f"52155{number:08}", f"MX.{number:020}")

    @property
    def ids(self):
        return [one for one in (self.wa_id, self.user_id) if one]

    def message(self, kind, content, seconds_ago=0):
        sender = {"from": self.wa_id, "from_user_id": self.user_id}
        return {
            **{name: value for name, value in sender.items() if value},
            "id": f"wamid.{secrets.token_hex(16)}",
            "timestamp": str(int(time.time()) - seconds_ago),
            "type": kind,
            kind: content,
        }

    def text(self, body, seconds_ago=0):
        return self.message("text", {"body": body}, seconds_ago)

    def media(self, kind, media_id, mime_type="image/jpeg", **more):
        return self.message(kind, {"id": media_id, "mime_type": mime_type, **more})

    def tap(self, sent, title):
        """Presses a button of a message that the stand-in delivered."""
        offered = (button["reply"] for button in sent["interactive"]["action"]["buttons"])
        reply = next(button for button in offered if button["title"] == title)
        return self.message("interactive", {"type": "button_reply", "button_reply": reply})

    def card(self, wa_id, origin):
        """`origin` is contact_request from the contact-info button, and otherwise `other`."""
        phone = {"phone": f"+{wa_id}", "wa_id": wa_id, "type": "MOBILE"}
        return self.message("contacts", [{"origin": origin, "phones": [phone]}])


def batch(*updates, phone_id=PHONE_ID):
    """The body that carries these messages and statuses."""
    value = {
        "messaging_product": "whatsapp",
        "metadata": {"display_phone_number": "15550783881", "phone_number_id": phone_id},
        "messages": [update for update in updates if "status" not in update],
        "statuses": [update for update in updates if "status" in update],
    }
    change = {"field": "messages", "value": {name: part for name, part in value.items() if part}}
    entry = {"id": "102290129340398", "changes": [change]}
    return json.dumps({"object": "whatsapp_business_account", "entry": [entry]}).encode()


def signed(body, secret=APP_SECRET):
    """Arguments for a POST to /whatsapp."""
    signature = hmac.new(secret.encode(), body, "sha256").hexdigest()
    headers = {"X-Hub-Signature-256": f"sha256={signature}", "Content-Type": "application/json"}
    return {"content": body, "headers": headers}


async def deliver(shop, *updates):
    (await shop.http.post("/whatsapp", **signed(batch(*updates)))).raise_for_status()
