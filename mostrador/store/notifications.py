"""Waiting for a row. A notification only shortens the wait: the table is what counts."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import asyncpg

from mostrador.store.database import OUTAGES, connection_options

CHANNEL = "mostrador"
POLL_SECONDS = 1

Found = TypeVar("Found")


class Listener:
    def __init__(self, database_url: str) -> None:
        self._url = database_url
        self._waiters: dict[str, set[asyncio.Event]] = {}

    async def listen(self) -> None:
        """Runs until cancelled, and reconnects after an outage."""
        while True:
            with suppress(*OUTAGES, asyncpg.PostgresError):
                await self._listen_until_lost()
            await asyncio.sleep(POLL_SECONDS)

    async def until(
        self, topic: str, probe: Callable[[], Awaitable[Found | None]], seconds: float
    ) -> Found | None:
        """What `probe` finds, as soon as it finds something; None when the time is up."""
        deadline, nudge = time.monotonic() + seconds, asyncio.Event()
        waiters = self._waiters.setdefault(topic, set())
        waiters.add(nudge)
        try:
            while True:
                nudge.clear()
                with suppress(*OUTAGES):
                    if found := await probe():
                        return found
                if (left := deadline - time.monotonic()) <= 0:
                    return None
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(left, POLL_SECONDS)):
                        await nudge.wait()
        finally:
            waiters.discard(nudge)
            if not waiters:
                del self._waiters[topic]

    async def _listen_until_lost(self) -> None:
        connection, lost = await asyncpg.connect(**connection_options(self._url)), asyncio.Event()
        try:
            connection.add_termination_listener(lambda _: lost.set())
            await connection.add_listener(CHANNEL, self._nudge)
            await lost.wait()
        finally:
            connection.terminate()

    def _nudge(self, _connection: object, _pid: int, _channel: str, topic: object) -> None:
        for waiter in self._waiters.get(str(topic), ()):
            waiter.set()
