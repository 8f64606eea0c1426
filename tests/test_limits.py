"""Each stated limit refuses quickly, and a process that meets one stays small."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from mostrador.gateway.limits import HEAD_BYTES, LARGER, USUAL_BYTES
from tests.console import console_of
from tests.shop import OTHER_PHONE, PHONE, eventually
from tests.standins.meta import Meta
from tests.standins.openai import call
from tests.test_operations import gateway_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="memory is measured as Linux does")

MB = 2**20
CAPPED_CLI = f"""
import resource
resource.setrlimit(resource.RLIMIT_DATA, ({500 * MB}, {500 * MB}))
from mostrador.cli.app import main
main()
"""


def peak_of(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024


async def chunks(start, megabytes):
    yield start
    for _ in range(megabytes):
        yield b"a" * MB


async def test_an_oversized_body_is_refused_with_or_without_its_length(shop_with, exits):
    meta = await exits.enter_async_context(Meta())
    shop = await shop_with(worker=False, variables=meta.variables)
    gateway = await gateway_process(shop, exits)
    console = await console_of(shop, exits)
    console.headers["Authorization"] = f"Bearer {shop.settings.api_key}"
    upload = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    Path(f"/proc/{gateway.pid}/clear_refs").write_text("5")  # Forgets the peak so far.
    before = peak_of(gateway)

    for path, kind, start in [
        ("/chat", "application/json", b'{"chatInput": "'),
        ("/whatsapp", "application/json", b'{"entry": "'),
        ("/console/login", "application/x-www-form-urlencoded", b"name="),
        ("/console/orders/import", "multipart/form-data; boundary=x", upload),
    ]:
        for length in ({}, {"Content-Length": str(len(start) + 64 * MB)}):
            headers = {"Content-Type": kind, **length}
            response = await console.post(path, content=chunks(start, 64), headers=headers)
            assert response.status_code == 413, (path, length, response.text)
            assert f"{LARGER.get(path, USUAL_BYTES):,} bytes" in response.text

    assert peak_of(gateway) - before < 25 * MB
    assert await shop.rows("messages") == []
    reader, writer = await asyncio.open_connection("127.0.0.1", console.base_url.port)
    writer.write(b"POST /chat HTTP/1.1\r\nCookie: " + b"a" * HEAD_BYTES)
    assert b"headers are larger than 100,000 bytes" in await asyncio.wait_for(reader.read(), 30)
    writer.close()


async def capped(shop, *arguments):
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", CAPPED_CLI, *map(str, arguments)),
        env={**shop.settings.environment, "OPENBLAS_NUM_THREADS": "1"},
        stdin=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    _, complaint = await child.communicate()
    assert child.returncode == 1
    return complaint.decode()


async def test_files_past_a_limit_are_refused_within_500_mb(shop_with, tmp_path):
    shop = await shop_with(worker=False)
    with (orders := tmp_path / "orders.csv").open("wb") as sparse:
        sparse.truncate(2000 * MB)
    assert "100" in (said := await capped(shop, "orders", "import", orders)), said
    assert "Traceback" not in said

    laughs = "a0: &a0 [x]\n" + "".join(
        f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
    )
    file = shop.folder / "business.yaml"
    orders.replace(file)
    assert "limit of 2,000,000 bytes" in await capped(shop, "customer", "export", "--id", "x")
    for content, cause in [
        ("[" * 1_000_000, "nesting"),
        ("- " * 21, "limit of 20"),
        (laughs, "aliases"),
    ]:
        file.write_text(content)
        assert cause in await capped(shop, "customer", "export", "--id", "x")


async def test_a_customer_cannot_pile_up_messages_while_nobody_answers(shop_with):
    variables = {"MOSTRADOR_REPLY_WAIT_SECONDS": "0.01"}
    shop = await shop_with(worker=False, variables=variables, limits={"unanswered_messages": 3})
    phones = [PHONE] * 5 + [OTHER_PHONE]

    posted = [await shop.post("hola", phone, session=n) for n, phone in enumerate(phones)]

    assert [response.status_code for response in posted] == [202, 202, 202, 429, 429, 202]
    assert len(await shop.rows("messages")) == 4


async def test_past_the_days_tokens_the_model_is_not_called_again(shop_with, model):
    shop = await shop_with(variables=model.variables, limits={"model_tokens_per_day": 400})
    model.otherwise = call("answer", topic="greeting")

    async def is_past_the_budget():
        return "budget" in (await shop.say("buenas, ¿qué tal todo?")).receipts[0]["decided_by"]

    await eventually(is_past_the_budget)
    calls = len(model.requests)

    assert await is_past_the_budget()
    assert len(model.requests) == calls > 0
