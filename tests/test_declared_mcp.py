"""Tools of outside MCP servers: `mcp-server-time`, which we did not write, and a faulty one."""

import socket
import sys

import pytest

from mostrador.connectors.base import InDoubt, NotSent, Refused
from mostrador.connectors.registry import Connectors
from mostrador.domain.errors import BadInput
from mostrador.settings import Settings
from tests.declared import business_with
from tests.sending import Delivery, Taken, taken
from tests.shop import _serving
from tests.standins import mcp_notes
from tests.standins.openai import call

TOKEN = "note-token-55"
OFFICE_TIME = {
    "description": "What time it is at one of our offices.",
    "arguments": {"office": ["Asia/Tokyo", "Nowhere/Land"]},
    "mcp": {
        "command": [sys.executable, "-m", "mcp_server_time"],
        "tool": "get_current_time",
        "arguments": {"timezone": "{{ office }}"},
    },
    "read_only": True,
    "public": True,
    "timeout": "50 seconds",
    "attempts": 1,
    "facts": {"now": "datetime"},
    "wording": {"found": {"es": "Allá son las {{ now }}."}},
}


def connector_of(under, mcp, **changes):
    tool = {"mcp": mcp, "facts": ["url"], "timeout": "50 seconds"} | changes
    business = business_with(under, tools={"note": tool}, then={"hand_off.opened": ["note"]})
    return Connectors(Settings.of({"NOTES_TOKEN": TOKEN, "OTHER": "x"})).get(business, "note")


@pytest.fixture
def notes():
    return []


@pytest.fixture
async def over_http(exits, notes):
    port = exits.enter_context(socket.create_server(("127.0.0.1", 0)))
    await exits.enter_async_context(
        _serving(mcp_notes.notes_server(notes).streamable_http_app(), port)
    )
    return {
        "url": f"http://127.0.0.1:{port.getsockname()[1]}/mcp",
        "headers": {"Authorization": "Bearer ${NOTES_TOKEN}"},
        "tool": "add_note",
        "arguments": {"title": "{{ customer_message }}"},
    }


def note(title):
    return Delivery({"customer_message": title})


async def test_a_real_server_answers_a_customer_and_its_error_is_no_answer(shop_with, model):
    shop = await shop_with(
        variables=model.variables,
        tools={"office_time": OFFICE_TIME},
        specialists={"support": {"tools": ["office_time"]}},
    )
    model.will(*(call("office_time", office=z, done=True) for z in ("Asia/Tokyo", "Nowhere/Land")))

    assert (await shop.say("¿qué hora es en Tokio?")).text.endswith("+09:00.")
    assert (await shop.say("¿y en la otra?")).outcomes == ["office_time.unavailable"]
    assert "convert_time" not in str(model.bodies)


async def test_a_write_is_claimed_first_and_ends_as_the_server_says(tmp_path, over_http, notes):
    connector = connector_of(tmp_path, over_http)

    assert (await note("one").through(connector)).facts == {"url": "notes/1"}
    with pytest.raises(Taken):
        await connector.send(note("two").outgoing, taken)
    with pytest.raises(Refused, match=r"refuse \$\{NOTES_TOKEN\}"):
        await note(f"refuse {TOKEN}").through(connector)
    with pytest.raises(InDoubt):
        await note("disguised").through(connector)
    with pytest.raises(InDoubt):
        await note("stall").through(connector_of(tmp_path, over_http, timeout="2 seconds"))
    assert notes == ["one", "disguised", "stall"]


async def test_a_server_that_does_not_start_leaves_no_doubt(tmp_path):
    delivery = note("one")

    with pytest.raises(NotSent):
        await delivery.through(connector_of(tmp_path, {"command": ["./absent"], "tool": "add"}))

    assert delivery.claims == 0


async def test_a_command_gets_only_the_variables_that_the_file_names(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    mcp = {"command": [sys.executable, mcp_notes.__file__], "tool": "environment"}

    seen = await connector_of(tmp_path, mcp | {"env": {"TOKEN": "${NOTES_TOKEN}"}}).read({})

    assert seen["TOKEN"] == TOKEN
    assert not {"OPENAI_API_KEY", "OTHER", "NOTES_TOKEN"} & seen.keys()


async def test_checking_holds_the_file_against_the_servers_list(tmp_path, over_http, notes):
    assert "offers add_note" in await connector_of(tmp_path, over_http).check()
    for changes, fault in (
        ({"tool": "add_not"}, "try add_note"),
        ({"arguments": {}}, "needs title"),
    ):
        with pytest.raises(BadInput, match=fault):
            await connector_of(tmp_path, over_http | changes).check()
    assert notes == []
