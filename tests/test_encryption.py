"""With MOSTRADOR_PAYLOAD_KEYS, histories are unreadable except through the codec, for staff."""

import json
import re
from base64 import b64encode
from dataclasses import replace

import pytest
from google.protobuf.json_format import MessageToDict
from hypothesis import given
from hypothesis import strategies as st
from playwright.async_api import expect
from temporalio.api.common.v1 import Payload, Payloads
from temporalio.client import WorkflowFailureError

from mostrador.audit.checks import audit
from mostrador.cli.stack.binaries import installed
from mostrador.cli.stack.process import run
from mostrador.domain.errors import BadInput
from mostrador.privacy import records
from mostrador.temporal.connection import connect
from mostrador.temporal.encryption import Encryption
from tests.console import console_of, sign_in
from tests.shop import eventually
from tests.test_privacy import BROKEN, E164, TRACES, WORD, by_hand, histories

OLD, NEW = "1" * 64, "2" * 64
KEYS = {"MOSTRADOR_PAYLOAD_KEYS": f"{NEW},{OLD}"}


@given(st.binary())
async def test_any_listed_key_opens_a_payload_and_a_plain_one_passes(data):
    plain = Payload(metadata={"encoding": b"binary/plain"}, data=data)
    [old], [new] = [await Encryption(keys).encode([plain]) for keys in (OLD, f"{NEW}, {OLD}")]

    assert await Encryption(f"{NEW},{OLD}").decode([old, new, plain]) == [plain] * 3
    with pytest.raises(BadInput, match="No key"):
        await Encryption(OLD).decode([new])


@pytest.mark.parametrize("keys", ["short", f"{NEW},short", ","])
def test_a_weak_key_is_refused(keys):
    with pytest.raises(BadInput, match="openssl rand"):
        Encryption(keys)


async def test_no_phone_message_or_failure_is_readable_in_a_stored_history(shop_with):
    shop = await shop_with(variables=KEYS)
    await shop.say(BROKEN)
    with pytest.raises(WorkflowFailureError) as failed:
        await by_hand(shop, "4521", WORD)

    async def all_three():
        return len(found := await histories(shop)) >= 3 and found

    stored = b"".join((await eventually(all_three)).values()).decode("latin-1")
    assert "lookup_order" in stored
    assert TRACES.findall(stored) == []
    assert WORD in str(failed.value.cause)
    assert (await audit(shop.client)).mismatches == []
    assert WORD in json.dumps(json.loads(await records.export(shop.client, E164))["histories"])


async def test_a_plain_run_goes_on_under_a_new_key_and_takes_a_plain_signal(shop):
    await shop.say("Cancela mi pedido 4524")
    await eventually(lambda: shop.rows("deliveries", "tool = 'ask_approver' AND state = 'sent'"))
    await shop.stop_worker()
    shop.settings = shop.settings.changed(payload_keys=NEW)
    await shop.start_worker()

    await run(
        await installed(shop.settings.cache) / "temporal",
        *("workflow", "signal", "--workflow-id", f"{shop.id}-approval-1", "--name", "decide"),
        *("--input", '{"decision": "approved", "by": "Ana"}'),
        environment=shop.settings.environment,
        purpose="signal",
    )

    await eventually(lambda: shop.rows("cancellations", "approved_by = 'Ana'"))
    await shop.settled()
    keyed = replace(shop.client, temporal=await connect(shop.settings))
    assert (await audit(keyed)).mismatches == []


async def test_the_codec_serves_a_login_for_as_long_as_it_lasts(shop_with, exits):
    shop = await shop_with(variables=KEYS, worker=False)
    console = await console_of(shop, exits)
    [address] = re.findall(r'value="(http\S+)"', (await console.get("/console/codec")).text)
    bearer = {"Authorization": f"Bearer {address.rpartition('/')[2]}"}
    plain = MessageToDict(Payloads(payloads=[Payload(data=b"hola")]))

    sealed = (await shop.http.post(f"{address}/encode", json=plain)).json()
    assert sealed != plain
    assert (await shop.http.post("/codec/decode", json=sealed, headers=bearer)).json() == plain
    assert (await shop.http.post(f"{address}/decode", content=b"\xff[")).status_code == 400
    for headers in ({}, {"Authorization": f"Bearer {shop.settings.api_key}"}):
        refused = await shop.http.post("/codec/decode", json=sealed, headers=headers)
        assert refused.status_code == 401
    assert (await shop.http.get("/console/codec")).status_code == 303

    async def shared_with(origin, path):
        response = await shop.http.post(path, json=sealed, headers={"Origin": origin})
        return "access-control-allow-origin" in response.headers

    assert await shared_with(shop.settings.temporal_ui_url, f"{address}/decode")
    assert not await shared_with("https://other.example", f"{address}/decode")
    assert not await shared_with(shop.settings.temporal_ui_url, "/chat")

    await console.submit("/console/logout")
    assert (await shop.http.post(f"{address}/decode", json=sealed)).status_code == 401


async def test_staff_read_an_encrypted_history_in_temporals_own_ui(shop_with, page):
    shop = await shop_with(variables=KEYS)
    child = (await shop.say(BROKEN)).receipts[1]
    await page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
    await sign_in(page, shop, path="/console/codec")
    address = await page.input_value("#address")

    await page.goto(child["url"])
    await expect(page.locator("body")).to_contain_text(b64encode(b"gAAAAA").decode())
    await expect(page.locator("body")).not_to_contain_text(E164)
    await (
        page.get_by_test_id(re.compile("data-encoder-status")).locator("visible=true").first.click()
    )
    await page.get_by_text("Use my browser setting").click()
    await page.locator("#data-encoder-endpoint-input").fill(address)
    await page.get_by_role("button", name="Apply").click()
    await page.reload()

    await expect(page.locator("body")).to_contain_text(E164)
