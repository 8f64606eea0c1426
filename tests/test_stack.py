"""The whole stack, as `mostrador up`, `mostrador status` and a throwaway run it."""

import asyncio
import json
import os
import signal
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT

import httpx2
import psutil

from mostrador.cli.stack.stack import throwaway
from mostrador.settings import Settings
from tests.test_stack_servers import eventually, has_ended

MOSTRADOR = Path(sys.executable).with_name("mostrador")


async def launch(home, *arguments):
    environment = {
        "PATH": os.environ["PATH"],
        "MOSTRADOR_HOME": str(home),
        "MOSTRADOR_CACHE": str(Settings.own().cache),
    }
    return await asyncio.create_subprocess_exec(
        MOSTRADOR, *arguments, env=environment, cwd=home, stdout=PIPE, stderr=STDOUT
    )


async def mostrador(home, *arguments):
    command = await launch(home, *arguments)
    output, _ = await command.communicate()
    assert b"Traceback" not in output
    return command.returncode, " ".join(output.decode().split())


@asynccontextmanager
async def up(home):
    command = await launch(home, "up", "--port", "0")
    try:
        summary = await asyncio.wait_for(command.stdout.readuntil(b"Ctrl-C"), 120)
        yield command, summary.decode()
    finally:
        if command.returncode is None:
            command.terminate()
        await command.wait()


def child_running(parent, module):
    children = psutil.Process(parent.pid).children()
    return next((c for c in children if not has_ended(c) and module in c.cmdline()), None)


async def test_up_serves_heals_survives_sigkill_and_stops_cleanly(tmp_path):
    code, complaint = await mostrador(tmp_path, "status")
    assert code == 1
    assert "mostrador up" in complaint

    async with up(tmp_path) as (first, summary):
        code, output = await mostrador(tmp_path, "status", "--json")
        assert code == 0
        addresses = json.loads(output)
        assert addresses["console_url"] in summary
        assert addresses["api_key"] not in summary
        assert "mostrador staff add NAME" in summary
        assert (tmp_path / "stack.env").stat().st_mode & 0o777 == 0o600

        code, complaint = await mostrador(tmp_path, "up")
        assert code == 1
        assert "already running" in complaint

        worker = child_running(first, "worker")
        worker.kill()
        await eventually(lambda: child_running(first, "worker") not in (None, worker))

        family = psutil.Process(first.pid).children(recursive=True)
        first.kill()
        await first.wait()
        await eventually(lambda: all(map(has_ended, family)))

    code, complaint = await mostrador(tmp_path, "status")
    assert code == 1
    assert "was killed" in complaint

    async with up(tmp_path) as (second, _):
        assert json.loads((await mostrador(tmp_path, "status", "--json"))[1]) == addresses
        family = psutil.Process(second.pid).children(recursive=True)
        second.send_signal(signal.SIGINT)
        assert await second.wait() == 0
    assert all(map(has_ended, family))
    assert not (tmp_path / "stack.env").exists()


async def test_a_port_that_was_asked_for_does_not_give_way(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        code, complaint = await mostrador(tmp_path, "up", "--port", str(port))
    assert code == 1
    assert f"port {port}" in complaint


async def test_a_throwaway_stack_inherits_only_the_model_and_leaves_nothing(tmp_path, monkeypatch):
    real = {
        "MOSTRADOR_DATABASE_URL": "postgresql://real.invalid/shop",
        "MOSTRADOR_SMTP_URL": "smtp://real.invalid",
        "MOSTRADOR_WHATSAPP_TOKEN": "real.invalid",
        "MOSTRADOR_SLACK_BOT_TOKEN": "real.invalid",
        "TEMPORAL_ADDRESS": "real.invalid:7233",
        "SHOP_TOKEN": "real.invalid",
        "MOSTRADOR_MODEL": "my-model",
    }
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in real.items()))
    monkeypatch.chdir(tmp_path)

    async with throwaway(Settings.own()) as stack:
        async with httpx2.AsyncClient(trust_env=False) as web:
            assert (await web.get(f"{stack.settings.base_url}/ready")).status_code == 200
        probe = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-c",
                "from mostrador.settings import *; print(dict(Settings.load()))",
            ),
            env=stack.processes["worker"].environment,
            stdout=PIPE,
        )
        seen_by_the_worker, _ = await probe.communicate()

    assert b"my-model" in seen_by_the_worker
    assert b"real.invalid" not in seen_by_the_worker
    assert not stack.settings.home.exists()
    assert [process.pid for process in stack.processes.values()] == [None] * 5
