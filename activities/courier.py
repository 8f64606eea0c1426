"""Carries the ledger's deliveries out, at most once each, and never hides a doubt."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from temporalio import activity
from temporalio.exceptions import ApplicationError

from activities.desk import Desk
from mostrador.connectors.base import Connector, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.domain.calls import ToolCall
from mostrador.domain.parcels import DeliveryState
from mostrador.store import deliveries, messages, receipts
from mostrador.store.database import OUTAGES
from mostrador.store.deliveries import Delivery

log = logging.getLogger(__name__)


class _Taken(Exception):
    """Another attempt holds the delivery."""


@dataclass(frozen=True)
class Attempt:
    delivery: Delivery | None
    retry_after: timedelta | None = None


class Courier:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._pool = desk, desk.pool
        self._timeout = desk.settings.send_timeout_seconds
        # Long enough that a request which timed out is no longer in flight when we look for it.
        self._lease = timedelta(seconds=self._timeout * 1.5)
        self._under_way: set[asyncio.Task[Attempt]] = set()

    async def attempt_briefly(self, delivery_id: int) -> Delivery | None:
        """For a turn: waits a bounded time, and a slow attempt goes on without it."""
        attempt = self._begin(delivery_id)
        await asyncio.wait([attempt], timeout=self._desk.settings.delivery_wait_seconds)
        if attempt.done():
            return attempt.result().delivery
        return await deliveries.find(self._pool, delivery_id)

    @activity.defn
    async def deliver(self, delivery_id: int) -> DeliveryState | None:
        """Fails, to be retried by Temporal, until the delivery is settled."""
        attempt = await asyncio.shield(self._begin(delivery_id))
        if (delivery := attempt.delivery) is None:
            return None
        if not delivery.is_settled:
            wait = delivery.claim_left if delivery.state == "sending" else attempt.retry_after
            why = delivery.error or "Another attempt is under way"
            raise ApplicationError(why, type=delivery.state, next_retry_delay=wait or None)
        if delivery.told not in (None, delivery.state):
            await self._tell_customer(delivery)
        return delivery.state

    async def finish(self) -> None:
        """Lets the sends under way end, so that a shutdown leaves no doubt behind."""
        await asyncio.gather(*self._under_way, return_exceptions=True)

    def _begin(self, delivery_id: int) -> asyncio.Task[Attempt]:
        # Its own task: cancelling a send halfway would turn it into a doubt.
        task = asyncio.create_task(self._attempt(delivery_id))
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task

    async def _attempt(self, delivery_id: int) -> Attempt:
        delivery = await deliveries.find(self._pool, delivery_id)
        if delivery and delivery.state == "sending" and not delivery.claim_left:
            delivery = await self._reconcile(delivery)
        if delivery and delivery.state == "queued":
            return await self._send(delivery)
        return Attempt(delivery)

    async def _send(self, delivery: Delivery) -> Attempt:
        async def claim(handle: str | None) -> str | None:
            nonlocal delivery
            if (
                claimed := await deliveries.claim(self._pool, delivery, handle, self._lease)
            ) is None:
                raise _Taken
            delivery = claimed
            return claimed.handle

        connector = None
        try:
            connector = await self._connector_for(delivery)
            async with asyncio.timeout(self._timeout):
                sent = await connector.send(_outgoing(delivery), claim)
        except _Taken:
            return Attempt(await deliveries.find(self._pool, delivery.id))
        except NotSent as error:
            return Attempt(await self._move(delivery, "queued", error), error.retry_after)
        except Refused as error:
            return Attempt(await self._move(delivery, "failed", error))
        except Exception as error:
            # Before the claim nothing can have gone out. After it, anything may have.
            looks_up = connector is not None and connector.looks_up
            in_doubt = delivery.state == "sending" and not looks_up
            return Attempt(
                await self._move(delivery, "unknown" if in_doubt else delivery.state, error)
            )
        return Attempt(await self._mark_sent(delivery, sent))

    async def _reconcile(self, delivery: Delivery) -> Delivery | None:
        """The claim ran out with no word of how the send ended."""
        try:
            connector = await self._connector_for(delivery)
            async with asyncio.timeout(self._timeout):
                sent = await connector.look_up(_outgoing(delivery))
        except (NotSent, TimeoutError) as error:
            return await self._move(delivery, "sending", error)
        except (InDoubt, Refused) as error:
            return await self._move(delivery, "unknown", error)
        if sent:
            return await self._mark_sent(delivery, sent)
        return await self._move(delivery, "queued", NotSent("The last attempt did not go out"))

    async def _connector_for(self, delivery: Delivery) -> Connector:
        return self._desk.connectors.get(await self._desk.business.get(), delivery.connector)

    async def _mark_sent(self, delivery: Delivery, sent: Sent) -> Delivery | None:
        write = partial(deliveries.mark_sent, self._pool, delivery, sent.external_id, sent.facts)
        return await self._persist(delivery, write)

    async def _move(
        self, delivery: Delivery, state: DeliveryState, error: Exception
    ) -> Delivery | None:
        why = (str(error) or type(error).__name__)[:500]
        log.warning("Delivery %s is %s after %s", delivery.id, state, type(error).__name__)
        return await self._persist(
            delivery, partial(deliveries.move, self._pool, delivery, state, why)
        )

    async def _persist(
        self, delivery: Delivery, write: Callable[[], Awaitable[Delivery | None]]
    ) -> Delivery | None:
        """Only this process knows how the send ended, so it waits out a short outage to say so."""
        for _ in range(int(self._lease.total_seconds())):
            with suppress(*OUTAGES):
                return await write() or await deliveries.find(self._pool, delivery.id)
            await asyncio.sleep(1)
        return await write()

    async def _tell_customer(self, delivery: Delivery) -> None:
        source = await receipts.find(self._pool, delivery.call_key or "")
        cause = source and await messages.cause(self._pool, source.call.message_id or 0)
        if source and cause:
            call = ToolCall(
                tool=delivery.tool, delivery_id=delivery.id, verdict=source.call.verdict
            )
            key = f"delivery-{delivery.id}-{delivery.attempts}-{delivery.state}"
            await messages.add_event(self._pool, cause.conversation_id, key, call)
            await self._desk.waker.conversation(cause.conversation_id, cause.customer)


def _outgoing(delivery: Delivery) -> Outgoing:
    return Outgoing(delivery.reference, delivery.content, delivery.handle)
