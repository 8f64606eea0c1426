"""A mail relay that can misbehave.

Its steps are MAIL, RCPT and BODY. A fault may also be a reply line such as "451 Try later".
`relay.fail(Drop(), on="BODY")` keeps the mail and hangs up without confirming it.
"""

import asyncio
from datetime import UTC, datetime
from email import message_from_bytes, policy
from urllib.parse import quote

from aiosmtpd.smtp import SMTP, AuthResult

from tests.standins.serving import HOST, Standin


class Relay(Standin):
    def __init__(self, login=None, starttls=None, tls=None):
        """`login` is the (user, password) to demand; the others are server-side SSL contexts."""
        super().__init__()
        self.mails = []
        """Each accepted mail, as an `EmailMessage`."""
        self.recipients = []
        self.logins = []
        self.connections = 0
        self.login, self._starttls, self._tls = login, starttls, tls

    @property
    def url(self):
        login = ":".join(quote(part, safe="") for part in self.login) + "@" if self.login else ""
        return f"{'smtps' if self._tls else 'smtp'}://{login}{HOST}:{self.port}"

    @property
    def variables(self):
        return {"MOSTRADOR_SMTP_URL": self.url}

    async def listen(self):
        loop = asyncio.get_running_loop()
        return await loop.create_server(self._session, HOST, self.port, ssl=self._tls)

    def _session(self):
        self.connections += 1
        return SMTP(
            self,
            hostname="relay.test",
            tls_context=self._starttls,
            authenticator=self._authenticate,
            auth_require_tls=False,
        )

    def _authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=self.logins[-1] == self.login, handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        self._transports.add(server.transport)
        if self.login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        return await self._step(server, "MAIL", lambda: setattr(envelope, "mail_from", address))

    async def handle_RCPT(self, server, session, envelope, address, options):
        return await self._step(server, "RCPT", lambda: envelope.rcpt_tos.append(address))

    async def handle_DATA(self, server, session, envelope):
        def keep():
            self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
            self.mails[-1].arrived_at = datetime.now(UTC)
            self.recipients += envelope.rcpt_tos

        return await self._step(server, "BODY", keep)

    async def _step(self, server, step, act):
        async def work():
            act()
            return "250 OK"

        if reply := await self.perform(step, work):
            return reply
        server.transport.abort()
        raise asyncio.CancelledError  # How aiosmtpd itself ends a lost session.
