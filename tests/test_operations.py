"""Metrics, logs and shutdown, of real worker and gateway processes where that matters."""

import asyncio
import json
import logging
import signal
import socket
import sys
import warnings

import httpx2
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from mostrador.cli.stack import services
from mostrador.process import JsonLines
from tests.shop import OTHER_PHONE, PATIENCE, eventually
from tests.standins.openai import call, error
from tests.standins.serving import Stall
from tests.standins.smtp import Relay
from tests.test_privacy import BROKEN, E164, TRACES, WORD

# Like many a real fault, it quotes the row.
BREAK_A_TOOL = """
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE '%', NEW; END$$;
CREATE TRIGGER refuse BEFORE INSERT ON replacement_requests FOR EACH ROW EXECUTE FUNCTION refuse();
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def started(exits, process):
    exits.push_async_callback(process.kill)
    await process.start()
    return process


async def worker_process(shop, exits, **changes):
    return await started(exits, services.worker(shop.settings.changed(**changes), f"w-{shop.id}"))


async def gateway_process(shop, exits):
    """From here on, the shop's requests go to it."""
    settings = shop.settings.changed(port=free_port())
    shop.url = shop.http.base_url = settings.base_url
    return await started(exits, services.gateway(settings, f"g-{shop.id}"))


def samples(text):
    return {
        "/".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def scrape(shop):
    key = {"Authorization": f"Bearer {shop.settings.api_key}"}
    found = samples((await shop.http.get("/metrics", headers=key)).raise_for_status().text)
    return {name.removeprefix("mostrador_"): value for name, value in found.items()}


async def test_metrics_count_each_turn_once_and_show_what_waits(model_shop, model):
    shop = model_shop
    assert (await shop.http.get("/metrics")).status_code == 401
    assert set((await scrape(shop)).values()) == {0}
    model.will(call("cancel_order", order_id="4524"), call("hand_off", reason="person"))
    model.will(error(500, "down"))
    for session, text in enumerate(["Cancela mi pedido 4524", "Con Ana, por favor", BROKEN]):
        await shop.say(text, session=session)
    await eventually(lambda: shop.rows("deliveries", "tool = 'ask_approver'"))
    await shop.settled()
    await shop.stop_worker()
    await shop.db.execute(
        """UPDATE replies SET created_at = created_at - interval '1 minute';
        UPDATE messages SET received_at = replies.created_at - interval '2 seconds'
        FROM replies WHERE replies.id = reply_id;
        INSERT INTO messages (conversation_id, external_id, received_at)
        SELECT min(id), 'late', now() - interval '1 hour' FROM conversations"""
    )

    for found in (await scrape(shop), await scrape(shop)):
        assert 3600 <= found["oldest_waiting_seconds"] < 3600 + PATIENCE
        expected = {
            "turns_total": 3,
            "model_calls_total": 2,
            "model_tokens_total": 1000,
            "model_takeovers_total": 1,
            "reply_seconds_sum": 6,
            "reply_seconds_count": 3,
            "reply_seconds_bucket/1.0": 0,
            "reply_seconds_bucket/2.5": 3,
            "waiting_messages": 1,
            "pending_approvals": 1,
            "open_cases": 1,
            "deliveries/sent": len(await shop.mails()),
            "deliveries/unknown": 0,
        }
        assert {name: found[name] for name in expected} == expected


async def test_each_failure_is_logged_with_ids_and_nothing_private(shop_with, model, exits):
    relay = await exits.enter_async_context(Relay(login=("shop", "relay-password")))
    shop = await shop_with(worker=False, variables=model.variables | relay.variables)
    processes = await asyncio.gather(worker_process(shop, exits), gateway_process(shop, exits))
    model.otherwise = error(401, f"Incorrect key sk-standin for {WORD} {E164}")
    relay.fail(f"554 5.7.1 Refused: {WORD} {E164}", on="BODY")

    mailed = await shop.say(BROKEN)
    await shop.db.execute(BREAK_A_TOOL)
    failed = await shop.say(BROKEN.replace("4521", "4523"), session="s2")
    garbled = await shop.temporal.start_workflow(
        "cancel_order", {"message_id": f"{WORD} {E164}"}, id=f"{shop.id}-x", task_queue=shop.id
    )
    await shop.post(WORD, phone=f"{WORD} {E164}")
    await shop.post(WORD * 20_000)
    await shop.http.get(f"/approve/{WORD}?phone={E164}")
    await shop.http.get(f"/chat/replies/{WORD}", headers={"Authorization": f"Bearer {WORD}"})
    multipart = {"Content-Type": "multipart/form-data; boundary=x"}
    await shop.http.post("/console/login", content=f"--x\r\n{WORD} {E164}", headers=multipart)
    await eventually(lambda: garbled.id in processes[0].log.read_text())
    await garbled.terminate()
    await asyncio.gather(*(process.stop() for process in processes))

    logs = "".join(process.log.read_text() for process in processes)
    settings = shop.settings
    secrets = (settings.api_key, settings.secret_key, settings.database_url)
    assert TRACES.findall(logs) == []
    assert [s for s in (*secrets, "relay-password", "sk-standin") if s in logs] == []
    lines = [json.loads(line) for line in logs.splitlines()]

    def logged(*words):
        return any(all(word in json.dumps(line) for word in words) for line in lines)

    assert logged("stands in for the model", mailed.receipts[0]["run_id"])
    assert logged("Delivery 1 is failed", mailed.receipts[0]["workflow_id"])
    assert logged("create_replacement_request", "RaiseError", failed.receipts[0]["workflow_id"])
    for refusal in ("POST /chat got 400", "POST /chat got 413", "{message_id} got 401"):
        assert logged(refusal)


@pytest.mark.parametrize(
    ("logger", "message", "arguments"),
    [
        ("asyncio", f"Task exception was never retrieved\nfuture: <Task {WORD}>", ()),
        ("temporalio.activity", f"Exception handling failed, original error: {WORD}", ()),
        ("mcp.server", "Unknown tool %s", (WORD,)),
        ("py.warnings", warnings.formatwarning(WORD, UserWarning, "x.py", 1), ()),
    ],
)
def test_a_library_cannot_quote_a_customer_into_the_log(logger, message, arguments):
    try:
        raise ValueError(WORD)
    except ValueError:
        record = logging.LogRecord(logger, logging.ERROR, "", 0, message, arguments, sys.exc_info())
    line = json.loads(JsonLines().format(record))

    assert WORD not in str(line)
    assert line["message"] and line["error"] == "ValueError"


async def test_a_worker_serves_its_metrics_and_finishes_a_mail_before_it_ends(shop_with, exits):
    relay, port = await exits.enter_async_context(Relay()), free_port()
    shop = await shop_with(worker=False, variables=relay.variables)
    worker = await worker_process(shop, exits, worker_metrics_port=port, delivery_wait_seconds=0.01)
    relay.fail(Stall(), on="BODY")
    assert (await shop.say(BROKEN)).outcomes[-1] == "notify_support_team.queued"
    await eventually(lambda: relay.mails)
    served = samples((await shop.http.get(f"http://127.0.0.1:{port}/metrics")).text)
    assert any(name.startswith("temporal_activity_execution_latency") for name in served)

    psutil.Process(worker.pid).send_signal(signal.SIGTERM)
    await eventually(lambda: _has_stopped_polling(port))
    relay.release()
    await eventually(lambda: not worker.pid)

    assert [delivery["state"] for delivery in await shop.rows("deliveries")] == ["sent"]
    assert len(relay.mails) == 1


async def _has_stopped_polling(port):
    async with httpx2.AsyncClient() as http:
        served = samples((await http.get(f"http://127.0.0.1:{port}/metrics")).text)
    return not any(
        count for name, count in served.items() if name.startswith("temporal_num_pollers")
    )


async def test_a_gateway_that_is_told_to_end_loses_no_accepted_message(shop_with, exits):
    shop = await shop_with(worker=False)
    own_url, gateway = shop.url, await gateway_process(shop, exits)
    messages = [{"session": f"s{n}", "phone": OTHER_PHONE, "messageId": "m"} for n in range(5)]
    waiting = asyncio.gather(*(shop.post("hola", **m) for m in messages), return_exceptions=True)
    await eventually(lambda: shop.db.fetchval("SELECT count(*) = 5 FROM messages"))

    await gateway.stop()
    await waiting
    await shop.start_worker()
    await shop.settled()

    shop.http.base_url = own_url
    assert all([(await shop.say("hola", **message)).text for message in messages])
    assert len(await shop.rows("replies")) == len(await shop.rows("messages")) == 5
