"""Connecting to any Temporal cluster through the standard TEMPORAL_* settings."""

from dataclasses import replace

from temporalio.client import Client
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.converter import DataConverter, DefaultFailureConverterWithEncodedAttributes
from temporalio.envconfig import ClientConfig
from temporalio.runtime import Runtime

from mostrador.domain.errors import Unavailable
from mostrador.settings import Settings


def data_converter(settings: Settings) -> DataConverter:
    if not settings.payload_keys:
        return pydantic_data_converter
    from mostrador.temporal.encryption import Encryption

    return replace(
        pydantic_data_converter,
        payload_codec=Encryption(settings.payload_keys),
        failure_converter_class=DefaultFailureConverterWithEncodedAttributes,
    )


async def connect(
    settings: Settings, *, lazy: bool = False, runtime: Runtime | None = None
) -> Client:
    config = ClientConfig.load_client_connect_config(override_env_vars=settings.environment)
    config.setdefault("target_host", "127.0.0.1:7233")
    try:
        return await Client.connect(
            **config, data_converter=data_converter(settings), lazy=lazy, runtime=runtime
        )
    except RuntimeError as error:
        raise Unavailable(
            f"Temporal at {config['target_host']} is not answering. Is `mostrador up` running?"
        ) from error


def run_url(settings: Settings, workflow_id: str, run_id: str) -> str | None:
    if not settings.temporal_ui_url:
        return None
    namespace = settings.environment.get("TEMPORAL_NAMESPACE", "default")
    workflows = f"{settings.temporal_ui_url.rstrip('/')}/namespaces/{namespace}/workflows"
    return f"{workflows}/{workflow_id}/{run_id}/timeline"
