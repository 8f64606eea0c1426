from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador.connectors.base import InDoubt, NotSent, Refused
from mostrador.connectors.whatsapp import MOST_MEDIA_BYTES, WhatsApp
from mostrador.connectors.whatsapp_message import Reply, message_for
from mostrador.domain.errors import BadInput, MostradorError, Unavailable
from tests.sending import Delivery, Taken, closing, settings_of, taken
from tests.standins.meta import TEMPLATE, Meta, error, refusal
from tests.standins.serving import Drop, Garble, Response

CUSTOMER = "5215588112299"
YES_NO = [{"id": "yes", "title": "Sí"}, {"id": "no", "title": "No"}]


@pytest.fixture
async def meta():
    async with Meta() as meta:
        meta.customer_wrote(CUSTOMER)
        yield meta


@pytest.fixture
async def whatsapp(meta):
    async with closing(WhatsApp(settings_of(meta))) as whatsapp:
        yield whatsapp


def reply(hours=0, **changes):
    usual = {
        "address": {"wa_id": CUSTOMER, "user_id": "MX.1"},
        "text": "Tu pedido va en camino.",
        "buttons": [],
        "language": "es",
        "last_message_at": (datetime.now(UTC) - timedelta(hours=hours)).isoformat(),
        "template": TEMPLATE,
    }
    return Delivery(usual | changes)


async def test_a_reply_is_one_request_whose_status_names_the_delivery(meta, whatsapp):
    delivery = reply()
    sent = await delivery.through(whatsapp)

    [status] = meta.statuses
    assert (meta.texts, delivery.claims) == (["Tu pedido va en camino."], 1)
    assert status["id"] == sent.external_id
    assert status["biz_opaque_callback_data"] == delivery.reference


@pytest.mark.parametrize(
    ("address", "to", "recipient"),
    [
        ({"wa_id": "5215588112299"}, "+525588112299", None),
        ({"wa_id": "5491123456789"}, "+541123456789", None),
        ({"wa_id": "551188887777"}, "+551188887777", None),
        ({"user_id": "MX.1"}, None, "MX.1"),
    ],
)
async def test_every_kind_of_address_is_reached(meta, whatsapp, address, to, recipient):
    meta.customer_wrote(*address.values())
    await reply(address=address).through(whatsapp)
    [message] = meta.delivered
    assert (message.get("to"), message.get("recipient")) == (to, recipient)


async def test_confirmations_and_the_request_for_a_phone_are_buttons(meta, whatsapp):
    await reply(buttons=YES_NO).through(whatsapp)
    await reply(buttons=[{"id": "share_phone", "title": "Compartir"}]).through(whatsapp)

    choice, request = (message["interactive"] for message in meta.delivered)
    assert [button["reply"] for button in choice["action"]["buttons"]] == YES_NO
    assert request["type"] == request["action"]["name"] == "request_contact_info"


async def test_a_long_question_loses_its_buttons_before_any_word(meta, whatsapp):
    long, too_long = (f"Tu pedido:{' taco' * count}. ¿Total $90?" for count in (500, 5000))
    for text in (long, too_long):
        await reply(text=text, buttons=YES_NO).through(whatsapp)
    assert meta.texts[0] == long
    assert meta.texts[1].startswith("Tu pedido:")
    assert meta.texts[1].endswith("¿Total $90?")


@pytest.mark.parametrize("hours", [23.95, 25])
async def test_near_or_past_24_hours_a_reply_goes_in_the_template(meta, whatsapp, hours):
    meta.customer_wrote(CUSTOMER, ago=timedelta(hours=25))
    await reply(hours, text="Approved.\n\n\tThanks", language="en").through(whatsapp)
    assert meta.texts == ["Approved. Thanks"]
    assert meta.delivered[0]["template"]["language"] == {"code": "en"}


async def test_past_24_hours_without_a_template_the_setting_is_named(meta, whatsapp):
    with pytest.raises(Refused, match=r"chats\.whatsapp_template"):
        await reply(25, template="").through(whatsapp)
    assert meta.requests == []


@given(
    st.text(" \n\tañ🌮", max_size=20),
    st.integers(1, 1000),
    st.lists(st.text("ab", min_size=1, max_size=30), max_size=5),
    st.sampled_from([0, 25]),
)
def test_any_reply_fits_metas_limits(words, times, titles, hours):
    buttons = [{"id": str(number), "title": title} for number, title in enumerate(titles)]
    content = reply(hours, text=f"Hola{words * times}", buttons=buttons).content
    message = message_for(Reply(**content), "ref", datetime.now(UTC))
    assert refusal(message, {TEMPLATE: "x" * 120 + "{{1}}"}) is None


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        (error(130429), NotSent),
        (error(131056), NotSent),
        (error(131016, 500), NotSent),
        (Response("Slow down", 429), NotSent),
        (error(190, 401), Refused),
        (error(131026), Refused),
        (error(131030), Refused),
        (error(131042), Refused),
        (error(132001, 404), Refused),
        (error(131000, 500), InDoubt),
        (Garble(Response("<html>", 502)), InDoubt),
        (Garble(Response([])), InDoubt),
        (Drop(), InDoubt),
    ],
)
async def test_each_failure_says_whether_to_try_again(meta, whatsapp, fault, verdict):
    meta.fail(fault)
    with pytest.raises(verdict):
        await reply().through(whatsapp)
    assert len(meta.requests) == 1


async def test_an_outage_is_met_before_the_claim(meta, whatsapp):
    delivery = reply()
    await meta.down()
    with pytest.raises(NotSent):
        await delivery.through(whatsapp)
    await meta.up()
    await delivery.through(whatsapp)
    assert (delivery.claims, len(meta.delivered)) == (1, 1)


async def test_nothing_is_sent_without_the_claim(meta, whatsapp):
    with pytest.raises(Taken):
        await whatsapp.send(reply(text="Lost").outgoing, taken)
    await reply(text="Next").through(whatsapp)
    assert meta.texts == ["Next"]


async def test_a_photo_is_downloaded_and_a_huge_or_unknown_file_is_not(meta, whatsapp):
    assert await whatsapp.download(meta.keep_media(b"photo")) == (b"photo", "image/jpeg")
    for media_id in (meta.keep_media(bytes(MOST_MEDIA_BYTES + 1)), "404", "../me"):
        with pytest.raises(BadInput):
            await whatsapp.download(media_id)
    meta.fail(Drop(), on="/media/")
    with pytest.raises(Unavailable):
        await whatsapp.download(meta.keep_media(b"photo"))


async def test_the_token_goes_to_no_other_server(meta, whatsapp):
    photo = meta.keep_media(b"photo")
    async with Meta() as other:
        meta.fail(Response("", 302, {"Location": other.url}), on="/media/")
        with pytest.raises(Unavailable):
            await whatsapp.download(photo)
        meta.media_url = other.url
        with pytest.raises(BadInput):
            await whatsapp.download(photo)
    assert [request.bearer for request in other.requests] == [""]


@pytest.mark.parametrize(
    ("field", "value"), [("token", ""), ("token", "hunter2"), ("phone_id", "1")]
)
async def test_the_check_names_the_setting_and_not_the_token(meta, whatsapp, field, value):
    assert "15550783881" in await whatsapp.check()
    async with closing(WhatsApp(settings_of(meta, **{f"whatsapp_{field}": value}))) as wrong:
        with pytest.raises(MostradorError, match=f"WHATSAPP_{field.upper()}") as raised:
            await wrong.check()
    assert "hunter2" not in str(raised.value)
