"""`mostrador init`, and the folder that it writes."""

import json
import re

import jsonschema
import pytest

from mostrador.cli.init import init
from mostrador.domain.business_file import find_folder, load_business, shipped
from mostrador.domain.errors import BadInput
from mostrador.domain.yaml_file import parse_yaml, read_yaml
from mostrador.importing.importer import Importer
from mostrador.importing.mapping import Mapping
from mostrador.scenarios.format import load_scenarios


def started(folder, **options):
    init(folder, **options)
    return load_business(str(folder))


@pytest.mark.parametrize(
    ("given", "settled"),
    [
        ({}, "es MX MXN America/Mexico_City"),
        ({"language": "en"}, "en US USD America/New_York"),
        ({"region": "co"}, "es CO COP America/Bogota"),
        ({"region": "NO"}, "en NO NOK Europe/Oslo"),
        ({"region": "CA"}, "en CA CAD America/Toronto"),
        ({"currency": "eur"}, "es ES EUR Europe/Madrid"),
        ({"time_zone": "America/Lima", "currency": "USD"}, "es PE USD America/Lima"),
    ],
)
def test_what_is_left_out_follows_from_what_is_given(tmp_path, given, settled):
    made = started(tmp_path, **given)
    assert f"{made.language} {made.region} {made.currency} {made.time_zone}" == settled


@pytest.mark.parametrize(
    ("name", "business_id"),
    [
        ('Doña "Mary": #1 {{ x }}', "dona-mary-1-x"),
        ("7 Mares", "my-7-mares"),
        ("寿司", "my-shop"),
        ("true", "true"),
        ("TuTienda", "my-tutienda"),
    ],
)
def test_any_name_stays_as_given_and_gets_an_id_of_its_own(tmp_path, name, business_id):
    made = started(tmp_path, name=name)
    assert (made.name, made.id) == (name, business_id)


@pytest.mark.parametrize("option", ["region", "currency", "time_zone", "email"])
def test_a_bad_option_is_named_and_nothing_is_written(tmp_path, option):
    with pytest.raises(BadInput, match=f"--{option.replace('_', '-')}"):
        init(tmp_path / "shop", **{option: "nope"})
    assert list(tmp_path.iterdir()) == []


def test_no_file_is_ever_replaced(tmp_path):
    (tmp_path / "orders.csv").write_text("mine")
    init(tmp_path, name="First")
    with pytest.raises(BadInput, match="already holds a business"):
        init(tmp_path, name="Second")
    assert load_business(str(tmp_path)).name == "First"
    assert (tmp_path / "orders.csv").read_text() == "mine"


def test_the_refreshed_schema_accepts_every_business_file_and_catches_a_typo(tmp_path):
    init(tmp_path)
    (file := tmp_path / "business.schema.json").write_text("outdated")
    init(tmp_path, schema=True)
    schema = jsonschema.Draft202012Validator(json.loads(file.read_text()))
    for folder in (tmp_path, *map(find_folder, shipped())):
        schema.validate(read_yaml(folder / "business.yaml"))
    assert not schema.is_valid(read_yaml(tmp_path / "business.yaml") | {"anwsers": {}})


def test_the_settings_in_comments_work_once_turned_on(tmp_path):
    init(tmp_path)
    file = tmp_path / "business.yaml"
    file.write_text(re.sub(r"(?m)^( *)# ( *[a-z_]+:( .*)?)$", r"\1\2", file.read_text()))
    made = load_business(str(tmp_path))
    assert made.answers and made.statuses and made.replacements.window_days_by_category
    assert load_scenarios(made, [tmp_path / "scenarios"])


async def test_as_it_stands_it_imports_its_template_and_leaves_replacements_to_staff(
    shop_with, tmp_path
):
    made = started(tmp_path / "mine")
    shop = await shop_with(made.folder)
    template = (made.folder / "orders.csv").read_bytes()
    await Importer(made, Mapping()).run(template, shop.db, dry_run=False)
    said = await shop.say("El pedido 999001 llegó roto, quiero un reemplazo", phone="+12025550100")
    assert "create_replacement_request.pending_approval" in said.outcomes
    assert not made.answers and "3650" not in said.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [("a:\n\tb: 1", "not tabs"), ("a:\xa01\nb: 2", "non-breaking"), ("```yaml\na: 1", "copied")],
)
def test_a_yaml_mistake_that_cannot_be_seen_is_named(content, cause):
    with pytest.raises(BadInput, match=cause):
        parse_yaml(content.encode(), "business.yaml")
