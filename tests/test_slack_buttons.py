"""Approve and Deny in Slack, against the stand-in of its API."""

import asyncio
import hmac
import json
import time
from urllib.parse import urlencode

import pytest

from tests.shop import eventually
from tests.standins.slack import SIGNING_SECRET, SlackApi

APPROVERS = {"U1": "Ana", "U2": "Beto <!channel>"}


@pytest.fixture
async def slack(exits):
    return await exits.enter_async_context(SlackApi())


@pytest.fixture
async def shop(shop_with, slack):
    """With a cancellation that waits in Slack."""
    rules = {"slack_channel": "C1", "slack_approvers": APPROVERS}
    shop = await shop_with(variables=slack.variables, approvals=rules)
    await shop.say("Quiero cancelar el pedido 4524")
    await eventually(lambda: slack.messages)
    return shop


async def click(shop, slack, user, action, *, secret=SIGNING_SECRET, seconds_ago=0):
    buttons = slack.messages[0]["blocks"][-1]["elements"]
    payload = {
        "type": "block_actions",
        "user": {"id": user},
        "response_url": slack.response_url,
        "actions": [button for button in buttons if button["action_id"] == action],
    }
    body, moment = urlencode({"payload": json.dumps(payload)}), int(time.time()) - seconds_ago
    signature = hmac.new(secret.encode(), f"v0:{moment}:{body}".encode(), "sha256").hexdigest()
    headers = {"X-Slack-Request-Timestamp": str(moment), "X-Slack-Signature": f"v0={signature}"}
    return await shop.http.post("/slack/actions", content=body, headers=headers)


def told(slack, words):
    return eventually(lambda: [said for said in slack.responses if words in said["text"]])


async def test_the_first_click_decides_and_the_loser_is_told_who_did(shop, slack):
    await click(shop, slack, "U2", "approve")
    [record] = await told(slack, "Aprobada")
    await click(shop, slack, "U1", "deny")
    [to_loser] = await told(slack, "no cambió nada")

    [approval] = await shop.rows("approvals")
    assert (approval["state"], approval["decided_by"]) == ("approved", APPROVERS["U2"])
    assert record["replace_original"]
    assert "4524" in record["text"]
    assert to_loser["response_type"] == "ephemeral"
    assert "Aprobada por Beto &lt;!channel&gt;" in to_loser["text"]


async def test_only_a_listed_approvers_fresh_and_signed_click_counts(shop, slack):
    garbled = {"X-Slack-Request-Timestamp": "soon", "X-Slack-Signature": "v0=1"}
    refused = await asyncio.gather(
        click(shop, slack, "U1", "approve", secret="another"),
        click(shop, slack, "U1", "approve", seconds_ago=600),
        shop.http.post("/slack/actions", content=b"\xff", headers=garbled),
        shop.http.post("/slack/actions"),
    )
    await click(shop, slack, "U9", "approve")

    [to_stranger] = await told(slack, "U9")
    assert [response.status_code for response in refused] == [403] * 4
    assert not to_stranger["replace_original"]
    assert await shop.rows("approvals", "state = 'pending'")


async def test_a_click_is_acknowledged_while_no_worker_runs_and_is_not_lost(shop, slack):
    await shop.stop_worker()

    assert (await click(shop, slack, "U1", "deny")).status_code == 200
    await told(slack, "aún no queda registrada")
    await shop.start_worker()

    await told(slack, "Rechazada por Ana")
    assert await shop.rows("approvals", "state = 'denied'")


async def test_without_a_signing_secret_no_click_is_taken(shop_with):
    shop = await shop_with(worker=False)

    response = await shop.http.post("/slack/actions")

    assert response.status_code == 503
    assert "MOSTRADOR_SLACK_SIGNING_SECRET" in response.text
