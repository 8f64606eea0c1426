"""Our small parsers read back what is well written, and refuse the rest with an error of ours."""

from contextlib import suppress
from datetime import time, timedelta
from urllib.parse import quote, unquote

import yaml
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from mostrador.connectors.base import NotSent
from mostrador.connectors.smtp import _parsed
from mostrador.domain.base import Duration
from mostrador.domain.business_file import load_business
from mostrador.domain.declared.placeholders import numbered
from mostrador.domain.errors import BadInput
from mostrador.domain.restaurant.hours import Hours, Shift
from mostrador.domain.restaurant.places import locate
from mostrador.scenarios.format import load_scenarios

TAQUERIA = load_business("taqueria")
DURATION = TypeAdapter(Duration)
NAMES = st.sampled_from(["a", "order_id", "phone2"])
INERT_SQL = st.sampled_from(
    ["':a'", '":a"', "-- :a\n", "/* :a */", "x::text", "$$ :a $$", "$q$ :a $q$", r"E'\' :a'", "1"]
)


def scraps(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=8).map("".join)


@given(st.lists(NAMES.map(":{}".format) | INERT_SQL))
def test_only_a_name_outside_strings_and_comments_becomes_a_parameter(parts):
    query, names = numbered(" ".join(parts))

    assert names == list(dict.fromkeys(part[1:] for part in parts if part[0] == ":"))
    assert query == " ".join(f"${names.index(p[1:]) + 1}" if p[0] == ":" else p for p in parts)


@given(st.times(), st.times(), st.sampled_from(["-", " – ", " a ", " to "]))
def test_a_shift_reads_back(opens, closes, between):
    hours = Hours(week={"monday": f"{opens:%H:%M}{between}{closes.hour}:{closes:%M}"})

    assert hours.week["monday"] == [Shift(*(time(t.hour, t.minute) for t in (opens, closes)))]


@given(scraps("9", "24", "12", "60", ":", "-", ",", " a ", "closed", "٣", " "))
def test_any_hours_or_holiday_is_read_or_refused(text):
    with suppress(ValidationError):
        assert all(
            isinstance(shift, Shift) for shift in Hours(week={"monday": text}).week["monday"]
        )
    with suppress(ValidationError):
        assert Hours(week={}, holidays={text: "closed"}).holidays == {text: []}


@given(st.integers(1, 10**5), st.sampled_from(["second", "Minutes", "hour", "days"]))
def test_a_duration_reads_back(amount, unit):
    wanted = timedelta(**{f"{unit.lower().rstrip('s')}s": amount})

    assert DURATION.validate_python(f"{amount} {unit}") == wanted


@given(scraps("0", "9" * 6, "9" * 12, ".", " ", "-"), st.sampled_from([" days", "second", "h", ""]))
def test_any_duration_is_usable_or_refused(amount, unit):
    with suppress(ValidationError):
        assert (now := TAQUERIA.now()) + DURATION.validate_python(amount + unit) > now


@given(st.text(max_size=40).filter(lambda street: not any(map(str.isdigit, street))))
def test_the_neighbourhood_decides_whatever_the_street_is_called(street):
    found = locate(TAQUERIA.restaurant.delivery, f"{street} Condesa 12, col. Narvarte", None)

    assert found.neighbourhood == "Narvarte"


@given(st.text(min_size=1), st.text(), scraps("smtp://", "smtps", "a", ":", "@", "/", "[", "99999"))
def test_an_smtp_address_keeps_any_login_or_is_refused(user, password, scrap):
    url = _parsed(f"smtp://{quote(user, safe='')}:{quote(password, safe='')}@mail.example:587")

    assert (unquote(url.username), unquote(url.password), url.port) == (user, password, 587)
    with suppress(NotSent):
        assert _parsed(scrap).hostname


KEYS = st.sampled_from("name turns say staff receipts receipt rows mails orders order_id".split())
VALUES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["hola", "approve", "answer", "a|b.", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.dictionaries(KEYS, VALUES, max_size=2), st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_scenario_file_is_read_or_refused_by_name(tmp_path_factory, scenario, turn):
    file = tmp_path_factory.getbasetemp() / "fuzzed-scenario.yaml"
    file.write_text(yaml.safe_dump([{"name": "x", "turns": [{"say": "hola"} | turn]} | scenario]))

    try:
        assert load_scenarios(TAQUERIA, [file])[0].turns
    except BadInput as error:
        assert file.name in str(error)
