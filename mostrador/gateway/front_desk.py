"""What every route shares: the client, and the waking of conversations in order of urgency."""

import asyncio
from typing import Annotated

from fastapi import Depends, Request

from mostrador.client import Client, Ticket
from mostrador.deciders.builtin import BuiltIn
from mostrador.deciders.team import Team
from mostrador.domain.catalog import offered_by
from mostrador.domain.chats import Incoming, Reply
from mostrador.domain.decisions import Exchange, Situation
from mostrador.domain.routing import Standing, route

WAKING_AT_ONCE = 16


class FrontDesk:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._team = Team(BuiltIn(client.settings.cache))
        self._waking: set[asyncio.Task[None]] = set()
        self._slots = asyncio.Semaphore(WAKING_AT_ONCE)

    async def submit(self, incoming: Incoming) -> Ticket:
        """Returns once the message is stored. If the wake-up is lost, the sweep makes it good."""
        ticket = await self.client.accept(incoming)
        waking = asyncio.create_task(self.wake(ticket))
        self._waking.add(waking)
        waking.add_done_callback(self._waking.discard)
        return ticket

    async def send(self, incoming: Incoming) -> tuple[Ticket, Reply | None]:
        ticket = await self.submit(incoming)
        return ticket, await self.client.reply_to(ticket.conversation_id, ticket.message_id)

    async def wake(self, ticket: Ticket) -> None:
        priority = await self._priority(ticket.incoming.text)
        async with self._slots:
            await self.client.wake(
                ticket.conversation_id, ticket.incoming.sender.customer, priority
            )

    async def _priority(self, text: str) -> int | None:
        """Known before the workflow starts, so that in a backlog a complaint goes first."""
        business = await self.client.business.get()
        if len(business.specialists) == 1 or not text:
            return None
        situation = Situation(business, offered_by(business), business.language, Exchange(text))
        reading = await self._team.read(situation)
        return route(business, reading.calls, Standing()).priority.key


async def _front_desk(request: Request) -> FrontDesk:
    front_desk: FrontDesk = request.app.state.front_desk
    return front_desk


Front = Annotated[FrontDesk, Depends(_front_desk)]
