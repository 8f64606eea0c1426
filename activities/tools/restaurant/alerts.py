"""Telling staff something that the customer does not wait for."""

from activities.desk import Job
from mostrador.domain.base import Facts
from mostrador.domain.calls import Launch
from mostrador.domain.restaurant.stock import Line, Shelf, counted
from mostrador.domain.restaurant.telling import Teller
from mostrador.domain.wording import Voice
from mostrador.store import cases, deliveries
from mostrador.temporal.waker import launch_of


async def call_a_person(job: Job, reason: str) -> tuple[int, Launch]:
    chat = job.cause.conversation_id
    case_id, _ = await cases.open_case(job.db, chat, reason, job.call.key)
    facts = job.context() | {"case_id": case_id, "reason": reason}
    return case_id, await _mail(job, "hand_off.mail", "team", facts, chat)


async def warn_of_low_stock(job: Job, sold: list[Line], before: Shelf) -> list[Launch]:
    teller = Teller(job.business, job.business.language)
    low = [
        {"name": teller.name(item, 2), "left": before[item].quantity - quantity}
        for item, quantity in counted(sold).items()
        if before[item].runs_low(quantity)
    ]
    facts = {"low": low, "link": f"{job.desk.settings.base_url}/console/menu"}
    return [await _mail(job, "kitchen.low_stock", "owner", facts)] if low else []


async def _mail(job: Job, wording: str, role: str, facts: Facts, chat: str | None = None) -> Launch:
    mail = Voice(job.business).mail(wording, job.business.recipient(role), **facts)
    key = f"{wording}-for-{job.call.key}"
    delivery_id = await deliveries.enqueue(
        job.db, key, "alert_staff", mail.parcel(), chat, job.call.key
    )
    return launch_of(job.business.id, "delivery", delivery_id)
