import asyncio
import os
import random
import re
import sys
from contextlib import suppress
from datetime import timedelta
from subprocess import PIPE

import httpx2
import pytest

from mostrador.cli.google import connect
from mostrador.connectors import gmail_sent
from mostrador.connectors.base import InDoubt, NotSent, Refused
from mostrador.connectors.gmail import Gmail
from mostrador.connectors.mailbox import mail_link, mailbox_for
from mostrador.domain.errors import BadInput, Unavailable
from tests.sending import Taken, closing, mail, settings_of, taken
from tests.standins.google import ACCOUNT, BACKEND_ERROR, NO_SCOPE, Google, error
from tests.standins.serving import Drop, Garble, Response, Stall

SEND = "drafts/send"


@pytest.fixture
async def google():
    async with Google() as google:
        yield google


@pytest.fixture
async def gmail(google):
    async with closing(Gmail(settings_of(google))) as gmail:
        yield gmail


async def in_doubt(google, gmail, fault):
    google.fail(fault, on=SEND)
    delivery = mail()
    with pytest.raises(InDoubt):
        await delivery.through(gmail)
    return delivery


async def audited(google, reference, external_id):
    async with closing(mailbox_for(settings_of(google))) as mailbox:
        return await mailbox.find(reference, external_id)


async def test_a_mail_keeps_its_subject_and_ends_with_its_reference(google, gmail):
    delivery = mail()
    sent = await delivery.through(gmail)

    [message] = google.sent
    assert sent.external_id == message.id
    assert message.mail["Subject"] == "Solicitud de reemplazo #12"
    lines = message.mail.get_content().splitlines()
    assert lines == ["Llegó roto.", "", f"Ref. {delivery.reference}"]


async def test_nothing_is_sent_without_the_claim(google, gmail):
    with pytest.raises(Taken):
        await gmail.send(mail().outgoing, taken)
    assert google.sent == []


async def test_two_attempts_that_each_made_a_draft_send_only_the_first(google, gmail):
    delivery = mail()
    attempts = [gmail.send(delivery.outgoing, delivery.claim) for _ in range(2)]
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    assert {type(outcome).__name__ for outcome in outcomes} == {"Sent", "InDoubt"}
    assert len(google.sent) == 1


@pytest.mark.parametrize("quirk", [None, "resolves_sent_drafts", "keeps_custom_headers"])
@pytest.mark.parametrize("fault", [Drop(), Garble(BACKEND_ERROR), Garble(Response("<html>"))])
async def test_a_send_that_was_accepted_unconfirmed_is_found(google, gmail, fault, quirk):
    if quirk:
        setattr(google, quirk, True)
    delivery = await in_doubt(google, gmail, fault)
    await mail().through(gmail)

    assert (await gmail.look_up(delivery.outgoing)).external_id == google.sent[0].id
    assert sum(request.path.endswith(SEND) for request in google.requests) == 2


@pytest.mark.parametrize("fault", [Drop(accept=False), BACKEND_ERROR])
async def test_a_send_that_never_happened_goes_again_from_the_same_draft(google, gmail, fault):
    delivery = await in_doubt(google, gmail, fault)
    assert await gmail.look_up(delivery.outgoing) is None
    await delivery.through(gmail)
    assert (len(google.sent), google.drafts) == (1, {})


async def test_a_draft_that_a_person_deleted_stays_in_doubt(google, gmail):
    await mail().through(gmail)
    delivery = await in_doubt(google, gmail, BACKEND_ERROR)
    google.drafts.clear()
    with pytest.raises(InDoubt, match=delivery.reference):
        await gmail.look_up(delivery.outgoing)


async def test_a_look_up_waits_out_an_outage_and_reads_every_page(google, gmail, monkeypatch):
    monkeypatch.setattr(gmail_sent, "PAGE", 2)
    delivery = await in_doubt(google, gmail, Drop())
    google.sent[0].labels.append("TRASH")
    for _ in range(4):
        await mail().through(gmail)

    await google.down()
    with pytest.raises(NotSent):
        await gmail.look_up(delivery.outgoing)
    await google.up()
    assert (await gmail.look_up(delivery.outgoing)).external_id == google.sent[0].id


async def test_stalls_failures_and_drops_never_leave_a_doubt_or_a_second_copy(google):
    faults = [Drop(), Drop(accept=False), Stall(), Stall(accept=False), BACKEND_ERROR]
    dice = random.Random(1)
    google.chaos = lambda step: dice.choice(faults) if dice.random() < 0.3 else None
    deliveries = [mail() for _ in range(20)]

    async def deliver(delivery):
        while True:
            with suppress(NotSent):
                if await gmail.look_up(delivery.outgoing):
                    return
                with suppress(InDoubt):
                    await delivery.through(gmail)
                    return

    async with closing(Gmail(settings_of(google, send_timeout_seconds=0.5))) as gmail:
        await asyncio.wait_for(asyncio.gather(*map(deliver, deliveries)), 120)
    references = [sent.get_content().split()[-1] for sent in google.mails]
    assert sorted(references) == sorted(delivery.reference for delivery in deliveries)


@pytest.mark.parametrize(
    ("step", "fault", "verdict"),
    [
        ("/token", BACKEND_ERROR, NotSent),
        ("/token", Drop(), NotSent),
        ("drafts$", Drop(), NotSent),
        ("drafts$", BACKEND_ERROR, NotSent),
        (SEND, error(401, "authError"), NotSent),
        (SEND, error(403, "rateLimitExceeded"), NotSent),
        (SEND, error(403, "userRateLimitExceeded"), NotSent),
        (SEND, error(403, "accessNotConfigured"), NotSent),
        (SEND, NO_SCOPE, NotSent),
        (SEND, error(403, "dailyLimitExceeded"), Refused),
        (SEND, error(403, "domainPolicy"), Refused),
        (SEND, error(400, "invalidArgument", "Invalid To header"), Refused),
    ],
)
async def test_each_failure_says_whether_to_try_again(google, gmail, step, fault, verdict):
    google.fail(fault, on=step)
    delivery = mail()
    with pytest.raises(verdict):
        await delivery.through(gmail)
    await delivery.through(gmail)
    assert len(google.sent) == 1


async def test_a_sending_limit_says_how_long_to_wait(google, gmail):
    google.fail(error(429, "rateLimitExceeded", Retry_After="900"), on=SEND)
    with pytest.raises(NotSent) as raised:
        await mail().through(gmail)
    assert raised.value.retry_after == timedelta(minutes=15)


async def test_a_revoked_consent_holds_mail_until_the_token_file_is_renewed(google, gmail):
    await gmail.check()
    old, google.refresh_token = google.refresh_token, "renewed"
    google.access_tokens.clear()
    for cause in ("401", "invalid_grant"):
        with pytest.raises(NotSent, match=f"{cause}.*mostrador google connect"):
            await mail().through(gmail)

    google.token_file.write_text(google.token_file.read_text().replace(old, "renewed"))
    await mail().through(gmail)
    assert len(google.sent) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda google: google.token_file.unlink(),
        lambda google: google.client_secret_file.replace(google.token_file),
        lambda google: google.scopes.remove("gmail.compose"),
        lambda google: google.scopes.remove("gmail.metadata"),
    ],
)
async def test_the_check_says_what_to_mend(google, gmail, spoil):
    spoil(google)
    with pytest.raises(Unavailable, match="mostrador google connect"):
        await gmail.check()


async def test_the_mailbox_shows_every_copy_and_none_once_removed(google, gmail, monkeypatch):
    monkeypatch.setattr(gmail_sent, "DEPTH", 2)
    old, twice = mail(), mail()
    old_id = (await old.through(gmail)).external_id
    for _ in range(2):
        twice.handle = None
        await twice.through(gmail)

    assert len(await audited(google, twice.reference, None)) == 2
    [found] = await audited(google, old.reference, old_id)
    assert (found.to, found.subject) == ("team@example.com", "Solicitud de reemplazo #12")
    assert found.url == mail_link(settings_of(google), old.reference, old_id)
    google.sent[0].labels.append("TRASH")
    assert await audited(google, old.reference, old_id) == []
    del google.sent[0]
    assert await audited(google, old.reference, old_id) == []


async def test_an_audit_reads_each_mail_once_and_waits_for_its_quota(google, gmail):
    sent = {one.reference: await one.through(gmail) for one in [mail() for _ in range(5)]}
    google.requests.clear()
    google.fail(error(429, "rateLimitExceeded", Retry_After="1"), on="messages/")
    async with closing(mailbox_for(settings_of(google))) as mailbox:
        for reference, one in sent.items():
            assert len(await mailbox.find(reference, one.external_id)) == 1
    assert sum("/messages/" in request.path for request in google.requests) == 5 + 1

    await google.down()
    with pytest.raises(Unavailable):
        await audited(google, "ref", None)


async def consent(google, out, *options, paste):
    """Runs the command as an owner would; returns its exit code and all that it said."""
    program = "import cyclopts, mostrador.cli.google as google; cyclopts.run(google.connect)"
    command = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", program, google.client_secret_file, "--out", out, *options),
        env=os.environ | {"OAUTHLIB_INSECURE_TRANSPORT": "1"},
        stdin=PIPE if paste else asyncio.subprocess.DEVNULL,
        stdout=PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    async with asyncio.timeout(60), httpx2.AsyncClient() as browser:
        shown = await command.stdout.readuntil(b"Enter.")
        link = re.search(r"http\S+", shown.decode())[0]
        landing = (await browser.get(link)).headers["location"]
        await browser.get(landing.partition("?")[0], params={"state": "other", "code": "other"})
        if not paste:
            await browser.get(landing)
        said, _ = await command.communicate(f"what?\n{landing}\n".encode() if paste else None)
    return command.returncode, said.decode()


@pytest.mark.parametrize(("paste", "options"), [(False, []), (True, ["--sheets"])])
async def test_consent_leaves_a_private_token_file_that_works(google, tmp_path, paste, options):
    out = tmp_path / "new" / "token.json"
    code, said = await consent(google, out, *options, paste=paste)

    assert code == 0
    assert f"MOSTRADOR_GOOGLE_TOKEN_FILE={out}" in said
    assert out.stat().st_mode & 0o777 == 0o600
    assert google.scopes - {"gmail.compose", "gmail.metadata"} == {"spreadsheets" for _ in options}
    async with closing(Gmail(settings_of(google, google_token_file=out))) as gmail:
        assert ACCOUNT in await gmail.check()


async def test_a_partial_consent_keeps_the_earlier_token_file(google):
    google.withheld_scopes = {"gmail.metadata"}
    before = google.token_file.read_text()
    _, said = await consent(google, google.token_file, paste=False)
    assert "tick every box" in said
    assert google.token_file.read_text() == before


@pytest.mark.parametrize("content", ["", "3", '{"type": "service_account"}', '{"installed": {}}'])
def test_another_file_than_a_desktop_client_is_named_as_such(tmp_path, content):
    (tmp_path / "secret.json").write_text(content)
    with pytest.raises(BadInput, match="Desktop app"):
        connect(tmp_path / "secret.json")
