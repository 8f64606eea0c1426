"""Google's consent page, token endpoint and Gmail API.

Steps to aim faults at: "POST /token", "POST .*/drafts$", "drafts/send", "GET .*/drafts/",
"GET .*/messages". A stand-in of another Google API overrides `serve`.
"""

import base64
import hashlib
import json
import secrets
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path
from urllib.parse import urlencode

from tests.standins.serving import HttpStandin, Response

ACCOUNT = "owner@example.com"
CLIENT = {"client_id": "client.test", "client_secret": "client-secret"}
GMAIL = "/gmail/v1/users/me/"


def error(status, reason, message="", **headers):
    message = message or reason
    details = [{"domain": "global", "reason": reason, "message": message}]
    body = {"error": {"code": status, "message": message, "errors": details}}
    return Response(body, status, {name.replace("_", "-"): v for name, v in headers.items()})


NOT_FOUND = error(404, "notFound", "Requested entity was not found.")
NOT_A_DRAFT = error(400, "invalidArgument", "Message not a draft")
NO_SCOPE = error(403, "insufficientPermissions", "Request had insufficient authentication scopes.")
BACKEND_ERROR = error(503, "backendError", "The service is currently unavailable.")


@dataclass
class Message:
    id: str
    mail: EmailMessage
    labels: list[str]

    def summary(self):
        return {"id": self.id, "threadId": self.id, "labelIds": self.labels}


class Google(HttpStandin):
    def __init__(self):
        super().__init__()
        self.sent = []
        """Each `Message` in the Sent folder, oldest first."""
        self.drafts = {}
        self.scopes = {"gmail.compose", "gmail.metadata", "spreadsheets"}
        self.withheld_scopes = set()
        """The boxes that the owner leaves unticked on the consent page."""
        self.refresh_token = "refresh-token"
        self.access_tokens = set()
        # Undocumented, and reported both ways:
        self.resolves_sent_drafts = False
        self.keeps_custom_headers = False
        self._consents = {}

    async def __aenter__(self):
        await super().__aenter__()
        self._folder = tempfile.TemporaryDirectory()
        self.token_file = Path(self._folder.name, "token.json")
        self.client_secret_file = Path(self._folder.name, "client_secret.json")
        client = CLIENT | {"auth_uri": f"{self.url}/auth", "token_uri": f"{self.url}/token"}
        self.token_file.write_text(json.dumps(client | {"refresh_token": self.refresh_token}))
        self.client_secret_file.write_text(json.dumps({"installed": client}))
        return self

    async def __aexit__(self, *_):
        await super().__aexit__()
        self._folder.cleanup()

    @property
    def variables(self):
        return {
            "MOSTRADOR_GOOGLE_API_URL": self.url,
            "MOSTRADOR_GOOGLE_TOKEN_FILE": str(self.token_file),
        }

    @property
    def mails(self):
        """Each sent mail, as an `EmailMessage`."""
        return [message.mail for message in self.sent]

    def answer(self, request):
        if request.path == "/auth":
            return self._consent(request.query)
        if request.path == "/token":
            return self._token(request.form)
        if request.bearer not in self.access_tokens:
            return error(401, "authError", "Invalid Credentials")
        return self.serve(request)

    def serve(self, request):
        """Answers a signed-in request."""
        route = request.path.removeprefix(GMAIL).split("/")
        if {"drafts": "gmail.compose"}.get(route[0], "gmail.metadata") not in self.scopes:
            return NO_SCOPE
        match request.method, *route:
            case "GET", "profile":
                return Response({"emailAddress": ACCOUNT})
            case "GET", "drafts":
                return Response({"drafts": [{"id": draft} for draft in self.drafts]})
            case "POST", "drafts":
                return self._create_draft(request.json["message"]["raw"])
            case "POST", "drafts", "send":
                return self._send_draft(request.json["id"])
            case "GET", "drafts", draft if draft in self.drafts:
                return Response({"id": draft, "message": self.drafts[draft].summary()})
            case "GET", "messages":
                return self._list(request.query)
            case "GET", "messages", message_id:
                return self._get(message_id, request.query)
        return NOT_FOUND

    def _consent(self, query):
        code = secrets.token_hex()
        self._consents[code] = query
        location = f"{query['redirect_uri']}?{urlencode({'state': query['state'], 'code': code})}"
        return Response("", 302, {"Location": location})

    def _token(self, form):
        granted = {"access_token": secrets.token_hex(), "expires_in": 3599, "token_type": "Bearer"}
        consent = self._consents.pop(form.get("code"), None)
        if consent and consent["code_challenge"] == _challenge(form["code_verifier"]):
            asked = {scope.rpartition("/")[2]: scope for scope in consent["scope"].split()}
            self.scopes = asked.keys() - self.withheld_scopes
            self.refresh_token = secrets.token_hex()
            granted["scope"] = " ".join(asked[scope] for scope in self.scopes)
            if consent.get("access_type") == "offline":
                granted["refresh_token"] = self.refresh_token
        elif form.get("refresh_token") != self.refresh_token:
            why = "Token has been expired or revoked."
            return Response({"error": "invalid_grant", "error_description": why}, 400)
        self.access_tokens.add(granted["access_token"])
        return Response(granted)

    def _create_draft(self, raw):
        mail = message_from_bytes(base64.urlsafe_b64decode(raw), policy=policy.default)
        draft = f"r{secrets.randbits(60)}"
        self.drafts[draft] = Message(secrets.token_hex(8), mail, ["DRAFT"])
        return Response({"id": draft, "message": self.drafts[draft].summary()})

    def _send_draft(self, draft):
        if not (message := self.drafts.get(draft)):
            return NOT_FOUND
        if "DRAFT" not in message.labels:
            return NOT_A_DRAFT
        if not self.resolves_sent_drafts:
            del self.drafts[draft]
        message.id, message.labels = secrets.token_hex(8), ["SENT"]
        for name in list(message.mail):
            if name == "Message-ID" or (name.startswith("X-") and not self.keeps_custom_headers):
                del message.mail[name]
        message.mail["Message-ID"] = f"<{message.id}@mail.gmail.com>"
        message.mail.arrived_at = datetime.now(UTC)
        self.sent.append(message)
        return Response(message.summary())

    def _list(self, query):
        if "q" in query:
            return error(403, "forbidden", "Metadata scope does not support 'q' parameter")
        with_trash = query.get("includeSpamTrash") == "true"
        shown = [m for m in reversed(self.sent) if with_trash or "TRASH" not in m.labels]
        start = int(query.get("pageToken", 0))
        end = start + min(int(query.get("maxResults", 100)), 500)
        page = {"messages": [{"id": m.id, "threadId": m.id} for m in shown[start:end]]}
        more = {"nextPageToken": str(end)} if end < len(shown) else {}
        return Response(page | more if shown else {"resultSizeEstimate": 0})

    def _get(self, message_id, query):
        if query.get("format") not in ("metadata", "minimal"):
            return error(403, "forbidden", "Metadata scope doesn't allow format FULL")
        for message in self.sent:
            if message.id == message_id:
                headers = [{"name": name, "value": value} for name, value in message.mail.items()]
                return Response(message.summary() | {"payload": {"headers": headers}})
        return NOT_FOUND


def _challenge(verifier):
    return base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
