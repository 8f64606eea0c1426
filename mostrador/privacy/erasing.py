"""Erasing one customer, or conversations that are past their time.

One transaction deletes the rows and queues their workflows' ids. The histories go afterwards, so
no receipt is ever without its run, and whatever stops halfway is finished by the sweep.
"""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from temporalio.client import Client as Temporal

from mostrador.client import Client
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.privacy.records import workflows_of
from mostrador.store import customers, erasure
from mostrador.store.customers import Customer
from mostrador.store.database import Pool, transaction
from mostrador.temporal import runs
from mostrador.temporal.runs import Run

CONVERSATIONS_PER_SWEEP = 50
WORKFLOWS_PER_SWEEP = 500
WATCHED_FOR = timedelta(minutes=2)
"""A turn that was under way may still start a run, and Temporal may be slow to list it."""


async def erase_rows(client: Client, name: str) -> None:
    """`name` is a phone in E.164 or a channel's id."""
    business = await client.business.get()
    customer = await customers.find(client.pool, name, business.region)
    ids = list(await runs.tagged(client.temporal, business.id, customer.names))
    if words := await customers.reviewed_words(client.pool, customer):
        await client.business.revise(partial(_without_examples, words))
    async with transaction(client.pool) as db:
        customer = await customers.find(db, name, business.region, lock=True)
        ids += await workflows_of(db, business.id, customer)
        await erasure.queue_workflows(db, ids)
        await erasure.delete_customer(db, customer)


def _without_examples(words: set[str], edits: Facts) -> Facts:
    kept = {
        label: [line for line in lines if not any(line in said for said in words)]
        for label, lines in edits.get("examples", {}).items()
    }
    return edits | {"examples": {label: lines for label, lines in kept.items() if lines}}


async def runs_left(pool: Pool, temporal: Temporal, workflow_ids: Sequence[str]) -> list[Run]:
    """Not those of a conversation that the customer has begun again since."""
    found = await runs.of_workflows(temporal, workflow_ids)
    since = await erasure.begun_again(pool, [run.root_id for run in found])
    return [r for r in found if r.root_id not in since or r.started_at < since[r.root_id]]


async def sweep(pool: Pool, temporal: Temporal, business: Business) -> int:
    """One bounded step of retention and of unfinished erasures. Counts erased conversations."""
    keep_for = business.chats.keep_for
    erased = await _erase_idle(pool, business.id, keep_for) if keep_for else 0
    if ids := await erasure.claim_workflows(pool, WATCHED_FOR, WORKFLOWS_PER_SWEEP):
        for run in (left := await runs_left(pool, temporal, ids)):
            await runs.delete(temporal, run)
        unfinished = {name for run in left for name in (run.workflow_id, run.root_id, run.run_id)}
        await erasure.release_workflows(pool, list(set(ids) - unfinished), WATCHED_FOR)
    return erased


async def _erase_idle(pool: Pool, business_id: str, keep_for: timedelta) -> int:
    async with transaction(pool) as db:
        if idle := await erasure.lock_idle(db, keep_for, CONVERSATIONS_PER_SWEEP):
            ids = await workflows_of(db, business_id, Customer([], [], idle))
            await erasure.queue_workflows(db, ids)
            await erasure.delete_conversations(db, idle)
    return len(idle)
