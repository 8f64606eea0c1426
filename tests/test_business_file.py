"""A mistake in a business file is found at load, by file and key."""

import shutil
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import meta

from activities.tools import TOOLS
from mostrador.domain.business_file import find_folder, load_business, shipped
from mostrador.domain.catalog import contracts_of
from mostrador.domain.errors import BadInput
from mostrador.domain.wording import TEMPLATES, Voice, default_wording
from mostrador.domain.yaml_file import read_yaml
from tests.shop import edit_business


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(find_folder("tutienda"), tmp_path / "shop")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"replacements": {"window_days": "two weeks"}}, "replacements.window_days"),
        ({"replacements": {"windw_days": 3}}, "replacements.windw_days"),
        ({"time_zone": "Mexico"}, "time_zone"),
        ({"region": "Mexico"}, "region: write a two-letter"),
        ({"recipients": {"team": "a@b.example\nBcc: c@d.example"}}, "recipients.team"),
        ({"approvals": {"expire_after": "soon"}}, "approvals.expire_after: write a time"),
        ({"specialists": {"support": {"tools": ["lookup_ordr"]}}}, "try lookup_order"),
        ({"specialists": {"support": {"tools": ["notify_support_team"]}}}, "support.tools"),
        ({"answers": {"hours": {"es": "{{ business.hours }}"}}}, "answers.hours"),
        ({"wording": {"lookup_order": {"fond": {"es": "Hola"}}}}, "try found"),
        ({"wording": {"lookup_order": {"found": {"es": "{{ etaa }}"}}}}, "lookup_order.found"),
        ({"wording": {"lookup_order": {"found": {"es": "{% if %}"}}}}, "lookup_order.found"),
    ],
)
def test_a_mistake_is_named(folder, changes, named):
    edit_business(folder, **changes)

    with pytest.raises(BadInput, match=named) as error:
        load_business(str(folder))
    assert str(folder / "business.yaml") in str(error.value)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"a: 1\nb: [", "line"),
        (b"a: 1\na: 2", "line 2: the key 'a' is there twice"),
        (b"[" * 21 + b"]" * 21, "nested deeper"),
        (b"[" * 100_000, "nest"),
        (b"a: &a [x, x]\nb: [*a, *a]", "aliases"),
        (b"#" * 2_000_001, "larger than"),
        ("name: Doña".encode("cp1252"), "UTF-8"),
        (b"", "expected settings"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(folder, content, named):
    (folder / "business.yaml").write_bytes(content)

    with pytest.raises(BadInput, match=named):
        load_business(str(folder))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it_is_the_same_business(folder, encoding):
    file, clean = folder / "business.yaml", load_business(str(folder))
    file.write_text(file.read_text(), encoding=encoding, newline="\r\n")

    assert load_business(str(folder)).model_dump() == clean.model_dump()


def test_times_postcodes_phones_and_no_stay_text(tmp_path):
    (file := tmp_path / "a.yaml").write_text("[18:30, 03100, +525588112299, no, 14, true]")

    assert read_yaml(file) == ["18:30", "03100", "+525588112299", "no", 14, True]


@given(st.text(alphabet="ab:-[]{},&*!|>'\"#? \n0.+", max_size=40))
def test_any_yaml_is_read_or_refused_clearly(tmp_path_factory, content):
    (file := tmp_path_factory.getbasetemp() / "fuzzed.yaml").write_text(content)

    with suppress(BadInput):
        assert repr(read_yaml(file)) == repr(read_yaml(file))


def test_an_owners_sentence_replaces_the_default(folder):
    edit_business(folder, wording={"ask": {"order_id": {"es": "¿Folio, {{ business.name }}?"}}})

    assert Voice(load_business(str(folder))).say("ask.order_id") == "¿Folio, TuTienda?"


def test_both_languages_of_each_default_sentence_compile_and_use_the_same_facts():
    def facts(variants):
        parsed = map(TEMPLATES.parse, variants)
        return {name for tree in parsed for name in meta.find_undeclared_variables(tree)}

    for section, phrases in default_wording().items():
        for key, phrase in phrases.items():
            spanish, english = phrase.variants("es"), phrase.variants("en")
            assert all(map(TEMPLATES.from_string, spanish + english))
            assert facts(spanish) == facts(english), f"{section}.{key}"


@pytest.mark.parametrize("name", shipped())
def test_every_contract_has_its_activity(name):
    contracts = contracts_of(load_business(name)).values()

    assert {c.name for c in contracts if c.effect != "delivery"} <= TOOLS.keys()
