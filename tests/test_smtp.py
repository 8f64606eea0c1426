import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from ipaddress import ip_address
from types import SimpleNamespace

import httpx2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import example, given
from hypothesis import strategies as st

from mostrador.connectors.base import InDoubt, NotSent, Refused
from mostrador.connectors.mailbox import mail_link, mailbox_for
from mostrador.connectors.mime import compose
from mostrador.connectors.smtp import Smtp
from mostrador.domain.errors import Unavailable
from mostrador.domain.parcels import Mail
from mostrador.settings import Settings
from tests.sending import Taken, closing, mail, settings_of, taken, until
from tests.standins.serving import Drop, Stall
from tests.standins.smtp import Relay

LOGIN = ("ana@example.com", "p@ss/#?%: word")


@pytest.fixture
async def relay():
    async with Relay() as relay:
        yield relay


@pytest.fixture
async def smtp(relay):
    async with closing(Smtp(settings_of(relay))) as smtp:
        yield smtp


@pytest.fixture
def certificate(tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=relay")
    now, day = datetime.now(UTC), timedelta(days=1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), True)
        .sign(key, hashes.SHA256())
    )
    pem, file = serialization.Encoding.PEM, tmp_path / "relay.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(signed.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return SimpleNamespace(file=file, context=context)


async def test_a_mail_arrives_as_written_under_an_id_made_from_its_reference(relay, smtp):
    delivery = mail(subject="Cancelación 🌮", body="uno\n.\n.dos\n..\nñ =20\n", to="a@ñandú.mx")
    sent = await delivery.through(smtp)

    [arrived] = relay.mails
    assert arrived["From"] == "Taquería Ñandú <bot@example.com>"
    assert arrived["Subject"] == "Cancelación 🌮"
    assert arrived.get_content().splitlines() == delivery.content["body"].splitlines()
    assert arrived["Message-ID"] == f"<{delivery.reference}@example.com>" == f"<{sent.external_id}>"
    assert relay.recipients == ["a@xn--and-6ma2c.mx"]


@given(st.text(max_size=300), st.text(max_size=300))
@example("x\r\nBcc: thief@example.com", "\r\n.\r\nMAIL FROM:<x>")
@example("=?utf-8?q?=0ABcc:_thief@example.com?=", "y" * 5000)
@example('" <thief@example.com>, "', "")
@example("ñ" * 2000, "ñ\rñ")
def test_no_text_makes_a_header_or_an_illegal_line(words, body):
    written = Mail(**mail(sender_name=words, subject=words, body=body).content)
    raw = compose(written, "ref")

    parsed = message_from_bytes(raw, policy=policy.default)
    assert parsed.keys() == message_from_bytes(compose(Mail(**mail().content), "ref")).keys()
    assert parsed["Subject"] == written.subject
    assert [one.addr_spec for one in parsed["From"].addresses] == ["bot@example.com"]
    assert parsed.get_content().splitlines() == body.splitlines()
    assert all(len(line) < 999 and len(line.splitlines()) < 2 for line in raw.split(b"\r\n"))


@pytest.mark.parametrize("to", ["a@b.mx\r\nBcc: c@d.mx", "a@b.mx, c@d.mx", "nobody", ""])
async def test_a_recipient_is_exactly_one_address(relay, smtp, to):
    with pytest.raises(Refused, match="recipient"):
        await mail(to=to).through(smtp)
    assert relay.connections == 0


@pytest.mark.parametrize(
    ("step", "fault", "verdict", "claims"),
    [
        ("MAIL", "421 Closing", NotSent, 0),
        ("MAIL", Drop(), NotSent, 0),
        ("MAIL", "553 Not your address", Refused, 0),
        ("RCPT", "450 Greylisted", NotSent, 0),
        ("RCPT", "550 <team@example.com> unknown", Refused, 0),
        ("BODY", "451 Try later", NotSent, 1),
        ("BODY", "550 5.4.5 Daily user sending limit exceeded", NotSent, 1),
        ("BODY", "554 Spam", Refused, 1),
        ("BODY", Drop(accept=False), InDoubt, 1),
    ],
)
async def test_each_failure_says_whether_to_try_again(relay, smtp, step, fault, verdict, claims):
    relay.fail(fault, on=step)
    delivery = mail()
    with pytest.raises(verdict) as raised:
        await delivery.through(smtp)
    assert (delivery.claims, relay.mails) == (claims, [])
    assert "team@" not in str(raised.value)

    await delivery.through(smtp)
    assert len(relay.mails) == 1


async def test_a_server_that_keeps_the_body_and_hangs_up_gets_no_second_copy(relay, smtp):
    await mail().through(smtp)
    relay.fail(Drop(), on="BODY")
    with pytest.raises(InDoubt):
        await mail().through(smtp)
    assert len(relay.mails) == 2


async def test_a_late_confirmation_is_not_taken_for_the_next_mail(relay, smtp):
    relay.fail(Stall(), "554 Spam", on="BODY")
    sending = asyncio.create_task(mail().through(smtp))
    await until(lambda: relay.mails)
    sending.cancel()
    relay.release()
    with pytest.raises(Refused):
        await mail().through(smtp)


async def test_nothing_is_sent_without_the_claim(relay, smtp):
    with pytest.raises(Taken):
        await smtp.send(mail(subject="Lost").outgoing, taken)
    await mail(subject="Next").through(smtp)
    assert [arrived["Subject"] for arrived in relay.mails] == ["Next"]


async def test_a_connection_is_reused_and_a_stale_one_is_no_failure(relay, smtp):
    for _ in range(3):
        await mail().through(smtp)
    assert relay.connections == 1

    relay.fail(Drop(accept=False), on="MAIL")
    await mail().through(smtp)
    relay.hang_up()
    await mail().through(smtp)
    assert len(relay.mails) == 5


async def test_an_outage_only_delays(relay, smtp):
    await relay.down()
    with pytest.raises(NotSent, match="MOSTRADOR_SMTP_URL"):
        await mail().through(smtp)
    await relay.up()
    await mail().through(smtp)
    assert len(relay.mails) == 1


@pytest.mark.parametrize("manner", ["starttls", "tls"])
async def test_the_password_goes_encrypted_to_a_trusted_server(certificate, monkeypatch, manner):
    async with (
        Relay(LOGIN, **{manner: certificate.context}) as relay,
        closing(Smtp(settings_of(relay))) as smtp,
    ):
        with pytest.raises(NotSent, match="certificate"):
            await mail().through(smtp)
        assert relay.logins == []

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate.file))
        await mail().through(smtp)
        assert (relay.logins, len(relay.mails)) == ([LOGIN], 1)
        assert (await smtp.check()).endswith(", encrypted")


async def test_the_password_goes_in_clear_only_to_loopback(monkeypatch):
    async with Relay(LOGIN) as relay:
        await Smtp(settings_of(relay)).check()
        elsewhere = SimpleNamespace(is_loopback=False)
        monkeypatch.setattr("mostrador.connectors.smtp.ip_address", lambda peer: elsewhere)
        with pytest.raises(Unavailable, match="no encryption"):
            await Smtp(settings_of(relay)).check()
        assert relay.logins == [LOGIN]


@pytest.mark.parametrize(
    "url", ["", "http://{}", "smtp://{}", "smtp://ana:hunter2@{}", "smtp://ana:hunter2/x@{}"]
)
async def test_a_wrong_setting_holds_the_mail_and_is_named_without_the_password(url):
    async with Relay(LOGIN) as relay:
        smtp = Smtp(Settings(smtp_url=url.format(f"127.0.0.1:{relay.port}")))
        with pytest.raises(NotSent, match="MOSTRADOR_SMTP_URL") as raised:
            await mail().through(smtp)
    assert "hunter2" not in str(raised.value)


async def test_mailpit_shows_every_copy_and_none_once_removed(servers):
    settings = await servers.settings_for("mail")
    once, twice, late = mail(subject="Año nuevo"), mail(), mail()
    mailbox = mailbox_for(settings)
    async with closing(Smtp(settings)) as smtp:
        await once.through(smtp)
        await asyncio.gather(*(one.through(smtp) for one in [twice, twice, *[mail()] * 20]))
        [found] = await mailbox.find(once.reference, None)
        assert (found.to, found.subject) == ("team@example.com", "Año nuevo")
        assert len(await mailbox.find(twice.reference, None)) == 2
        assert await mailbox.find(late.reference, None) == []
        await late.through(smtp)
        assert len(await mailbox.find(late.reference, None)) == 1
    await mailbox.close()

    async with httpx2.AsyncClient() as web:
        search = mail_link(settings, once.reference, None).replace("?q=", "?query=")
        removed = await web.delete(search.replace("/search", "/api/v1/search"))
        removed.raise_for_status()
    mailbox = mailbox_for(settings)
    assert await mailbox.find(once.reference, None) == []
    assert len(await mailbox.find(twice.reference, None)) == 2
    await mailbox.close()


async def test_an_unreadable_mailbox_is_not_an_empty_one(relay):
    await relay.down()
    settings = Settings(mailbox_url=f"http://ana:hunter2@127.0.0.1:{relay.port}")
    with pytest.raises(Unavailable, match="MOSTRADOR_MAILBOX_URL") as raised:
        await mailbox_for(settings).find("ref", None)
    assert "hunter2" not in f"{raised.value} {mail_link(settings, 'ref', None)}"
    assert mailbox_for(Settings()) is mail_link(Settings(), "ref", None) is None
