"""Runs the tools that the business file declares."""

from activities.desk import Job
from mostrador.domain.base import Facts, digest
from mostrador.domain.calls import Result
from mostrador.domain.catalog import contracts_of
from mostrador.domain.declared.answers import records_in
from mostrador.domain.declared.contracts import found_first, parcel_of
from mostrador.domain.declared.placeholders import phone_values
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import BadInput
from mostrador.domain.text import quoted
from mostrador.domain.wording import Voice
from mostrador.store import earlier, outside, receipts
from mostrador.store.database import lock


async def run_declared(job: Job, customer_phone: str | None = None, **arguments: object) -> Result:
    tool = job.business.tools[job.call.tool]
    run = _read if tool.effect == "read" else _write
    return await run(job, tool, arguments | await _found_first(job, tool), customer_phone)


async def _found_first(job: Job, tool: DeclaredTool) -> Facts:
    """After an approval they are the facts that staff saw, not those of a new look."""
    if tool.first is None:
        return {}
    approved = await job.approval_facts()
    first = await receipts.find(job.db, job.call.after or "")
    if not (approved or (first and first.result.ok)):
        raise BadInput(f"{job.call.tool} may run only after {tool.first}.")
    facts = first.result.facts if first else approved
    return {name: facts.get(name) for name in found_first(job.business, tool)}


async def _read(job: Job, tool: DeclaredTool, values: Facts, phone: str | None) -> Result:
    answer = await _ask(job, tool, values | phone_values(phone))
    records = records_in(answer, tool, job.business, phone)
    if not records:
        # An id is repeated only if the customer typed it: a model's invention stays unsaid.
        asked = {name: job.call.arguments.get(name) for name in tool.arguments}
        ids = {
            n: quoted(str(asked[n] or ""), job.cause.said) for n in tool.arguments_of("order_id")
        }
        return Result.refusal("not_found", **asked | ids)
    rows = [dict.fromkeys(tool.facts) | record for record in records]
    return Result.of("found", **values | rows[0], rows=rows, terms=digest(rows[0]))


async def _ask(job: Job, tool: DeclaredTool, values: Facts) -> object:
    if tool.sql is None:
        return await job.desk.connectors.readable(job.business, job.call.tool).read(values)
    async with job.desk.databases.session(tool.sql.database, job.business, tool.seconds) as db:
        return await outside.fetch(db, tool.sql.query, values)


async def _write(job: Job, tool: DeclaredTool, values: Facts, phone: str | None) -> Result:
    """Puts it in the ledger, unless this customer has asked for the very same before."""
    name, verdict = job.call.tool, job.call.verdict
    # A request that cannot be put into words could be neither approved nor reported.
    Voice(job.business).say(f"{name}.action", **values)
    asked = contracts_of(job.business)[name].keyed(values)
    same = {key: asked.get(key) for key in {*tool.arguments, *tool.target.uses} & asked.keys()}
    terms = digest(job.cause.phone or job.cause.customer, name, same)
    await lock(job.db, terms)
    if state := await earlier.same_write(job.db, name, "accepted", terms, name, tool.repeat_after):
        return Result.refusal("repeated", **values, earlier=state)
    facts = values | {"customer_message": await job.said()}
    sent = facts | phone_values(phone) | {"decided_by": verdict and verdict.by}
    return Result.of("accepted", **facts, terms=terms, parcel=parcel_of(name, tool, sent))
