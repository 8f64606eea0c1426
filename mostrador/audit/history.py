"""What Temporal's own history says that a run did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from temporalio.api.common.v1 import Payload
from temporalio.api.history.v1 import HistoryEvent
from temporalio.client import Client
from temporalio.service import RPCError, RPCStatusCode


@dataclass
class Trace:
    steps: list[str] = field(default_factory=list)
    """Activities and child workflows, by name and in order."""
    outcomes: dict[str, str | None] = field(default_factory=dict)
    """By the call's key. None where the run ended before it heard the result."""
    replies: set[str] = field(default_factory=set)
    completed: bool = False


async def trace_of(temporal: Client, workflow_id: str, run_id: str) -> Trace | None:
    """None if Temporal does not have the run."""
    try:
        history = await temporal.get_workflow_handle(workflow_id, run_id=run_id).fetch_history()
    except RPCError as error:
        if error.status is RPCStatusCode.NOT_FOUND:
            return None
        raise
    reader = _Reader(temporal, run_id)
    for event in history.events:
        await reader.read(event)
    return reader.trace


class _Reader:
    def __init__(self, temporal: Client, run_id: str) -> None:
        self.trace = Trace()
        self._converter, self._run_id = temporal.data_converter, run_id
        self._keys: dict[int, str] = {}

    async def read(self, event: HistoryEvent) -> None:
        kind = event.WhichOneof("attributes") or ""
        details = getattr(event, kind)
        match kind.removesuffix("_event_attributes"):
            case "workflow_execution_started":
                by_hand = f"{details.workflow_type.name}-{self._run_id}"
                await self._called(event.event_id, details.input.payloads, by_hand)
            case "activity_task_scheduled":
                self.trace.steps.append(details.activity_type.name)
                await self._called(event.event_id, details.input.payloads, "")
            case "start_child_workflow_execution_initiated":
                self.trace.steps.append(details.workflow_type.name)
            case "activity_task_completed":
                await self._answered(details.scheduled_event_id, details.result.payloads)
            case "marker_recorded" if "result" in details.details:
                if text := (await self._value(details.details["result"].payloads)).get("text"):
                    self.trace.replies.add(text)
            case "workflow_execution_completed":
                self.trace.completed = True
                await self._answered(1, details.result.payloads)
            case "workflow_execution_continued_as_new":
                self.trace.completed = True

    async def _called(self, event_id: int, payloads: Sequence[Payload], unnamed: str) -> None:
        if "arguments" in (call := await self._value(payloads)):
            key = self._keys[event_id] = call.get("key") or unnamed
            self.trace.outcomes[key] = None

    async def _answered(self, event_id: int, payloads: Sequence[Payload]) -> None:
        if key := self._keys.get(event_id):
            self.trace.outcomes[key] = (await self._value(payloads)).get("outcome")

    async def _value(self, payloads: Sequence[Payload]) -> dict[str, Any]:
        values = await self._converter.decode(payloads[:1]) if payloads else []
        return values[0] if values and isinstance(values[0], dict) else {}
