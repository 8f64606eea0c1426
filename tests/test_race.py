"""The benchmark's arithmetic and its referee. No server runs here."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.race import goals
from bench.race.chart import chart
from bench.race.figures import Result, Turn, figures_of, percentile
from bench.race.model import CREATE, LOOKUP, NOTIFY, next_message
from bench.race.tables import report

GOOD = Turn(1, sent_at=10, replied_at=11, mailed_at=10.5, decisions=["approved"], prompts=[100])


def figures(*turns):
    return figures_of(turns, cpu_seconds={"worker": 1}, peak_mb={"worker": 60, "postgres": 40})


def result(name, **changes):
    cells = {cell.name: replace(figures(GOOD), **changes) for cell in goals.CELLS}
    return Result(name, name, cells, history=None, probe_ms=(1, 1))


def standings(*results):
    return {s.goal.column: (s.times_better, s.verdict) for s in goals.standings(list(results))}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"replied_at": None}, "no reply"),
        ({"decisions": []}, "no row"),
        ({"mailed_at": None}, "no mail"),
        ({"decisions": ["rejected"]}, "wrong rows"),
        ({"order_id": 4}, "wrong rows"),
        ({"decisions": ["approved", "approved"]}, "wrong rows"),
        ({"prompts": []}, "model not asked"),
    ],
)
def test_a_turn_counts_only_with_its_reply_its_one_right_row_its_mail_and_the_model(change, fault):
    measured = figures(GOOD, replace(GOOD, **change))
    assert (measured.sent, measured.counted, measured.faults) == (2, 1, {fault: 1})
    assert measured.turns_per_second == 1


def test_a_mail_that_follows_the_reply_keeps_the_clock_running():
    measured = figures(replace(GOOD, mailed_at=14))
    assert (measured.p50_ms, measured.turns_per_second) == (4000, 0.25)


def test_a_quick_failure_does_not_improve_the_reply_time():
    failed = replace(GOOD, replied_at=10.1, mailed_at=None)
    assert figures(GOOD, failed, failed).p50_ms == 1000


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(), min_size=1), st.sampled_from([0.5, 0.95]))
def test_a_percentile_is_the_least_value_that_covers_its_share(values, share):
    found = percentile(values, share)
    assert sum(v < found for v in values) < share * len(values) <= sum(v <= found for v in values)


def test_a_ratio_above_one_is_always_in_mostradors_favour():
    found = standings(result("mostrador"), result("n8n", p50_ms=3600, turns_per_second=2))
    assert found[goals.USUAL_REPLY] == (3.6, "must met")
    assert found[goals.BARE_REPLY] == (3.6, "aim met")
    assert found[goals.BUSY_RATE] == (0.5, "missed")


def test_a_rival_that_failed_is_not_beaten():
    failed = result("n8n", **vars(figures(replace(GOOD, mailed_at=None))))
    assert standings(result("mostrador"), failed)[goals.BUSY_RATE] == (None, "not measured")


def test_the_tables_and_the_chart_show_everyone_and_say_that_the_model_is_scripted():
    results = [result("mostrador"), result("n8n", p50_ms=3600), replace(result("other"), cells={})]
    for shown in (report(results), " ".join(ElementTree.fromstring(chart(results)).itertext())):
        assert all(part in shown for part in ("mostrador", "other", "3,600", "model is scripted"))


@pytest.mark.parametrize(
    ("offered", "always_looks_up", "called"),
    [
        ([LOOKUP, CREATE, NOTIFY], False, [LOOKUP, CREATE, NOTIFY]),
        ([LOOKUP, CREATE], False, [CREATE]),
        ([CREATE], False, [CREATE]),
        ([LOOKUP, CREATE], True, [LOOKUP, CREATE]),
    ],
)
def test_the_model_takes_the_shortest_way_that_its_tools_allow(offered, always_looks_up, called):
    schema = {"properties": {"order_id": {"type": "string"}, "done": {"type": "boolean"}}}
    tools = [{"function": {"name": name, "parameters": schema}} for name in offered]
    messages, made = [{"role": "user", "content": "Mi pedido #7 llegó roto"}], []
    while calls := next_message(messages, tools, always_looks_up=always_looks_up).get("tool_calls"):
        made.append(calls[0]["function"])
        messages.append({"role": "tool", "content": "{}"})
    assert [call["name"] for call in made] == called
    assert [json.loads(call["arguments"]) for call in made] == [
        {"order_id": "7", "done": name == called[-1]} for name in called
    ]
