"""A business running for one test: its own database, queue, worker and gateway, on real servers."""

import asyncio
import inspect
import os
import shutil
import socket
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from uuid import uuid4

import httpx2
import uvicorn
import yaml

from mostrador.cli.stack.servers import Servers
from mostrador.client import open_client
from mostrador.domain.business_file import find_folder, load_business
from mostrador.domain.yaml_file import read_yaml
from mostrador.gateway.app import create_app
from mostrador.settings import Settings
from mostrador.store.database import load_samples, open_pool, prepare, transaction
from worker import running_worker

PHONE = "+52-55-8811-2299"
OTHER_PHONE = "+52-55-0000-1111"
PATIENCE = 60


def own_servers(home):
    """Real PostgreSQL, Temporal and Mailpit, with none of the developer's own settings."""
    system = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
    return Servers(Settings.of(system).changed(home=home, port=0))


async def eventually(probe, seconds=PATIENCE):
    """The first true thing that `probe` gives."""
    deadline = time.monotonic() + seconds
    while True:
        found = probe()
        if found := await found if inspect.isawaitable(found) else found:
            return found
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.05)


@dataclass
class Said:
    """A reply of POST /chat."""

    text: str
    receipts: list
    buttons: list

    @property
    def tools(self):
        return [receipt["tool"] for receipt in self.receipts]

    @property
    def outcomes(self):
        return [f"{receipt['tool']}.{receipt['result']['outcome']}" for receipt in self.receipts]

    def result(self, tool):
        return next(receipt["result"] for receipt in self.receipts if receipt["tool"] == tool)


def _merged(content, changes):
    """Mappings merge, and any other value is replaced."""
    return content | {
        key: _merged(content[key], value)
        if isinstance(value, dict) and value and isinstance(content.get(key), dict)
        else value
        for key, value in changes.items()
    }


class Shop:
    def __init__(self, folder, settings, client, http):
        self.folder, self.settings, self.client, self.http = folder, settings, client, http
        self.db, self.temporal, self.url = client.pool, client.temporal, settings.base_url
        self.id = load_business(str(folder)).id
        self._worker = AsyncExitStack()

    async def start_worker(self):
        await self._worker.enter_async_context(running_worker(self.settings))

    async def stop_worker(self):
        await self._worker.aclose()

    def edit(self, **changes):
        """Edits the business file, as an owner would while it runs."""
        edit_business(self.folder, **changes)

    async def post(self, text, phone=PHONE, session="s1", **fields):
        body = {"action": "sendMessage", "sessionId": session, "customerPhone": phone}
        key = {"Authorization": f"Bearer {self.settings.api_key}"}
        return await self.http.post("/chat", json=body | {"chatInput": text} | fields, headers=key)

    async def say(self, text, **fields):
        response = await self.post(text, **fields)
        assert response.status_code == 200, response.text
        body = response.json()
        return Said(body["output"], body["receipts"], body["buttons"])

    async def rows(self, table, where="true"):
        found = await self.db.fetch(f"SELECT * FROM {table} WHERE {where} ORDER BY 1")
        return [dict(row) for row in found]

    async def reply_number(self, number):
        """Waits for a reply that comes by itself. The first reply of all is number 1."""
        query = "SELECT text FROM replies ORDER BY id OFFSET $1 LIMIT 1"
        return await eventually(lambda: self.db.fetchval(query, number - 1))

    async def mails(self, to=""):
        """What this shop's mailbox holds, oldest first: `ID`, `Subject`, `Text` and so on."""
        api, query = f"{self.settings.mailbox_url}/api/v1", f"from:agente@{self.id}.example"
        query += f" to:{to}" if to else ""
        found = await self.http.get(f"{api}/search", params={"query": query, "limit": 1000})
        ids = [mail["ID"] for mail in reversed(found.json()["messages"])]
        return [(await self.http.get(f"{api}/message/{mail_id}")).json() for mail_id in ids]

    async def settled(self):
        """Waits until no message and no delivery is left to work on."""
        query = """SELECT NOT EXISTS (SELECT FROM messages WHERE reply_id IS NULL)
            AND NOT EXISTS (SELECT FROM deliveries WHERE state IN ('queued', 'sending'))"""
        await eventually(lambda: self.db.fetchval(query))


def edit_business(folder, **changes):
    file = folder / "business.yaml"
    content = yaml.safe_dump(_merged(read_yaml(file), changes), allow_unicode=True, sort_keys=False)
    (draft := file.with_suffix(".new")).write_text(content)
    draft.replace(file)


@asynccontextmanager
async def open_shop(
    servers, under, business="tutienda", *, variables=(), worker=True, gateway=True, **changes
):
    """`business` is a shipped name or a folder, and `changes` are made to a copy of its file."""
    name = changes.pop("id", f"t{uuid4().hex[:10]}")
    folder = shutil.copytree(find_folder(str(business)), under / name)
    edit_business(folder, id=name, mail_from=f"agente@{name}.example", **changes)
    async with AsyncExitStack() as stack:
        port = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        settings = (await servers.settings_for(name)).changed(
            business=folder,
            port=port.getsockname()[1],
            reply_wait_seconds=PATIENCE,
            delivery_wait_seconds=PATIENCE / 2,
            model_timeout_seconds=PATIENCE / 2,
        )
        settings = Settings.of({**settings.environment, **dict(variables)})
        await _fill_database(settings)
        client = await stack.enter_async_context(open_client(settings, connections=6))
        if gateway:
            await stack.enter_async_context(_serving(create_app(client), port))
        http = httpx2.AsyncClient(base_url=settings.base_url, timeout=PATIENCE * 2, verify=False)
        shop = Shop(folder, settings, client, await stack.enter_async_context(http))
        stack.push_async_callback(_forget_schedules, shop)
        stack.push_async_callback(shop.stop_worker)
        if worker:
            await shop.start_worker()
        yield shop


async def _fill_database(settings):
    business, pool = load_business(settings.business), await open_pool(settings.database_url)
    await prepare(pool, business)
    async with transaction(pool) as db:
        await load_samples(db, business)
    await pool.close()


@asynccontextmanager
async def _serving(app, port):
    config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=1)
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup([port])
    try:
        yield
    finally:
        await server.shutdown([port])


async def _forget_schedules(shop):
    async for schedule in await shop.temporal.list_schedules():
        if schedule.id.startswith(shop.id):
            await shop.temporal.get_schedule_handle(schedule.id).delete()
