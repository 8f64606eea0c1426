"""What the delivery ledger asks of an outside system, and the three ways a send can go wrong."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta

from mostrador.domain.base import Facts


@dataclass(frozen=True)
class Outgoing:
    reference: str
    """Unique to this delivery and the same on every attempt."""
    content: Facts
    handle: str | None = None
    """What an earlier attempt prepared, such as a draft."""


@dataclass(frozen=True)
class Sent:
    external_id: str = ""
    facts: Facts = field(default_factory=dict)
    """What the far side answered, for the wording."""


class NotSent(Exception):
    """Certainly nothing went out, and a later attempt may work."""

    def __init__(self, why: str, retry_after: timedelta | None = None) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class Refused(Exception):
    """Certainly nothing went out, and nothing will until a person acts."""


class InDoubt(Exception):
    """It may have gone out."""


Claim = Callable[[str | None], Awaitable[str | None]]
"""Takes the delivery for this attempt alone, or raises. Keeps and returns its first handle."""


class Connector(ABC):
    """Error messages are shown to staff and logged: they name the cause and hold no secret."""

    looks_up = False
    """Whether `look_up` can settle a doubt. If not, a doubt goes to a person at once."""

    @abstractmethod
    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        """Does what is safe to repeat, awaits `claim`, then makes the one irrevocable request.

        The later the claim, the smaller the window in which a crash leaves a doubt.
        """

    async def look_up(self, outgoing: Outgoing) -> Sent | None:
        """None if it is safe to send again. Raises InDoubt if unknowable, NotSent to ask later."""
        raise InDoubt("the send was interrupted, and this system cannot be asked about it")

    @abstractmethod
    async def check(self) -> str:
        """Tries the connection without sending anything and says what it reached."""

    async def close(self) -> None:  # noqa: B027 (most connectors hold nothing)
        """Lets go of open connections."""
