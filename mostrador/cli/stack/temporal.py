"""The embedded Temporal: its development server, on a file, with the Web UI."""

from datetime import timedelta
from pathlib import Path

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest, UpdateNamespaceRequest
from temporalio.service import ConnectConfig, RPCError, ServiceClient

from mostrador.cli.stack.home import Home
from mostrador.cli.stack.ports import LOOPBACK, listens
from mostrador.cli.stack.process import Process
from mostrador.settings import Settings
from mostrador.temporal.waker import SEARCH_ATTRIBUTES

TUNING = {
    "--dynamic-config-value": {
        "history.transferProcessorMaxPollRPS": "2000",
        "system.enableActivityEagerExecution": "true",
        "matching.numTaskqueueReadPartitions": "1",
        "matching.numTaskqueueWritePartitions": "1",
        "system.forceSearchAttributesCacheRefreshOnRead": "false",
        # By default it keeps 128,000 runs in memory for an hour, closed ones too.
        "history.hostLevelCacheMaxSize": "2000",
        # Lists lag by a second, and a run that has closed by then is indexed once, not thrice.
        "history.visibilityProcessorMaxPollRPS": "1",
    },
    "--sqlite-pragma": {"journal_mode": "WAL", "synchronous": "FULL"},
}
GO_RUNTIME = {"GOGC": "200"}  # A tenth less CPU for 55 MB more; 400 gains nothing further.
RETENTION = timedelta(days=30)


def temporal(settings: Settings, programs: Path, port: int, ui_port: int) -> Process:
    home = Home(settings.home)
    home.temporal.parent.mkdir(mode=0o700, exist_ok=True)
    namespace = settings.environment.get("TEMPORAL_NAMESPACE", "default")
    options = [
        f"--db-filename={home.temporal}",
        f"--ip={LOOPBACK}",
        f"--port={port}",
        f"--ui-port={ui_port}",
        f"--namespace={namespace}",
        *(f"--search-attribute={key.name}=Keyword" for key in SEARCH_ATTRIBUTES),
        *(f"{flag}={key}={value}" for flag in TUNING for key, value in TUNING[flag].items()),
    ]
    if settings.payload_keys:
        options.append(f"--ui-codec-endpoint={settings.base_url}/codec")

    async def is_ready() -> bool:
        return await listens(ui_port) and await _raise_retention(port, namespace)

    return Process(
        "temporal",
        [programs / "temporal", "server", "start-dev", *options],
        home.server_environment() | GO_RUNTIME,
        home.log("temporal"),
        is_ready,
    )


async def _raise_retention(port: int, namespace: str) -> bool:
    """False while the server does not answer. A longer retention, set by hand, stays."""
    try:
        client = await ServiceClient.connect(ConnectConfig(f"{LOOPBACK}:{port}"))
        service = client.workflow_service
        found = await service.describe_namespace(DescribeNamespaceRequest(namespace=namespace))
        if found.config.workflow_execution_retention_ttl.ToTimedelta() < RETENTION:
            update = UpdateNamespaceRequest(namespace=namespace)
            update.config.workflow_execution_retention_ttl.FromTimedelta(RETENTION)
            await service.update_namespace(update)
    except (RuntimeError, RPCError):  # The SDK reports a failed connection as RuntimeError.
        return False
    return True
