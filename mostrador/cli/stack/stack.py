"""The whole stack for one business: the servers, a worker and the gateway."""

import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from tempfile import TemporaryDirectory
from typing import Self

from mostrador.cli.stack.home import Home
from mostrador.cli.stack.ports import Ports
from mostrador.cli.stack.process import Process, together
from mostrador.cli.stack.servers import Servers
from mostrador.cli.stack.services import gateway, gateway_answers, worker
from mostrador.domain.business_file import is_sample, load_business
from mostrador.settings import Settings, variable_of

# What a throwaway stack inherits: the model, and what any program needs of the system.
HARMLESS = re.compile(
    r"OPENAI_\w+|MOSTRADOR_MODEL\w*|PATH|HOME|LANG|LC_\w+|TZ|TMPDIR|PYTHON\w+|LD_LIBRARY_PATH"
    r"|SSL_CERT_\w+|(?i:(https?|all|no)_proxy)"
)


class Stack:
    servers: Servers

    def __init__(self, settings: Settings) -> None:
        self.business = load_business(settings.business)
        self.settings = settings
        self.processes: dict[str, Process] = {}
        self._exits = AsyncExitStack()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as exits:
            exits.enter_context(Home(self.settings.home).claimed())
            ports = exits.enter_context(Ports(self.settings))
            self.servers = Servers(self._settle(ports))
            await exits.enter_async_context(self.servers.running(ports))
            self.settings = await self.servers.settings_for(self.business.id)
            services = {"worker": worker(self.settings), "gateway": gateway(self.settings)}
            self.processes = self.servers.processes | services
            for service in services.values():  # The gateway stops first: its callers need a worker.
                exits.push_async_callback(service.stop)
            await together(service.start() for service in services.values())
            await services["gateway"].until(self._is_ready)
            self._exits = exits.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._exits.aclose()

    def _settle(self, ports: Ports) -> Settings:
        given = self.settings
        if given.port and variable_of("port") in given.environment:
            port = ports.demand(given.port, given.host)
        else:
            port = ports.choose("gateway", given.host)
        folder = self.business.folder
        return given.changed(
            port=port, business=folder.name if is_sample(self.business) else folder
        )

    async def _is_ready(self) -> bool:
        for process in self.processes.values():
            process.require_running()
        return await gateway_answers(self.settings, "/ready")


@asynccontextmanager
async def throwaway(settings: Settings, **changes: object) -> AsyncIterator[Stack]:
    """A stack in a temporary home, cut off from the user's servers and channels.

    `changes` are further settings, by field name, such as the address of a stand-in.
    """
    kept = {name: value for name, value in settings.environment.items() if HARMLESS.fullmatch(name)}
    with TemporaryDirectory(prefix="mostrador-") as home:
        fields = {"home": home, "cache": settings.cache, "business": settings.business, "port": 0}
        async with Stack(Settings.of(kept).changed(**fields | changes)) as stack:
            yield stack
