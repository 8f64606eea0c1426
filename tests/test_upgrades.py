"""What each release stored opens, whole, in this one, and its open work is finished."""

import json
from pathlib import Path

import pytest
from temporalio import workflow
from temporalio.client import WorkflowHistory
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.worker import Replayer
from temporalio.worker.workflow_sandbox import SandboxedWorkflowRunner, SandboxRestrictions

from mostrador.domain.calls import Verdict
from mostrador.domain.yaml_file import read_yaml
from mostrador.staff import kitchen
from mostrador.store import evidence, replies
from tests.console import Console
from tests.shop import eventually
from worker import WORKFLOWS

RELEASES = Path(__file__).parent / "releases"
HISTORIES = sorted(RELEASES.glob("*/*/*.json"))


def history_in(text):
    saved = json.loads(text)
    workflow_id = saved["events"][0]["workflowExecutionStartedEventAttributes"]["workflowId"]
    return WorkflowHistory.from_json(workflow_id, saved)


def replayer():
    """In the sandbox, which the worker goes without, so that a clock or a file would be refused."""
    shared = SandboxRestrictions.default.with_passthrough_modules("mostrador", "activities")
    return Replayer(
        workflows=WORKFLOWS,
        data_converter=pydantic_data_converter,
        workflow_runner=SandboxedWorkflowRunner(restrictions=shared),
    )


async def test_every_saved_history_replays():
    async def histories():
        for file in HISTORIES:
            yield history_in(file.read_text())

    await replayer().replay_workflows(histories())

    every_kind = {workflow._Definition.must_from_class(kind).name for kind in WORKFLOWS}
    assert {file.name.split(".")[1] for file in HISTORIES} == every_kind


async def test_the_replay_notices_a_step_that_was_renamed():
    turn = next(text for text in map(Path.read_text, HISTORIES) if '"name": "decide"' in text)
    changed = history_in(turn.replace('"name": "decide"', '"name": "choose"'))

    with pytest.raises(workflow.NondeterminismError):
        await replayer().replay_workflow(changed)


def stored(business):
    folders = sorted(RELEASES.glob(f"*/{business}"))
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.parent.name)


@pytest.fixture
async def reopened(servers, shop_with, folder, exits):
    """It has answered the message that waited, and all that it stored before can be read."""
    await servers.postgres.load(folder / "store.dump")
    name = read_yaml(folder / "business.yaml")["id"]
    shop = await shop_with(folder, id=name, variables={"MOSTRADOR_SWEEP_SECONDS": "1"})
    await shop.settled()
    console = await exits.enter_async_context(Console(shop))
    await console.sign_in("Ana")
    for chat in await shop.rows("conversations"):
        said = await replies.since(shop.db, chat["id"], 0)
        assert said and all(reply.receipts for reply in said)
        assert said[0].text.split()[0] in await console.read(f"/console/conversations/{chat['id']}")
    assert await evidence.effects_without_receipts(shop.db) == []
    return shop


async def told(shop, words):
    return await eventually(lambda: shop.rows("replies", f"text ~ '{words}'"))


@stored("tutienda")
async def test_a_shop_remembers_its_requests_and_finishes_its_approval(reopened):
    again = await reopened.say("Mi pedido 4521 llegó roto, quiero un reemplazo")
    [waiting] = await reopened.rows("approvals", "state = 'pending'")
    await reopened.client.decide(waiting["id"], Verdict(decision="approved", by="Ana"))

    assert again.result("create_replacement_request")["outcome"] == "existing"
    assert await told(reopened, "#4525.*quedó aprobad")


@stored("taqueria")
async def test_a_restaurant_keeps_its_points_and_finishes_its_order(reopened):
    [cooking] = await reopened.rows("food_orders", "status = 'received'")
    await kitchen.advance(reopened.client, cooking["order_id"], "ready", "Ana")

    assert await told(reopened, f"#{cooking['order_id']}.*está listo")
    assert (await reopened.say("¿Cuántos puntos tengo?")).result("check_points")["points"] == 24
