"""What every stand-in shares: a loopback port, going down and up, and scripted faults.

class Shop(HttpStandin):
    def answer(self, request):
        return Response({"id": 1}) if request.path == "/orders" else Response({}, 404)

async with Shop() as shop:
    shop.fail(Drop(), Response({"error": "busy"}, 503), on="POST /orders")
"""

import asyncio
import inspect
import json
import random
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

import h11

HOST = "127.0.0.1"
# Below the ports of outgoing connections, so that none takes ours while we are down.
PORTS = range(12_000, 15_000)


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    """Names in lower case."""
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))

    @property
    def bearer(self):
        return self.headers.get("authorization", "").removeprefix("Bearer ")


@dataclass
class Response:
    """Bytes and text go as they are, the rest as JSON. As a fault, it replaces the work."""

    body: object
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Drop:
    """Hangs up without an answer, after doing the work unless `accept` is false."""

    accept: bool = True


@dataclass
class Stall:
    """Keeps silent for `seconds`, or until `release()`, and then answers.

    The work is done before the silence. If `accept` is false it is never done, and the
    silence ends in a hang-up.
    """

    seconds: float | None = None
    accept: bool = True


@dataclass
class Garble:
    """Does the work and then gives this answer, as a failing proxy would."""

    answer: object


class Standin:
    """A server on a free loopback port. Subclasses give `listen`, `url` and `variables`."""

    def __init__(self):
        self.port = None
        self.chaos = lambda step: None
        """Asked for a fault at each step that has none scripted."""
        self._faults = []
        self._released = asyncio.Event()
        self._server = None
        self._transports = set()

    async def __aenter__(self):
        for self.port in random.SystemRandom().sample(PORTS, 50):
            with suppress(OSError):
                await self.up()
                return self
        raise OSError("no free port for a stand-in")

    async def __aexit__(self, *_):
        await self.down()

    async def up(self):
        self._server = self._server or await self.listen()

    async def down(self):
        """Refuses connections and cuts the open ones. What it accepted is kept."""
        if self._server:
            self._server.close()
            self._server = None
        self.hang_up()
        self.release()
        await asyncio.sleep(0)

    def hang_up(self):
        while self._transports:
            self._transports.pop().abort()

    def fail(self, *faults, on=""):
        """Each fault strikes once, in order, at the next step that the pattern `on` finds."""
        self._faults += [(on, fault) for fault in faults]

    def release(self):
        """Ends the stalls now under way."""
        self._released.set()
        self._released = asyncio.Event()

    async def perform(self, step, work):
        """The answer of `await work()` under this step's fault. None means: hang up."""
        match fault := self._fault_for(step):
            case None:
                return await work()
            case Drop(accept):
                if accept:
                    await work()
                return None
            case Stall(seconds, accept):
                released = self._released
                answer = await work() if accept else None
                with suppress(TimeoutError):
                    await asyncio.wait_for(released.wait(), seconds)
                return answer
            case Garble(answer):
                await work()
                return answer
        return fault

    def _fault_for(self, step):
        for position, (pattern, _) in enumerate(self._faults):
            if re.search(pattern, step):
                return self._faults.pop(position)[1]
        return self.chaos(step)


class HttpStandin(Standin):
    """Subclasses give `answer(request) -> Response`, async or not. A step is "METHOD /path"."""

    def __init__(self):
        super().__init__()
        self.requests = []
        """Every request that arrived, whatever became of it."""

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    async def listen(self):
        return await asyncio.start_server(self._converse, HOST, self.port)

    async def _converse(self, reader, writer):
        self._transports.add(writer.transport)
        http = h11.Connection(h11.SERVER)
        try:
            with suppress(OSError, h11.RemoteProtocolError):
                while await self._exchange(http, reader, writer):
                    http.start_next_cycle()
        finally:
            self._transports.discard(writer.transport)
            writer.close()

    async def _exchange(self, http, reader, writer):
        if not (request := await _read(http, reader)):
            return False
        self.requests.append(request)

        async def work():
            answer = self.answer(request)
            return await answer if inspect.isawaitable(answer) else answer

        if not (response := await self.perform(f"{request.method} {request.path}", work)):
            return False
        writer.write(b"".join(http.send(event) for event in _events(response)))
        await writer.drain()
        return http.our_state is h11.DONE


async def _read(http, reader):
    head, body = None, bytearray()
    while True:
        match event := http.next_event():
            case h11.NEED_DATA:
                http.receive_data(await reader.read(65536))
            case h11.Request():
                head = event
            case h11.Data():
                body += event.data
            case h11.EndOfMessage():
                target = urlsplit(head.target.decode())
                headers = {name.decode(): value.decode() for name, value in head.headers}
                query = dict(parse_qsl(target.query))
                path = unquote(target.path)
                return Request(head.method.decode(), path, query, headers, bytes(body))
            case _:
                return None


def _events(response):
    match response.body:
        case bytes(body):
            kind = "application/octet-stream"
        case str(text):
            body, kind = text.encode(), "text/plain; charset=utf-8"
        case value:
            body, kind = json.dumps(value).encode(), "application/json"
    headers = {"content-type": kind, "content-length": str(len(body))}
    headers |= {name.lower(): value for name, value in response.headers.items()}
    yield h11.Response(status_code=response.status, headers=list(headers.items()))
    yield h11.Data(data=body)
    yield h11.EndOfMessage()
