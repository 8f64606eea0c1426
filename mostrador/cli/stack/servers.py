"""PostgreSQL, Temporal and Mailpit: each one runs here unless the settings give its address."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from mostrador.cli.stack.binaries import installed
from mostrador.cli.stack.home import KEYS, Home
from mostrador.cli.stack.mailpit import mailpit
from mostrador.cli.stack.ports import LOOPBACK, Ports
from mostrador.cli.stack.postgres import Postgres
from mostrador.cli.stack.process import Process, started
from mostrador.cli.stack.temporal import temporal
from mostrador.settings import Settings, variable_of


class Servers:
    def __init__(self, settings: Settings) -> None:
        self.home = Home(settings.home)
        self.processes: dict[str, Process] = {}
        self.postgres: Postgres | None = None
        self._settings = settings
        self._settled: dict[str, str] = {}
        self._exits = AsyncExitStack()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as exits:
            exits.enter_context(self.home.claimed())
            await exits.enter_async_context(
                self.running(exits.enter_context(Ports(self._settings)))
            )
            self._exits = exits.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._exits.aclose()

    @asynccontextmanager
    async def running(self, ports: Ports) -> AsyncIterator[None]:
        """For a caller that has claimed the home itself."""
        await self._plan(ports)
        async with started(*self.processes.values()):
            yield

    async def settings_for(self, name: str) -> Settings:
        """The given settings, with the addresses, the keys and a database called `name`."""
        settings = Settings.of({**self._settings.environment, **self._settled})
        if not self.postgres:
            return settings
        await self.postgres.create(name)
        return settings.changed(database_url=self.postgres.url(name))

    async def _plan(self, ports: Ports) -> None:
        settings, secrets = self._settings, self.home.secrets()
        self._settled = {key: secrets[key] for key in KEYS if key not in settings.environment}
        if not settings.database_url:
            await self._plan_postgres(ports)
        if "TEMPORAL_ADDRESS" not in settings.environment:
            await self._plan_temporal(ports)
        if not (settings.smtp_url or settings.google_token_file):
            await self._plan_mailpit(ports)

    async def _plan_postgres(self, ports: Ports) -> None:
        programs = await installed(self._settings.cache)
        self.postgres = Postgres(self.home, programs, ports.choose("postgres"))
        self.processes["postgres"] = self.postgres.process

    async def _plan_temporal(self, ports: Ports) -> None:
        programs = await installed(self._settings.cache)
        port, ui_port = ports.choose("temporal"), ports.choose("temporal_ui")
        self.processes["temporal"] = temporal(self._settings, programs, port, ui_port)
        self._settled["TEMPORAL_ADDRESS"] = f"{LOOPBACK}:{port}"
        self._settled[variable_of("temporal_ui_url")] = f"http://{LOOPBACK}:{ui_port}"

    async def _plan_mailpit(self, ports: Ports) -> None:
        programs = await installed(self._settings.cache)
        port, ui_port = ports.choose("smtp"), ports.choose("mailbox")
        self.processes["mailpit"] = mailpit(self.home, programs, port, ui_port)
        self._settled[variable_of("smtp_url")] = f"smtp://{LOOPBACK}:{port}"
        self._settled[variable_of("mailbox_url")] = f"http://{LOOPBACK}:{ui_port}"
