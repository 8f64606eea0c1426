"""WhatsApp's way in, against the stand-in of Meta's API."""

import asyncio
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mostrador.domain.calls import Verdict
from mostrador.domain.parcels import Parcel
from mostrador.gateway.whatsapp.updates import updates_in
from mostrador.store import attachments, deliveries, messages
from tests.shop import eventually
from tests.standins.meta import PHONE_ID, TEMPLATE, VERIFY_TOKEN, Meta, error
from tests.standins.openai import call
from tests.standins.serving import Drop, Stall
from tests.whatsapp import USER_ID, WA_ID, Person, batch, deliver, signed

ANA, HIDDEN = Person(), Person(wa_id=None)
WHERE = "¿Dónde está mi pedido 4522?"
PHOTO = b"\xff\xd8 a broken blender"


@pytest.fixture
async def meta(exits):
    meta = await exits.enter_async_context(Meta())
    meta.customer_wrote(*ANA.ids)
    return meta


@pytest.fixture
def whatsapp_shop(shop_with, meta):
    chats = {"join_fragments": "0.05 seconds", "whatsapp_template": TEMPLATE}
    return lambda **options: shop_with(variables=meta.variables, chats=chats, **options)


@pytest.fixture
async def shop(whatsapp_shop):
    return await whatsapp_shop()


@pytest.fixture
async def gateway(whatsapp_shop):
    """No worker: what arrives is only stored."""
    return await whatsapp_shop(worker=False)


async def answer_to(shop, meta, *updates):
    before = len(meta.texts)
    await deliver(shop, *updates)
    await eventually(lambda: len(meta.texts) > before)
    await shop.settled()
    [text] = meta.texts[before:]
    return text


async def test_only_metas_token_signature_and_our_own_number_are_accepted(gateway):
    asking = {"hub.mode": "subscribe", "hub.challenge": "1158201444"}
    body = batch(ANA.text("hola"))

    right = await gateway.http.get("/whatsapp", params=asking | {"hub.verify_token": VERIFY_TOKEN})
    refused = [
        await gateway.http.get("/whatsapp", params=asking | {"hub.verify_token": "ñ"}),
        await gateway.http.post("/whatsapp", content=body),
        await gateway.http.post("/whatsapp", **signed(body, "another secret")),
        await gateway.http.post("/whatsapp", **signed(body) | {"content": body + b" "}),
    ]
    not_json = await gateway.http.post("/whatsapp", **signed(b"{"))
    not_ours = await gateway.http.post("/whatsapp", **signed(batch(ANA.text("hi"), phone_id="7")))

    assert right.text == "1158201444"
    assert [response.status_code for response in refused] == [403] * 4
    assert (not_json.status_code, not_ours.status_code) == (400, 200)
    assert await gateway.rows("messages") == []


async def test_without_its_secrets_the_webhook_refuses_and_names_them(shop_with):
    shop = await shop_with(worker=False)

    verified = await shop.http.get("/whatsapp?hub.mode=subscribe&hub.verify_token=")
    posted = await shop.http.post("/whatsapp", **signed(batch(ANA.text("hola")), ""))

    assert (verified.status_code, posted.status_code) == (503, 503)
    assert "MOSTRADOR_WHATSAPP_APP_SECRET" in posted.text


async def test_a_batch_is_stored_once_and_in_order_before_it_is_acknowledged(gateway):
    people = [Person.number(number) for number in range(10)]
    late_first = [person.text(f"{ago}", ago) for ago in (1, 3, 2) for person in people]

    await deliver(gateway, *late_first)
    stored = await gateway.rows("messages")
    await asyncio.gather(*(deliver(gateway, *late_first) for _ in range(3)))

    for chat in await gateway.rows("conversations"):
        assert [m["text"] for m in stored if m["conversation_id"] == chat["id"]] == ["3", "2", "1"]
    assert len(stored) == len(await gateway.rows("messages")) == 30


async def test_first_messages_that_race_with_and_without_the_phone_are_stored_once(gateway):
    people = [Person.number(number) for number in range(5)]
    sent = [one.text("hola") for person in people for one in (person, Person(None, person.user_id))]

    for _ in range(2):
        await asyncio.gather(*(deliver(gateway, message) for message in sent))

    assert len(await gateway.rows("messages")) == len(sent)


async def test_a_batch_that_the_store_cannot_take_is_not_acknowledged(gateway, monkeypatch):
    async def down(*_):
        raise ConnectionRefusedError

    request = signed(batch(ANA.text("hola")))
    with monkeypatch.context() as outage:
        outage.setattr(messages, "accept", down)
        first = await gateway.http.post("/whatsapp", **request)
    again = await gateway.http.post("/whatsapp", **request)

    assert (first.status_code, again.status_code) == (503, 200)
    assert len(await gateway.rows("messages")) == 1


async def test_odd_messages_lose_none_of_the_others(gateway):
    gateway.edit(limits={"unanswered_messages": 3})
    flooder, talker, long_text = Person.number(1), Person.number(2), "palabra " * 1000 + "4521"

    await deliver(
        gateway,
        *(flooder.text(f"spam {number}") for number in range(6)),
        talker.text(long_text),
        Person.number(3).message("reaction", {"message_id": "wamid.1", "emoji": "👍"}),
        Person.number(4).message("hologram", 7),
        Person.number(5).text("nul\0 and half a pair \ud83d"),
        Person.number(6).message("location", {"latitude": float("nan"), "longitude": 0}),
        Person.number(7).text(""),
        Person("12", None).text("no phone"),
        {"type": "text"},
        ANA.message("location", {"latitude": 19.4, "longitude": -99.1, "name": "Casa"}),
    )

    stored = await gateway.rows("messages")
    texts = [message["text"] for message in stored]
    assert sum(text.startswith("spam") for text in texts) == 3
    assert " ".join(text for text in texts if text.startswith("palabra")) == long_text
    assert {"nul and half a pair ?", "no phone"} < set(texts)
    assert {m["attachment"]["kind"] for m in stored if m["attachment"]} == {"hologram", "location"}
    assert [m["location"]["name"] for m in stored if m["location"]] == ["Casa"]
    assert len(stored) == 10
    assert len(await gateway.rows("conversations", "phone IS NULL")) == 1


KEYS = "id body text button_reply title latitude longitude caption origin phones code".split()
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)
KINDS = st.sampled_from(["text", "interactive", "location", "image", "contacts", "timestamp"])


@given(KINDS, ANY_JSON, ANY_JSON)
def test_nothing_in_one_update_hides_the_next(kind, content, errors):
    good = ANA.text("hola")
    status = {"id": "w", "timestamp": "1", "status": "failed", "biz_opaque_callback_data": "r"}
    value = {
        "metadata": {"phone_number_id": PHONE_ID},
        "messages": [content, ANA.message(kind, content), good],
        "statuses": [status | {"errors": errors}],
    }
    body = {"entry": [content, {"changes": [content, {"field": "messages", "value": value}]}]}

    *_, message, failure = updates_in(body, PHONE_ID)

    assert (message.id, failure.status) == (good["id"], "failed")


async def test_fragments_get_one_reply_and_the_correction_counts(shop_with, meta, model):
    shop = await shop_with(variables=meta.variables | model.variables, worker=False)
    model.will(call("create_replacement_request", order_id="4521"))
    fragments = ("llegó roto, quiero otro", "pedido 4523", "perdón, 4521")

    for fragment in fragments:
        await deliver(shop, ANA.text(fragment))
    await shop.start_worker()
    await shop.settled()

    [request] = await shop.rows("replacement_requests")
    [reply], [prompt] = meta.texts, model.bodies
    assert "\n".join(fragments) in prompt["messages"][-1]["content"]
    assert (request["order_id"], request["customer_phone"]) == ("4521", "+525588112299")
    assert f"#{request['request_id']}" in reply


async def test_a_read_back_is_answered_with_its_button(shop, meta):
    await answer_to(shop, meta, ANA.text("La licuadora llegó rota, quiero un reemplazo"))
    assert await shop.rows("replacement_requests") == []

    await answer_to(shop, meta, ANA.tap(meta.delivered[0], "Sí"))

    assert [row["order_id"] for row in await shop.rows("replacement_requests")] == ["4521"]


async def test_a_yes_that_meta_delivers_late_is_no_answer_to_a_newer_read_back(shop, meta):
    asked = await answer_to(shop, meta, ANA.text("La licuadora llegó rota, quiero un reemplazo"))

    assert (await answer_to(shop, meta, ANA.text("sí", seconds_ago=60))).endswith(asked)
    assert await shop.rows("replacement_requests") == []

    await answer_to(shop, meta, ANA.text("sí"))
    assert len(await shop.rows("replacement_requests")) == 1


async def test_a_user_without_a_phone_sees_orders_only_after_sharing_their_own(shop, meta):
    unknown = await answer_to(shop, meta, HIDDEN.text(WHERE))
    await answer_to(shop, meta, HIDDEN.card(WA_ID, "other"))
    after_a_card = await answer_to(shop, meta, HIDDEN.text(WHERE))
    thanks = await answer_to(shop, meta, HIDDEN.card(WA_ID, "contact_request"))
    known = [
        await answer_to(shop, meta, person.text(WHERE))
        for person in (HIDDEN, Person(user_id=None), ANA)
    ]

    assert meta.delivered[0]["recipient"] == USER_ID
    assert meta.delivered[0]["interactive"]["type"] == "request_contact_info"
    assert "tostador" not in unknown + after_a_card
    assert "ya tengo tu número" in thanks
    assert all("tostador" in reply for reply in known)
    assert [chat["phone"] for chat in await shop.rows("conversations")] == ["+525588112299"]


async def test_a_photo_audio_or_sticker_alone_gets_one_reply_and_is_kept(shop, meta):
    files = {"image": "image/jpeg", "audio": "audio/ogg", "sticker": "image/webp"}
    for kind, mime_type in files.items():
        sent = ANA.media(kind, meta.keep_media(kind.encode(), mime_type), mime_type)
        assert "solo entiendo texto" in await answer_to(shop, meta, sent, sent)

    for message in await shop.rows("messages"):
        kept = await eventually(lambda id=message["id"]: attachments.find(shop.db, id))
        assert files[kept.content.decode()] == kept.mime_type
    assert len(meta.texts) == 3


async def test_a_stalled_and_failing_download_delays_no_reply_and_loses_no_photo(shop, meta):
    meta.fail(Stall(accept=False), error(2, 503), Drop(), on=r"GET /v[\d.]+/\d+")
    caption = "Mi pedido 4521 llegó roto, quiero un reemplazo"

    await answer_to(shop, meta, ANA.media("image", meta.keep_media(PHOTO), caption=caption))
    assert len(await shop.rows("replacement_requests")) == 1
    assert await attachments.find(shop.db, 1) is None
    meta.release()

    async def kept_without_waiting():
        await shop.db.execute("UPDATE attachments SET try_at = now() WHERE error IS NOT NULL")
        return await attachments.find(shop.db, 1)

    assert (await eventually(kept_without_waiting)).content == PHOTO


async def test_a_dead_gateways_download_is_taken_over_and_a_forgotten_file_given_up(gateway, meta):
    await deliver(gateway, ANA.text("one"), ANA.text("two"))

    await gateway.db.execute(
        """
        INSERT INTO attachments (message_id, media_id, try_at, created_at) VALUES
            (1, $1, now() + interval '0.3s', now()), (2, '404', now(), now() - interval '8d')
        """,
        meta.keep_media(PHOTO),
    )

    assert (await eventually(lambda: attachments.find(gateway.db, 1))).content == PHOTO
    assert await gateway.rows("attachments", "message_id = 2 AND try_at IS NULL AND error <> ''")


async def test_statuses_are_recorded_and_cause_no_decision(shop, meta):
    await answer_to(shop, meta, ANA.text("hola"))
    [status] = meta.statuses

    await deliver(shop, *(status | {"status": s} for s in ("read", "sent", "delivered", "read")))
    await deliver(shop, status | {"biz_opaque_callback_data": "another program's"})

    reported = {row["status"] for row in await shop.rows("delivery_statuses")}
    assert reported == {"sent", "delivered", "read"}
    assert len(await shop.rows("messages")) == len(meta.accepted) == 1


async def test_a_status_settles_a_send_that_was_in_doubt(shop, meta):
    meta.fail(Drop(), on="POST .*/messages")
    await answer_to(shop, meta, ANA.text("hola"))
    [in_doubt] = await shop.rows("deliveries")

    await deliver(shop, *meta.statuses)

    [settled] = await shop.rows("deliveries")
    assert (in_doubt["state"], settled["state"]) == ("unknown", "sent")
    assert settled["external_id"] == meta.statuses[0]["id"]


async def test_the_order_of_statuses_does_not_matter(gateway):
    stories = {
        (("a", "sent"), ("a", "failed")): "failed",
        (("a", "sent"), ("a", "failed"), ("a", "delivered")): "sent",
        (("a", "failed"), ("again", "sent"), ("again", "read")): "sent",
    }
    for story, ending in stories.items():
        for order in permutations(story):
            parcel = Parcel(connector="whatsapp", content={})
            delivery_id = await deliveries.enqueue(gateway.db, str(order), "send_reply", parcel)
            query = "UPDATE deliveries SET state = 'unknown' WHERE id = $1 RETURNING reference"
            about = {"biz_opaque_callback_data": await gateway.db.fetchval(query, delivery_id)}

            for wamid, status in order * 2:
                await deliver(gateway, about | {"id": wamid, "status": status, "timestamp": "1"})

            assert (await deliveries.find(gateway.db, delivery_id)).state == ending, order


async def test_a_verdict_after_24_hours_is_a_template_and_its_failure_reaches_staff(shop, meta):
    await answer_to(shop, meta, ANA.text("Quiero cancelar el pedido 4524"))
    await shop.db.execute("UPDATE conversations SET last_message_at = now() - interval '25h'")

    await shop.client.decide(1, Verdict(decision="approved", by="Ana"))
    await eventually(lambda: len(meta.accepted) == 2)
    await shop.settled()
    await deliver(shop, meta.statuses[1] | {"status": "failed", "errors": [{"code": 131026}]})

    [failed] = await shop.rows("deliveries", "state = 'failed'")
    assert meta.accepted[1]["template"]["name"] == TEMPLATE
    assert "cancel" in failed["content"]["text"]
    assert "cannot receive WhatsApp messages" in failed["error"]


async def test_the_24_hours_run_from_when_the_customer_wrote(shop, meta):
    await answer_to(shop, meta, ANA.text("hola", seconds_ago=25 * 3600))

    assert meta.accepted[0]["type"] == "template"
