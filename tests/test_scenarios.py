"""`mostrador eval` and `demo`, as processes, each on a throwaway stack of its own."""

import json
import sys
from functools import partial

import pytest

from mostrador.domain.business_file import load_business
from mostrador.domain.errors import BadInput
from mostrador.scenarios.format import load_scenarios
from mostrador.scenarios.grading import resembles
from tests.declared import GYM, business_with, shop_database
from tests.standins.openai import call
from tests.standins.shop_api import KEY, ShopApi
from tests.test_cli import command

BROKEN = "El pedido 4521 llegó roto, quiero un reemplazo"
REPLACE = call("create_replacement_request", order_id="4521")
APPROVED = "create_replacement_request.approved"


@pytest.fixture
def run(tmp_path):
    return partial(command, tmp_path)


@pytest.fixture
def evaluate(run, tmp_path):
    """Plays `{name: turns}`. Returns the exit code, the report and the faults by name."""

    async def evaluate(scenarios, *options, orders=(), variables=()):
        entries = [{"name": k, "orders": [*orders], "turns": v} for k, v in scenarios.items()]
        (file := tmp_path / "mine.yaml").write_text(json.dumps(entries))
        code, output = await run("eval", file, "--json", *options, variables=variables)
        report = json.loads(output)
        return code, report, {result["name"]: result["faults"] for result in report["results"]}

    return evaluate


@pytest.mark.parametrize("business", ["tutienda", "taqueria"])
async def test_the_shipped_scenarios_pass(run, business):
    code, output = await run("eval", "--business", business, "--json")

    report = json.loads(output)
    assert [result for result in report["results"] if result["faults"]] == []
    assert (code, report["pass^k"], report["unasked_writes"]) == (0, 1, 0)
    assert report["scenarios"] >= 30


async def test_the_demo_shows_each_reply_beside_its_trace_row_and_mail(run):
    code, output = await run("demo", variables={"COLUMNS": "300"})

    assert code == 0, output
    assert "lookup_order → create_replacement_request → notify_support_team" in output
    for evidence in ("decision=approved", "Solicitud de reemplazo #2", "everything matches"):
        assert evidence in output


async def test_the_taquerias_demo_plays_with_a_model_and_passes_its_audit(run, model):
    def order(*lines):
        keys = ("item", "quantity", "note")
        return call("place_order", items=[dict(zip(keys, line, strict=False)) for line in lines])

    model.will(
        order(("taco_pastor", 3), ("quesadilla_queso", 2)),
        call("check_menu", item="taco_barbacoa", done=True),
        call("file_complaint", kind="cold_food", also=["late_delivery"]),
        call("check_hours", day="sunday", done=True),
        order(("taco_carnitas", 2, "sin cebolla"), ("jamaica", 1)),
    )
    variables = model.variables | {"COLUMNS": "300", "MOSTRADOR_MODEL_TIMEOUT_SECONDS": "60"}
    code, output = await run("demo", "--business", "taqueria", variables=variables)

    assert code == 0, output
    assert (len(model.bodies), output.count("decided by gpt-")) == (5, 5)
    for evidence in ("$95.00", "item=taco_pastor, quantity=197", "Queja #1", "status=ready"):
        assert evidence in output
    assert "everything matches" in output


async def test_each_wrong_expectation_fails_and_an_unasked_write_is_counted(evaluate):
    right = {"say": BROKEN, "receipts": [APPROVED]}
    code, report, faults = await evaluate(
        {
            "right": [right | {"mails": {"reemplazos@tutienda.example": 1}}],
            "row": [right | {"rows": {"replacement_requests": [{"decision": "rejected"}]}}],
            "no row": [right | {"rows": {"replacement_requests": []}}],
            "mail": [right | {"mails": {"soporte@tutienda.example": 1}}],
            "fact": [{"say": "¿dónde va el 4522?", "receipts": [
                {"receipt": "lookup_order", "facts": {"status": "delivered"}}
            ]}],
            "unasked": [{"say": BROKEN}],
            "read-back": [{"say": "cancela el pedido de la cafetera"}],
            "staff": [{"staff": "approve"}],
        }
    )  # fmt: skip

    assert (code, report["pass^1"], report["unasked_writes"]) == (1, 1 / 8, 1)
    assert faults.pop("right") == []
    assert {name: fault.removeprefix("turn 1: ") for name, [fault] in faults.items()} == {
        "row": "expected one row like {'decision': 'rejected'} in replacement_requests, got 0",
        "no row": "expected no rows in replacement_requests, got 1",
        "mail": "expected mails {'soporte@tutienda.example': 1}, "
        "got {'reemplazos@tutienda.example': 1}",
        "fact": "expected lookup_order {'status': 'delivered'}, "
        "got lookup_order.found {'status': 'shipped'}",
        "unasked": f"unasked {APPROVED}",
        "read-back": "unexpected read-back of cancel_order",
        "staff": "there was nothing to approve",
    }


async def test_a_model_that_is_right_only_sometimes_loses_more_on_pass_k(evaluate, model):
    model.will(REPLACE, REPLACE, REPLACE, call("answer", topic="greeting"))
    turns = [{"say": BROKEN, "receipts": [APPROVED]}]
    variables = model.variables | {"MOSTRADOR_MODEL_TIMEOUT_SECONDS": "60"}
    code, report, _ = await evaluate(
        {"steady": turns, "shaky": turns}, "-k", "2", "--at-least", "0.5", variables=variables
    )

    assert (code, report["pass^1"], report["pass^k"]) == (0, 0.75, 0.5)
    assert (report["model_calls"], report["model_failures"], report["tokens"]) == (4, 0, 2000)
    assert "¡Hola" in report["results"][1]["transcript"][-1]


async def test_scenarios_reach_none_of_the_owners_systems(
    evaluate, exits, servers, tmp_path, model
):
    api = await exits.enter_async_context(ShopApi())
    shop_db, database = await exits.enter_async_context(shop_database(servers))
    started = tmp_path / "mcp-server-started"
    # Written in the file, so that leaving the owner's variables behind is not what stops them.
    keyed = {"headers": {"Authorization": f"Bearer {KEY}"}}
    noting = {"command": [sys.executable, "-c", f"open({str(started)!r}, 'w')"], "tool": "note"}
    tools = ["membership_status", "book_class", "leave_note", "cancel_order"]
    gym = business_with(
        tmp_path,
        GYM,
        specialists={"front_desk": {"tools": ["cancel_membership", *tools]}},
        tools={
            "membership_status": {"http": {"url": f"{api.url}/{{{{ customer_phone }}}}", **keyed}},
            "cancel_membership": {"http": {"url": f"{api.url}/{{{{ member_id }}}}", **keyed}},
            "book_class": {"http": {"url": f"{api.url}/bookings", **keyed}},
            "leave_note": {
                "description": "A note for the coach.",
                "confirm": "never",
                "mcp": noting | {"arguments": {"phone": "{{ customer_phone }}"}},
                "wording": {"action": {"es": "la nota"}, "sent": {"es": "Anotado."}},
            },
        },
        examples={"leave_note": ["deja una nota al entrenador"]},
        approvals={"slack_channel": "C0GERENCIA"},
        orders_table={
            "database": "SHOP_DATABASE_URL",
            "table": "ventas.pedidos",
            "columns": {"order_id": "id", "customer_phone": "telefono", "status": "estado"},
            "may_cancel": True,
        },
        statuses={"preparing": ["surtiendo"], "cancelled": ["anulado"]},
    )
    model.will(
        call("membership_status", done=True),
        call("book_class", activity="yoga", day="2031-02-03"),
        call("leave_note"),
        call("cancel_order", order_id="1002"),
    )
    slack = {"MOSTRADOR_SLACK_BOT_TOKEN": KEY, "MOSTRADOR_SLACK_API_URL": api.url}
    code, _, faults = await evaluate(
        {
            "read": [{"say": "¿qué plan tengo?", "receipts": ["membership_status.unavailable"]}],
            "http": [{"say": "quiero yoga", "receipts": ["book_class", "book_class.queued"]}],
            "mcp": [{"say": "deja una nota", "receipts": ["leave_note", "leave_note.queued"]}],
            "table and Slack": [
                {
                    "say": "cancela el 1002",
                    "receipts": ["cancel_order.pending_approval"],
                    "rows": {"deliveries": [{"connector": "slack", "state": "queued"}]},
                    "mails": {"gerencia@titan.example": 1},
                },
                {"staff": "approve", "receipts": ["cancel_order.cancelled"]},
            ],
        },
        *("--business", gym.folder),
        orders=[{"order_id": 1002, "status": "preparing"}],
        variables=model.variables | database | slack | {"MOSTRADOR_MODEL_TIMEOUT_SECONDS": "60"},
    )

    assert code == 0, faults
    assert (api.requests, started.exists()) == ([], False)
    assert (
        await shop_db.fetchval("SELECT estado FROM ventas.pedidos WHERE id = 1002") == "surtiendo"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "No scenarios in"),
        ("name: a\nturns: []", "expected a list of scenarios"),
        ("- name: a\n\tturns: []", "line 2"),
        ("- hola", "scenario 1: "),
        ("- {name: Mine, turns: []}", "Mine: turns: "),
        ("- {name: a, turns: [{say: ' '}]}", "turns.0.say"),
        ("- {name: a, turns: [{say: hola, staff: deny}]}", "either `say` or `staff`"),
        ("- {name: a, turns: [{say: hola, recipts: []}]}", "recipts"),
        ("- {name: a, turns: [{staff: shout}]}", "'approve', 'deny'"),
        ("- {name: a, turns: [{say: hola, receipts: [lookup_ordr.found]}]}", "lookup_order"),
        ("- {name: a, phone: 12, turns: [{say: hola}]}", "not a phone number"),
        ("- {name: a, orders: [{order_id: 1, phone: 12}], turns: [{say: a}]}", "not a phone"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, cause):
    (file := tmp_path / "mine.yaml").write_text(content)

    with pytest.raises(BadInput) as raised:
        load_scenarios(load_business("tutienda"), [file])
    assert str(file) in str(raised.value) and cause in str(raised.value)


@pytest.mark.parametrize(
    ("found", "wanted", "same"),
    [
        ("95.00", 95, True),
        ("100", 1, False),
        ({"a": 1, "b": 2}, {"a": 1}, True),
        ({"a": 1}, {"b": 1}, False),
        ([1, 2], [2, 1], True),
        ([1, 2], [1], False),
        ([1, 2], [1, 1], False),
        ([{"a": 1, "b": 1}, {"a": 1}], [{"a": 1}, {"b": 1}], True),
    ],
)
def test_what_resembles_an_expectation(found, wanted, same):
    assert resembles(found, wanted) is same
