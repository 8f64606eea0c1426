"""Upkeep by the clock: waking what a lost signal left waiting, and erasing what is due."""

from datetime import timedelta

from temporalio import activity

from activities.desk import Desk
from mostrador.privacy import erasing
from mostrador.store import approvals, deliveries, messages
from mostrador.store.restaurant import food_orders

MOST = 500


class Sweeping:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @activity.defn
    async def wake_overdue(self) -> dict[str, int]:
        pool, waker = self._desk.pool, self._desk.waker
        after = timedelta(seconds=min(self._desk.settings.sweep_seconds, 5))
        chats = await messages.overdue(pool, after, MOST)
        for conversation_id, customer in chats:
            await waker.conversation(conversation_id, customer)
        woken = {"conversation": len(chats)}
        for subject, overdue in (("delivery", deliveries.overdue), ("approval", approvals.overdue)):
            row_ids = await overdue(pool, after, MOST)
            for row_id in row_ids:
                await waker.start(subject, row_id)
            woken[subject] = len(row_ids)
        for order_id in (order_ids := await food_orders.overdue(pool, after, MOST)):
            await waker.start("food-order", order_id, "wake")
        return woken | {"food-order": len(order_ids)}

    @activity.defn
    async def erase_due(self) -> int:
        desk = self._desk
        return await erasing.sweep(desk.pool, desk.waker.temporal, await desk.business.get())
