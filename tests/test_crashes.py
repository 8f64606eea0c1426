"""A real worker process, killed with -9 at the worst moments."""

import asyncio

import pytest

from mostrador.audit.checks import audit
from mostrador.cli.stack import services
from tests.shop import eventually
from tests.standins.google import Google
from tests.standins.serving import Stall
from tests.test_replacement_turn import BROKEN_BLENDER, THREE_TOOLS

# Holds the commit of a request, so that the worker can die before it hears of it.
HOLD_THE_COMMIT = """
CREATE FUNCTION wait_at_the_gate() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON replacement_requests
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wait_at_the_gate();
"""


@pytest.fixture
def worker_process(exits):
    async def start(shop):
        process = services.worker(shop.settings, f"worker-{shop.id}")
        exits.push_async_callback(process.kill)
        await process.start()
        return process

    return start


async def test_killed_between_the_insert_and_its_acknowledgement(shop_with, worker_process):
    shop = await shop_with(worker=False)
    worker = await worker_process(shop)
    await shop.db.execute(HOLD_THE_COMMIT)
    async with shop.db.acquire() as gate, gate.transaction():
        await gate.execute("SELECT pg_advisory_xact_lock(1)")
        turn = asyncio.create_task(shop.say(BROKEN_BLENDER))
        await eventually(lambda: shop.rows("pg_locks", "NOT granted AND objid = 1"))
        await worker.kill()
    [committed] = await eventually(lambda: shop.rows("replacement_requests"))
    await shop.start_worker()

    assert (await turn).outcomes[1:] == [f"{THREE_TOOLS[1]}.approved", f"{THREE_TOOLS[2]}.sent"]
    assert await shop.rows("replacement_requests") == [committed]
    assert len(await shop.mails()) == 1
    assert (await audit(shop.client)).mismatches == []


async def test_killed_between_gmails_acceptance_and_its_answer(shop_with, worker_process, exits):
    google = await exits.enter_async_context(Google())
    shop = await shop_with(worker=False, variables=google.variables)
    worker = await worker_process(shop)
    google.fail(Stall(), on="drafts/send")
    turn = asyncio.create_task(shop.say(BROKEN_BLENDER))
    await eventually(lambda: google.sent)
    await worker.kill()
    await shop.db.execute("UPDATE deliveries SET claimed_until = now()")
    await shop.start_worker()

    assert (await turn).outcomes[-1] == "notify_support_team.sent"
    assert len(await shop.rows("replacement_requests")) == len(google.sent) == 1
    assert (await audit(shop.client)).mismatches == []
