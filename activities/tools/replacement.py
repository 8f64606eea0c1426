"""The replacement request: read the order again, apply the policy, record the decision."""

from activities.desk import Job
from mostrador.domain.calls import Result, Row, Verdict
from mostrador.domain.orders import Order, spellings_of
from mostrador.domain.replacements import Ruling, rule_after_review, rule_on
from mostrador.domain.wording import Voice
from mostrador.store import replacements
from mostrador.store.database import lock
from mostrador.store.replacements import Request


async def create_replacement_request(
    job: Job, order_id: str, customer_phone: str, reason: str = ""
) -> Result:
    # Two sessions may ask at once. The unique index would refuse the second; this queues it.
    await lock(job.db, f"replacement {customer_phone}")
    order = await job.orders.find(order_id, customer_phone)
    order_ids = [order.order_id] if order else spellings_of(order_id)
    standing = await replacements.standing(job.db, order_ids, customer_phone)
    if standing and job.call.verdict:
        return await _review(job, standing, job.call.verdict, order)
    ruling = rule_on(order, job.business.replacements, job.business.today())
    if standing:
        if standing.ruling.decision != "rejected" or standing.ruling.same_basis(ruling):
            return _result("existing", standing, order)
        await replacements.retire(job.db, standing)
    request = await replacements.add(
        job.db,
        *(order_ids[0], customer_phone, ruling, _reason(job, ruling)),
        *(job.cause.said, job.call.key),
    )
    return _result(ruling.decision, request, order)


async def _review(job: Job, request: Request, verdict: Verdict, order: Order | None) -> Result:
    """A verdict on a request that waits, or staff overriding a refusal."""
    overrides = verdict.decision == "approved" and request.ruling.decision != "approved"
    if request.ruling.decision != "pending_approval" and not overrides:
        return _result("existing", request, order)
    ruling = rule_after_review(verdict.decision, request.ruling, order)
    reviewed = await replacements.review(job.db, request, ruling, _reason(job, ruling), verdict.by)
    return _result(ruling.decision, reviewed, order)


def _reason(job: Job, ruling: Ruling) -> str:
    return Voice(job.business).say(f"ground.{ruling.ground}", **ruling.model_dump())


def _result(outcome: str, request: Request, order: Order | None) -> Result:
    match = {"request_id": request.request_id, "order_id": request.order_id}
    for_now = {"decision": request.ruling.decision, "reason": request.reason}
    return Result.of(
        outcome,
        **request.model_dump(exclude={"ruling"}),
        **request.ruling.model_dump(exclude_none=True),
        **(order.model_dump(include={"product", "price", "customer_email"}) if order else {}),
        terms=str(request.request_id),
        row=Row(table="replacement_requests", match=match, for_now=for_now),
    )


TOOLS = (create_replacement_request,)
