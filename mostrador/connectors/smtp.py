"""Mail through any SMTP server."""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from urllib.parse import SplitResult, unquote, urlsplit

from aiosmtplib import SMTP, SMTPException, SMTPResponse, SMTPResponseException, SMTPStatus

from mostrador.connectors import mime
from mostrador.connectors.base import Claim, Connector, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.domain.errors import Unavailable
from mostrador.domain.parcels import Mail
from mostrador.domain.text import storable
from mostrador.settings import Settings

PORTS = {"smtp": 587, "smtps": 465}
MOST_IDLE = 8
IDLE_SECONDS = 30  # A router may forget a quiet connection without telling either end.
DAILY_LIMIT = "5.4.5"  # Gmail's relay calls it permanent, though it passes.


class Smtp(Connector):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._idle: deque[tuple[float, SMTP]] = deque()
        self._own_name: str | None = None

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        mail = Mail.model_validate(outgoing.content)
        message = mime.compose(mail, outgoing.reference)
        server = await self._awaiting_message(mail)
        with _closed_on_error(server):
            await claim(None)
            await self._hand_over(server, message)
        self._keep(server)
        return Sent(mime.message_id(mail, outgoing.reference))

    async def check(self) -> str:
        try:
            server = await self._connect()
        except NotSent as error:
            raise Unavailable(str(error)) from None
        manner = "encrypted" if _is_encrypted(server) else "not encrypted"
        server.close()
        return f"SMTP server {server.hostname}:{server.port}, {manner}"

    async def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _awaiting_message(self, mail: Mail) -> SMTP:
        """A connection that has just answered DATA, so it cannot be stale."""
        while self._idle and self._idle[0][0] < time.monotonic():
            self._idle.popleft()[1].close()
        if self._idle:
            with suppress(NotSent):
                return await _announce(self._idle.pop()[1], mail)
        return await _announce(await self._connect(), mail)

    async def _hand_over(self, server: SMTP, message: bytes) -> None:
        # `SMTP.data` sends the command and the message in one go, with no room for the claim.
        if not (server.protocol and server.is_connected):
            raise NotSent("The mail server hung up before it was given the mail.")
        server.protocol.write(message.replace(b"\n.", b"\n..") + b".\r\n")
        try:
            answer = await server.protocol.read_response(self._settings.send_timeout_seconds)
        except (SMTPException, OSError):
            raise InDoubt("The mail server was given the mail and never confirmed it.") from None
        if answer.code >= 400:
            raise _rejection(answer)

    def _keep(self, server: SMTP) -> None:
        self._idle.append((time.monotonic() + IDLE_SECONDS, server))
        if len(self._idle) > MOST_IDLE:
            self._idle.popleft()[1].close()

    async def _connect(self) -> SMTP:
        """Whatever fails here is no fault of the mail, which waits until it is mended."""
        url = _parsed(self._settings.smtp_url)
        self._own_name = self._own_name or await asyncio.to_thread(socket.getfqdn)
        server = SMTP(
            hostname=url.hostname,
            port=url.port or PORTS[url.scheme],
            use_tls=url.scheme == "smtps",
            local_hostname=self._own_name,
            timeout=self._settings.send_timeout_seconds,
        )
        try:
            with _closed_on_error(server):
                await server.connect()
                if url.username:
                    await _log_in(server, unquote(url.username), unquote(url.password or ""))
        except (SMTPException, OSError, UnicodeError) as error:
            raise NotSent(
                f"Cannot use the mail server {server.hostname}:{server.port}: "
                f"{_brief(str(error))}. Check that it is up, and MOSTRADOR_SMTP_URL."
            ) from None
        return server


def _parsed(written: str) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(written)
        if url.scheme in PORTS and url.hostname and url.port != 0 and "@" not in _tail(url):
            return url
    raise NotSent(
        "Set MOSTRADOR_SMTP_URL to smtp://USER:PASSWORD@HOST:PORT or smtps://…, "
        "with signs in the user and password percent-encoded (/ is %2F, # is %23)."
    )


def _tail(url: SplitResult) -> str:
    """Where the host ends up when a password has a bare `/`, `?` or `#`."""
    return url.path + url.query + url.fragment


async def _log_in(server: SMTP, user: str, password: str) -> None:
    peer, *_ = server.get_transport_info("peername")
    if not (_is_encrypted(server) or ip_address(peer).is_loopback):
        raise SMTPException("it offers no encryption, so it was not given the password")
    try:
        await server.login(user, password)
    except SMTPResponseException as error:
        raise SMTPException(f"it refused the user and password ({error.code})") from None


async def _announce(server: SMTP, mail: Mail) -> SMTP:
    try:
        with _closed_on_error(server):
            await server.mail(mime.address(mail.sender, "sender"))
            await server.rcpt(mime.address(mail.to, "recipient"))
            answer = await server.execute_command(b"DATA")
            if answer.code != SMTPStatus.start_input:
                raise _rejection(answer)
    except SMTPResponseException as error:
        raise _rejection(SMTPResponse(error.code, error.message)) from None
    except (SMTPException, OSError) as error:
        raise NotSent(f"The mail server stopped answering: {error}.") from None
    return server


def _rejection(answer: SMTPResponse) -> NotSent | Refused:
    why = f"The mail server answered {answer.code} {_brief(answer.message)}"
    if answer.code == SMTPStatus.access_denied:
        return NotSent(f"{why}. Put a user and password in MOSTRADOR_SMTP_URL.")
    if answer.code < 500 or answer.message.startswith(DAILY_LIMIT):
        return NotSent(why)
    return Refused(why)


def _brief(said: str) -> str:
    """Fit for a log: servers repeat the address, which may be a customer's."""
    return mime.ADDRESS.sub(r"…@\2", " ".join(storable(said[:300]).split()))


def _is_encrypted(server: SMTP) -> bool:
    return server.get_transport_info("sslcontext") is not None


@contextmanager
def _closed_on_error(server: SMTP) -> Iterator[None]:
    """Hanging up also makes the server discard a mail that was announced and not finished."""
    try:
        yield
    except BaseException:
        server.close()
        raise
