"""`mostrador check` tries everything that is set up, writes nothing and says what to mend."""

import json
import os
import re

import pytest

from mostrador.cli.check import check, findings_of
from mostrador.settings import Settings
from tests.declared import business_with, example_of, examples_in, shop_database
from tests.standins.meta import Meta
from tests.standins.openai import call
from tests.standins.sheets import Sheets
from tests.standins.shop_api import KEY, ShopApi
from tests.standins.slack import SlackApi

[MAPPING] = examples_in("orders-table.md")


@pytest.fixture
def checked(tmp_path):
    async def checking(variables, **changes):
        folder = business_with(tmp_path, **changes).folder
        findings = await findings_of(Settings.of(variables), str(folder))
        return {finding.subject: f"{finding.state}: {finding.detail}" for finding in findings}

    return checking


def tools_at(api):
    tools = example_of("ship_replacement", api.url)["tools"]
    del tools["notion_page"]
    return {
        "then": {"create_replacement_request.approved": list(tools)},
        "tools": tools | example_of("track_order", api.url)["tools"],
        "specialists": {"support": {"tools": ["track_order"]}},
    }


async def test_every_connection_is_tried_and_nothing_is_written(checked, servers, model, exits):
    standins = ShopApi(), Sheets("1AbCdEfGh", "Reemplazos"), SlackApi(), Meta()
    api, google, slack, meta = [await exits.enter_async_context(one) for one in standins]
    variables = {**(await servers.settings_for("checked")).environment, "SHOP_API_KEY": KEY}
    for standin in (model, google, slack, meta):
        variables |= standin.variables
    model.will(call("answer", topic="greeting"))

    found = await checked(variables, **tools_at(api))

    assert {"model", "mail", "Slack", "WhatsApp", "database", "Temporal"} < found.keys()
    assert len([subject for subject in found if subject.startswith("tools.")]) == 3
    assert {line for line in found.values() if not line.startswith("ok")} == set()
    assert {request.method for request in api.requests} == {"GET", "HEAD"}
    assert (google.rows, google.sent) == ([], [])


async def test_each_fault_says_what_to_mend_and_shows_no_secret(checked, model, exits):
    api = await exits.enter_async_context(ShopApi())
    google = await exits.enter_async_context(Sheets("1AbCdEfGh", "Otra"))
    variables = model.variables | google.variables | {"MOSTRADOR_WHATSAPP_PHONE_ID": "1"}

    wrong = await checked(variables | {"SHOP_API_KEY": "wrong-key"}, **tools_at(api))
    unset = await checked({}, **tools_at(api))

    assert re.match(r"fault: .*no tool call.*MOSTRADOR_MODEL", wrong["model"])
    assert wrong["WhatsApp"].startswith("fault: Set MOSTRADOR_WHATSAPP_TOKEN")
    assert re.match(r"fault: .*401.*`headers`", wrong["tools.track_order"])
    assert re.match(r"fault: .*Reemplazos", wrong["tools.log_replacement"])
    assert "wrong-key" not in str(wrong)
    assert unset["tools.ship_replacement"].startswith("fault: Set SHOP_API_KEY")


async def test_a_shops_table_and_queries_are_held_against_the_file(checked, servers, exits):
    db, variables = await exits.enter_async_context(shop_database(servers))
    await db.execute("UPDATE ventas.pedidos SET estado = 'en_aduana' WHERE id = 1003")
    points = example_of("loyalty_points")

    found = await checked(variables, **MAPPING, **points)
    assert found["orders table"].startswith("ok") and found["tools.loyalty_points"].startswith("ok")
    assert found["order statuses"] == "fault: Say under `statuses` what these mean: en_aduana."
    await db.execute(found["orders by phone"].partition("run: ")[2])
    assert (await checked(variables, **MAPPING))["orders by phone"].startswith("ok")

    await db.execute("ALTER TABLE ventas.pedidos RENAME telefono TO telefonos")
    await db.execute("ALTER TABLE loyalty DROP points")
    found = await checked(variables, **MAPPING, **points)
    assert "columns.customer_phone: there is no 'telefono' (try telefonos)" in found["orders table"]
    assert 'column "points" does not exist' in found["tools.loyalty_points"]

    found = await checked({"SHOP_DATABASE_URL": "mysql://shop:hunter2@127.0.0.1/shop"}, **MAPPING)
    assert found["orders table"] == "fault: SHOP_DATABASE_URL is not a postgresql:// address."


async def test_the_command_exits_with_1_only_on_a_fault(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(os, "environ", {"MOSTRADOR_HOME": str(tmp_path)})
    monkeypatch.chdir(tmp_path)
    await check(business="tutienda")
    assert "advice  mail: " in capsys.readouterr().out

    folder = business_with(tmp_path, examples={"lookup_ordr": ["hola"]}).folder
    with pytest.raises(SystemExit, match="1"):
        await check(business=str(folder), as_json=True)

    report = json.loads(capsys.readouterr().out)
    [fault] = [finding for finding in report["checks"] if finding["state"] == "fault"]
    assert not report["ok"] and "lookup_order" in fault["detail"]
