"""What a namespace needs before the first turn: search attributes and Schedules."""

from contextlib import suppress

from temporalio.api.enums.v1 import IndexedValueType
from temporalio.api.operatorservice.v1 import (
    AddSearchAttributesRequest,
    ListSearchAttributesRequest,
)
from temporalio.client import (
    Client,
    Schedule,
    ScheduleActionStartWorkflow,
    ScheduleAlreadyRunningError,
    ScheduleSpec,
    ScheduleUpdate,
)
from temporalio.service import RPCError, RPCStatusCode

from mostrador.temporal.waker import SEARCH_ATTRIBUTES, TASK_TIMEOUT

# Temporal Cloud keeps the operator API to itself: there the attributes are made by hand.
HARMLESS = (
    RPCStatusCode.ALREADY_EXISTS,
    RPCStatusCode.PERMISSION_DENIED,
    RPCStatusCode.UNIMPLEMENTED,
)


async def register_search_attributes(temporal: Client) -> None:
    operator, namespace = temporal.operator_service, temporal.namespace
    try:
        known = await operator.list_search_attributes(
            ListSearchAttributesRequest(namespace=namespace)
        )
        if missing := {key.name for key in SEARCH_ATTRIBUTES} - set(known.custom_attributes):
            keywords = dict.fromkeys(sorted(missing), IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD)
            await operator.add_search_attributes(
                AddSearchAttributesRequest(namespace=namespace, search_attributes=keywords)
            )
    except RPCError as error:
        if error.status not in HARMLESS:
            raise


async def keep_schedule(
    temporal: Client, business_id: str, name: str, workflow: str, spec: ScheduleSpec
) -> None:
    """Creates the Schedule, or brings it in line with the settings."""
    schedule_id = f"{business_id}-{name}"
    action = ScheduleActionStartWorkflow(
        workflow, id=schedule_id, task_queue=business_id, task_timeout=TASK_TIMEOUT
    )
    schedule = Schedule(action=action, spec=spec)
    with suppress(ScheduleAlreadyRunningError):
        await temporal.create_schedule(schedule_id, schedule)
        return
    await temporal.get_schedule_handle(schedule_id).update(lambda _: ScheduleUpdate(schedule))
