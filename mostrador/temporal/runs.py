"""Finding, reading and deleting the runs of given workflows."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from google.protobuf.json_format import MessageToDict, ParseDict
from temporalio.api.common.v1 import Payload
from temporalio.api.common.v1 import WorkflowExecution as Execution
from temporalio.api.workflowservice.v1 import DeleteWorkflowExecutionRequest
from temporalio.client import Client, WorkflowExecution
from temporalio.converter import DataConverter
from temporalio.service import RPCError, RPCStatusCode

from mostrador.domain.errors import BadInput
from mostrador.temporal.waker import BUSINESS, CUSTOMER, RPC_TIMEOUT, customer_tag

IDS_PER_QUERY = 100


@dataclass(frozen=True, order=True)
class Run:
    started_at: datetime
    workflow_id: str
    run_id: str
    root_id: str
    """The workflow that it descends from, or its own id."""

    @classmethod
    def of(cls, found: WorkflowExecution) -> "Run":
        return cls(found.start_time, found.id, found.run_id, found.root_id or found.id)


async def tagged(temporal: Client, business_id: str, customers: Sequence[str]) -> set[str]:
    """The ids of the workflows that carry these customers' tag."""
    tags = _listed([customer_tag(customer) for customer in customers])
    query = f"{BUSINESS.name} = '{business_id}' AND {CUSTOMER.name} IN {tags}"
    return {found.id async for found in temporal.list_workflows(query, rpc_timeout=RPC_TIMEOUT)}


async def of_workflows(temporal: Client, workflow_ids: Sequence[str]) -> list[Run]:
    """With their descendants, oldest first. A run's id stands for that run alone."""
    runs = {}
    for start in range(0, len(workflow_ids), IDS_PER_QUERY):
        ids = _listed(workflow_ids[start : start + IDS_PER_QUERY])
        query = f"WorkflowId IN {ids} OR RootWorkflowId IN {ids} OR RunId IN {ids}"
        async for found in temporal.list_workflows(query, rpc_timeout=RPC_TIMEOUT):
            runs[found.run_id] = Run.of(found)
    return sorted(runs.values())


async def delete(temporal: Client, run: Run) -> None:
    """Temporal ends the run if it is open, and deletes it in the background."""
    request = DeleteWorkflowExecutionRequest(
        namespace=temporal.namespace,
        workflow_execution=Execution(workflow_id=run.workflow_id, run_id=run.run_id),
    )
    with _unless_gone():
        await temporal.workflow_service.delete_workflow_execution(
            request, retry=True, timeout=RPC_TIMEOUT
        )


async def events(temporal: Client, run: Run) -> object:
    """The history as JSON values, with its payloads decoded."""
    with _unless_gone():
        handle = temporal.get_workflow_handle(run.workflow_id, run_id=run.run_id)
        written = [MessageToDict(event) async for event in handle.fetch_history_events()]
        return await _decoded(temporal.data_converter, written)
    return []


async def _decoded(converter: DataConverter, value: object) -> object:
    match value:
        case {"metadata": {"encoding": _}} if isinstance(value, dict):
            try:
                [decoded] = await converter.decode([ParseDict(value, Payload())])
            except KeyError:
                raise BadInput("A history is encrypted. Set MOSTRADOR_PAYLOAD_KEYS.") from None
            return decoded
        case dict():
            return {key: await _decoded(converter, item) for key, item in value.items()}
        case list():
            return [await _decoded(converter, item) for item in value]
    return value


def _listed(values: Sequence[str]) -> str:
    return f"({', '.join(json.dumps(value, ensure_ascii=False) for value in values)})"


@contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except RPCError as error:
        if error.status is not RPCStatusCode.NOT_FOUND:
            raise
