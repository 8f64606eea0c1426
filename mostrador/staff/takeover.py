"""Staff speak in the agent's place: in one chat, or in all of them."""

import asyncio
from datetime import timedelta

from mostrador.client import Client
from mostrador.domain.base import digest
from mostrador.domain.chats import MAX_MESSAGE_LENGTH
from mostrador.staff.refusal import Refusal, tidied
from mostrador.store import cases, holds, messages, replies
from mostrador.store.database import Connection, transaction

WOKEN_AT_ONCE = 100
"""The sweep wakes the rest."""


async def take_over(client: Client, chat_id: str, by: str) -> None:
    silence = (await client.business.get()).chats.staff_silence
    async with transaction(client.pool) as db:
        await _lock(db, chat_id)
        await holds.hold(db, chat_id, by, silence)


async def write(client: Client, chat_id: str, by: str, text: str, *, seen: int, key: str) -> None:
    """Answers the customer's messages up to `seen`, once for each `key`, and holds the chat."""
    business, text = await client.business.get(), tidied(text, MAX_MESSAGE_LENGTH)
    key = f"staff-{digest(chat_id, key, text)}"
    async with transaction(client.pool) as db:
        await _lock(db, chat_id)
        if await holds.has_reply(db, key):
            return
        await holds.hold(db, chat_id, by, business.chats.staff_silence)
        # From here on, a "yes" is meant for the person.
        await holds.drop_open_question(db, chat_id)
        answered = await holds.waiting_turns(db, chat_id, seen)
        delivery_id = await replies.add(db, business, chat_id, key, text, answered, author=by)
    if delivery_id:
        await client.set_off("delivery", delivery_id)


async def hand_back(client: Client, chat_id: str, by: str) -> None:
    async with transaction(client.pool) as db:
        customer = await _lock(db, chat_id)
        await holds.release(db, chat_id)
        await cases.close_case(db, chat_id, by)
    await client.wake(chat_id, customer)


async def pause(client: Client, by: str) -> None:
    await holds.set_paused_by(client.pool, by)


async def resume(client: Client) -> None:
    await holds.set_paused_by(client.pool, None)
    waiting = await messages.overdue(client.pool, timedelta(0), WOKEN_AT_ONCE)
    await asyncio.gather(*(client.wake(chat_id, customer) for chat_id, customer in waiting))


async def _lock(db: Connection, chat_id: str) -> str:
    if (customer := await holds.lock_chat(db, chat_id)) is None:
        raise Refusal("gone")
    return customer
