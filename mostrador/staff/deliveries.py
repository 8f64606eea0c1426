"""A person ends the doubt about a delivery, which no retry may do."""

import logging
from typing import Literal

from mostrador.client import TEMPORAL_DOWN, Client
from mostrador.domain.parcels import DeliveryState
from mostrador.store import inbox

log = logging.getLogger(__name__)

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
        await set_off(client, delivery_id)
    return changed


async def set_off(client: Client, delivery_id: int) -> None:
    """Its workflow sends what is queued, and tells a customer who waits for the end."""
    try:
        await client.waker.start("delivery", delivery_id)
    except TEMPORAL_DOWN as error:
        log.warning("Delivery %s waits until Temporal answers: %s", delivery_id, error)
