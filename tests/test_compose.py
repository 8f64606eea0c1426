"""Rules for the production files that hold without a Docker engine."""

import re
from pathlib import Path

import pytest
import yaml

from mostrador.cli.stack.temporal import TUNING
from mostrador.settings import Settings, read_variables, variable_of

ROOT = Path(__file__).parent.parent
TEXT = (ROOT / "docker-compose.yml").read_text()
COMPOSE = yaml.safe_load(TEXT)
SERVICES = COMPOSE["services"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
EXAMPLE = (ROOT / ".env.example").read_text()


def test_only_the_gateway_is_reachable_from_outside():
    exposed = {
        name
        for name, service in SERVICES.items()
        if any(not port.startswith("127.0.0.1:") for port in service.get("ports", []))
    }
    assert exposed == {"gateway"}


def test_images_are_pinned():
    images = [service["image"] for service in SERVICES.values() if "build" not in service]
    images += re.findall(r"^FROM (\S+)", DOCKERFILE, re.MULTILINE)
    assert [image for image in images if not re.search(r":v?\d+\.\d+", image)] == []


@pytest.mark.parametrize("name", SERVICES)
def test_no_service_runs_as_root(name):
    service = SERVICES[name]
    user = re.findall(r"USER (\S+)", DOCKERFILE)[-1] if "build" in service else service["user"]
    assert user not in {"root", "0"}


def test_whatever_keeps_running_has_a_health_check():
    unchecked = {name for name, service in SERVICES.items() if "healthcheck" not in service}
    assert unchecked == {"temporal_schema", "temporal_namespace"}


def test_no_secret_has_a_default_and_the_example_asks_for_each():
    required = set(re.findall(r"\$\{(\w+):\?", TEXT))
    assert set(re.findall(r"\$\{(\w+_(?:KEY|PASSWORD))\b", TEXT)) <= required
    assert not re.search(r"\$\{\w+_(KEY|PASSWORD):?-", TEXT)
    assert required == set(re.findall(r"^(\w+)=$", EXAMPLE, re.MULTILINE))
    assert read_variables(ROOT / ".env.example") == {}


def test_every_setting_that_is_named_exists():
    named = set(re.findall(r"\b(?:MOSTRADOR|OPENAI)_\w+", TEXT + EXAMPLE + DOCKERFILE))
    assert named <= set(map(variable_of, Settings.model_fields))


def test_temporal_is_tuned_as_in_the_embedded_stack():
    tuning = yaml.safe_load(COMPOSE["configs"]["temporal_tuning"]["content"])
    embedded = TUNING["--dynamic-config-value"]
    assert tuning
    for key, [setting] in tuning.items():
        assert setting["value"] == yaml.safe_load(embedded[key])
