"""What activities work with. `worker.py` wires it once."""

from dataclasses import dataclass

from mostrador.connectors.registry import Connectors
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall
from mostrador.domain.chats import Cause
from mostrador.settings import Settings
from mostrador.store.database import Database, Pool
from mostrador.store.live_business import LiveBusiness
from mostrador.store.orders import Orders
from mostrador.temporal.waker import Waker


@dataclass(frozen=True)
class Desk:
    settings: Settings
    pool: Pool
    business: LiveBusiness
    waker: Waker
    connectors: Connectors


@dataclass(frozen=True)
class Job:
    """One tool call in progress."""

    desk: Desk
    db: Database
    """For a write, the transaction that its receipt will be part of."""
    business: Business
    cause: Cause
    call: ToolCall

    @property
    def orders(self) -> Orders:
        return Orders(self.db, self.business)

    def context(self) -> Facts:
        """What a notice to staff may say beside the result's own facts."""
        verdict, base_url = self.call.verdict, self.desk.settings.base_url
        return {
            "customer": self.cause.phone or self.cause.customer,
            "customer_message": self.cause.said,
            "language": self.cause.language,
            "chat_url": f"{base_url}/console/conversations/{self.cause.conversation_id}",
            "decided_by": verdict and verdict.by,
            "note": verdict and verdict.note,
        }
