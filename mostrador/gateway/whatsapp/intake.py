"""Storing a batch of updates: people side by side, and each person's messages in order."""

import asyncio
import logging
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress

from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall
from mostrador.domain.chats import MAX_MESSAGE_LENGTH, WHATSAPP, Incoming, Sender
from mostrador.domain.errors import BadInput, TooMany
from mostrador.domain.phones import normalised
from mostrador.domain.plans import acknowledge
from mostrador.gateway.front_desk import FrontDesk
from mostrador.gateway.whatsapp.updates import Message
from mostrador.store import attachments, messages, whatsapp
from mostrador.store.whatsapp import Status

log = logging.getLogger(__name__)

# Fewer than the gateway's connections, so that a large batch leaves some for other requests.
LANES = 4
WAKE_SECONDS = 1
FRAGMENTS = textwrap.TextWrapper(
    MAX_MESSAGE_LENGTH, expand_tabs=False, replace_whitespace=False, break_on_hyphens=False
)


async def store(front: FrontDesk, updates: Iterable[Message | Status]) -> None:
    """Raises if the store fails. Whatever was stored by then is recognised when it comes again."""
    queues = iter(_queues(updates))

    async def lane() -> None:
        for queue in queues:
            for update in queue:
                if isinstance(update, Status):
                    await whatsapp.record_status(front.client.pool, update)
                else:
                    await _store_message(front, update)

    for failure in await asyncio.gather(*(lane() for _ in range(LANES)), return_exceptions=True):
        if failure:
            raise failure


def _queues(updates: Iterable[Message | Status]) -> list[list[Message | Status]]:
    queues: dict[str | None, list[Message | Status]] = {}
    for update in sorted(
        updates, key=lambda u: u.reported_at if isinstance(u, Status) else u.sent_at
    ):
        owner = update.reference if isinstance(update, Status) else update.user_id or update.wa_id
        queues.setdefault(owner, []).append(update)
    return list(queues.values())


async def _store_message(front: FrontDesk, message: Message) -> None:
    client = front.client
    business = await client.business.get()
    sender = await _sender(front, business, message)
    if message.shares_number and sender.phone:
        chat_id = await messages.open_conversation(client.pool, business, sender)
        thanks = ToolCall(**acknowledge("identified").model_dump())
        await messages.add_event(client.pool, chat_id, message.id, thanks)
        with suppress(TimeoutError):  # The sweep makes a lost wake-up good.
            await asyncio.wait_for(client.wake(chat_id, sender.customer), WAKE_SECONDS)
        return
    try:
        for incoming in _fragments(sender, message):
            ticket = await front.submit(incoming)
            if media_id := (incoming.attachment or {}).get("media_id"):
                await attachments.expect(client.pool, ticket.message_id, media_id)
    except (BadInput, TooMany) as refusal:
        # An error would only make Meta repeat the whole batch for a week.
        log.warning("Refused a message in %s: %s", sender.conversation_id(business), refusal)


async def _sender(front: FrontDesk, business: Business, message: Message) -> Sender:
    """The same chat for a person, whichever of their phone and their user id a message shows."""
    phone = normalised(f"+{message.wa_id}", business.region) if message.wa_id else None
    shown = {"wa_id": message.wa_id, "user_id": message.user_id}
    address = {name: value for name, value in shown.items() if value}
    if known := await whatsapp.known_sender(front.client.pool, phone, message.user_id):
        update = {"phone": phone or known.phone, "address": (known.address or {}) | address}
        return known.model_copy(update=update)
    customer = phone or message.user_id or str(message.wa_id)
    return Sender(channel=WHATSAPP, customer=customer, phone=phone, session="chat", address=address)


def _fragments(sender: Sender, message: Message) -> Iterator[Incoming]:
    """A text past our limit goes in as several messages, which the conversation joins again."""
    first, *rest = FRAGMENTS.wrap(message.content.get("text", "")) or [""]
    whole = {"sender": sender, "sent_at": message.sent_at}
    yield Incoming(**whole | message.content | {"external_id": message.id, "text": first})
    for number, text in enumerate(rest, 2):
        yield Incoming(**whole | {"external_id": f"{message.id}/{number}", "text": text})
