"""Waking workflows by name. The tables hold the work, so a lost or doubled wake-up is harmless."""

from datetime import timedelta

from temporalio.client import Client
from temporalio.common import (
    Priority,
    SearchAttributeKey,
    SearchAttributePair,
    TypedSearchAttributes,
    WorkflowIDConflictPolicy,
)

from mostrador.domain.base import digest
from mostrador.domain.calls import Launch, Verdict

BUSINESS = SearchAttributeKey.for_keyword("Business")
CUSTOMER = SearchAttributeKey.for_keyword("Customer")
ORDER = SearchAttributeKey.for_keyword("OrderId")
SEARCH_ATTRIBUTES = (BUSINESS, CUSTOMER, ORDER)

# A task held by a worker that died is offered again after this long.
TASK_TIMEOUT = timedelta(seconds=3)
RPC_TIMEOUT = timedelta(seconds=5)


def customer_tag(customer: str) -> str:
    """Search attributes are never encrypted, so they hold this in place of the phone."""
    return digest(customer)[:16]


def launch_of(business_id: str, subject: str, row_id: int | str) -> Launch:
    """`approval` and 7 give ApprovalWorkflow, with the id `BUSINESS-approval-7`."""
    name = f"{subject.title().replace('-', '')}Workflow"
    return Launch(workflow=name, id=f"{business_id}-{subject}-{row_id}", argument=row_id)


class Waker:
    def __init__(self, temporal: Client, business_id: str) -> None:
        self.temporal, self._business_id = temporal, business_id

    async def conversation(self, chat_id: str, customer: str, priority: int | None = None) -> None:
        await self._start(
            Launch(workflow="ConversationWorkflow", id=chat_id, argument=chat_id),
            signal="wake",
            customer=customer,
            priority=priority,
        )

    async def start(self, subject: str, row_id: int | str, signal: str | None = None) -> None:
        """Starts the workflow that looks after this row, unless it is running."""
        await self._start(launch_of(self._business_id, subject, row_id), signal)

    async def decide(self, approval_id: int, verdict: Verdict) -> None:
        await self._start(launch_of(self._business_id, "approval", approval_id), "decide", verdict)

    async def _start(
        self,
        launch: Launch,
        signal: str | None,
        *signal_arguments: object,
        customer: str | None = None,
        priority: int | None = None,
    ) -> None:
        attributes = [SearchAttributePair(BUSINESS, self._business_id)]
        if customer:
            attributes.append(SearchAttributePair(CUSTOMER, customer_tag(customer)))
        await self.temporal.start_workflow(
            launch.workflow,
            launch.argument,
            id=launch.id,
            task_queue=self._business_id,
            id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
            start_signal=signal,
            start_signal_args=signal_arguments,
            search_attributes=TypedSearchAttributes(attributes),
            priority=Priority(priority_key=priority),
            task_timeout=TASK_TIMEOUT,
            rpc_timeout=RPC_TIMEOUT,
        )
