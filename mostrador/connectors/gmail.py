"""Mail through Gmail, which has no idempotency key: a draft stands in for one, as it goes once."""

import base64
from contextlib import suppress

from mostrador.connectors import mime
from mostrador.connectors.base import Claim, Connector, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.gmail_sent import SentFolder
from mostrador.connectors.google import Gone, GoogleService
from mostrador.domain.errors import Unavailable
from mostrador.domain.parcels import Mail
from mostrador.settings import Settings


class Gmail(Connector):
    looks_up = True

    def __init__(self, settings: Settings) -> None:
        self._google = GoogleService(settings, "gmail", "v1")
        self._sent = SentFolder(self._google)

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        draft = await claim(outgoing.handle or await self._draft(outgoing))
        try:
            message = await self._google.once(
                lambda gmail: gmail.users().drafts().send(userId="me", body={"id": draft})
            )
        except Gone:
            raise InDoubt("The draft is gone from Gmail: it was sent or deleted.") from None
        return Sent(message["id"])

    async def look_up(self, outgoing: Outgoing) -> Sent | None:
        if not outgoing.handle:
            return None
        try:
            return await self._fate(outgoing.handle, outgoing.reference)
        except Refused as refusal:
            raise InDoubt(f"Cannot ask Gmail whether the mail went out. {refusal}") from None

    async def check(self) -> str:
        try:
            profile = await self._google.repeatable(lambda api: api.users().getProfile(userId="me"))
            await self._google.repeatable(lambda api: api.users().drafts().list(userId="me"))
            await self._sent.latest(1)
        except (NotSent, Refused) as error:
            raise Unavailable(str(error)) from None
        return f"Gmail, as {profile['emailAddress']}"

    async def close(self) -> None:
        self._google.close()

    async def _draft(self, outgoing: Outgoing) -> str:
        mail, reference = Mail.model_validate(outgoing.content), outgoing.reference
        signed = mail.model_copy(update={"body": f"{mail.body.rstrip()}\n\nRef. {reference}"})
        # Gmail replaces Message-ID and promises nothing of X- headers, but threads by this one.
        thread = f"References: <{mime.message_id(mail, reference)}>\r\n".encode()
        raw = base64.urlsafe_b64encode(thread + mime.compose(signed, reference)).decode()
        draft = await self._google.repeatable(
            lambda gmail: gmail.users().drafts().create(userId="me", body={"message": {"raw": raw}})
        )
        return str(draft["id"])

    async def _fate(self, draft: str, reference: str) -> Sent | None:
        with suppress(Gone):
            found = await self._google.repeatable(
                lambda gmail: gmail.users().drafts().get(userId="me", id=draft, format="minimal")
            )
            labels = found["message"].get("labelIds", [])
            if "SENT" in labels:
                return Sent(found["message"]["id"])
            if "DRAFT" in labels:
                return None
        for message_id in await self._sent.latest():
            if (mail := await self._sent.read(message_id)) and mail.reference == reference:
                return Sent(message_id)
        raise InDoubt(
            f"The draft is gone and the mail is not in Sent. Search Gmail for {reference}."
        )
