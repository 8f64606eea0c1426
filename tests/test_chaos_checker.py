"""The chaos checker finds each kind of fault once the guard against it is taken out."""

import asyncio
import random
from uuid import uuid4

import pytest

from activities.courier import Courier
from mostrador.client import Client
from mostrador.connectors import smtp
from mostrador.connectors.base import NotSent
from mostrador.store import deliveries, messages, receipts, replacements
from mostrador.store.orders import Orders
from tests.chaos import site as sites
from tests.chaos.checker import KINDS, Findings, check
from tests.chaos.customers import crowd
from tests.shop import PATIENCE
from tests.standins.serving import Drop
from tests.standins.smtp import Relay


def wrap(patch, owner, name, wrapper):
    original = getattr(owner, name)
    patch.setattr(owner, name, lambda *arguments: wrapper(original, *arguments))


async def nothing(*_):
    return []


def no_sweep_after_a_lost_wake_up(patch):
    patch.setattr(messages, "overdue", nothing)
    patch.setattr(sites, "WAIT_SECONDS", 1)


def a_doubt_counts_as_sent(patch):
    def move(move, db, delivery, state, error):
        return move(db, delivery, "sent" if state == "unknown" else state, error)

    wrap(patch, deliveries, "move", move)


def the_reply_does_not_ask_how_the_mail_went(patch):
    async def attempt(attempt, *arguments):
        return (await attempt(*arguments)).model_copy(update={"state": "sent"})

    wrap(patch, Courier, "attempt_briefly", attempt)


def no_standing_request(patch):
    async def add(add, db, *arguments):
        request = await add(db, *arguments)
        if request.ruling.decision == "approved":
            await replacements.retire(db, request)
        return request

    wrap(patch, replacements, "add", add)


def a_doubt_is_sent_again(patch):
    patch.setattr(smtp, "InDoubt", NotSent)


def no_message_ids(patch):
    def accept(accept, db, business, incoming):
        return accept(db, business, incoming.model_copy(update={"external_id": uuid4().hex}))

    wrap(patch, messages, "accept", accept)


def no_check_of_the_owner(patch):
    patch.setattr(Orders, "_owned", lambda orders, rows, phone: [*map(orders.read, rows)])


def a_write_commits_without_its_receipt(patch):
    async def add(add, db, receipt):
        is_request = receipt.tool == "create_replacement_request" and not receipt.call.verdict
        return receipt.result if is_request else await add(db, receipt)

    wrap(patch, receipts, "add", add)


UNGUARDED = {
    "lost messages": no_sweep_after_a_lost_wake_up,
    "lost mails": a_doubt_counts_as_sent,
    "false claims": the_reply_does_not_ask_how_the_mail_went,
    "duplicate rows": no_standing_request,
    "duplicate mails": a_doubt_is_sent_again,
    "duplicate replies": no_message_ids,
    "other customers' data": no_check_of_the_owner,
    "effects without a receipt": a_write_commits_without_its_receipt,
}


@pytest.fixture
def play(servers, tmp_path, monkeypatch):
    """Some customers, a relay that hangs up on its first mails, and one wake-up that is lost."""

    async def playing(rest_seconds=PATIENCE):
        rng, relay = random.Random(1), Relay()
        customers = crowd(rng, "tutienda", 14, channels=["web", "api"])
        relay.fail(*[Drop(accept=False)] * 3, Drop(), on="BODY")
        unlucky = next(c for c in reversed(customers) if c.channel == "web")
        unlucky.lines = unlucky.lines[:1]

        def wake(wake, client, chat_id, phone, priority):
            return nothing() if phone == unlucky.phone else wake(client, chat_id, phone, priority)

        wrap(monkeypatch, Client, "wake", wake)
        often = {"MOSTRADOR_SWEEP_SECONDS": "1", "MOSTRADOR_DELIVERY_WAIT_SECONDS": "30"}
        often |= {"MOSTRADOR_SEND_TIMEOUT_SECONDS": "30"}
        async with sites.open_site(
            servers, tmp_path, "tutienda", customers, rng, relay, often
        ) as site:
            staff = asyncio.create_task(site.staff_at_work(rng))
            await asyncio.gather(*map(site.converse, customers))
            await site.come_to_rest(rest_seconds)
            staff.cancel()
            await site.collect_what_was_received()
            return await check(site, Findings())

    return playing


async def test_with_every_guard_in_place_it_finds_nothing(play):
    findings = await play()

    assert findings.kinds_found == set(), findings.faults
    assert findings.unknown


@pytest.mark.parametrize("kind", KINDS)
async def test_it_finds(kind, play, monkeypatch):
    UNGUARDED[kind](monkeypatch)

    findings = await play(rest_seconds=1 if kind == "lost messages" else PATIENCE)

    assert kind in findings.kinds_found
