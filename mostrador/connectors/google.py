"""One Google API, signed in with the owner's token file, for Gmail and Sheets alike."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from threading import Lock
from typing import Any

import httplib2
import httpx2
from google.auth.exceptions import RefreshError
from google.oauth2.credentials import Credentials
from google_auth_httplib2 import Request
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError
from pydantic import BaseModel, Field, ValidationError

from mostrador.connectors.base import InDoubt, NotSent, Refused
from mostrador.connectors.wire import retry_after, timeouts
from mostrador.domain.base import Facts
from mostrador.settings import Settings

RECONNECT = "Run `mostrador google connect`"
THROTTLED = (b"ratelimitexceeded", b"rate_limit_exceeded")
THROTTLE_PAUSE = timedelta(seconds=20)  # Quotas are counted by the minute.
NEVER_LEFT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)

Call = Callable[[Any], Any]
"""Takes the library's service and returns the request to run."""


class Gone(Refused):
    """What the request names does not exist, or no longer as that kind of thing."""


class TokenFile(BaseModel):
    client_id: str
    client_secret: str = Field(repr=False)
    refresh_token: str = Field(repr=False)
    token_uri: str = "https://oauth2.googleapis.com/token"


class GoogleService:
    def __init__(self, settings: Settings, name: str, version: str) -> None:
        self._settings, self._name, self._version = settings, name, version
        # Its own threads: a silent Google must not hold up those that the process shares.
        self._threads = ThreadPoolExecutor(8, thread_name_prefix=name)
        self._signing_in = Lock()
        self._transport = SingleTry(settings)
        self._service: Any = None
        self._credentials: Credentials | None = None

    async def once(self, call: Call) -> Facts:
        """For a write. Raises NotSent, Refused or InDoubt."""
        loop = asyncio.get_running_loop()
        # Two steps: a thread cannot be cancelled, and must not write long after its claim ended.
        token = await loop.run_in_executor(self._threads, self._sign_in)
        return await loop.run_in_executor(self._threads, self._run, call, token)

    async def repeatable(self, call: Call) -> Facts:
        """For a read, or a write that does no harm twice. Raises NotSent or Refused."""
        try:
            return await self.once(call)
        except InDoubt as doubt:
            raise NotSent(str(doubt)) from None

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._transport.close()

    def _run(self, call: Call, token: str) -> Facts:
        request = call(self._service)
        request.headers["authorization"] = f"Bearer {token}"
        try:
            answer = request.execute()
        except HttpError as error:
            if error.status_code in (401, 403):
                self._credentials = None
            raise _failure(error) from None
        if not isinstance(answer, dict):
            raise InDoubt("Google's answer cannot be read.")
        return answer

    def _sign_in(self) -> str:
        with self._signing_in:
            self._service = self._service or self._build()
            credentials = self._credentials
            if not (credentials and credentials.valid):
                credentials = self._credentials = self._fresh_credentials()
            return str(credentials.token)

    def _build(self) -> Any:
        options = {"api_endpoint": self._settings.google_api_url or None}
        return build(self._name, self._version, http=self._transport, client_options=options)

    def _fresh_credentials(self) -> Credentials:
        """Reads the file each time, so that a new consent needs no restart."""
        saved = _read_token(self._settings.google_token_file)
        credentials = Credentials(None, **saved.model_dump())  # type: ignore[no-untyped-call]
        try:
            credentials.refresh(Request(self._transport))  # type: ignore[no-untyped-call]
        except InDoubt as error:
            raise NotSent(f"Cannot sign in. {error}") from None
        except RefreshError as error:
            why = str(error.args[0])[:200]
            raise NotSent(f"Google refused the token file ({why}). {RECONNECT} again.") from None
        return credentials


class SingleTry:
    """Takes the place of `httplib2.Http`, which repeats a dropped POST and is not thread-safe."""

    def __init__(self, settings: Settings) -> None:
        self._client = httpx2.Client(timeout=timeouts(settings))

    def request(
        self, uri: str, method: str, body: str | bytes | None, headers: dict[str, str]
    ) -> tuple[httplib2.Response, bytes]:
        try:
            answer = self._client.request(method, uri, content=body, headers=headers)
        except (*NEVER_LEFT, httpx2.UnsupportedProtocol, httpx2.InvalidURL) as error:
            raise NotSent(f"Cannot reach Google ({type(error).__name__}).") from None
        except httpx2.HTTPError as error:
            raise InDoubt(f"Google did not answer ({type(error).__name__}).") from None
        if answer.is_server_error:
            raise InDoubt(f"Google failed with status {answer.status_code}.")
        return httplib2.Response({**answer.headers, "status": answer.status_code}), answer.content

    def close(self) -> None:
        self._client.close()


def _read_token(file: Path | None) -> TokenFile:
    if not file:
        raise NotSent(f"MOSTRADOR_GOOGLE_TOKEN_FILE is not set. {RECONNECT}.")
    try:
        return TokenFile.model_validate_json(file.expanduser().read_bytes())
    except OSError as error:
        raise NotSent(f"Cannot read {file}: {error.strerror}. {RECONNECT}.") from None
    except ValidationError:
        raise NotSent(f"{file} is not a Google token file. {RECONNECT} to make one.") from None


def _failure(error: HttpError) -> NotSent | Refused:
    status, said = error.status_code, error.content.lower()
    why = f"Google answered {status}: {error.reason[:300].rstrip('.')}."
    if status == 429 or (status == 403 and any(reason in said for reason in THROTTLED)):
        return NotSent(why, retry_after(error.resp) or THROTTLE_PAUSE)
    if status == 401 or (status == 403 and b"insufficient" in said):
        return NotSent(f"{why} {RECONNECT} again if this lasts.")
    if status == 408 or b"accessnotconfigured" in said or b"service_disabled" in said:
        return NotSent(why)
    if status == 404 or b"not a draft" in said:
        return Gone(why)
    return Refused(why)
