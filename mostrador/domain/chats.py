"""Who is writing, and what they sent."""

from datetime import datetime, timedelta

from mostrador.domain.base import Facts, Language, Model, digest
from mostrador.domain.business import Business
from mostrador.domain.calls import Call, Receipt, ToolCall
from mostrador.domain.errors import BadInput
from mostrador.domain.phones import parse_phone
from mostrador.domain.text import storable

MAX_MESSAGE_LENGTH = 4096
MAX_ID_LENGTH = 200
WHATSAPP = "whatsapp"
CLOCK_SKEW = timedelta(seconds=5)
"""How far a channel's clock may run behind ours."""

SHARE_PHONE = "share_phone"
YES_OR_NO = r"^(yes|no):[0-9]{1,19}$"
"""The ids of our buttons."""


class Sender(Model):
    """An identity that the channel has authenticated."""

    channel: str
    customer: str
    """The phone, or the channel's own id for someone who has not shown one."""
    phone: str | None
    session: str
    address: Facts | None = None
    """Where to push replies, on a channel that does not come to fetch them."""

    @classmethod
    def by_phone(cls, business: Business, channel: str, written: str, session: str) -> "Sender":
        phone = parse_phone(written, business.region)
        return cls(channel=channel, customer=phone, phone=phone, session=session)

    def conversation_id(self, business: Business) -> str:
        # Hashed, because Temporal never encrypts a workflow id.
        return f"{business.id}-chat-{digest(self.channel, self.customer, self.session)}"


class Incoming(Model):
    sender: Sender
    external_id: str
    """A second message with this id, in this conversation, is the same message."""
    text: str = ""
    button: str | None = None
    location: Facts | None = None
    attachment: Facts | None = None
    call: Call | None = None
    """From another agent that chose the tool itself. It is checked like any decider's call."""
    sent_at: datetime | None = None

    def checked(self) -> "Incoming":
        if len(self.text) > MAX_MESSAGE_LENGTH:
            raise BadInput(
                f"The message has {len(self.text):,} characters; "
                f"the limit is {MAX_MESSAGE_LENGTH:,}."
            )
        for name, value in (("session", self.sender.session), ("message", self.external_id)):
            if not 0 < len(value) <= MAX_ID_LENGTH or not value.isprintable():
                raise BadInput(f"The {name} id must be 1 to {MAX_ID_LENGTH} printable characters.")
        text = storable(self.text).strip()
        if not (text or self.button or self.location or self.attachment or self.call):
            raise BadInput("The message is empty.")
        return self.model_copy(update={"text": text})


class Cause(Model):
    """A message in the queue, with the state of its conversation."""

    message_id: int
    conversation_id: str
    channel: str
    customer: str
    phone: str | None
    language: Language
    text: str
    """Every fragment of the turn."""
    unfinished: str
    button: str | None
    location: Facts | None
    call: Call | None
    event: ToolCall | None
    received_at: datetime
    sent_at: datetime | None = None
    proposal_message_id: int | None
    proposed_at: datetime | None
    answered: bool
    silenced: bool
    """Staff hold the chat or paused the agent. Events still go through."""

    @property
    def written_by(self) -> datetime:
        """The latest that it can have been written. WhatsApp may deliver it days afterwards."""
        return min(self.received_at, (self.sent_at or self.received_at) + CLOCK_SKEW)

    @property
    def said(self) -> str:
        """The customer's words about this request, from the messages that led to it too."""
        return f"{self.unfinished}\n{self.text}".strip()


class Button(Model):
    id: str
    title: str


class Reply(Model):
    id: int
    conversation_id: str
    author: str | None
    text: str
    buttons: list[Button]
    created_at: datetime
    receipts: list[Receipt] = []
