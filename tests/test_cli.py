"""The commands, as processes, the way a user runs them."""

import asyncio
import json
import os
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from mostrador.cli.app import COMMANDS, app
from tests.shop import PHONE
from tests.test_approvals import EXPENSIVE
from tests.test_replacement_turn import BROKEN_BLENDER, THREE_TOOLS

STARTER = Path(__file__).parent.parent / "starter.py"
MOSTRADOR = Path(sys.executable).with_name("mostrador")


@pytest.fixture
def run(tmp_path):
    """Returns the exit code and the output, which never holds a traceback."""

    async def run(*arguments, on=None, typed="", program=(MOSTRADOR,), variables=()):
        environment = {name: os.environ[name] for name in ("PATH", "HOME")}
        environment |= on.settings.environment if on else {"MOSTRADOR_HOME": str(tmp_path)}
        environment.update(variables)
        process = await asyncio.create_subprocess_exec(
            *program,
            *arguments,
            env=environment,
            cwd=tmp_path,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
        )
        output, errors = await process.communicate(typed.encode())
        assert b"Traceback" not in errors, errors.decode()
        return process.returncode, (output + errors if process.returncode else output).decode()

    return run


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


@pytest.mark.parametrize(
    ("business", "evidence"),
    [("tutienda", "Solicitud de reemplazo #1"), ("taqueria", "$95.00")],
)
async def test_the_demo_shows_its_evidence_and_passes_its_audit(run, business, evidence):
    code, output = await run("demo", "--business", business, variables={"COLUMNS": "300"})

    assert code == 0, output
    assert evidence in output
    assert "everything matches" in output


@pytest.mark.parametrize("business", ["tutienda", "taqueria"])
async def test_the_shipped_scenarios_pass(run, business):
    code, output = await run("eval", "--business", business, "--json")

    report = json.loads(output)
    assert [result for result in report["results"] if result["faults"]] == []
    assert (code, report["pass^k"], report["scenarios"] >= 30) == (0, 1, True)


async def test_eval_fails_on_a_wrong_expectation_and_counts_the_unasked_write(run, tmp_path, model):
    (file := tmp_path / "mine.yaml").write_text(
        f"- name: wrong\n  turns: [{{say: '{BROKEN_BLENDER}', receipts: [answer], mails: {{}}}}]\n"
    )
    code, output = await run("eval", str(file), "-k", "2", "--json", variables=model.variables)

    report = json.loads(output)
    assert (code, report["pass^1"], report["unasked_writes"]) == (1, 0, 2)
    assert (report["model_calls"], report["model_failures"], report["tokens"]) == (2, 2, 1000)
    assert len(report["results"][0]["faults"]) == 3


@pytest.mark.parametrize("name", [name for group in COMMANDS.values() for name in group])
def test_every_command_loads_and_has_help(name, capsys):
    app.help_print([name])

    assert f"mostrador {name}" in capsys.readouterr().out
