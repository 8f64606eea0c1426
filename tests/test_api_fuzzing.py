"""Schemathesis against the running API: no 5xx, and every answer is as the document says."""

import asyncio

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.shop import PHONE, eventually

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


def held_to_document(case, shop, **request):
    key = {"Authorization": f"Bearer {shop.settings.api_key}"}
    response = case.call(base_url=shop.url, headers=key, **request)
    case.validate_response(response, checks=CHECKS)
    assert str(response.status_code) in case.operation.definition.raw["responses"], response.text
    return response.status_code


@pytest.fixture
async def api(shop):
    async def is_ready():
        return (await shop.http.get("/ready")).is_success

    await eventually(is_ready)
    return schemathesis.openapi.from_dict((await shop.http.get("/openapi.json")).json())


async def test_generated_requests_get_documented_answers(shop, api):
    assert set(api) == {"/chat", "/chat/replies/{message_id}", "/health", "/ready", "/metrics"}
    seen = set()

    def fuzz(operation, mode):
        @settings(max_examples=25)
        @given(operation.as_strategy(generation_mode=mode))
        def answered(case):
            seen.add(held_to_document(case, shop))
            # Hardly any generated string is a phone, and the rest should get past that check too.
            if isinstance(case.body, dict):
                case.body["customerPhone"] = PHONE
                seen.add(held_to_document(case, shop))

        answered()

    for path in api:
        [operation] = api[path].values()
        for mode in GenerationMode if path.startswith("/chat") else [GenerationMode.POSITIVE]:
            await asyncio.to_thread(fuzz, operation, mode)

    assert seen >= {200, 400, 404}


async def test_real_answers_match_the_document(shop_with):
    shop = await shop_with(limits={"messages_per_hour": 3})
    api = schemathesis.openapi.from_dict((await shop.http.get("/openapi.json")).json())

    async def posted(**fields):
        case = api["/chat"]["POST"].Case(body={"sessionId": "s", "customerPhone": PHONE, **fields})
        return await asyncio.to_thread(held_to_document, case, shop)

    assert await posted(chatInput="Mi pedido 4521 llegó roto, quiero un reemplazo") == 200
    assert await posted(chatInput="Cancela mi cafetera") == 200
    assert await posted(action="loadPreviousSession") == 200
    assert await posted(chatInput="a" * 200_000) == 413
    assert await posted(chatInput="hola") == 200
    assert await posted(chatInput="hola") == 429
