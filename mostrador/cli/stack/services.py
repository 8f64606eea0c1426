"""Our own two programs, the worker and the gateway, as child processes."""

import sys
from functools import partial
from pathlib import Path

import httpx2

from mostrador.cli.stack.home import Home
from mostrador.cli.stack.ports import LOOPBACK
from mostrador.cli.stack.process import Process
from mostrador.settings import Settings, read_variables

EVERY_INTERFACE = {"0.0.0.0": LOOPBACK, "::": "::1"}


def worker(settings: Settings, name: str = "worker") -> Process:
    return _python_module("worker", settings, name)


def gateway(settings: Settings, name: str = "gateway") -> Process:
    """Listens on `settings.port`."""
    process = _python_module("mostrador.gateway", settings, name)
    process.is_ready = partial(gateway_answers, settings, "/health")
    return process


async def gateway_answers(settings: Settings, path: str) -> bool:
    host = EVERY_INTERFACE.get(settings.host, settings.host)
    url = httpx2.URL(scheme="http", host=host, port=settings.port, path=path)
    try:
        async with httpx2.AsyncClient(trust_env=False) as client:
            return (await client.get(url)).is_success
    except httpx2.TransportError:
        return False


def _python_module(module: str, settings: Settings, name: str) -> Process:
    # The child would read `.env` by itself; an empty variable hides each of its entries.
    hidden = dict.fromkeys(read_variables(Path(".env")), "")
    return Process(
        name,
        [sys.executable, "-P", "-m", module],
        {**hidden, **settings.environment},
        Home(settings.home).log(name),
    )
