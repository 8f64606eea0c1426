"""What activities work with. `worker.py` wires it once."""

from dataclasses import dataclass
from functools import cached_property

from activities.canceller import Canceller
from mostrador.connectors.registry import Connectors
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall
from mostrador.domain.chats import Cause
from mostrador.domain.orders_table import ORDERS_TABLE
from mostrador.settings import Settings
from mostrador.store import earlier
from mostrador.store.database import Database, Pool
from mostrador.store.live_business import LiveBusiness
from mostrador.store.orders import Orders
from mostrador.store.outside import OutsideDatabases
from mostrador.store.shop_orders import ShopOrders
from mostrador.temporal.waker import Waker


@dataclass(frozen=True)
class Desk:
    settings: Settings
    pool: Pool
    business: LiveBusiness
    waker: Waker
    connectors: Connectors

    def __post_init__(self) -> None:
        self.connectors.add(ORDERS_TABLE, Canceller(self.business, self.databases))

    @cached_property
    def databases(self) -> OutsideDatabases:
        return OutsideDatabases(self.settings.environment)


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
    def orders(self) -> Orders | ShopOrders:
        if mapping := self.business.orders_table:
            return ShopOrders(self.desk.databases, self.business, mapping)
        return Orders(self.db, self.business)

    async def approval_facts(self) -> Facts:
        """What staff were shown, where their verdict brought this call about."""
        if self.cause.event is None or self.cause.event.verdict is None:
            return {}
        return await earlier.approval_facts(self.db, self.cause.message_id)

    async def said(self) -> str:
        """The customer's words behind this call, even where an approval came in between."""
        return str((await self.approval_facts()).get("customer_message", self.cause.said))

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
