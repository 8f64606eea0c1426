"""A call to the business's own HTTP API: one host, no redirects, bounded in time and size."""

import asyncio
import json
from contextlib import aclosing, suppress
from typing import Any

import httpx2

from mostrador.connectors.base import Claim, InDoubt, NotSent, Outgoing, Refused, Sent
from mostrador.connectors.declared import MAX_ANSWER_BYTES, Readable, refusing_bad_input, values_of
from mostrador.connectors.wire import retry_after, send_claimed
from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.declared.placeholders import filled, filled_url, with_secrets
from mostrador.domain.declared.targets import Http
from mostrador.domain.declared.tool import DeclaredTool
from mostrador.domain.errors import BadInput, Unavailable
from mostrador.settings import Settings

HEADERS = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "Mostrador"}
BUSY = (408, 429)
MOVED_AFTER_ACTING = (302, 303)


class _Streaming(httpx2.AsyncClient):
    """Leaves the body unread, so that its size can be limited."""

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        options["stream"] = True
        return await super().send(request, **options)


class HttpApi(Readable):
    def __init__(
        self, settings: Settings, business: Business, tool: DeclaredTool, http: Http
    ) -> None:
        super().__init__(business, tool)
        self._http, self._environment = http, settings.environment
        self._origin = httpx2.URL("/".join(http.url.split("/")[:3]))
        self._host = self._origin.netloc.decode()
        self._client = _Streaming(timeout=httpx2.Timeout(tool.seconds, connect=tool.seconds / 2))
        self.looks_up = http.idempotent

    async def read(self, values: Facts) -> object:
        headers = self._headers()
        try:
            request = self._request(values, headers)
        except BadInput:
            return None
        try:
            async with (
                asyncio.timeout(self._tool.seconds),
                aclosing(await self._client.send(request)) as response,
            ):
                if response.status_code in (204, *self._http.not_found):
                    return None
                if response.is_server_error or response.status_code in BUSY:
                    raise Unavailable(self._answered(response))
                if not response.is_success:
                    raise BadInput(self._answered(response))
                return await self._json(response)
        except (httpx2.HTTPError, TimeoutError) as error:
            raise Unavailable(f"{self._host} did not answer ({type(error).__name__}).") from None

    async def send(self, outgoing: Outgoing, claim: Claim) -> Sent:
        with refusing_bad_input():
            headers = self._headers() | {"Idempotency-Key": outgoing.reference}
            request = self._request(values_of(outgoing, self._tool), headers)
        async with aclosing(await send_claimed(self._client, request, claim, self._host)) as answer:
            why = self._answered(answer)
            if answer.status_code in BUSY:
                raise NotSent(why, retry_after(answer.headers))
            if answer.is_server_error or answer.status_code in MOVED_AFTER_ACTING:
                raise InDoubt(why)
            if not answer.is_success:
                raise Refused(why)
            # The status is the proof. A body that cannot be read only costs the facts.
            with suppress(BadInput, httpx2.HTTPError, TimeoutError):
                async with asyncio.timeout(self._tool.seconds / 4):
                    return self._sent(await self._json(answer))
            return Sent()

    async def look_up(self, outgoing: Outgoing) -> Sent | None:
        """Under the same key, asking again is how such an API is asked what it did."""
        if not self.looks_up:
            return await super().look_up(outgoing)
        try:
            return await self.send(outgoing, _already_claimed)
        except InDoubt as doubt:
            raise NotSent(str(doubt)) from None

    async def check(self) -> str:
        """A GET is tried with zeros for values. Any other could act, so only its host is asked."""
        request = self._request(dict.fromkeys(self._http.uses, "0"), self._headers())
        if not (tried := request.method == "GET"):
            request = httpx2.Request("HEAD", self._origin)
        try:
            await (response := await self._client.send(request)).aclose()
        except httpx2.HTTPError as error:
            raise Unavailable(f"Cannot reach {self._host} ({type(error).__name__}).") from None
        if not tried:
            return f"{self._host} answers; the call itself was not tried"
        status = response.status_code
        if status in (401, 403) and status not in self._http.not_found:
            raise BadInput(f"{self._answered(response)} Check the `headers` and their secrets.")
        if 300 <= status < 400 or response.is_server_error:
            raise BadInput(f"{self._answered(response)} Check the `url`.")
        return f"{self._host} answered {status} to a trial"

    async def close(self) -> None:
        await self._client.aclose()

    def _headers(self) -> dict[str, str]:
        own = with_secrets(self._http.headers, self._environment)
        return {name.title(): value for name, value in (HEADERS | own).items()}

    def _request(self, values: Facts, headers: dict[str, str]) -> httpx2.Request:
        # Not built by the client, which would add one customer's cookies to another's request.
        http = self._http
        query: Any = filled(dict(http.query), values)
        url, body = filled_url(http.url, values), filled(http.body, values)
        return httpx2.Request(http.method, url, params=query, headers=headers, json=body)

    def _answered(self, response: httpx2.Response) -> str:
        hint = " Redirects are not followed." if 300 <= response.status_code < 400 else ""
        return f"{self._host} answered {response.status_code}.{hint}"

    async def _json(self, response: httpx2.Response) -> object:
        body = bytearray()
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > MAX_ANSWER_BYTES:
                raise BadInput(f"{self._host} answered more than {MAX_ANSWER_BYTES:,} bytes.")
        try:
            return json.loads(body)
        except (ValueError, RecursionError):
            raise BadInput(f"{self._host} did not answer in JSON.") from None


async def _already_claimed(handle: str | None) -> str | None:
    return handle
