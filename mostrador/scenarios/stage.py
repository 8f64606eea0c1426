"""Playing scenarios on a running stack, as the customer and as staff."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from uuid import uuid4

from mostrador.client import Client
from mostrador.connectors.mailbox import FoundMail, Mailbox
from mostrador.domain.calls import Receipt, Verdict
from mostrador.domain.chats import Incoming, Reply, Sender
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.domain.orders import Status
from mostrador.scenarios import grading
from mostrador.scenarios.format import Move, Scenario
from mostrador.staff import kitchen
from mostrador.store import evidence, replies
from mostrador.store.database import load_samples, transaction

STAFF = "Scenario"
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Played:
    move: Move
    replies: list[Reply]
    mails: list[FoundMail]
    seconds: float
    faults: list[str]
    unasked_writes: list[str]
    model_calls: int
    tokens: int
    """Both so far in the scenario."""

    @property
    def problems(self) -> list[str]:
        return [*self.faults, *(f"unasked {write}" for write in self.unasked_writes)]

    @property
    def passed(self) -> bool:
        return not self.problems

    @property
    def transcript(self) -> list[str]:
        said = f"Customer: {self.move.say}" if self.move.say else f"Staff: {self.move.staff}"
        return [said, *(f"Reply: {reply.text}" for reply in self.replies)]


class Stage:
    def __init__(self, client: Client, mailbox: Mailbox) -> None:
        self._client, self._pool, self._mailbox = client, client.pool, mailbox
        self._last_reply = self._last_delivery = 0

    async def clear(self) -> None:
        """Back to the sample rows. It empties every table: for a throwaway stack only."""
        business = await self._client.business.get()
        async with transaction(self._pool) as db:
            await evidence.empty_everything(db)
            await load_samples(db, business)

    async def play(self, scenario: Scenario) -> AsyncIterator[Played]:
        business = await self._client.business.get()
        sender = Sender.by_phone(business, "api", scenario.phone, uuid4().hex[:8])
        chat_id, so_far = sender.conversation_id(business), list[Receipt]()
        for sample in scenario.orders:
            await evidence.put_order(self._pool, business, sample.order(business, scenario.phone))
        for move in scenario.turns:
            started = time.perf_counter()
            faults = await self._act(move, sender, so_far)
            seconds = time.perf_counter() - started
            await self._until_at_rest()
            said, mails = await self._new_replies(chat_id), await self._new_mails()
            made = [receipt for reply in said for receipt in reply.receipts]
            so_far += made
            faults += [*grading.receipt_faults(move, made), *grading.mail_faults(move, mails)]
            faults += await grading.row_faults(self._pool, move)
            unasked = grading.unasked_writes(business, move, made)
            use = await evidence.model_use(self._pool, chat_id)
            yield Played(move, said, mails, seconds, faults, unasked, *use)

    async def _act(self, move: Move, sender: Sender, so_far: list[Receipt]) -> list[str]:
        if move.say is not None:
            await self._client.send(Incoming(sender=sender, external_id=uuid4().hex, text=move.say))
        elif move.staff in ("approve", "deny"):
            if not (approval_id := _latest(so_far, "approval_id")):
                return [f"there was nothing to {move.staff}"]
            verdict = Verdict(
                decision="approved" if move.staff == "approve" else "denied", by=STAFF
            )
            await self._client.decide(int(approval_id), verdict)
        elif order_id := _latest(so_far, "order_id"):
            try:
                await kitchen.advance(self._client, order_id, Status(move.staff or ""), STAFF)
            except BadInput as error:
                return [str(error)]
        else:
            return [f"there was no order to mark {move.staff}"]
        return []

    async def _until_at_rest(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not await evidence.is_at_rest(self._pool):
            if time.monotonic() > deadline:
                raise Unavailable(f"A move was not finished after {PATIENCE_SECONDS} s.")
            await asyncio.sleep(0.02)

    async def _new_replies(self, chat_id: str) -> list[Reply]:
        said = await replies.since(self._pool, chat_id, self._last_reply)
        self._last_reply = said[-1].id if said else self._last_reply
        return said

    async def _new_mails(self) -> list[FoundMail]:
        mails = []
        for delivery in await evidence.deliveries_after(self._pool, self._last_delivery):
            self._last_delivery = delivery.id
            mails += await self._mailbox.find(delivery.reference, delivery.external_id)
        return mails


def _latest(so_far: list[Receipt], fact: str) -> str | None:
    values = (receipt.result.facts.get(fact) for receipt in reversed(so_far))
    return next((str(value) for value in values if value), None)
