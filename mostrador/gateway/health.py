"""Whether the gateway is alive, and whether a message sent now would be answered."""

from datetime import UTC, datetime, timedelta

from fastapi import APIRouter
from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest

from mostrador.client import TEMPORAL_DOWN
from mostrador.domain.errors import Unavailable
from mostrador.gateway.front_desk import Front
from mostrador.gateway.schemas import documented

router = APIRouter()

# An idle worker polls again each minute.
POLL_GAP = timedelta(seconds=75)


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/ready", responses=documented({}, 503))
async def ready(front: Front) -> dict[str, str]:
    client = front.client
    request = DescribeTaskQueueRequest(
        namespace=client.temporal.namespace,
        task_queue=TaskQueue(name=await client.pool.fetchval("SELECT id FROM business")),
        task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
    )
    try:
        service = client.temporal.workflow_service
        queue = await service.describe_task_queue(request, timeout=timedelta(seconds=2))
    except TEMPORAL_DOWN:
        raise Unavailable("Temporal is not answering.") from None
    since = datetime.now(UTC) - POLL_GAP
    if not any(poller.last_access_time.ToDatetime(UTC) > since for poller in queue.pollers):
        raise Unavailable("No worker is running.")
    return {"status": "ready"}
