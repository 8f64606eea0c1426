"""Loopback ports: those that a home had before, else the usual ones, else any that is free."""

import asyncio
import random
import socket
from contextlib import ExitStack

from filelock import FileLock

from mostrador.cli.stack.home import Home, write_variables
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.settings import Settings, read_variables

LOOPBACK = "127.0.0.1"
USUAL_PORTS = {
    "gateway": Settings().port,
    "postgres": 15432,  # 5432 is left to the machine's own PostgreSQL.
    "temporal": 7233,
    "temporal_ui": 8233,
    "smtp": 1025,
    "mailbox": 8025,
}
# Below the range that outgoing connections use, so that none takes a restarting server's port.
SPARE_PORTS = range(20_000, 32_000)


class Ports(ExitStack):
    """Holds a lock for each port, so two stacks that start together never choose the same."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._file = Home(settings.home).ports_file
        self._locks = settings.cache / "ports"
        self._wants_usual = settings.port != 0

    def choose(self, name: str, host: str = LOOPBACK) -> int:
        known = read_variables(self._file)
        wishes = [int(known[name])] if name in known else []
        wishes += [USUAL_PORTS[name]] if self._wants_usual else []
        for port in wishes + random.sample(SPARE_PORTS, 100):
            try:
                self._reserve(host, port)
            except OSError:
                continue
            write_variables(self._file, known | {name: str(port)})
            return port
        raise Unavailable(f"Found no free port for {name} on {host}.")

    def demand(self, port: int, host: str) -> int:
        try:
            self._reserve(host, port)
        except OSError as error:
            raise BadInput(
                f"Cannot listen on port {port} of {host}: {error.strerror or 'it is in use'}. "
                "Choose another with --port."
            ) from None
        return port

    def _reserve(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
        self.enter_context(FileLock(self._locks / f"{port}.lock", blocking=False))


async def listens(port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection(LOOPBACK, port)
    except OSError:
        return False
    writer.close()
    return True
