"""A person ends the doubt about a delivery, which no retry may do."""

from typing import Literal

from mostrador.client import Client
from mostrador.domain.parcels import DeliveryState
from mostrador.store import inbox

Action = Literal["arrived", "resend", "dismiss"]

# Giving up claims no more than is known: only what never left has failed.
GIVEN_UP = {"queued": "failed", "sending": "unknown"}


async def settle(
    client: Client, delivery_id: int, attempts: int, seen: DeliveryState, action: Action, by: str
) -> bool:
    """False, and nothing changes, if the delivery has moved since the person saw it."""
    as_seen = (client.pool, delivery_id, attempts, seen)
    if action == "resend":
        template = (await client.business.get()).chats.whatsapp_template
        changed = await inbox.requeue_delivery(*as_seen, template)
    else:
        state = "sent" if action == "arrived" else GIVEN_UP.get(seen, seen)
        changed = await inbox.settle_delivery(*as_seen, state, by)
    if changed:
        # Its workflow sends what is queued, and tells a customer who waits for the end.
        await client.set_off("delivery", delivery_id)
    return changed
