"""The one way in for every channel: submit a message, await its reply, decide an approval."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from temporalio.client import Client as Temporal
from temporalio.service import RPCError

from mostrador.domain.base import Facts
from mostrador.domain.business_file import load_business
from mostrador.domain.calls import Receipt, Verdict
from mostrador.domain.chats import Incoming, Reply
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.domain.text import storable
from mostrador.settings import Settings
from mostrador.store import approvals, messages, replies
from mostrador.store.approvals import Approval
from mostrador.store.database import Pool, open_pool
from mostrador.store.live_business import LiveBusiness
from mostrador.store.notifications import Listener
from mostrador.temporal.connection import connect, run_url
from mostrador.temporal.waker import Waker

log = logging.getLogger(__name__)

TEMPORAL_DOWN = (RPCError, RuntimeError)
MAX_ROW_ID = 2**63 - 1
MAX_NOTE_LENGTH = 1000


@dataclass(frozen=True)
class Ticket:
    """A message that is stored, and so will be answered."""

    message_id: int
    conversation_id: str
    incoming: Incoming


@dataclass(frozen=True)
class Client:
    settings: Settings
    pool: Pool
    business: LiveBusiness
    temporal: Temporal
    waker: Waker
    listener: Listener

    async def accept(self, incoming: Incoming) -> Ticket:
        business, incoming = await self.business.get(), incoming.checked()
        message_id = await messages.accept(self.pool, business, incoming)
        return Ticket(message_id, incoming.sender.conversation_id(business), incoming)

    async def wake(self, conversation_id: str, customer: str, priority: int | None = None) -> None:
        waking = self.waker.conversation(conversation_id, customer, priority)
        await _in_due_course(waking, conversation_id)

    async def set_off(self, subject: str, row_id: int | str, signal: str | None = None) -> None:
        """Starts or wakes the workflow that looks after this row, or leaves that to the sweep."""
        await _in_due_course(self.waker.start(subject, row_id, signal), f"{subject} {row_id}")

    async def reply_to(
        self, conversation_id: str, message_id: int, seconds: float | None = None
    ) -> Reply | None:
        """None if the reply takes longer than the wait."""
        wait = self.settings.reply_wait_seconds if seconds is None else seconds
        probe = partial(replies.to_message, self.pool, message_id)
        return await self.listener.until(conversation_id, probe, wait)

    async def send(self, incoming: Incoming) -> tuple[Ticket, Reply | None]:
        ticket = await self.accept(incoming)
        await self.wake(ticket.conversation_id, incoming.sender.customer)
        return ticket, await self.reply_to(ticket.conversation_id, ticket.message_id)

    async def decide(self, approval_id: int, verdict: Verdict) -> tuple[Approval, bool]:
        """The approval as it stands, and whether it was this verdict that settled it."""
        verdict = _checked(verdict)
        approval = await approvals.find(self.pool, min(max(approval_id, 0), MAX_ROW_ID))
        if approval is None:
            raise BadInput(f"There is no approval {approval_id}. See `mostrador approvals list`.")
        if approval.state != "pending":
            return approval, False
        in_time = datetime.now(UTC) < approval.expires_at
        try:
            await self.waker.decide(
                approval_id, verdict if in_time else Verdict(decision="expired")
            )
        except TEMPORAL_DOWN:
            raise Unavailable("Temporal is not answering. Try again in a moment.") from None
        decided = await self.listener.until(
            approvals.topic(approval_id),
            partial(self._decided, approval_id),
            self.settings.reply_wait_seconds,
        )
        if decided is None:
            raise Unavailable("The verdict is queued, and takes effect when a worker is running.")
        return decided, (decided.state, decided.decided_by) == (verdict.decision, verdict.by)

    async def _decided(self, approval_id: int) -> Approval | None:
        approval = await approvals.find(self.pool, approval_id)
        return approval if approval and approval.state != "pending" else None

    def shown(self, reply: Reply) -> Facts:
        """A reply as the chat API and the command line give it."""
        return {
            "output": reply.text,
            "buttons": [button.model_dump() for button in reply.buttons],
            "receipts": [self._shown(receipt) for receipt in reply.receipts],
        }

    def _shown(self, receipt: Receipt) -> Facts:
        call, result = receipt.call, receipt.result
        return {
            **call.model_dump(include={"tool", "arguments", "decided_by", "specialist"}),
            "result": {"outcome": result.outcome, **result.facts},
            "row": result.row and result.row.model_dump(),
            "workflow_id": receipt.workflow_id,
            "run_id": receipt.run_id,
            "url": run_url(self.settings, receipt.workflow_id, receipt.run_id),
        }


async def _in_due_course(waking: Awaitable[None], what: str) -> None:
    try:
        await waking
    except TEMPORAL_DOWN as error:
        log.warning("%s stays queued until Temporal answers: %s", what, error)


def _checked(verdict: Verdict) -> Verdict:
    by, note = storable(verdict.by).strip(), storable(verdict.note).strip()
    if not 0 < len(by) <= 100:
        raise BadInput("A verdict needs the name of who gives it, in up to 100 characters.")
    if len(note) > MAX_NOTE_LENGTH:
        raise BadInput(f"The note is longer than the limit of {MAX_NOTE_LENGTH:,} characters.")
    return Verdict(decision=verdict.decision, by=by, note=note)


@asynccontextmanager
async def open_client(settings: Settings, connections: int = 2) -> AsyncIterator[Client]:
    """Needs PostgreSQL now. Temporal may be down: messages then wait in their table."""
    url, business = settings.require("database_url"), load_business(settings.business)
    temporal, listener = await connect(settings, lazy=True), Listener(url)
    pool = await open_pool(url, connections)
    listening = asyncio.create_task(listener.listen())
    try:
        waker = Waker(temporal, business.id)
        yield Client(settings, pool, LiveBusiness(pool, business), temporal, waker, listener)
    finally:
        listening.cancel()
        await asyncio.wait([listening])
        await pool.close()
