"""Run `python -m tests.releases` once for each release, and never edit what an earlier one left.

It stops both businesses in mid-work, and saves their files, their databases and one history of
each shape that their workflows took.
"""

import asyncio
import re
import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from mostrador.domain.calls import Verdict
from mostrador.domain.chats import Incoming, Sender
from mostrador.staff import kitchen, logins
from tests import taqueria
from tests.console import PASSWORD
from tests.shop import OTHER_PHONE, PHONE, eventually, open_shop, own_servers
from tests.standins.meta import Meta
from tests.whatsapp import Person, deliver

FOLDER = Path(__file__).parent / version("mostrador")
# So that what waits in the fixture still waits whenever it is opened.
FOR_EVER = {"remind_after": "1 second", "expire_after": "36500 days"}


async def keep_shop_busy(shop, meta):
    await shop.say("Mi pedido 4521 llegó roto, quiero un reemplazo")
    await shop.say("Cancela mi pedido 4524")
    await shop.client.decide(1, Verdict(decision="approved", by="Ana"))
    await shop.reply_number(3)
    await shop.say("El 4525 llegó roto, quiero otro")
    await shop.say("Quiero hablar con una persona", phone=OTHER_PHONE)
    await shop.say("Mis audífonos llegaron rotos, quiero otros", session="asked")
    meta.customer_wrote(*Person().ids)
    await deliver(shop, Person().text("hola"), Person().text("¿dónde está mi pedido 4522?"))
    await eventually(lambda: meta.texts)
    await eventually(lambda: shop.rows("deliveries", "key ~ 'approval-2-reminder'"))


async def keep_taqueria_busy(shop, _):
    await shop.say("Mi pedido llegó frío")
    order_id = await taqueria.order(shop, {"taco_pastor": 3})
    for status in ("ready", "delivered"):
        await kitchen.advance(shop.client, order_id, status, "Ana")
    await shop.reply_number(4)
    await shop.temporal.get_schedule_handle(f"{shop.id}-daily-report").trigger()
    await eventually(lambda: shop.rows("deliveries", "tool = 'mail_report'"))


async def record(servers, under, business, keep_busy):
    name, folder = f"{business}-{FOLDER.name.replace('.', '-')}", FOLDER / business
    folder.mkdir(parents=True)
    async with (
        Meta() as meta,
        open_shop(
            servers, under, business, variables=meta.variables, id=name, approvals=FOR_EVER
        ) as shop,
    ):
        await logins.add(shop.db, "Ana", PASSWORD)
        await keep_busy(shop, meta)
        await shop.temporal.get_schedule_handle(f"{shop.id}-sweep").trigger()
        await shop.settled()
        await asyncio.sleep(3)  # For the last runs to close, and for Temporal to list them.
        await shop.stop_worker()
        sender = Sender.by_phone(await shop.client.business.get(), "api", PHONE, "waiting")
        await shop.client.accept(Incoming(sender=sender, external_id="1", text="hola"))
        await save_histories(shop, folder)
        await servers.postgres.dump(name, folder / "store.dump")
        shutil.copy(shop.folder / "business.yaml", folder)


async def save_histories(shop, folder):
    runs = shop.temporal.list_workflows(f"TaskQueue = '{shop.id}'")
    shapes = {}
    async for history in runs.map_histories():
        kind = history.events[0].workflow_execution_started_event_attributes.workflow_type.name
        shapes[kind, *(event.event_type for event in history.events)] = history
    for number, ((kind, *_), history) in enumerate(sorted(shapes.items()), 1):
        # A worker's identity names the machine.
        saved = re.sub(r'\d+@[\w.-]+(?=[-:"])', "worker", " ".join(history.to_json().split()))
        (folder / f"{number:02}.{kind}.json").write_text(saved + "\n")


async def main():
    with TemporaryDirectory() as under:
        async with own_servers(Path(under, "home")) as servers:
            await record(servers, Path(under), "tutienda", keep_shop_busy)
            await record(servers, Path(under), "taqueria", keep_taqueria_busy)


asyncio.run(main())
