import html
from datetime import timedelta

import pytest

from mostrador.connectors.base import InDoubt, NotSent, Refused
from mostrador.connectors.slack import Slack
from mostrador.connectors.wire import is_trusted
from mostrador.domain.errors import BadInput, Unavailable
from tests.sending import Delivery, Taken, settings_of, taken
from tests.standins.serving import Drop, Garble, Response, Stall
from tests.standins.slack import SlackApi, error


@pytest.fixture
async def api():
    async with SlackApi() as api:
        yield api


@pytest.fixture
def slack(api):
    return Slack(settings_of(api))


def post(text="Order 4525 waits.", buttons=()):
    return Delivery({"channel": "C1", "text": text, "buttons": list(buttons)})


def shown(message):
    sections = [block["text"] for block in message["blocks"] if block["type"] == "section"]
    assert {section["type"] for section in sections} == {"plain_text"}
    return "".join(html.unescape(section["text"]) for section in sections)


async def test_buttons_carry_their_id_and_value(api, slack):
    approve = {"id": "approve", "title": "Aprobar", "value": "7", "style": "primary"}
    deny = {"id": "deny", "title": "N" * 100, "value": "7"}
    await post(buttons=[approve, deny]).through(slack)

    buttons = api.messages[0]["blocks"][-1]["elements"]
    assert [(b["action_id"], b["value"], b.get("style")) for b in buttons] == [
        ("approve", "7", "primary"),
        ("deny", "7", None),
    ]


@pytest.mark.parametrize("text", ["<!channel> <http://x.test|*pay*> &lt;", "x" + "&<" * 1000])
async def test_a_customers_text_stays_text(api, slack, text):
    await post(text).through(slack)
    await slack.respond(api.response_url, text, replace=True)

    for message in (*api.messages, *api.responses):
        assert shown(message) == text
        assert "<" not in str(message)
        assert (message["mrkdwn"], message["unfurl_links"]) == (False, False)


async def test_a_text_past_slacks_limits_is_visibly_cut(api, slack):
    await post("word " * 10_000).through(slack)
    assert shown(api.messages[0]).endswith("…")


@pytest.mark.parametrize(
    ("fault", "verdict", "posted"),
    [
        (error("service_unavailable"), NotSent, 0),
        (error("not_in_channel"), Refused, 0),
        (error("token_revoked"), Refused, 0),
        (Response("No such page", 404), Refused, 0),
        (Garble(error("internal_error")), InDoubt, 1),
        (Garble(Response("<html>", 502)), InDoubt, 1),
        (Garble(Response("<html>")), InDoubt, 1),
        (Drop(), InDoubt, 1),
    ],
)
async def test_each_failure_says_whether_to_try_again(api, slack, fault, verdict, posted):
    api.fail(fault)
    with pytest.raises(verdict):
        await post().through(slack)
    assert (len(api.requests), len(api.messages)) == (1, posted)


async def test_silence_is_a_doubt(api):
    api.fail(Stall())
    with pytest.raises(InDoubt):
        await post().through(Slack(settings_of(api, send_timeout_seconds=1)))


async def test_a_rate_limit_or_an_outage_only_delays(api, slack):
    api.fail(error("ratelimited"))
    with pytest.raises(NotSent) as raised:
        await post().through(slack)
    assert raised.value.retry_after == timedelta(seconds=1)
    await api.down()
    with pytest.raises(NotSent):
        await post().through(slack)


async def test_nothing_is_sent_without_the_claim(api, slack):
    with pytest.raises(Taken):
        await slack.send(post().outgoing, taken)
    assert api.requests == []


async def test_a_response_replaces_the_message_or_is_seen_by_one_person(api, slack):
    await slack.respond(api.response_url, "Approved by Ana.", replace=True)
    await slack.respond(api.response_url, "You may not decide.", replace=False)
    manners = [(one["replace_original"], one.get("response_type")) for one in api.responses]
    assert manners == [(True, None), (False, "ephemeral")]

    api.fail(Response("expired_url", 404))
    with pytest.raises(Unavailable):
        await slack.respond(api.response_url, "Late.", replace=True)


async def test_a_response_goes_to_no_other_server(slack):
    async with SlackApi() as other:
        with pytest.raises(BadInput):
            await slack.respond(other.response_url, "Approved.", replace=True)
        assert other.requests == []


@pytest.mark.parametrize(
    ("url", "trusted"),
    [
        ("https://hooks.example/actions/1", True),
        ("https://eu.hooks.example/actions/1", True),
        ("http://hooks.example/actions/1", False),
        ("https://hooks.example:8443/", False),
        ("https://myhooks.example/", False),
        ("https://hooks.example.test/", False),
        ("https://hooks.example@other.test/", False),
        ("https://other.test\\@hooks.example/", False),
        ("", False),
    ],
)
def test_a_url_is_trusted_by_its_real_host(url, trusted):
    assert is_trusted(url, ("hooks.example",), "https://api.example/") is trusted


@pytest.mark.parametrize("token", ["", "xoxb-wrong"])
async def test_the_check_says_what_to_mend(api, slack, token):
    assert "Example" in await slack.check()
    with pytest.raises(Unavailable, match="MOSTRADOR_SLACK_BOT_TOKEN"):
        await Slack(settings_of(api, slack_bot_token=token)).check()
