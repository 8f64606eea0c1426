"""A business made of files alone, from the first message to the API and the sheet."""

import json

import pytest

from mostrador.audit.checks import audit
from mostrador.domain.calls import ToolCall, Verdict
from mostrador.domain.yaml_file import read_yaml
from mostrador.store import messages
from tests.declared import GYM
from tests.shop import OTHER_PHONE, eventually
from tests.standins.openai import call
from tests.standins.serving import Drop, Response
from tests.standins.sheets import Sheets
from tests.standins.shop_api import KEY, ShopApi

MEMBER = {"id": 41, "plan": "Oro", "billing": {"renews_on": "2031-03-05", "card": "4242-4242"}}
YOGA = call("book_class", activity="yoga", day="2031-02-03")


@pytest.fixture
async def api(exits):
    api = await exits.enter_async_context(ShopApi({"/members/+525588112299": MEMBER}))
    api.created = {"ends_on": "2031-03-04"}
    return api


@pytest.fixture
async def sheet(exits):
    return await exits.enter_async_context(Sheets("1TitanBajas", "Bajas"))


@pytest.fixture
def gym_with(shop_with, api, sheet):
    def opening(variables=(), **changes):
        written = json.dumps(read_yaml(GYM / "business.yaml")["tools"])
        tools = json.loads(written.replace("https://api.titan.example", api.url))
        variables = {"GYM_API_KEY": KEY, **sheet.variables, **dict(variables)}
        return shop_with(GYM, variables=variables, tools=tools, **changes)

    return opening


@pytest.fixture
async def gym(gym_with, model):
    return await gym_with(model.variables)


async def decide(shop, decision="approved"):
    [waiting] = await shop.rows("approvals", "state = 'pending'")
    await shop.client.decide(waiting["id"], Verdict(decision=decision, by="Marta"))


async def test_the_built_in_decider_cancels_a_membership_behind_approval_and_logs_it(
    gym_with, api, sheet
):
    gym = await gym_with()
    status = await gym.say("¿cuándo se renueva mi plan?")
    assert status.text == "Tienes el plan Oro y se renueva el 5 de marzo."

    asked = await gym.say("=quiero dar de baja mi membresía")
    assert "¿confirmas la baja del plan Oro?" in asked.text
    assert "cancel_membership.pending_approval" in (await gym.say("sí")).outcomes
    assert api.writes == []
    await decide(gym)

    assert "quedó dado de baja. Puedes venir hasta el 4 de marzo" in await gym.reply_number(4)
    await gym.settled()
    [write], [row] = api.writes, sheet.rows
    assert (write.path, write.json["approved_by"]) == ("/members/41/cancellations", "Marta")
    assert row[1:5] == ["+525588112299", "Oro", "2031-03-04", "Marta"]
    assert row[5].startswith("=quiero dar de baja mi membresía")
    [mail] = [mail for mail in sheet.mails if mail["To"] == "recepcion@titan.example"]
    assert mail["Subject"].startswith("Hecho: la baja del plan Oro")
    assert "quiero dar de baja mi membresía" in mail.get_content()
    assert (await audit(gym.client)).mismatches == []


async def test_a_model_cancels_once_and_its_words_and_the_secret_go_nowhere(gym, model, api, sheet):
    model.otherwise = call("cancel_membership", reason="MODEL WORDS", member_id=7)
    await gym.say("I want to leave the gym")
    await gym.say("yes")
    await decide(gym, "denied")
    assert "did not approve the cancellation of the Oro plan" in await gym.reply_number(3)

    await gym.say("I do want to leave")
    await gym.say("yes")
    await decide(gym)
    assert "your Oro plan is cancelled" in await gym.reply_number(6)
    await gym.say("cancel it please", session="another")
    again = await gym.say("yes", session="another")

    assert "cancel_membership.repeated" in again.outcomes
    [write] = api.writes
    assert (write.path, write.json["reason"]) == ("/members/41/cancellations", "MODEL WORDS")
    assert len(sheet.rows) == 1
    assert "MODEL WORDS" not in str(await gym.rows("replies"))
    kept = [await gym.rows(table) for table in ("receipts", "deliveries", "approvals", "messages")]
    async for run in gym.temporal.list_workflows(f"TaskQueue = '{gym.id}'"):
        history = await gym.temporal.get_workflow_handle(run.id, run_id=run.run_id).fetch_history()
        kept.append([event.SerializeToString() for event in history.events])
    assert KEY not in str(kept) and "4242-4242" not in str(kept)
    assert "2031-03-05" not in str(model.bodies)


async def test_someone_without_a_membership_cancels_nothing(gym, model):
    model.will(call("cancel_membership", customer_phone="+525588112299"))

    said = await gym.say("cancela mi plan", phone=OTHER_PHONE)

    assert said.outcomes == ["membership_status.not_found"]


async def test_only_a_failed_or_an_old_enough_write_is_sent_again(gym, model, api):
    model.otherwise = YOGA
    api.fail(Response({"error": "full"}, 422), Drop(), on="POST")

    async def ending(session):
        return (await gym.say("yoga el 3 de febrero", session=session)).outcomes[-1]

    assert [await ending(n) for n in "ab"] == ["book_class.failed", "book_class.unknown"]
    gym.edit(tools={"book_class": {"repeat_after": "0.001 seconds"}})
    assert await ending("c") == "book_class.repeated"
    assert len(api.writes) == 1

    model.otherwise = call("book_class", activity="spinning", day="2031-02-03")
    assert [await ending(n) for n in "de"] == ["book_class.sent"] * 2
    assert len(api.writes) == 3


async def test_a_write_that_ends_later_is_told_later_and_owes_its_follow_up_once(
    gym_with, model, api, sheet
):
    gym = await gym_with(model.variables, then={"book_class.sent": ["notify_support_team"]})
    model.will(YOGA)
    await api.down()

    assert (await gym.say("yoga el 3 de febrero")).outcomes[-1] == "book_class.queued"
    await api.up()
    assert "Tienes lugar en yoga el 3 de febrero, con el folio 701" in await gym.reply_number(2)

    [booking] = await gym.rows("deliveries", "tool = 'book_class'")
    report = ToolCall(tool="book_class", delivery_id=booking["id"])
    await messages.add_event(gym.db, booking["conversation_id"], "again", report)
    await gym.say("gracias")
    await gym.settled()
    [mail], [write] = sheet.mails, api.writes
    assert "activity: yoga" in mail.get_content() and "yoga el 3 de febrero" in mail.get_content()
    assert write.headers["idempotency-key"] == booking["reference"]


async def test_a_doubt_is_settled_under_the_same_key_where_the_api_honours_it(gym_with, model, api):
    gym = await gym_with(model.variables | {"MOSTRADOR_SEND_TIMEOUT_SECONDS": "2"})
    gym.edit(tools={"book_class": {"http": {"idempotent": True}}})
    api.honours_keys = True
    api.fail(Drop(), Response("", 503), on="POST")
    model.will(YOGA)

    await gym.say("yoga el 3 de febrero")

    await eventually(lambda: gym.rows("replies", "text LIKE '%con el folio 701%'"))
    assert (len(api.requests), len(api.writes)) == (3, 1)


async def test_a_write_whose_answer_is_unreadable_is_done_without_holes(gym, model, api):
    api.fail(Response("OK"), on="POST")
    model.will(YOGA)

    said = await gym.say("yoga el 3 de febrero")

    assert said.text == "Listo, ya se completó la reserva de yoga del 3 de febrero."
