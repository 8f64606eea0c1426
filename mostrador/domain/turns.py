"""What a conversation's workflow passes between its steps."""

from mostrador.domain.base import Model
from mostrador.domain.calls import ToolCall, omitted_when_empty


class Turn(Model):
    conversation_id: str
    message_id: int
    text: str
    wait_seconds: float = omitted_when_empty(0)
    """More fragments may be coming: look again after this long."""


class Replied(Model):
    text: str | None
    """None if staff took the chat over."""
    delivery: ToolCall | None = omitted_when_empty()
    next_turn: Turn | None = omitted_when_empty()
