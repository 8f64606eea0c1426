"""Meta's WhatsApp Cloud API, as a test number behaves. Steps: "POST .*/messages", "/media/".

Tell it when a customer wrote (`customer_wrote`). Free-form text to anyone who has not in 24
hours gets a 200 and then a `failed` entry in `statuses`, for the test to post to the webhook.
"""

import re
import secrets
import time
from datetime import UTC, datetime, timedelta

from tests.standins.serving import HttpStandin, Response

TOKEN = "meta-token"
PHONE_ID = "106540352242922"
APP_SECRET = "meta-app-secret"
VERIFY_TOKEN = "meta-verify-token"
VERSION = "v26.0"
TEMPLATE = "order_update"


def error(code, status=400, message="Something went wrong"):
    details = {"message": f"(#{code}) {message}", "type": "OAuthException", "code": code}
    return Response({"error": details}, status)


class Meta(HttpStandin):
    def __init__(self):
        super().__init__()
        self.accepted = []
        """Each request body that got a 200."""
        self.delivered = []
        """Those of them that reached the customer."""
        self.statuses = []
        """For each accepted message, its entry in a webhook's `statuses`."""
        self.templates = {TEMPLATE: "Update on your order: {{1}} Reply here for help."}
        self.media_url = None
        """Where media is said to be, if not here."""
        self._media = {}
        self._last_heard = {}

    @property
    def variables(self):
        return {
            "MOSTRADOR_WHATSAPP_API_URL": f"{self.url}/{VERSION}",
            "MOSTRADOR_WHATSAPP_TOKEN": TOKEN,
            "MOSTRADOR_WHATSAPP_PHONE_ID": PHONE_ID,
            "MOSTRADOR_WHATSAPP_APP_SECRET": APP_SECRET,
            "MOSTRADOR_WHATSAPP_VERIFY_TOKEN": VERIFY_TOKEN,
        }

    @property
    def texts(self):
        """What customers read, or for a template its variable."""
        return [text_of(message) for message in self.delivered]

    def customer_wrote(self, *ids, ago=timedelta(0)):
        """`ids`: the wa_id, the user id or both."""
        for one in ids:
            self._last_heard[_dialled(one)] = (one, datetime.now(UTC) - ago)

    def keep_media(self, content, mime_type="image/jpeg"):
        media_id = str(secrets.randbits(50))
        self._media[media_id] = (content, mime_type)
        return media_id

    def answer(self, request):
        if request.bearer != TOKEN:
            return error(190, 401, f"Malformed access token {request.bearer}")
        match request.method, *request.path.removeprefix(f"/{VERSION}").split("/")[1:]:
            case "POST", node, "messages" if node == PHONE_ID:
                return refusal(request.json, self.templates) or self._accept(request.json)
            case "GET", node if node == PHONE_ID:
                return Response({"display_phone_number": "15550783881", "verified_name": "Shop"})
            case "GET", node if node in self._media:
                content, mime_type = self._media[node]
                url = f"{self.media_url or self.url}/media/{node}"
                return Response({"url": url, "mime_type": mime_type, "file_size": len(content)})
            case "GET", "media", node if node in self._media:
                return Response(self._media[node][0])
        return error(100, message="Object does not exist")

    def _accept(self, message):
        recipient = message.get("to", "").lstrip("+") or message["recipient"]
        known_as, heard = self._last_heard.get(recipient, (recipient, None))
        status = {
            "id": f"wamid.{secrets.token_hex(12)}",
            "status": "delivered",
            "timestamp": str(int(time.time())),
            "recipient_id" if "to" in message else "recipient_user_id": known_as,
            "biz_opaque_callback_data": message.get("biz_opaque_callback_data"),
        }
        if message["type"] == "template" or (heard and (datetime.now(UTC) - heard).days < 1):
            self.delivered.append(message)
        else:
            errors = [{"code": 131047, "title": "Re-engagement message"}]
            status |= {"status": "failed", "errors": errors}
        self.accepted.append(message)
        self.statuses.append(status)
        return Response({"messaging_product": "whatsapp", "messages": [{"id": status["id"]}]})


def text_of(message):
    match message:
        case {"text": {"body": text}} | {"interactive": {"body": {"text": text}}}:
            return text
    return message["template"]["components"][0]["parameters"][0]["text"]


def _dialled(wa_id):
    return wa_id[:2] + wa_id[3:] if re.fullmatch(r"(521|549)\d{10}", wa_id) else wa_id


def refusal(message, templates):
    text, to = text_of(message), message.get("to", "").lstrip("+")
    if _dialled(to) != to:
        return error(131030, message="Recipient phone number not in allowed list")
    if message["type"] == "template":
        return _template_refusal(templates.get(message["template"]["name"]), text)
    if not 0 < len(text) <= (4096 if message["type"] == "text" else 1024):
        return error(100, message="Invalid parameter")
    buttons = message.get("interactive", {}).get("action", {}).get("buttons", [])
    titles = {button["reply"]["title"] for button in buttons}
    if not len(titles) == len(buttons) <= 3 or any(len(title) > 20 for title in titles):
        return error(131009, message="Parameter value is not valid")
    return None


def _template_refusal(template, variable):
    if not template:
        return error(132001, 404, "Template name does not exist in the translation")
    if re.search(r"[\n\t]| {5}", variable):
        return error(132018, message="There's an issue with the parameters in your template")
    if len(template.replace("{{1}}", variable)) > 1024:
        return error(132005, message="Translated text too long")
    return None
