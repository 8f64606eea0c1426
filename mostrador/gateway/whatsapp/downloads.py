"""Fetching customers' files from Meta. The table is the queue, so a crash or outage only delays."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

from fastapi import FastAPI

from mostrador.client import Client
from mostrador.connectors.whatsapp import WhatsApp
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.store import attachments
from mostrador.store.attachments import Attachment, Download

log = logging.getLogger(__name__)

MEDIA_ID_LIFE = timedelta(days=7)
LEASE = timedelta(minutes=1)
AFTER_OUTAGE = (timedelta(seconds=1), timedelta(minutes=10))
# A refusal is tried again too: it may be an expired token, which the owner will replace.
AFTER_REFUSAL = (timedelta(minutes=5), timedelta(hours=12))


@asynccontextmanager
async def downloading(app: FastAPI) -> AsyncIterator[None]:
    client: Client = app.state.front_desk.client
    if not client.settings.whatsapp_app_secret:
        yield
        return
    meta = WhatsApp(client.settings)
    work = asyncio.create_task(_download_for_ever(client, meta))
    try:
        yield
    finally:
        work.cancel()
        await asyncio.wait([work])
        await meta.close()


async def _download_for_ever(client: Client, meta: WhatsApp) -> None:
    claim = partial(attachments.claim, client.pool, LEASE)
    while True:
        try:
            if download := await client.listener.until(attachments.TOPIC, claim, 3600):
                await _download(client, meta, download)
        except Exception:
            log.exception("A download was cut short and will be tried again")
            await asyncio.sleep(1)


async def _download(client: Client, meta: WhatsApp, download: Download) -> None:
    try:
        async with asyncio.timeout(LEASE.total_seconds()):
            content, mime_type = await meta.download(download.media_id)
    except (Unavailable, BadInput, TimeoutError) as error:
        why = str(error) or "The download took too long."
        log.warning("The file of message %s is not kept yet. %s", download.message_id, why)
        await attachments.put_off(client.pool, download.message_id, why, _pause(download, error))
    else:
        file = Attachment(mime_type=mime_type, content=content)
        await attachments.keep(client.pool, download.message_id, file)


def _pause(download: Download, error: Exception) -> timedelta | None:
    """As long again as it has waited, within bounds. None once Meta has forgotten the file."""
    if download.age > MEDIA_ID_LIFE:
        return None
    shortest, longest = AFTER_REFUSAL if isinstance(error, BadInput) else AFTER_OUTAGE
    return min(max(download.age, shortest), longest)
