"""A throwaway stack to play scenarios on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from mostrador.cli.stack.stack import throwaway
from mostrador.client import Client, open_client
from mostrador.connectors.mailbox import Mailpit
from mostrador.scenarios.stage import PATIENCE_SECONDS, Stage
from mostrador.settings import Settings
from mostrador.store.live_business import RECHECK_SECONDS


@asynccontextmanager
async def rehearsal(settings: Settings) -> AsyncIterator[tuple[Client, Stage]]:
    patient = {"reply_wait_seconds": PATIENCE_SECONDS, "delivery_wait_seconds": PATIENCE_SECONDS}
    async with (
        throwaway(settings, rehearsal=True, **patient) as stack,
        open_client(stack.settings) as client,
    ):
        if stack.business.orders_table:
            # The scenarios' own orders take the place of the shop's, once the worker has noticed.
            await client.business.edit({"orders_table": None})
            await asyncio.sleep(RECHECK_SECONDS)
        mailbox = Mailpit(stack.settings.mailbox_url)
        try:
            yield client, Stage(client, mailbox)
        finally:
            await mailbox.close()
