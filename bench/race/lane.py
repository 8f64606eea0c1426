"""A running contestant, as the load client sees it, and the ground that a peer runs on."""

import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg

from bench.race.installs import PEERS
from mostrador.cli.stack.process import Process
from mostrador.cli.stack.servers import Servers
from mostrador.settings import Settings


@dataclass(frozen=True)
class Lane:
    chat_url: str
    settings: Settings
    """Holds the addresses of its database, mailbox and Temporal, and the key to send."""
    processes: Mapping[str, Process]
    front: Process
    """The one that answers at `chat_url`."""


def defaults(cache: Path) -> Settings:
    """With none of the user's settings, keys or proxies."""
    return Settings.of({"PATH": os.environ["PATH"]}).changed(cache=cache, port=0)


@asynccontextmanager
async def peer_servers(
    cache: Path, *, temporal: bool
) -> AsyncIterator[tuple[Settings, dict[str, Process]]]:
    """Fresh servers, started and tuned by the same code as Mostrador's, with the shop's tables."""
    with TemporaryDirectory(prefix="mostrador-peer-") as home:
        wanted = defaults(cache).changed(home=home)
        if not temporal:  # A server that has an address is not started.
            wanted = Settings.of({**wanted.environment, "TEMPORAL_ADDRESS": "none"})
        async with Servers(wanted) as servers:
            settings = await servers.settings_for("shop")
            db = await asyncpg.connect(settings.database_url)
            await db.execute((PEERS / "schema.sql").read_text())
            await db.close()
            yield settings, servers.processes
