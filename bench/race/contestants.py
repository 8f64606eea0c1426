"""Who races, and how each is installed and started."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from bench.race.installs import n8n_command, python_for
from bench.race.lane import Lane, defaults, peer_servers
from bench.race.n8n import n8n
from mostrador.cli.stack.binaries import installed
from mostrador.cli.stack.home import Home
from mostrador.cli.stack.ports import LOOPBACK, Ports
from mostrador.cli.stack.process import Process, started
from mostrador.cli.stack.stack import throwaway

CHECKOUT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Contestant:
    label: str
    install: Callable[[Path], Awaitable[object]]
    start: Callable[[Path, str], AbstractAsyncContextManager[Lane]]
    """Takes the cache and the model's URL."""
    always_looks_up: bool = False


@asynccontextmanager
async def _mostrador(cache: Path, model_url: str) -> AsyncIterator[Lane]:
    async with throwaway(defaults(cache), openai_base_url=model_url) as stack:
        url = f"{stack.settings.base_url}/chat"
        yield Lane(url, stack.settings, stack.processes, stack.processes["gateway"])


@asynccontextmanager
async def _python_peer(peer: str, build: str, cache: Path, model_url: str) -> AsyncIterator[Lane]:
    command = (await python_for(peer, cache), "-P", "-m", f"bench.race.peers.on_{peer}")
    async with peer_servers(cache, temporal=peer == "temporal") as (settings, servers):
        with Ports(settings) as ports:
            port = ports.choose("agent")
            environment = {
                "PYTHONPATH": str(CHECKOUT),
                "BUILD": build,
                "PORT": str(port),
                "DATABASE_URL": settings.database_url,
                "SMTP_PORT": str(urlsplit(settings.smtp_url).port),
                "TEMPORAL_ADDRESS": settings.environment["TEMPORAL_ADDRESS"],
                "OPENAI_BASE_URL": model_url,
                "OPENAI_API_KEY": "unused",
                "OPENAI_AGENTS_DISABLE_TRACING": "1",
                "LANGSMITH_TRACING": "false",
            }
            front = Process("agent", command, environment, Home(settings.home).log("agent"))
            async with started(front):
                url = f"http://{LOOPBACK}:{port}/chat"
                yield Lane(url, settings, servers | {"agent": front}, front)


def _in_python(label: str, peer: str, build: str) -> Contestant:
    return Contestant(label, partial(python_for, peer), partial(_python_peer, peer, build))


CONTESTANTS = {
    "mostrador": Contestant("Mostrador", installed, _mostrador),
    "mostrador-stepwise": Contestant(
        "Mostrador, model goes stepwise", installed, _mostrador, always_looks_up=True
    ),
    "n8n": Contestant("n8n, stepwise", n8n_command, n8n),
    "temporal": _in_python("Agents on Temporal, stepwise", "temporal", "stepwise"),
    "temporal-one-call": _in_python("Agents on Temporal, one call", "temporal", "one-call"),
    "langgraph": _in_python("LangGraph, stepwise", "langgraph", "stepwise"),
    "langgraph-one-call": _in_python("LangGraph, one call", "langgraph", "one-call"),
}
