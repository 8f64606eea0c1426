"""The MCP server, through the `mcp` package's own client."""

import asyncio
import subprocess
import sys
from datetime import timedelta

import pytest
from mcp import Client
from mcp.client.oauth import BearerAuth

from mostrador.domain import tokens
from mostrador.domain.calls import Verdict
from mostrador.gateway.passes import customer_token
from tests.shop import OTHER_PHONE, PHONE


def token_for(shop, phone=PHONE, audience=tokens.MCP, hours=1):
    return customer_token(shop.settings, audience, phone, timedelta(hours=hours))


def connect(shop, phone=PHONE, **options):
    return Client(f"{shop.url}/mcp", auth=BearerAuth(token_for(shop, phone)), **options)


async def call(agent, tool, **arguments):
    result = await agent.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


def outcomes(result):
    return [f"{receipt['tool']}.{receipt['outcome']}" for receipt in result["receipts"]]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_tools_follow_the_business_file_and_name_no_customer(shop_with, mode):
    shop = await shop_with(worker=False)
    async with connect(shop, mode=mode) as agent:
        before = {tool.name: tool for tool in (await agent.list_tools()).tools}
        shop.edit(specialists={"support": {"tools": ["lookup_order"]}})
        after = {tool.name for tool in (await agent.list_tools()).tools}
        withdrawn = await agent.call_tool("cancel_order", {"order_id": "4524"})

    assert before["lookup_order"].annotations.read_only_hint
    assert not before["cancel_order"].annotations.read_only_hint
    assert "phone" not in str([tool.input_schema for tool in before.values()])
    assert after == {"lookup_order", "answer", "hand_off", "mostrador_confirm", "mostrador_replies"}
    assert withdrawn.is_error


async def test_a_call_runs_the_same_workflow_once_however_often_it_is_repeated(shop):
    arguments = {"order_id": "#4521", "reason": "llegó rota", "idempotency_key": "k1"}
    async with connect(shop) as agent:
        first, again = await asyncio.gather(
            *(call(agent, "create_replacement_request", **arguments) for _ in range(2))
        )
        other = await call(agent, "create_replacement_request", **arguments | {"order_id": "4523"})

    assert first == again
    assert outcomes(first) == [
        "lookup_order.found",
        "create_replacement_request.approved",
        "notify_support_team.sent",
    ]
    assert first["receipts"][1]["facts"] == {
        "request_id": (await shop.rows("replacement_requests"))[0]["request_id"],
        "order_id": "4521",
        "decision": "approved",
    }
    assert "create_replacement_request.rejected" in outcomes(other)
    assert len(await shop.mails()) == 2


async def test_the_token_alone_says_whose_orders_and_replies_these_are(shop):
    async with connect(shop) as owner, connect(shop, OTHER_PHONE) as stranger:
        own = await call(owner, "lookup_order", order_id="4522")
        heard = await call(stranger, "mostrador_replies")
        theirs = await call(stranger, "lookup_order", order_id="4522", customer_phone=PHONE)

    assert "tostador" in own["text"]
    assert heard["replies"] == []
    assert outcomes(theirs) == ["lookup_order.not_found"]


async def test_an_approvals_end_is_fetched_without_what_staff_noted(shop):
    async with connect(shop) as agent:
        asked = await call(agent, "cancel_order", order_id="4524")
        waiting = call(agent, "mostrador_replies", after=asked["reply_id"], wait_seconds=25)
        verdict = Verdict(decision="approved", by="Ana", note="cliente difícil")
        late, _ = await asyncio.gather(waiting, shop.client.decide(1, verdict))

    assert "cancel_order.pending_approval" in outcomes(asked)
    assert "cancel_order.cancelled" in outcomes(late["replies"][0])
    assert "difícil" not in str(late)


async def test_a_read_back_waits_for_the_customers_yes(shop_with):
    shop = await shop_with("taqueria")
    dish = next(iter((await shop.client.business.get()).restaurant.menu))
    items = [{"item": dish, "quantity": 3, "note": "sin cebolla"}]
    async with connect(shop) as agent:
        proposed = await call(agent, "place_order", items=items)
        yes = {"confirmation_id": proposed["confirmation_id"], "agree": True}
        placed = await call(agent, "mostrador_confirm", **yes)
        repeated = await call(agent, "mostrador_confirm", **yes)

    assert proposed["status"] == "needs_confirmation"
    assert "sin cebolla" in proposed["text"]
    assert placed == repeated
    assert len(await shop.rows("receipts", "tool = 'place_order'")) == 1


async def test_bad_calls_are_explained_and_store_nothing(shop_with):
    shop = await shop_with(worker=False)
    async with connect(shop) as agent:
        missing = await agent.call_tool("lookup_order", {})
        systems_own = await agent.call_tool("notify_support_team", {})

    assert (missing.is_error, systems_own.is_error) == (True, True)
    assert "order_id" in missing.content[0].text
    assert await shop.rows("messages") == []


async def test_only_a_live_token_for_mcp_is_let_in(shop_with):
    shop = await shop_with(worker=False)

    async def status_of(token, padding="", **headers):
        headers |= {"Authorization": f"Bearer {token}", "Accept": "application/json"}
        listing = {"jsonrpc": "2.0", "id": f"1{padding}", "method": "tools/list"}
        return (await shop.http.post("/mcp", json=listing, headers=headers)).status_code

    for token in (
        token_for(shop, audience=tokens.WEB_CHAT),
        token_for(shop, hours=-1),
        shop.settings.api_key,
    ):
        assert await status_of(token) == 401
    assert await status_of(token_for(shop), Origin="https://elsewhere.example") == 403
    assert await status_of(token_for(shop), padding="0" * 200_000) == 413
    assert await status_of(token_for(shop)) == 200


def test_a_gateway_does_not_load_the_mcp_package_until_it_is_called():
    probe = "import sys, mostrador.gateway.app; sys.exit('mcp' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
