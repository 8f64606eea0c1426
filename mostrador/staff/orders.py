"""What staff change by hand: an order's status, and a refusal to replace it."""

from mostrador.client import MAX_NOTE_LENGTH, Client
from mostrador.domain.base import digest
from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall, Verdict
from mostrador.domain.chats import Sender
from mostrador.domain.orders import Status
from mostrador.domain.text import storable
from mostrador.staff.refusal import Refusal, tidied
from mostrador.store import messages, records
from mostrador.store.database import transaction


def next_statuses(business: Business, word: str) -> list[Status]:
    """A kitchen moves its own orders, and so does a shop that keeps them in its own database."""
    status = business.status_words.meaning(word)
    if business.restaurant or business.orders_table:
        return []
    if status in (Status.DELIVERED, Status.CANCELLED):
        return []
    return [later for later in (Status.SHIPPED, Status.DELIVERED) if later is not status]


async def mark(client: Client, order_id: str, seen: str, status: Status) -> None:
    """`seen` is the status, in the shop's own word, that the person had before them."""
    business = await client.business.get()
    if status not in next_statuses(business, seen):
        raise Refusal("wrong_status")
    word = business.status_words.word(status)
    if not await records.change_status(client.pool, storable(order_id), storable(seen), word):
        raise Refusal("moved")


async def override(client: Client, request_id: int, by: str, note: str, key: str) -> None:
    """The approval goes through the conversation, which checks the facts and tells everyone."""
    business, note = await client.business.get(), tidied(note, MAX_NOTE_LENGTH, optional=True)
    async with transaction(client.pool) as db:
        request = await records.lock_request(db, request_id)
        if request is None or not request["can_override"]:
            raise Refusal("moved")
        sender = Sender.by_phone(business, "workflow", request["customer_phone"], "direct")
        # Its own conversation may have been erased.
        chat_id = request["conversation_id"] or await messages.open_conversation(
            db, business, sender
        )
        call = ToolCall(
            tool="create_replacement_request",
            arguments={"order_id": request["order_id"], "customer_phone": sender.phone},
            decided_by="staff",
            verdict=Verdict(decision="approved", by=by, note=note),
        )
        if not await records.event_waits(db, chat_id, subject := f"override-{request_id}-"):
            await messages.add_event(db, chat_id, subject + digest(key), call)
    await client.wake(chat_id, sender.customer)
