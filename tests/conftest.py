import os
import shutil
from contextlib import AsyncExitStack

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from playwright.async_api import async_playwright, expect

from tests.shop import PATIENCE, open_shop, own_servers
from tests.standins.openai import OpenAI

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="session")
async def servers(tmp_path_factory):
    async with own_servers(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
async def exits():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def shop_with(servers, tmp_path, exits):
    """`await shop_with("taqueria", variables=..., replacements={...})`, closed after the test."""

    def opening(*arguments, **options):
        return exits.enter_async_context(open_shop(servers, tmp_path, *arguments, **options))

    return opening


@pytest.fixture
async def shop(shop_with):
    """TuTienda with the built-in decider."""
    return await shop_with()


@pytest.fixture
async def model(exits):
    return await exits.enter_async_context(OpenAI())


@pytest.fixture
async def model_shop(shop_with, model):
    """TuTienda with the scripted model."""
    return await shop_with(variables=model.variables)


@pytest.fixture(scope="session")
async def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if chromium is None and not os.environ.get("CI"):
        pytest.skip("the pages are tested where chromium or google-chrome is on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
async def page(browser):
    async with await browser.new_context() as context:
        yield await context.new_page()
