"""Talking is a tool call too, so that even a question has a receipt behind it."""

from activities.desk import Job
from mostrador.domain.base import Facts
from mostrador.domain.calls import Result, Row
from mostrador.domain.catalog import contracts_of
from mostrador.store import cases, messages, receipts


async def answer(job: Job, topic: str) -> Result:
    if topic != "greeting":
        return Result.of(topic)
    cause = job.cause
    standing = await messages.standing(job.db, job.business, cause.customer, cause.message_id)
    return Result.of(topic, frequent=standing.frequent)


async def ask(job: Job, what: str, **choices: object) -> Result:
    return Result.of(what, **choices)


async def acknowledge(job: Job, what: str) -> Result:
    return Result.of(what, channel=job.cause.channel)


async def propose(job: Job, tool: str, arguments: Facts) -> Result:
    """Reads a write back, with what its `first` call found."""
    facts, terms = contracts_of(job.business)[tool].speakable(arguments), ""
    if job.call.after and (first := await receipts.find(job.db, job.call.after)):
        facts, terms = facts | first.result.facts, first.result.terms
    return Result.of("confirm", **facts | {"tool": tool, "terms": terms})


async def hand_off(job: Job, reason: str) -> Result:
    case_id, outcome = await cases.open_case(
        job.db, job.cause.conversation_id, reason, job.call.key
    )
    row = Row(table="cases", match={"id": case_id})
    return Result.of(outcome, case_id=case_id, reason=reason, row=row)


TOOLS = (answer, ask, acknowledge, propose, hand_off)
