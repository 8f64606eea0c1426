"""A throwaway stack to play scenarios on."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from mostrador.cli.stack.stack import throwaway
from mostrador.client import Client, open_client
from mostrador.connectors.mailbox import Mailpit
from mostrador.scenarios.stage import PATIENCE_SECONDS, Stage
from mostrador.settings import Settings


@asynccontextmanager
async def rehearsal(settings: Settings) -> AsyncIterator[tuple[Client, Stage]]:
    patient = {"reply_wait_seconds": PATIENCE_SECONDS, "delivery_wait_seconds": PATIENCE_SECONDS}
    async with (
        throwaway(settings, rehearsal=True, **patient) as stack,
        open_client(stack.settings) as client,
    ):
        mailbox = Mailpit(stack.settings.mailbox_url)
        try:
            yield client, Stage(client, mailbox)
        finally:
            await mailbox.close()
