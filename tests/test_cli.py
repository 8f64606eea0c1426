"""The commands, as processes, the way a user runs them."""

import asyncio
import json
import os
import re
import sys
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest

from mostrador.cli.app import COMMANDS, app_for
from tests.shop import PHONE
from tests.test_approvals import EXPENSIVE
from tests.test_replacement_turn import BROKEN_BLENDER, THREE_TOOLS

STARTER = Path(__file__).parent.parent / "starter.py"
MOSTRADOR = Path(sys.executable).with_name("mostrador")


async def command(folder, *arguments, on=None, typed="", program=(MOSTRADOR,), variables=()):
    """Returns the exit code and the output, which never holds a traceback."""
    environment = {name: os.environ[name] for name in ("PATH", "HOME")}
    environment |= on.settings.environment if on else {"MOSTRADOR_HOME": str(folder)}
    environment.update(variables)
    process = await asyncio.create_subprocess_exec(
        *program, *arguments, env=environment, cwd=folder, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    output, errors = await process.communicate(typed.encode())
    assert b"Traceback" not in errors, errors.decode()
    return process.returncode, (output + errors if process.returncode else output).decode()


@pytest.fixture
def run(tmp_path):
    return partial(command, tmp_path)


async def test_the_starter_prints_the_reply_and_the_audit_follows_the_row(run, shop):
    starter = (sys.executable, STARTER)
    code, output = await run("--phone", PHONE, "--json", BROKEN_BLENDER, on=shop, program=starter)
    assert (code, [r["tool"] for r in json.loads(output)["receipts"]]) == (0, THREE_TOOLS)

    code, output = await run("audit", "--json", on=shop)
    assert (code, json.loads(output)["mails"]) == (0, 1)

    await shop.db.execute("DELETE FROM replacement_requests")
    code, output = await run("audit", on=shop)
    assert (code, "replacement_requests" in output) == (1, True)


async def test_bad_input_and_a_missing_stack_each_get_a_clear_error(run, shop):
    cases = [
        (("send", "--phone", PHONE, " "), shop, "The message is empty"),
        (("send", "--phone", PHONE, "a" * 5000), shop, "the limit is 4,096"),
        (("send", "--phone", "12", "hola"), shop, "not a phone number"),
        (("send", "--phone", PHONE, "hola"), None, "mostrador up"),
        (("decide", "--business", "nowhere"), None, "mostrador init"),
        (("eval", "--decider", "model"), None, "OPENAI_API_KEY"),
    ]
    for arguments, on, cause in cases:
        code, output = await run(*arguments, on=on)
        assert (code, cause in output) == (1, True), output


async def test_chat_keeps_one_conversation(run, shop):
    code, output = await run("chat", on=shop, typed="llegó roto, quiero otro\n\nel 4521\n")

    assert code == 0
    assert " → ".join(THREE_TOOLS) in output


async def test_approvals_are_listed_and_the_second_verdict_is_told_who_won(run, shop):
    await shop.say(EXPENSIVE)
    [waiting] = json.loads((await run("approvals", "list", "--json", on=shop))[1])
    first = await run("approvals", "approve", str(waiting["id"]), "--by", "Ana", on=shop)
    second = await run("approvals", "deny", str(waiting["id"]), "--by", "Luis", on=shop)

    assert (waiting["order_id"], first[0]) == ("4525", 0)
    assert second == (1, "Error: Approval 1 was already approved by Ana.\n")


async def test_decide_gives_one_line_for_each_line(run):
    _, output = await run("decide", typed="cancela el pedido 4524\n\nhola\r\n")

    first, blank, last = map(json.loads, output.splitlines())
    assert first["calls"][0]["tool"] == "cancel_order"
    assert (first["calls"][0]["arguments"]["order_id"], first["confirm"]) == ("4524", False)
    assert (blank["calls"], last["calls"][0]["tool"]) == ([], "answer")


@pytest.mark.parametrize("name", [name for group in COMMANDS.values() for name in group])
def test_every_command_loads_and_has_help(name, capsys):
    app_for([name, "--help"]).help_print([name])

    shown = capsys.readouterr().out
    assert f"mostrador {name}" in shown
    assert "Example" in shown or "Commands" in shown
    assert not re.search(r"--\S+ [A-Z]+ +(\[[^]]*\] +)*│", shown), "an option is not explained"
