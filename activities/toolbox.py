"""Runs any tool as an activity of its own name, and holds it to its contract."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic import ValidationError
from temporalio import activity
from temporalio.common import RawValue
from temporalio.exceptions import ApplicationError

from activities.consequences import with_consequences
from activities.courier import Courier
from activities.desk import Desk, Job
from activities.tools import TOOLS, Tool
from activities.tools.declared import run_declared
from mostrador.domain.business import Business
from mostrador.domain.calls import Receipt, Result, Row, ToolCall
from mostrador.domain.catalog import contracts_of
from mostrador.domain.chats import Sender
from mostrador.domain.contracts import Contract
from mostrador.domain.errors import BadInput, Unavailable, explain
from mostrador.store import deliveries, messages, receipts
from mostrador.store.database import Connection, Database, transaction
from mostrador.store.deliveries import Delivery
from mostrador.temporal.waker import launch_of

log = logging.getLogger(__name__)

STOPPED = Result.refusal("stopped")
"""Staff hold the chat, or it was erased: nothing was done and nothing is said."""


class Toolbox:
    def __init__(self, desk: Desk, courier: Courier) -> None:
        self._desk, self._courier = desk, courier

    @activity.defn(dynamic=True)
    async def run(self, payloads: Sequence[RawValue]) -> Result:
        call = activity.payload_converter().from_payload(payloads[0].payload, ToolCall)
        business = await self._desk.business.get()
        if (contract := contracts_of(business).get(call.tool)) is None:
            raise ApplicationError(f"{business.id} has no tool {call.tool}", non_retryable=True)
        if call.message_id is None:
            call = await self._give_cause(business, contract, call)
        if call.delivery_id is None:
            tool = run_declared if call.tool in business.tools else TOOLS[call.tool]
        elif delivery := await self._courier.attempt_briefly(call.delivery_id):
            tool = partial(_report, delivery=delivery, contract=contract)
        else:
            return STOPPED
        if contract.effect != "write":
            return await self._read(business, contract, tool, call)
        async with transaction(self._desk.pool) as db:
            return await self._write(db, business, contract, tool, call)

    async def _read(
        self, business: Business, contract: Contract, tool: Tool, call: ToolCall
    ) -> Result:
        if (job := await self._job(self._desk.pool, business, call, lock=False)) is None:
            return STOPPED
        try:
            result = await tool(job, **call.arguments)
        except (Unavailable, BadInput) as error:
            # A customer does not wait out the outage of somebody else's system.
            may_pass = isinstance(error, Unavailable)
            if contract.effect != "read" or (
                may_pass and activity.info().attempt < contract.retry.attempts
            ):
                raise
            log.warning("%s cannot be looked up. %s", call.tool, error)
            result = Result.refusal("unavailable")
        return await _record(job, result)

    async def _write(
        self, db: Connection, business: Business, contract: Contract, tool: Tool, call: ToolCall
    ) -> Result:
        """The effect, what it owes and its receipt commit together or not at all."""
        if (job := await self._job(db, business, call, lock=True)) is None:
            return STOPPED
        if earlier := await receipts.find(db, call.key):
            return earlier.result
        if call.delivery_id is None and (job.cause.silenced or job.cause.answered):
            return STOPPED
        if call.delivery_id is None and contract.approval and not _is_approved(call):
            result = await _rehearse(db, job, tool)
        else:
            result = await tool(job, **call.arguments)
        return await _record(job, await with_consequences(job, contract, result))

    async def _job(
        self, db: Database, business: Business, call: ToolCall, lock: bool
    ) -> Job | None:
        cause = await messages.cause(db, call.message_id or 0, lock=lock)
        return Job(self._desk, db, business, cause, call) if cause else None

    async def _give_cause(self, business: Business, contract: Contract, call: ToolCall) -> ToolCall:
        """A child workflow that was started by hand gets an event, and so a chat and a reply."""
        try:
            written = str(call.arguments.get("customer_phone", ""))
            sender = Sender.by_phone(business, "workflow", written, "direct")
            arguments = contract.checked(call.arguments).arguments
        except (BadInput, ValidationError) as error:
            why = explain(error) if isinstance(error, ValidationError) else str(error)
            raise ApplicationError(f"Bad arguments. {why}", non_retryable=True) from None
        arguments["customer_phone"] = sender.phone
        call = ToolCall(tool=call.tool, arguments=arguments, key=call.key, decided_by="operator")
        chat_id = await messages.open_conversation(self._desk.pool, business, sender)
        message_id = await messages.add_event(self._desk.pool, chat_id, call.key, call)
        await self._desk.waker.conversation(chat_id, sender.customer)
        return call.model_copy(update={"message_id": message_id})


def _is_approved(call: ToolCall) -> bool:
    return call.verdict is not None and call.verdict.decision == "approved"


async def _rehearse(db: Connection, job: Job, tool: Tool) -> Result:
    """Runs the write and takes it back, so that staff are asked only about what would work."""
    rehearsal = db.transaction()
    await rehearsal.start()
    try:
        result = await tool(
            replace(job, call=job.call.model_copy(update={"verdict": None})), **job.call.arguments
        )
    finally:
        await rehearsal.rollback()
    if job.call.verdict:
        return Result.refusal(job.call.verdict.decision, **result.facts)
    return (
        Result.of("pending_approval", **result.facts, terms=result.terms) if result.ok else result
    )


async def _report(job: Job, delivery: Delivery, contract: Contract, **_: object) -> Result:
    """Says how far a delivery got, and never more."""
    state = delivery.state if delivery.is_settled else "queued"
    facts = {"delivery_id": delivery.id, "reference": delivery.reference}
    if contract.effect == "write":
        # The delivery is the action itself, so the customer is owed word of its end.
        await deliveries.mark_told(job.db, delivery.id, state)
        source = await receipts.find(job.db, delivery.call_key or "")
        facts |= source.result.facts if source else {}
    if contract.effect == "write" or delivery.tool in job.business.tools:
        facts |= delivery.answer
    return Result.of(
        # A conditional write says itself how it ended.
        str(facts.pop("outcome", state)),
        **facts,
        row=Row(table="deliveries", match={"id": delivery.id, "reference": delivery.reference}),
        launches=[]
        if delivery.is_settled
        else [launch_of(job.business.id, "delivery", delivery.id)],
    )


async def _record(job: Job, result: Result) -> Result:
    info = activity.info()
    receipt = Receipt(
        call=job.call,
        result=result,
        workflow_id=info.workflow_id or "",
        run_id=info.workflow_run_id or "",
    )
    return await receipts.add(job.db, receipt)
