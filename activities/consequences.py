"""What a write owes, stored in its own transaction: an approval, its parcel, its `then` calls."""

from activities.desk import Job
from mostrador.domain.base import Facts, digest
from mostrador.domain.calls import Result, Row, ToolCall
from mostrador.domain.catalog import contracts_of
from mostrador.domain.contracts import Contract
from mostrador.domain.parcels import Parcel
from mostrador.store import approvals, deliveries
from mostrador.store.earlier import owed_key
from mostrador.temporal.waker import launch_of


async def with_consequences(job: Job, contract: Contract, result: Result) -> Result:
    if result.outcome == "pending_approval":
        result = await _ask_staff(job, contract, result)
    parcels = {contract.name: result.parcel}
    if due := [then.tool for then in contract.then if result.outcome in then.on]:
        facts = await _facts_for_follow_ups(job, contract, result)
        for tool in due:
            if compose := contracts_of(job.business)[tool].compose:
                parcels[tool] = compose(contract.name, facts)
    call = job.call
    # Two calls may report one end of a delivery, and they owe what follows it once.
    cause = f"delivery-{call.delivery_id}-{result.outcome}" if call.delivery_id else call.key
    owed = [await _owe(job, tool, parcel, cause) for tool, parcel in parcels.items() if parcel]
    return result.model_copy(update={"owed": tuple(owed)})


async def _facts_for_follow_ups(job: Job, contract: Contract, result: Result) -> Facts:
    return {
        **job.context(),
        "customer_message": await job.said(),
        **contract.speakable(job.call.arguments),
        **result.facts,
        "customer_phone": job.cause.phone,
        "outcome": result.outcome,
    }


async def _ask_staff(job: Job, contract: Contract, result: Result) -> Result:
    asked_for = result.terms or contract.keyed(job.call.arguments)
    subject = digest(job.cause.phone or job.cause.customer, contract.name, asked_for)
    facts = job.context() | result.facts
    approval_id = await approvals.request(
        job.db, subject, job.cause.conversation_id, job.call, facts, job.business.approvals
    )
    if approval_id is None:
        return Result.refusal("already_pending", **result.facts)
    return Result.of(
        result.outcome,
        **result.facts,
        approval_id=approval_id,
        row=result.row or Row(table="approvals", match={"id": approval_id}),
        launches=[*result.launches, launch_of(job.business.id, "approval", approval_id)],
    )


async def _owe(job: Job, tool: str, parcel: Parcel, cause: str) -> ToolCall:
    call, key = job.call, owed_key(tool, cause)
    delivery_id = await deliveries.enqueue(
        job.db, key, tool, parcel, job.cause.conversation_id, call.key
    )
    return ToolCall(
        tool=tool,
        key=key,
        message_id=call.message_id,
        specialist=call.specialist,
        verdict=call.verdict,
        delivery_id=delivery_id,
    )
