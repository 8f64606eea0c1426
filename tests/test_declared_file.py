"""A mistake in a declared tool or in the wording is refused at load, by its key."""

import re
from pathlib import Path
from urllib.parse import unquote

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

import activities
from mostrador.domain.catalog import contracts_of
from mostrador.domain.declared.faults import TAKEN_TOOL_NAMES
from mostrador.domain.declared.placeholders import filled, filled_url, numbered
from mostrador.domain.errors import BadInput
from tests.declared import GYM, business_with, examples_in

FOUND = {"found": {"es": "Aquí está."}}


def status(**changes):
    return {"tools": {"membership_status": changes}}


def cancel(**changes):
    return {"tools": {"cancel_membership": changes}}


def booking(**changes):
    return {"tools": {"book_class": changes}}


def new_read(url, name="locker", **changes):
    tool = {"description": "A locker.", "http": {"url": url}, "wording": FOUND}
    return {"tools": {name: tool | changes}}


def saying(key, text):
    section, sentence = key.split(".")
    return {"wording": {section: {sentence: {"es": text}}}}


@pytest.mark.parametrize("example", [*examples_in("tools.md"), *examples_in("orders-table.md")])
def test_each_example_in_the_docs_loads(tmp_path, example):
    business = business_with(tmp_path, **example)

    assert business.orders_table or business.tools.keys() == example["tools"].keys()


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        (status(http={"url": "https://{{ customer_phone }}.x.example/"}), "url: the host is fixed"),
        (status(http={"url": "https://x.example{{ customer_phone }}"}), "url: the host is fixed"),
        (status(http={"url": "http://x.example/{{ customer_phone }}"}), "url: use https"),
        (status(http={"url": "https://x.example/?p={{ customer_phone }}"}), "under `query`"),
        (status(http={"url": "https://x.example/{customer_phone}"}), "url: write a value as"),
        (status(http={"url": "https://x.example/{{ costumer_phone }}"}), "try customer_phone"),
        (status(http={"query": {"key": "${GYM_API_KEY}"}}), "query: a ${SECRET} may stand only"),
        (status(http={"headers": {"Authorization": "Bearer $KEY"}}), "headers.Authorization"),
        (status(http={"headers": {"X-Who": "{{ customer_phone }}"}}), "headers.X-Who"),
        (status(sql={"database": "DB", "query": "SELECT"}), "status: give exactly one of"),
        (status(approval=True), "membership_status.approval: a read does not take this"),
        (status(recall=["plam"]), "recall: there is no 'plam' (try plan)"),
        (status(facts={"outcome": "x"}), "facts.outcome: Mostrador uses this name"),
        (status(first="membership_status"), "first: membership_status has a `first` of its own"),
        (status(wording={"found": {"es": "{{ card }}"}}), "wording.found: there is no 'card'"),
        (status(wording={"not_found": {"es": "{{ plan }}"}}), "not_found: there is no 'plan'"),
        (status(wording={"fuond": {"es": "Hola"}}), "wording: there is no 'fuond' (try found)"),
        (status(public=True), "cancel_membership.http: it could reach any customer's data"),
        (cancel(first="book_class"), "cancel_membership.first: book_class is no read"),
        (cancel(first="membership"), "first: there is no 'membership' (try membership_status)"),
        (cancel(first="lookup_order"), "first: lookup_order takes `order_id`"),
        (cancel(arguments={"customer_phone": "words"}), "arguments.customer_phone: Mostrador"),
        (cancel(arguments={"reason": "text"}), "arguments.reason.type"),
        (cancel(wording={"sent": {"es": "{{ reason }}"}}), "sent: there is no 'reason'"),
        (cancel(wording={"action": {"es": "{{ ends_on }}"}}), "action: there is no 'ends_on'"),
        (cancel(http={"url": "https://x.example/{{ member_id }}/{{ reason }}"}), "is optional"),
        (booking(wording={"action": {"es": "la reserva"}}), "action: name {{ activity }} in it"),
        (
            booking(arguments={"order": "order_id"}, http={"body": {"for": "{{ order }}"}}),
            "book_class.http: nothing shows that `order` is this customer's",
        ),
        (new_read("https://x.example/lockers"), "locker.http: it could reach any customer's"),
        (
            new_read("https://x.example/{{ n }}", arguments={"n": "integer"}, first="list_orders"),
            "locker.http: it could reach any customer's",
        ),
        (new_read("https://x.example/", public=True, wording={}), "add the sentence `found`"),
        (new_read("https://x.example/", "lookup_order"), "tools.lookup_order: Mostrador uses"),
        (new_read("https://x.example/", "reply"), "tools.reply: Mostrador uses"),
        ({"then": {"cancel_membership.sent": []}}, "tools.log_cancellation: nothing runs it"),
        ({"then": {"cancel_membership.snet": []}}, "try cancel_membership.sent"),
        ({"then": {"log_cancellation.sent": ["log_cancellation"]}}, "then: there is no"),
        ({"then": {"book_class.sent": ["book_class"]}}, "book_class cannot follow"),
        ({"then": {"cancel_order.denied": ["notify_support_team"]}}, "team cannot follow"),
        (
            {"then": {"book_class.sent": ["log_cancellation"]}},
            "book_class.sent: there is no 'plan'",
        ),
        (saying("lookup_order.found", "{{ eta | dia }}"), "found: No filter named 'dia'"),
        (saying("lookup_order.found", "{{ say('order.nmae') }}"), "no sentence order.nmae"),
        (saying("order.name", "{{ say('lookup_order.found') }}"), "includes itself"),
        (saying("lookup_order.not_found", "{{ status }}"), "not_found: there is no 'status'"),
        (saying("lookup_order.found", "{{ business.nmae }}"), "try business.name"),
        (saying("lookup_order.sent", "Listo"), "wording.lookup_order: there is no 'sent'"),
        (saying("cancel_order.cancelled", "{{ note }}"), "cancelled: there is no 'note'"),
        (saying("cancel_order.too_late", " "), "too_late: it is empty"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_key(tmp_path, changes, fault):
    with pytest.raises(BadInput, match=r"business\.yaml") as refusal:
        business_with(tmp_path, GYM, **changes)

    assert fault in str(refusal.value)


def test_no_tool_may_take_the_name_of_an_activity():
    source = "".join(file.read_text() for file in Path(activities.__file__).parent.rglob("*.py"))
    names = set(re.findall(r"@activity\.defn\s+async def (\w+)", source))

    assert "decide" in names and names <= TAKEN_TOOL_NAMES


def test_a_model_is_offered_only_the_arguments_and_held_to_their_types(tmp_path):
    arguments = {"size": {"type": "integer", "max": 3}, "brand": "words"}
    changes = new_read("https://x.example/{{ customer_phone }}", arguments=arguments)
    contract = contracts_of(business_with(tmp_path, GYM, **changes))["locker"]

    assert contract.schema["properties"].keys() == {"size", "brand"}
    checked = contract.checked({"size": 2, "brand": "acme", "url": "x"}, said="uno de ACME")
    assert checked.arguments == {"size": 2, "brand": "ACME"}
    for wrong in ({"size": 4, "brand": "acme"}, {"size": 2, "brand": "invented"}):
        with pytest.raises(ValidationError):
            contract.checked(wrong, said="uno de ACME")


@given(st.text() | st.text("./\\%?#@:;a 2eEf"))
def test_a_value_stays_inside_its_path_segment(value):
    try:
        url = httpx2.URL(filled_url("https://shop.example/a/{{ v }}/b", {"v": value}))
    except BadInput:
        return
    assert (url.host, url.query, url.fragment) == ("shop.example", b"", "")
    assert unquote(unquote(url.raw_path.decode())).split("/") == ["", "a", value, "b"]
    assert value not in (".", "..")


def test_a_value_is_never_read_as_a_template():
    template = {"a": "{{ a }}", "b": "<{{ b }}>", "absent": "{{ c }}", "null": None}

    assert filled(template, {"a": 3, "b": "{{ a }}"}) == {"a": 3, "b": "<{{ a }}>", "null": None}


def test_only_a_name_outside_strings_comments_and_casts_is_a_parameter():
    query = """SELECT 'at :noon', ":x", $$ :y $$, a::text /* :z */ WHERE :b = :a OR :b -- :c"""

    text, names = numbered(query)

    assert (text, names) == (query.replace(":b", "$1").replace(" :a ", " $2 "), ["b", "a"])
