"""A restaurant's work outside any turn: following an order, and the daily report."""

from datetime import datetime, timedelta

from temporalio import activity

from activities.desk import Desk
from mostrador.domain.base import Model
from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall, omitted_when_empty
from mostrador.domain.orders import Status
from mostrador.domain.restaurant.food_orders import CLOSED, FoodOrder
from mostrador.domain.restaurant.telling import Teller, restaurant_of
from mostrador.domain.wording import Voice
from mostrador.store import deliveries, messages, reports
from mostrador.store.database import Database, transaction
from mostrador.store.restaurant import food_orders


class Progress(Model):
    status: Status
    news: Status | None = omitted_when_empty()
    """What the customer has been sent word of."""
    alert: int | None = omitted_when_empty()
    """The delivery that tells staff that it is late."""
    late_in_seconds: float | None = omitted_when_empty()

    @property
    def is_closed(self) -> bool:
        return self.status in CLOSED


class Kitchen:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._pool = desk, desk.pool

    @activity.defn
    async def follow_order(self, order_id: str) -> Progress | None:
        """Queues the notice and the alert that are due. Each has a key, so each goes once."""
        business, waker = await self._desk.business.get(), self._desk.waker
        async with transaction(self._pool) as db:
            if (order := await food_orders.find(db, order_id, lock=True)) is None:
                return None
            if order.news and order.conversation_id:
                arguments = {"order_id": order_id, "news": order.news}
                call = ToolCall(tool="tell_order_news", arguments=arguments)
                key = f"order-{order_id}-{order.news}"
                await messages.add_event(db, order.conversation_id, key, call)
            progress = await self._watch_the_clock(db, business, order)
        if order.news and order.conversation_id:
            await waker.conversation(order.conversation_id, order.customer_phone)
        if progress.alert:
            await waker.start("delivery", progress.alert)
        return progress

    async def _watch_the_clock(
        self, db: Database, business: Business, order: FoodOrder
    ) -> Progress:
        late_at = order.due_at + restaurant_of(business).kitchen.late_after
        left = (late_at - business.now()).total_seconds()
        in_time = order.is_awaited and left > 0
        await food_orders.follow_again(db, order.order_id, late_at if in_time else None)
        is_late = order.is_awaited and not in_time
        return Progress(
            status=order.status,
            news=order.news,
            alert=await self._alert_staff(db, business, order) if is_late else None,
            late_in_seconds=left if in_time else None,
        )

    async def _alert_staff(self, db: Database, business: Business, order: FoodOrder) -> int:
        mail = Voice(business).mail(
            "kitchen.late",
            business.recipient("team"),
            **order.model_dump(include={"order_id", "status", "due_at", "customer_phone"}),
            product=Teller(business, business.language).summary(order.bill.lines),
            link=f"{self._desk.settings.base_url}/console/kitchen",
        )
        key = f"order-{order.order_id}-late"
        return await deliveries.enqueue(
            db, key, "alert_staff", mail.parcel(), order.conversation_id
        )

    @activity.defn
    async def mail_report(self, asked_at: datetime) -> int:
        """Of the day before, once for each day. Returns its delivery."""
        business = await self._desk.business.get()
        day = asked_at.astimezone(business.time_zone).date() - timedelta(days=1)
        report = await reports.between(self._pool, business, day, day)
        mail = Voice(business).mail("report.mail", business.recipient("owner"), report=report)
        delivery_id = await deliveries.enqueue(
            self._pool, f"report-{day}", "mail_report", mail.parcel()
        )
        await self._desk.waker.start("delivery", delivery_id)
        return delivery_id
