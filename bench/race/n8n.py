"""n8n as it comes, on PostgreSQL, with the shop's two workflows imported and published."""

import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from bench.race.installs import PEERS, n8n_command
from bench.race.lane import Lane, peer_servers
from mostrador.cli.stack.home import Home
from mostrador.cli.stack.ports import LOOPBACK, Ports
from mostrador.cli.stack.process import Process, run, started
from mostrador.domain.base import Facts
from mostrador.settings import Settings

WORKFLOW_IDS = ("createReplace001", "supportAgent0001")
POOL_SIZE = 20

# Everything that can call out. Some modules, such as mcp-registry, have an endpoint of their own.
FEATURES_OFF = """DIAGNOSTICS PERSONALIZATION TEMPLATES VERSION_NOTIFICATIONS
    VERSION_NOTIFICATIONS_WHATS_NEW DYNAMIC_BANNERS HIRING_BANNER AI_GATEWAY LICENSE_AUTO_RENEW
    COMMUNITY_PACKAGES VERIFIED_PACKAGES UNVERIFIED_PACKAGES PYTHON""".split()
MODULES_OFF = """mcp-registry community-packages instance-ai agents chat-hub workflow-builder
    quick-connect otel""".split()


@asynccontextmanager
async def n8n(cache: Path, model_url: str) -> AsyncIterator[Lane]:
    command = await n8n_command(cache)
    async with peer_servers(cache, temporal=False) as (settings, servers):
        with Ports(settings) as ports:
            port, broker_port = ports.choose("n8n"), ports.choose("broker")
            environment = _environment(settings, command[0], port, broker_port)
            credentials = settings.home / "credentials.json"
            credentials.write_text(json.dumps(_credentials(settings, model_url)))
            for step in (
                ("import:credentials", f"--input={credentials}"),
                ("import:workflow", "--separate", f"--input={PEERS / 'n8n'}"),
                *(("publish:workflow", f"--id={workflow}") for workflow in WORKFLOW_IDS),
            ):
                await run(*command, *step, environment=environment, purpose=f"run n8n {step[0]}")
            front = Process("n8n", [*command, "start"], environment, Home(settings.home).log("n8n"))
            async with started(front):
                url = f"http://{LOOPBACK}:{port}/webhook/tutienda/chat"
                yield Lane(url, settings, servers | {"n8n": front}, front)


def _environment(settings: Settings, node: Path, port: int, broker_port: int) -> dict[str, str]:
    database = {f"DB_POSTGRESDB_{key.upper()}": value for key, value in _database(settings).items()}
    variables = {
        "PATH": f"{node.parent}{os.pathsep}{os.defpath}",
        "HOME": settings.home,
        "NODE_ENV": "production",
        "N8N_USER_FOLDER": settings.home,
        "N8N_LOG_LEVEL": "warn",
        "N8N_LISTEN_ADDRESS": LOOPBACK,
        "N8N_HOST": LOOPBACK,
        "N8N_PORT": port,
        "N8N_RUNNERS_BROKER_LISTEN_ADDRESS": LOOPBACK,
        "N8N_RUNNERS_BROKER_PORT": broker_port,
        "N8N_DISABLED_MODULES": ",".join(MODULES_OFF),
        **{f"N8N_{feature}_ENABLED": "false" for feature in FEATURES_OFF},
        "DB_TYPE": "postgresdb",
        "DB_POSTGRESDB_POOL_SIZE": POOL_SIZE,
        **database,
    }
    return {name: str(value) for name, value in variables.items()}


def _database(settings: Settings) -> Facts:
    url = urlsplit(settings.database_url)
    login = {"user": url.username, "password": url.password}
    return {"host": url.hostname, "port": url.port, "database": url.path[1:], **login}


def _credentials(settings: Settings, model_url: str) -> list[Facts]:
    """Under the ids that the workflows name."""
    store = _database(settings) | {"ssl": "disable", "maxConnections": POOL_SIZE}
    model = {"apiKey": "unused", "url": model_url}
    smtp_port = urlsplit(settings.smtp_url).port
    smtp = {"host": LOOPBACK, "port": smtp_port, "secure": False, "disableStartTls": True}
    return [
        {"id": "storeDb000000001", "name": "store_db", "type": "postgres", "data": store},
        {"id": "scriptedModel001", "name": "scripted", "type": "openAiApi", "data": model},
        {"id": "mailpitSmtp00001", "name": "mailpit", "type": "smtp", "data": smtp},
    ]
