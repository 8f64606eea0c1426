"""Storing a batch of updates: people side by side, and each person's messages in order."""

import asyncio
import logging
import textwrap
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from mostrador.domain.business import Business
from mostrador.domain.calls import ToolCall
from mostrador.domain.chats import MAX_MESSAGE_LENGTH, WHATSAPP, Incoming, Sender
from mostrador.domain.errors import BadInput, TooMany
from mostrador.domain.phones import normalised
from mostrador.domain.plans import acknowledge
from mostrador.gateway.front_desk import FrontDesk
from mostrador.gateway.whatsapp.updates import Message
from mostrador.store import attachments, messages, whatsapp
from mostrador.store.database import OUTAGES
from mostrador.store.whatsapp import Status

log = logging.getLogger(__name__)

# Fewer than the gateway's connections, so that a large batch leaves some for other requests.
LANES = 4
FRAGMENTS = textwrap.TextWrapper(
    MAX_MESSAGE_LENGTH, expand_tabs=False, replace_whitespace=False, break_on_hyphens=False
)


class Intake:
    """One batch. Waking its chats costs more than storing it, so that comes afterwards."""

    def __init__(self, front: FrontDesk, business: Business) -> None:
        self._front, self._business, self._pool = front, business, front.client.pool
        self._wake_ups: list[Callable[[], Awaitable[object]]] = []

    async def store(self, updates: Iterable[Message | Status]) -> None:
        """Raises if the store fails. What was stored by then is recognised when it comes again."""
        queues = iter(_queues(updates))
        lanes = (self._store_queues(queues) for _ in range(LANES))
        for failure in await asyncio.gather(*lanes, return_exceptions=True):
            if failure:
                raise failure

    async def wake(self) -> None:
        with suppress(*OUTAGES):  # The sweep wakes the rest.
            await asyncio.gather(*(wake_up() for wake_up in self._wake_ups))

    async def _store_queues(self, queues: Iterator[list[Message | Status]]) -> None:
        for queue in queues:
            for update in queue:
                if isinstance(update, Status):
                    await whatsapp.record_status(self._pool, update)
                elif (sender := await self._sender(update)).phone and update.shares_number:
                    await self._identify(sender, update)
                else:
                    await self._store_message(sender, update)

    async def _sender(self, message: Message) -> Sender:
        """A person's one chat, whichever of their phone and their user id a message shows."""
        phone = normalised(f"+{message.wa_id}", self._business.region) if message.wa_id else None
        shown = {"wa_id": message.wa_id, "user_id": message.user_id}
        address = {name: value for name, value in shown.items() if value}
        if known := await whatsapp.known_sender(self._pool, phone, message.user_id, message.id):
            update = {"phone": phone or known.phone, "address": (known.address or {}) | address}
            return known.model_copy(update=update)
        customer = phone or message.user_id or str(message.wa_id)
        return Sender(
            channel=WHATSAPP, customer=customer, phone=phone, session="chat", address=address
        )

    async def _identify(self, sender: Sender, message: Message) -> None:
        chat_id = await messages.open_conversation(self._pool, self._business, sender)
        thanks = ToolCall(**acknowledge("identified").model_dump())
        await messages.add_event(self._pool, chat_id, message.id, thanks)
        self._wake_ups.append(partial(self._front.client.wake, chat_id, sender.customer))

    async def _store_message(self, sender: Sender, message: Message) -> None:
        try:
            for incoming in _fragments(sender, message):
                ticket = await self._front.client.accept(incoming)
                if media_id := (incoming.attachment or {}).get("media_id"):
                    await attachments.expect(self._pool, ticket.message_id, media_id)
                self._wake_ups.append(partial(self._front.wake, ticket))
        except (BadInput, TooMany) as refusal:
            # An error would only make Meta repeat the whole batch for a week.
            chat_id = sender.conversation_id(self._business)
            log.warning("Refused a message in %s: %s", chat_id, refusal)


def _queues(updates: Iterable[Message | Status]) -> Iterable[list[Message | Status]]:
    queues: dict[str | None, list[Message | Status]] = {}
    for update in sorted(updates, key=lambda update: update.at):
        owner = update.reference if isinstance(update, Status) else update.user_id or update.wa_id
        queues.setdefault(owner, []).append(update)
    return queues.values()


def _fragments(sender: Sender, message: Message) -> Iterator[Incoming]:
    """A text past our limit goes in as several messages, which the conversation joins again."""
    first, *rest = FRAGMENTS.wrap(message.content.get("text", "")) or [""]
    content = message.content | {"text": first}
    yield Incoming(sender=sender, external_id=message.id, sent_at=message.at, **content)
    for number, text in enumerate(rest, 2):
        external_id = f"{message.id}/{number}"
        yield Incoming(sender=sender, external_id=external_id, sent_at=message.at, text=text)
