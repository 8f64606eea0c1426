"""From a question that the agent missed to an example or an answer, and back."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from mostrador.domain.wording import TEMPLATES
from mostrador.staff.teaching import as_template
from mostrador.store.live_business import RECHECK_SECONDS
from tests.console import console_of, text_of
from tests.shop import OTHER_PHONE
from tests.standins.openai import call

WHOLESALE = "¿Manejan precios de mayoreo por caja?"
ANSWER = "Sí, desde 20 piezas. {{ business.mail_from }} {% if {# <b>"


@given(st.text("{}%#-\"' a\n").map(str.strip))
def test_what_staff_write_is_said_as_written(text):
    assert TEMPLATES.from_string(as_template(text)).render() == text


async def test_a_new_answer_is_given_as_written_until_it_is_removed(shop, exits):
    ana = await console_of(shop, exits)
    await shop.say(WHOLESALE)
    assert WHOLESALE in await ana.read("/console/questions")

    form = {"title": "Mayoreo", "es": ANSWER, "example": WHOLESALE}
    await ana.submit("/console/questions/1/answer", **form)

    await asyncio.sleep(RECHECK_SECONDS)
    assert (await shop.say(WHOLESALE, session="s2")).text == ANSWER
    assert "No hay preguntas" in await ana.read("/console/questions")
    assert f"{ANSWER} {WHOLESALE}" in await ana.read("/console/questions/taught")
    await ana.submit("/console/questions/taught/remove", label="answer.mayoreo")
    assert await shop.client.business.edits() == {"answers": {}, "examples": {}}


async def test_each_kind_of_miss_is_listed_once_until_it_is_dismissed(model_shop, model, exits):
    shop, ana = model_shop, await console_of(model_shop, exits)
    unclear = call("ask", what="clarify")
    model.will(
        unclear, unclear, call("answer", topic="unsupported"), call("answer", topic="shipping")
    )
    await shop.say("primera")
    assert (await shop.say("segunda")).tools[0] == "hand_off"
    await shop.say("tercera", phone=OTHER_PHONE)
    await shop.say("cuarta", phone=OTHER_PHONE)

    async def listed():
        page = await ana.read("/console/questions")
        return [page.count(f"{word} hace") for word in ("primera", "segunda", "tercera", "cuarta")]

    assert await listed() == [1, 1, 1, 0]
    await ana.submit("/console/questions/2/dismiss")
    assert await listed() == [1, 0, 1, 0]


async def test_only_what_fits_the_business_is_stored_or_used(shop_with, exits):
    shop = await shop_with(worker=False)
    ana, live = await console_of(shop, exits), shop.client.business

    for label in ("", "answer", "answer.nothing", "place_order", "notify_customer", "hand_off"):
        refused = await ana.submit("/console/questions/1/example", label=label, example="x")
        assert "Elige una" in text_of(refused), label
    for title, es in (("Shipping", "x"), ("greeting", "x"), ("¿?", "x"), ("Nuevo", " ")):
        refused = await ana.submit("/console/questions/1/answer", title=title, es=es, example="x")
        assert refused.status_code == 409, title
    assert await live.edits() == {}

    for label, example in (
        ("hand_off.refund", "mi\nlana"),
        ("cancel_order", "a"),
        ("cancel_order", "b"),
    ):
        await ana.submit("/console/questions/1/example", label=label, example=example)
    await ana.submit("/console/questions/taught/remove", label="cancel_order", example="a")
    assert (await live.get()).examples == {"hand_off.refund": ["mi lana"], "cancel_order": ["b"]}

    shop.edit(specialists={"support": {"tools": ["lookup_order"]}})
    assert (await live.get()).examples == {"hand_off.refund": ["mi lana"]}
